# docs/kubernetes.md explains these, and examples/ has a file for each profile.

# embedded: one pod with a volume.
# gateway:  proxies before a model anywhere, with workers and a console. Needs Kafka and ClickHouse.
# sidecar:  as gateway, but each proxy shares a pod with a model server.
profile: embedded

# No image is published. Build the Dockerfile and push it to a registry of your own.
image:
  repository: ""
  tag: ""  # By default the chart's appVersion.
  digest: ""
# The slim image, for a cluster's proxies. With no repository, they run `image`.
proxyImage:
  repository: ""
  tag: ""
  digest: ""
imagePullPolicy: IfNotPresent
imagePullSecrets: []

# What evalgap.yaml would hold (docs/configuration.md), but for secrets, addresses and data_dir.
settings: {}
# Rule packs by file name, for `settings.rules` to name.
packs: {}

# Secrets that exist already. Each entry is a `key` of the Secret `name`, unless it has a `name`
# of its own. One with no key is not used. A pod gets only those that it needs.
secrets:
  name: ""
  hashKey: {key: hash-key}
  adminToken: {key: admin-token}
  metricsToken: {key: metrics-token}
  reviewToken: {key: ""}
  ingestToken: {key: ""}
  webhook: {key: ""}
  kafkaPassword: {key: kafka-password}  # Used with settings.kafka.username.
  clickhousePassword: {key: clickhouse-password}  # Used with settings.clickhouse.username.
  # The keys of judges and probes, by variable: {OPENAI_API_KEY: {key: openai}}.
  modelKeys: {}
  # Names of Secrets with certificates, mounted at /etc/evalgap/kafka and so on.
  files:
    kafka: ""
    clickhouse: ""
    upstream: ""

fullnameOverride: ""
listenAddress: 0.0.0.0  # "::" where pods have only IPv6.
ports:
  proxy: 8080
  admin: 8081
service:
  type: ClusterIP
  annotations: {}
# How long a proxy that is told to stop still accepts, while load balancers learn of it.
preStopSeconds: 10

# An existing account, as for a cloud's workload identity. Its API token is never mounted.
serviceAccountName: ""
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

# embedded, proxy, worker, console and migration each also take: env, volumes, volumeMounts,
# podLabels, podAnnotations, nodeSelector, tolerations, affinity, topologySpreadConstraints,
# priorityClassName and runtimeClassName. No CPU is limited, as throttling would delay requests.

embedded:
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 4Gi}
  persistence:
    existingClaim: ""
    storageClass: ""
    size: 20Gi
    keep: true  # Whether the volume outlives the release.

proxy:
  # false leaves the pods to a chart of yours, which includes "evalgap.proxy.container".
  create: true
  replicas: 2
  resources:
    # The spool may take settings.limits.spool, 2 GiB by default, of the node's disk.
    requests: {cpu: 500m, memory: 384Mi, ephemeral-storage: 3Gi}
    limits: {memory: 1Gi}
  rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 20
    cpuPercent: 80  # Of the request.
    metrics: []  # In place of cpuPercent.
  disruptionBudget:
    enabled: true
    maxUnavailable: 1

# For the sidecar profile.
modelServer:
  port: 8000
  # How long it may take to stop, once the proxy has.
  stopSeconds: 30
  # Its container, as in any pod. Give it a startupProbe: the proxy starts when that passes.
  container: {}

worker:
  replicas: 2
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {memory: 2Gi}
  rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 12  # At most settings.kafka.partitions.
    cpuPercent: 70
    metrics: []
  disruptionBudget:
    enabled: true
    maxUnavailable: 1

console:
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {memory: 2Gi}

migration:
  enabled: true
  waitSeconds: 120  # For ClickHouse to answer.
  deadlineSeconds: 900  # For the whole job, with the pull of its image.
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}

# Each list holds a NetworkPolicy's peers. Outgoing traffic is not limited.
networkPolicy:
  enabled: true
  clients: []  # Who may call the proxy's port. With none, anyone may.
  admin: []  # Who may reach admin ports: Prometheus, the console's ingress. With none, nobody may.
  proxyRules: []  # More ingress rules for the proxy's pods, as for a model server's own port.

# These two need the Prometheus operator.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
prometheusRule:
  enabled: false
  labels: {}

# ConfigMaps for the sidecar that loads dashboards into Grafana.
dashboards:
  enabled: false
  source: prometheus  # Or clickhouse.
  dataSourceUid: ""  # By default evalgap-prometheus or evalgap-clickhouse.
  labels: {grafana_dashboard: "1"}
  annotations: {}
