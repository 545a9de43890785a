global:
  scrape_interval: 15s
rule_files: [rules.yaml]
scrape_configs:
  - job_name: evalgap
    authorization:
      credentials_file: /run/secrets/metrics-token
    static_configs:
      - targets: ["proxy:8081", "console:8081"]
