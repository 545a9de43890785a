{{- $components := list "embedded" }}
{{- if ne .Values.profile "embedded" }}
{{- $components = list (ternary "proxy" "" .Values.proxy.create) "worker" "console" | compact }}
{{- end }}
{{- range $component := $components }}
{{- $own := get $.Values $component }}
{{- $part := list $ $component }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "evalgap.metadata" $part | nindent 2 }}
spec:
  {{- if has $component (list "embedded" "console") }}
  {{- /* Two at once would share a volume, or send each webhook twice. */}}
  replicas: 1
  strategy: {type: Recreate}
  {{- else }}
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- else }}
  {{- /* Removing the field from a running Deployment would leave it one pod. */}}
  {{- $name := printf "%s-%s" (include "evalgap.name" $) $component }}
  {{- with lookup "apps/v1" "Deployment" $.Release.Namespace $name }}
  replicas: {{ .spec.replicas }}
  {{- end }}
  {{- end }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {{- toYaml $own.rollingUpdate | nindent 6 }}
  {{- end }}
  {{- if eq $component "worker" }}
  {{- /* It answers its probe before it has read its packs and judges, and may yet exit on them. */}}
  minReadySeconds: 30
  {{- end }}
  {{- /* An old pod may take all of its grace before a new one can start. */}}
  progressDeadlineSeconds: {{ add 1200 (include "evalgap.graceSeconds" $part) }}
  selector:
    matchLabels: {{- include "evalgap.selector" $part | nindent 6 }}
  template:
    metadata: {{- include "evalgap.podMetadata" $part | nindent 6 }}
    spec: {{- include "evalgap.podSpec" $part | nindent 6 }}
{{- end }}
