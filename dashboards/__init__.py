"""Grafana's dashboards and the alert rules, with the code that builds and pushes them."""
