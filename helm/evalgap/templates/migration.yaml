{{- if and (ne .Values.profile "embedded") .Values.migration.enabled }}
{{- $part := list . "migration" }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "evalgap.metadata" $part | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 1
  {{- /* A job that lacks its image or Secret would else migrate long after Helm has given up. */}}
  activeDeadlineSeconds: {{ int .Values.migration.deadlineSeconds }}
  {{- /* Helm keeps a failed job for its log, even past an uninstall. */}}
  ttlSecondsAfterFinished: 86400
  template:
    metadata: {{- include "evalgap.podMetadata" $part | nindent 6 }}
    spec:
      restartPolicy: Never
      {{- include "evalgap.podSpec" $part | nindent 6 }}
{{- end }}
