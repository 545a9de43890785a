{{/*
For a chart that has this one as a dependency, and puts the proxy in pods of its own. Call each
with .Subcharts.evalgap. The Services and the NetworkPolicy find those pods by their labels.
*/}}

{{- define "evalgap.proxy.container" -}}
{{ include "evalgap.container" (list . "proxy") }}
{{- end }}

{{- define "evalgap.proxy.volumes" -}}
{{ include "evalgap.volumes" (list . "proxy") }}
{{- end }}

{{- define "evalgap.proxy.labels" -}}
{{ include "evalgap.selector" (list . "proxy") }}
{{- end }}

{{- define "evalgap.proxy.annotations" -}}
{{ include "evalgap.checksum" (list . "proxy") }}
{{- end }}

{{- define "evalgap.proxy.graceSeconds" -}}
{{ include "evalgap.graceSeconds" (list . "proxy") }}
{{- end }}
