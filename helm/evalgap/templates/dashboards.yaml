{{- $dashboards := .Values.dashboards }}
{{- if $dashboards.enabled }}
{{- $shippedUid := printf "evalgap-%s" $dashboards.source }}
{{- $uid := $dashboards.dataSourceUid | default $shippedUid }}
{{- range $path, $_ := .Files.Glob (printf "files/%s/*.json" $dashboards.source) }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "evalgap.metadataWith" (list $ $dashboards.labels (base $path | trimPrefix "evalgap-" | trimSuffix ".json")) | nindent 2 }}
  {{- with $dashboards.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{ base $path }}: |
    {{- include "evalgap.linkedFile" (list $ $path) | replace (quote $shippedUid) (quote $uid) | nindent 4 }}
{{- end }}
{{- end }}
