# Proxies before a hosted model, with an LLM judge and Prometheus. Add image.repository.
profile: gateway

secrets:
  name: evalgap
  modelKeys:
    OPENAI_API_KEY: {key: openai-key}
  files:
    kafka: kafka-ca

settings:
  upstream: https://api.openai.com
  console_url: https://evalgap.example.com
  judge: [openai/gpt-6-luna]
  budget: {dollars: 20}
  kafka:
    servers: [kafka.data.svc:9093]
    tls: true
    ca_file: /etc/evalgap/kafka/ca.crt
    sasl: SCRAM-SHA-512
    username: evalgap
  clickhouse:
    url: https://clickhouse.data.svc:8443
    username: evalgap

proxy:
  autoscaling: {enabled: true}
worker:
  autoscaling: {enabled: true}

networkPolicy:
  clients:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: apps}
  admin:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: ingress}

serviceMonitor: {enabled: true}
prometheusRule: {enabled: true}
dashboards: {enabled: true}
