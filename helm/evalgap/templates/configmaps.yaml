apiVersion: v1
kind: ConfigMap
metadata: {{- include "evalgap.metadata" (list . "settings") | nindent 2 }}
data: {{- include "evalgap.files" . | nindent 2 }}
{{- if ne .Values.profile "embedded" }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "evalgap.metadata" (list . "proxy") | nindent 2 }}
data: {{- include "evalgap.proxyFiles" . | nindent 2 }}
{{- end }}
