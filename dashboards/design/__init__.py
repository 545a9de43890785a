"""Builds the committed dashboards. It needs grafana-foundation-sdk, which users do not."""
