"""What a page says, as the Go templates that both Prometheus and Grafana expand.

They name `.Labels` and never `$labels`, since some versions of Grafana read a `$` in a
provisioning file as an environment variable.
"""

from evalgap.paging.alerts import AlertRule

DEFAULT_CONSOLE_URL = "http://127.0.0.1:8081"
_NAME = "DEPLOYMENT"


def annotations(rule: AlertRule, console_url: str, figures: str) -> dict[str, str]:
    """`figures` is the engine's own template for a deployment's gap, interval and cause."""
    console = console_url.rstrip("/")
    evidence = rule.evidence_path(_NAME).replace(_NAME, "{{ .Labels.deployment | urlquery }}")
    return {
        "summary": rule.summary.format_map({by: f"{{{{ .Labels.{by} }}}}" for by in rule.by}),
        "description": rule.description + (figures if rule.with_figures else ""),
        "runbook_url": console + rule.runbook_path,
        "evidence_url": console + evidence,
    }


def labels(rule: AlertRule) -> dict[str, str]:
    """A label that changed while the alert fired would resolve it, and page again."""
    return {"service": "evalgap", "severity": rule.severity}
