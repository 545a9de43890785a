{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "evalgap.metadata" (list . "metrics") | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      evalgap-release: {{ include "evalgap.name" . | quote }}
    matchExpressions:
      - {key: evalgap-part, operator: In, values: [admin, console]}
  endpoints:
    - port: http-admin
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      authorization:
        type: Bearer
        credentials: {{- include "evalgap.secretKey" (list . .Values.secrets.metricsToken) | nindent 10 }}
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "evalgap.metadata" (list . "alerts") | nindent 2 }}
    {{- with .Values.prometheusRule.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec: {{- include "evalgap.linkedFile" (list . "files/rules.yaml") | fromYaml | toYaml | nindent 2 }}
{{- end }}
