# Cluster mode on one machine, for a trial. docs/deploy.md says how to start it.
# No secret has a default, and only loopback can reach a published port.
name: evalgap

x-evalgap: &evalgap
  # With no `image`, nothing is ever pulled under evalgap's name.
  build: {context: ., target: full}
  read_only: true
  tmpfs: [/tmp, "/var/lib/evalgap:mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # The folder, so that the settings can name packs beside them.
  volumes: [&config "./deploy/compose:/etc/evalgap:ro"]

x-settings: &settings
  EVALGAP_CONFIG: /etc/evalgap/evalgap.yaml
  EVALGAP_UPSTREAM: ${EVALGAP_UPSTREAM:?set it to the model's URL}
  EVALGAP_HASH_KEY: ${EVALGAP_HASH_KEY:?see docs/deploy.md}
  EVALGAP_TOKENS__METRICS: ${EVALGAP_TOKENS__METRICS:?see docs/deploy.md}
  EVALGAP_KAFKA__SERVERS: kafka:9092

x-store: &store
  EVALGAP_CLICKHOUSE__URL: http://clickhouse:8123
  EVALGAP_CLICKHOUSE__USERNAME: evalgap
  EVALGAP_CLICKHOUSE__PASSWORD: ${CLICKHOUSE_PASSWORD:?see docs/deploy.md}

x-clickhouse: &clickhouse
  image: clickhouse/clickhouse-server:26.8
  environment:
    CLICKHOUSE_USER: evalgap
    CLICKHOUSE_PASSWORD: ${CLICKHOUSE_PASSWORD:?see docs/deploy.md}
    CLICKHOUSE_DEFAULT_ACCESS_MANAGEMENT: "1"

services:
  # It waits for nothing, since traffic must not.
  proxy:
    <<: *evalgap
    build: {context: ., target: sidecar}
    command: [proxy]
    environment: *settings
    tmpfs: [/tmp]
    volumes: [*config, "spool:/var/lib/evalgap"]
    ports: ["127.0.0.1:8080:8080"]
    extra_hosts: ["host.docker.internal:host-gateway"]
    stop_grace_period: 645s

  worker:
    <<: *evalgap
    command: [worker]
    environment:
      <<: [*settings, *store]
      # Passed on if they are set. Add the variables of other judges here.
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
    extra_hosts: ["host.docker.internal:host-gateway"]
    stop_grace_period: 45s
    depends_on:
      migration: {condition: service_completed_successfully}

  console:
    <<: *evalgap
    command: [console]
    environment:
      <<: [*settings, *store]
      EVALGAP_TOKENS__ADMIN: ${EVALGAP_TOKENS__ADMIN:?see docs/deploy.md}
    ports: ["127.0.0.1:8081:8081"]
    stop_grace_period: 45s
    depends_on:
      migration: {condition: service_completed_successfully}

  migration:
    <<: *evalgap
    command: [store, migrate, --wait, "120"]
    environment:
      <<: *store
      EVALGAP_CONFIG: /etc/evalgap/evalgap.yaml
    restart: "no"
    depends_on: [clickhouse]

  kafka:
    image: apache/kafka:4.1.0
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    restart: unless-stopped

  clickhouse:
    <<: *clickhouse
    volumes: ["clickhouse:/var/lib/clickhouse"]
    ulimits:
      nofile: 262144
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    configs:
      - {source: prometheus, target: /etc/prometheus/prometheus.yml}
      - {source: rules, target: /etc/prometheus/rules.yaml}
    secrets: [metrics-token]
    volumes: ["prometheus:/prometheus"]
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped

  # Writes Grafana's dashboards, alerts and data source, and the SQL that makes its user.
  provisioning:
    <<: *evalgap
    entrypoint: [sh, -ec]
    command:
      - |
        evalgap grafana export . --clickhouse http://clickhouse:8123
        evalgap grafana user > user.sql
    environment:
      EVALGAP_CONFIG: /etc/evalgap/evalgap.yaml
      GRAFANA_CLICKHOUSE_PASSWORD: ${GRAFANA_CLICKHOUSE_PASSWORD:?see docs/deploy.md}
    tmpfs: [/tmp]
    volumes: [*config, "provisioning:/var/lib/evalgap"]
    restart: "no"

  grafana-user:
    <<: *clickhouse
    entrypoint: [clickhouse-client, --host, clickhouse, --queries-file, /provisioning/user.sql]
    volumes:
      # nocopy: a new volume must take its owner from evalgap's image, which writes to it.
      - provisioning:/provisioning:ro,nocopy
    depends_on:
      migration: {condition: service_completed_successfully}
      provisioning: {condition: service_completed_successfully}

  grafana:
    image: grafana/grafana:12.2.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_ADMIN_PASSWORD:?see docs/deploy.md}
      GF_PLUGINS_PREINSTALL_SYNC: grafana-clickhouse-datasource
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GRAFANA_CLICKHOUSE_PASSWORD: ${GRAFANA_CLICKHOUSE_PASSWORD:?see docs/deploy.md}
    volumes:
      - provisioning:/etc/grafana/provisioning:ro,nocopy
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]
    restart: unless-stopped
    depends_on:
      grafana-user: {condition: service_completed_successfully}

configs:
  prometheus: {file: deploy/compose/prometheus.yaml}
  rules: {file: dashboards/provisioning/prometheus/prometheus-rules.yaml}

secrets:
  metrics-token: {environment: EVALGAP_TOKENS__METRICS}

volumes:
  clickhouse:
  grafana:
  kafka:
  prometheus:
  provisioning:
  spool:
