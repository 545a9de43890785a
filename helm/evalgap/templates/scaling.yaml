{{- if ne .Values.profile "embedded" }}
{{- range $component := list (ternary "proxy" "" .Values.proxy.create) "worker" | compact }}
{{- $own := get $.Values $component }}
{{- $part := list $ $component }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "evalgap.metadata" $part | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "evalgap.name" $ }}-{{ $component }}
  minReplicas: {{ $own.autoscaling.minReplicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  metrics:
    {{- with $own.autoscaling.metrics }}
    {{- toYaml . | nindent 4 }}
    {{- else }}
    - type: ContainerResource
      containerResource:
        name: cpu
        container: evalgap
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
    {{- end }}
  behavior:
    {{- /* Each pod that leaves drains its streams, or makes the workers rebalance. */}}
    scaleDown:
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
{{- end }}
{{- if $own.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "evalgap.metadata" $part | nindent 2 }}
spec:
  maxUnavailable: {{ $own.disruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "evalgap.selector" $part | nindent 6 }}
{{- end }}
{{- end }}
{{- end }}
