{{/* In all helpers, a list argument starts with the root context. */}}

{{/* Short enough that every suffix fits in 63 characters. */}}
{{- define "evalgap.name" -}}
{{- $name := ternary .Release.Name (printf "%s-evalgap" .Release.Name) (contains "evalgap" .Release.Name) -}}
{{- .Values.fullnameOverride | default $name | trunc 53 | trimSuffix "-" -}}
{{- end }}

{{/* (list $ COMPONENT). Labels of our own, so that they also fit on another chart's pods. */}}
{{- define "evalgap.selector" -}}
evalgap-release: {{ include "evalgap.name" (first .) | quote }}
evalgap-part: {{ last . }}
{{- end }}

{{/* (list $ COMPONENT) */}}
{{- define "evalgap.podLabels" -}}
{{ include "evalgap.selector" . }}
app.kubernetes.io/name: evalgap
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* (list $ COMPONENT) */}}
{{- define "evalgap.labels" -}}
{{- $ := first . -}}
{{ include "evalgap.podLabels" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
helm.sh/chart: {{ printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" }}
{{- end }}

{{/* (list $ COMPONENT): the metadata of an object that is named for its component. */}}
{{- define "evalgap.metadata" -}}
{{- $ := first . -}}
name: {{ include "evalgap.name" $ }}-{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels: {{- include "evalgap.labels" . | nindent 2 }}
{{- end }}

{{/* (list $ LABELS COMPONENT): the same, with the labels that an operator selects by. */}}
{{- define "evalgap.metadataWith" -}}
{{- $metadata := include "evalgap.metadata" . | fromYaml -}}
{{- $_ := mergeOverwrite $metadata.labels (index . 1 | default dict) -}}
{{ toYaml $metadata }}
{{- end }}

{{/* The component whose pods relay, and the one whose pods serve the console. */}}
{{- define "evalgap.relaying" -}}
{{ ternary "embedded" "proxy" (eq .Values.profile "embedded") }}
{{- end }}
{{- define "evalgap.showing" -}}
{{ ternary "embedded" "console" (eq .Values.profile "embedded") }}
{{- end }}

{{- define "evalgap.proxyUrl" -}}
http://{{ include "evalgap.name" . }}.{{ .Release.Namespace }}.svc:{{ .Values.ports.proxy }}
{{- end }}

{{/* With none set, people come through the port-forward that the notes give. */}}
{{- define "evalgap.consoleUrl" -}}
{{ .Values.settings.console_url | default (printf "http://127.0.0.1:%v" .Values.ports.admin) | trimSuffix "/" }}
{{- end }}

{{/* (list $ PATH): a file of dashboards/provisioning, with its links led to the console. */}}
{{- define "evalgap.linkedFile" -}}
{{- $ := first . -}}
{{ $.Files.Get (last .) | replace "http://127.0.0.1:8081" (include "evalgap.consoleUrl" $) }}
{{- end }}
