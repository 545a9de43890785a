{{/*
The files of the proxies' ConfigMap. They leave out all that only judging reads, so that a new
judge or pack restarts no proxy, and no model server beside one. `retention` stays, as a proxy's
drain may be the one that makes Kafka's topics.
*/}}
{{- define "evalgap.proxyFiles" -}}
{{- $settings := omit (deepCopy .Values.settings) "audit_rate" "budget" "calibration" "clickhouse" "console_url" "gap" "gate" "judge" "probe" "rules" -}}
{{- range $settings.deployments }}
{{- $_ := unset (. | default dict) "rules" }}
{{- end }}
{{- if eq .Values.profile "sidecar" }}
{{- $_ := set $settings "upstream" (printf "http://127.0.0.1:%v" .Values.modelServer.port) }}
{{- end }}
{{- dict "evalgap.yaml" (toYaml $settings) | toYaml }}
{{- end }}

{{/* The files of every other part. */}}
{{- define "evalgap.files" -}}
{{- $settings := set (deepCopy .Values.settings) "console_url" (include "evalgap.consoleUrl" .) -}}
{{- if eq .Values.profile "sidecar" }}
{{- /* Probes and evals reach the model through the proxies, which do not sample them. */}}
{{- $_ := set $settings "upstream" (include "evalgap.proxyUrl" .) }}
{{- end }}
{{- set (.Values.packs | default dict | deepCopy) "evalgap.yaml" (toYaml $settings) | toYaml }}
{{- end }}

{{/* (list $ ENTRY): the name and key of an entry of `secrets`. */}}
{{- define "evalgap.secretKey" -}}
{{- $ := first . -}}
{{- $entry := last . -}}
{{- $name := $entry.name | default $.Values.secrets.name -}}
name: {{ required "set secrets.name to a Secret that you have made; see docs/kubernetes.md" $name | quote }}
key: {{ $entry.key | quote }}
{{- end }}

{{/* (list $ COMPONENT): its variables. This is the one place that says who gets which secret. */}}
{{- define "evalgap.env" -}}
{{- $ := first . -}}
{{- $component := last . -}}
{{- $needs := get (dict
  "embedded" (list "hashKey" "adminToken" "reviewToken" "metricsToken" "ingestToken" "webhook" "modelKeys")
  "proxy" (list "hashKey" "metricsToken" "ingestToken" "kafkaPassword")
  "worker" (list "hashKey" "kafkaPassword" "clickhousePassword" "modelKeys")
  "console" (list "hashKey" "adminToken" "reviewToken" "metricsToken" "ingestToken" "webhook" "kafkaPassword" "clickhousePassword")
  "migration" (list "clickhousePassword")
) $component -}}
{{- $variables := dict
  "hashKey" "EVALGAP_HASH_KEY"
  "adminToken" "EVALGAP_TOKENS__ADMIN"
  "reviewToken" "EVALGAP_TOKENS__REVIEW"
  "metricsToken" "EVALGAP_TOKENS__METRICS"
  "ingestToken" "EVALGAP_TOKENS__INGEST"
  "webhook" "EVALGAP_WEBHOOK"
-}}
{{- range list "kafka" "clickhouse" }}
{{- if dig . "username" "" $.Values.settings }}
{{- $_ := set $variables (printf "%sPassword" .) (printf "EVALGAP_%s__PASSWORD" (upper .)) }}
{{- end }}
{{- end }}
{{- $secrets := ternary ($.Values.secrets.modelKeys | default dict | deepCopy) dict (has "modelKeys" $needs) -}}
{{- range $entry, $variable := $variables }}
{{- if and (has $entry $needs) (dig $entry "key" "" $.Values.secrets) }}
{{- $_ := set $secrets $variable (get $.Values.secrets $entry) }}
{{- end }}
{{- end -}}
- name: EVALGAP_DATA_DIR
  value: /var/lib/evalgap
{{- if eq $component "migration" }}
{{- /* On a first install, the hook runs before there is any ConfigMap. */}}
{{- range $name, $value := $.Values.settings.clickhouse }}
{{- if not (kindIs "invalid" $value) }}
- name: EVALGAP_CLICKHOUSE__{{ upper $name }}
  value: {{ toString $value | quote }}
{{- end }}
{{- end }}
{{- else }}
- name: EVALGAP_CONFIG
  value: /etc/evalgap/config/evalgap.yaml
- name: EVALGAP_HOST
  value: {{ $.Values.listenAddress | quote }}
- name: EVALGAP_PORT
  value: {{ $.Values.ports.proxy | quote }}
- name: EVALGAP_ADMIN_HOST
  value: {{ $.Values.listenAddress | quote }}
- name: EVALGAP_ADMIN_PORT
  value: {{ $.Values.ports.admin | quote }}
{{- end }}
{{- range $variable, $entry := $secrets }}
- name: {{ $variable | quote }}
  valueFrom:
    secretKeyRef: {{- include "evalgap.secretKey" (list $ $entry) | nindent 6 }}
{{- end }}
{{- with (get $.Values $component).env }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* (list $ COMPONENT): the Secrets with certificates that it mounts, by service.
The console needs `upstream` since its webhooks trust settings.ca_file too. */}}
{{- define "evalgap.certificates" -}}
{{- $ := first . -}}
{{- $needs := get (dict
  "embedded" (list "upstream")
  "proxy" (list "upstream" "kafka")
  "worker" (list "upstream" "kafka" "clickhouse")
  "console" (list "upstream" "kafka" "clickhouse")
  "migration" (list "clickhouse")
) (last .) -}}
{{- range $service, $name := $.Values.secrets.files }}
{{- if and $name (has $service $needs) }}
{{ $service }}: {{ $name | quote }}
{{- end }}
{{- end }}
{{- end }}
