# Written by `evalgap grafana export`; see docs/alerts.md.
apiVersion: 1
providers:
- name: evalgap
  type: file
  folder: evalgap
  options:
    path: /etc/grafana/provisioning/dashboards/evalgap
