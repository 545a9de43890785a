"""Grafana's dashboards and the alert rules, with the code that builds and pushes them.

- `design/` builds the dashboards. `make dashboards` writes the result to `provisioning/`.
- `rules` translates `alerting/rules.py` for Grafana and Prometheus, using `promql` and `sql`.
- `export` writes provisioning files for one installation (`evalgap grafana export`).
- `push` installs the same through `grafana_api` and `grafana_alerting` (`evalgap grafana push`).

Alerts are defined in `evalgap/alerting`, not here.
"""
