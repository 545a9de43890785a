# Written by `evalgap grafana export`; see docs/alerts.md.
apiVersion: 1
datasources:
- uid: evalgap-prometheus
  name: evalgap-prometheus
  type: prometheus
  access: proxy
  url: http://127.0.0.1:9090
  jsonData:
    httpMethod: POST
