"""The contact point that evalgap makes. In Grafana, integrations of one name are one point."""

from collections.abc import Sequence

from yarl import URL

from evalgap.dashboards.sources import Json

NAME = "evalgap"
SECRET_SETTINGS = ("url", "integrationKey")


def email(addresses: Sequence[str]) -> Json:
    return _integration("email", addresses=";".join(addresses))


def webhook(url: str) -> Json:
    return _integration("slack" if URL(url).host == "hooks.slack.com" else "webhook", url=url)


def pagerduty(key: str) -> Json:
    severity = "{{ .CommonLabels.severity }}"
    return _integration("pagerduty", integrationKey=key, severity=severity)


def is_ours(integration: Json) -> bool:
    return bool(integration["uid"] == f"{NAME}-{integration['type']}")


def _integration(kind: str, **settings: str) -> Json:
    return {"uid": f"{NAME}-{kind}", "name": NAME, "type": kind, "settings": settings}
