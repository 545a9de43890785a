{{/* What the schema cannot say well. All that is wrong is told at once. */}}
{{- define "evalgap.check" -}}
{{- $values := .Values -}}
{{- $settings := $values.settings -}}
{{- $secrets := $values.secrets -}}
{{- $sidecar := eq $values.profile "sidecar" -}}
{{- $kafka := $settings.kafka | default dict -}}
{{- $clickhouse := $settings.clickhouse | default dict -}}
{{- $wrong := list -}}

{{- if not $values.image.repository }}
{{- $wrong = append $wrong "set image.repository. No image is published, so build and push your own (docs/deploy.md)" }}
{{- end }}
{{- if not (or $secrets.name (dig "adminToken" "name" "" $secrets) (dig "reviewToken" "name" "" $secrets)) }}
{{- $wrong = append $wrong "set secrets.name to a Secret with the keys hash-key, admin-token and metrics-token" }}
{{- end }}
{{- if not (or (dig "adminToken" "key" "" $secrets) (dig "reviewToken" "key" "" $secrets)) }}
{{- $wrong = append $wrong "the console needs secrets.adminToken or secrets.reviewToken" }}
{{- end }}
{{- range $name, $given := dict "hash_key" $settings.hash_key "tokens" $settings.tokens "webhook" $settings.webhook "kafka.password" $kafka.password "clickhouse.password" $clickhouse.password }}
{{- if $given }}
{{- $wrong = append $wrong (printf "settings.%s would put a secret in a ConfigMap; name a Secret's key under `secrets`" $name) }}
{{- end }}
{{- end }}
{{- range $name, $instead := dict "host" "listenAddress" "admin_host" "listenAddress" "port" "ports.proxy" "admin_port" "ports.admin" "data_dir" "embedded.persistence" }}
{{- if hasKey $settings $name }}
{{- $wrong = append $wrong (printf "the chart sets settings.%s; use %s" $name $instead) }}
{{- end }}
{{- end }}
{{- if eq (int $values.ports.proxy) (int $values.ports.admin) }}
{{- $wrong = append $wrong "ports.proxy and ports.admin must differ" }}
{{- end }}
{{- if not (regexMatch "^[a-z][a-z0-9-]*$" (include "evalgap.name" .)) }}
{{- $wrong = append $wrong "a Service's name must start with a letter and have no dot, so set fullnameOverride" }}
{{- end }}
{{- range $owner := prepend (values ($settings.deployments | default dict)) $settings }}
{{- range $owner.rules | default list | join "," | splitList "," }}
{{- if and (regexMatch `^[\w.-]+\.(ya?ml|json)$` (trim .)) (not (hasKey ($values.packs | default dict) (trim .))) }}
{{- $wrong = append $wrong (printf "the settings name the pack %s, which is not in `packs`" (trim .)) }}
{{- end }}
{{- end }}
{{- end }}

{{- if $sidecar }}
{{- if $settings.upstream }}
{{- $wrong = append $wrong "a sidecar relays to its pod's modelServer.port, so remove settings.upstream" }}
{{- end }}
{{- if and $values.proxy.create (not $values.modelServer.container) }}
{{- $wrong = append $wrong "set modelServer.container, as examples/vllm.yaml does, or set proxy.create to false" }}
{{- end }}
{{- if has (int $values.modelServer.port) (list (int $values.ports.proxy) (int $values.ports.admin)) }}
{{- $wrong = append $wrong "modelServer.port is one of evalgap's own; change it, or `ports`" }}
{{- end }}
{{- if and $values.proxy.autoscaling.enabled (not $values.proxy.autoscaling.metrics) }}
{{- $wrong = append $wrong "CPU says little of a model server's load, so set proxy.autoscaling.metrics" }}
{{- end }}
{{- else }}
{{- if not $settings.upstream }}
{{- $wrong = append $wrong "set settings.upstream to the model's URL" }}
{{- end }}
{{- if $values.modelServer.container }}
{{- $wrong = append $wrong "modelServer needs the profile sidecar" }}
{{- end }}
{{- end }}

{{- if eq $values.profile "embedded" }}
{{- if or $kafka.servers $clickhouse.url }}
{{- $wrong = append $wrong "Kafka and a ClickHouse server need the profile gateway or sidecar" }}
{{- end }}
{{- else }}
{{- if not $kafka.servers }}
{{- $wrong = append $wrong "set settings.kafka.servers. The chart installs no Kafka" }}
{{- end }}
{{- if not $clickhouse.url }}
{{- $wrong = append $wrong "set settings.clickhouse.url. The chart installs no ClickHouse" }}
{{- end }}
{{- if not (dig "hashKey" "key" "" $secrets) }}
{{- $wrong = append $wrong "a cluster's pods must share secrets.hashKey" }}
{{- end }}
{{- /* The API server would refuse these too, but only once the store had been migrated. */}}
{{- range $name, $own := pick $values "proxy" "worker" }}
{{- if and $own.autoscaling.enabled (gt (int $own.autoscaling.minReplicas) (int $own.autoscaling.maxReplicas)) }}
{{- $wrong = append $wrong (printf "%s.autoscaling.minReplicas is over its maxReplicas" $name) }}
{{- end }}
{{- if regexMatch "^0%? 0%?$" (printf "%v %v" (dig "rollingUpdate" "maxSurge" "" $own) (dig "rollingUpdate" "maxUnavailable" "" $own)) }}
{{- $wrong = append $wrong (printf "with no surge, %s.rollingUpdate.maxUnavailable must be at least 1" $name) }}
{{- end }}
{{- end }}
{{- $scaling := $values.worker.autoscaling }}
{{- $most := ternary $scaling.maxReplicas $values.worker.replicas $scaling.enabled | int }}
{{- $partitions := $kafka.partitions | default 12 | int }}
{{- if gt $most $partitions }}
{{- $wrong = append $wrong (printf "of %d workers only %d would work; set settings.kafka.partitions to the topic's count" $most $partitions) }}
{{- end }}
{{- end }}

{{- if and (or $values.serviceMonitor.enabled (ne $values.profile "embedded")) (not (dig "metricsToken" "key" "" $secrets)) }}
{{- $wrong = append $wrong "set secrets.metricsToken, which guards /metrics and is what Prometheus shows" }}
{{- end }}
{{- if and $values.serviceMonitor.enabled $values.networkPolicy.enabled (not $values.networkPolicy.admin) }}
{{- $wrong = append $wrong "the NetworkPolicy would keep Prometheus out; add its pods to networkPolicy.admin" }}
{{- end }}

{{- if $wrong }}
{{- fail (printf "\n- %s" (join "\n- " $wrong)) }}
{{- end }}
{{- end }}
