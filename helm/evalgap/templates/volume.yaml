{{- $volume := .Values.embedded.persistence }}
{{- if and (eq .Values.profile "embedded") (not $volume.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "evalgap.metadata" (list . "embedded") | nindent 2 }}
  {{- if $volume.keep }}
  annotations:
    helm.sh/resource-policy: keep
  {{- end }}
spec:
  accessModes: [ReadWriteOnce]
  {{- with $volume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ $volume.size }}
{{- end }}
