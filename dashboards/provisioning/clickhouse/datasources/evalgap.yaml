# Written by `evalgap grafana export`; see docs/alerts.md.
apiVersion: 1
datasources:
- uid: evalgap-clickhouse
  name: evalgap-clickhouse
  type: grafana-clickhouse-datasource
  access: proxy
  jsonData:
    host: 127.0.0.1
    port: 8123
    protocol: http
    secure: false
    username: evalgap_grafana
    defaultDatabase: evalgap
  secureJsonData:
    password: $GRAFANA_CLICKHOUSE_PASSWORD
