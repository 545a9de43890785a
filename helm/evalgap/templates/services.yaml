{{- $relaying := list . (include "evalgap.relaying" .) -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "evalgap.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "evalgap.labels" $relaying | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "evalgap.selector" $relaying | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.ports.proxy }}, targetPort: evalgap-proxy}
{{- /* Admin ports have Services of their own, so that exposing the proxy never exposes them. */}}
{{- $admins := dict "console" (include "evalgap.showing" .) }}
{{- if ne .Values.profile "embedded" }}
{{- $_ := set $admins "admin" "proxy" }}
{{- end }}
{{- range $name, $component := $admins }}
---
apiVersion: v1
kind: Service
metadata: {{- include "evalgap.metadata" (list $ $name) | nindent 2 }}
spec:
  selector: {{- include "evalgap.selector" (list $ $component) | nindent 4 }}
  ports:
    - {name: http-admin, port: {{ $.Values.ports.admin }}, targetPort: evalgap-admin}
{{- end }}
