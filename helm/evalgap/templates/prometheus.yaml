{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "evalgap.metadataWith" (list . .Values.serviceMonitor.labels "metrics") | nindent 2 }}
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
metadata: {{- include "evalgap.metadataWith" (list . .Values.prometheusRule.labels "alerts") | nindent 2 }}
spec: {{- include "evalgap.linkedFile" (list . "files/rules.yaml") | fromYaml | toYaml | nindent 2 }}
{{- end }}
