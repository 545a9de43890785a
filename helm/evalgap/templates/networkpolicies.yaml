{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- range $component := ternary (list "embedded") (list "proxy" "worker" "console") (eq .Values.profile "embedded") }}
{{- $rules := list }}
{{- if eq $component (include "evalgap.relaying" $) }}
{{- $clients := dict "ports" (list (dict "port" $.Values.ports.proxy)) }}
{{- if $policy.clients }}
{{- /* Probes and evals come from the workers. */}}
{{- $workers := dict "podSelector" (dict "matchLabels" (include "evalgap.selector" (list $ "worker") | fromYaml)) }}
{{- $_ := set $clients "from" (ternary (append $policy.clients $workers) $policy.clients (eq $.Values.profile "sidecar")) }}
{{- end }}
{{- $rules = prepend ($policy.proxyRules | default list) $clients }}
{{- end }}
{{- /* A rule with no peers would let everyone in. */}}
{{- if and $policy.admin (ne $component "worker") }}
{{- $rules = append $rules (dict "ports" (list (dict "port" $.Values.ports.admin)) "from" $policy.admin) }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "evalgap.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "evalgap.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress]
  {{- with $rules }}
  ingress: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
