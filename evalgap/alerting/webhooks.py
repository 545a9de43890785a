"""Builds a notice in each webhook format, and posts it. docs/api.md lists the fields.

A webhook's URL is a secret, so no error quotes it.
"""

import hashlib
import html
from datetime import datetime
from typing import Any, Literal

import aiohttp
import msgspec
from msgspec import Struct

from evalgap import __version__
from evalgap.alerting.rules import BLIND, AlertRule
from evalgap.records import Unavailable
from evalgap.settings import Settings
from evalgap.settings.fields import trusting
from evalgap.settings.sections import Urgency, Webhook
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Snapshot

_FIGURES = (
    metrics.EXPECTED_RATE,
    metrics.PRODUCTION_RATE,
    metrics.GAP,
    metrics.GAP_LOW,
    metrics.GAP_HIGH,
)
_MAX_PAGERDUTY_SUMMARY = 1024
_MAX_BRIEF_SUMMARY = 300

_TIMEOUT_SECONDS = 10
_BODY_REFUSED_STATUSES = (400, 413, 422)
_REVOKED_STATUSES = (401, 403, 404, 410)


class Notice(Struct, frozen=True, kw_only=True):
    """A firing or a resolution. It quotes no user.

    Its fields are the JSON webhook's body, and are also saved by name while it waits to be sent.
    """

    id: str
    """The same for a firing, its retries and its resolution."""
    status: Literal["firing", "resolved"] = "firing"
    alert: str
    severity: Urgency
    labels: dict[str, str]
    summary: str
    description: str
    finding: str = ""
    figures: dict[str, float | str] = {}
    started_at: datetime
    resolved_at: datetime | None = None
    evidence_url: str
    runbook_url: str


def fired(
    rule: AlertRule, labels: dict[str, str], snapshot: Snapshot, console: str, now: datetime
) -> Notice:
    identity = msgspec.json.encode((rule.name, labels, console, now))
    notice = Notice(
        id=hashlib.sha256(identity).hexdigest()[:32],
        alert=rule.name,
        severity=rule.severity,
        labels=labels,
        summary=rule.summary.format_map(labels),
        description=rule.description,
        started_at=now,
        evidence_url=console + rule.evidence_path(labels.get("deployment", "")),
        runbook_url=console + rule.runbook_path,
    )
    return _with_figures(notice, snapshot)


def resolved(notice: Notice, snapshot: Snapshot, now: datetime) -> Notice:
    return msgspec.structs.replace(
        _with_figures(notice, snapshot), status="resolved", resolved_at=now
    )


def body(notice: Notice, webhook: Webhook, *, brief: bool = False) -> bytes:
    """The request's body. A `brief` one has only a short ASCII summary and the required fields."""
    if brief:
        summary = notice.summary.encode("unicode_escape").decode()[:_MAX_BRIEF_SUMMARY]
        notice = msgspec.structs.replace(
            notice, summary=summary, description="", finding="", figures={}
        )
    match webhook.format:
        case "slack":
            message = _for_slack(notice)
            if brief:
                del message["blocks"]
            return msgspec.json.encode(message)
        case "pagerduty":
            assert webhook.routing_key
            event = _for_pagerduty(notice, webhook.routing_key.get_secret_value())
            if brief and notice.status == "firing":
                del event["links"], event["payload"]["custom_details"]
            return msgspec.json.encode(event)
        case "json":
            return msgspec.json.encode(notice)


class Undelivered(Unavailable):
    def __init__(self, problem: str, *, status: int = 0, wait: float = 0) -> None:
        super().__init__(problem)
        self.refused = status in _BODY_REFUSED_STATUSES
        """Whether the receiver rejected this notice's body. It may still accept other notices."""
        self.revoked = status in _REVOKED_STATUSES
        """Whether it rejected the URL or the token, which no retry is likely to change."""
        self.wait = wait


def open_session(settings: Settings) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=trusting(settings.ca_file), force_close=True),
        timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS),
        headers={"Content-Type": "application/json", "User-Agent": f"evalgap/{__version__}"},
        trust_env=True,
    )


async def deliver(session: aiohttp.ClientSession, webhook: Webhook, notice: Notice) -> None:
    """Post a notice, and a brief form of it if its body is refused. Raises Undelivered."""
    try:
        await _post(session, webhook, notice, body(notice, webhook))
    except Undelivered as error:
        if not error.refused:
            raise
        await _post(session, webhook, notice, body(notice, webhook, brief=True))


async def _post(
    session: aiohttp.ClientSession, webhook: Webhook, notice: Notice, data: bytes
) -> None:
    headers = {"Idempotency-Key": f"{notice.id}-{notice.status}"}
    if webhook.token:
        headers["Authorization"] = f"Bearer {webhook.token.get_secret_value()}"
    url = webhook.url.get_secret_value()
    try:
        async with session.post(url, data=data, headers=headers, allow_redirects=False) as answer:
            status, wait = answer.status, answer.headers.get("Retry-After", "")
    except TimeoutError:
        raise Undelivered(f"it gave no answer in {_TIMEOUT_SECONDS} seconds") from None
    except aiohttp.ClientSSLError:
        raise Undelivered("its certificate is not trusted; see the setting ca_file") from None
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise Undelivered(f"it cannot be reached ({type(error).__name__})") from None
    if not 200 <= status < 300:
        seconds = float(wait) if wait.isdecimal() else 0
        raise Undelivered(f"it answered {status}", status=status, wait=seconds)


def _with_figures(notice: Notice, snapshot: Snapshot) -> Notice:
    name = notice.labels.get("deployment", "")
    own = {s.name: s for s in snapshot.samples if s.labels.get("deployment") == name}
    figures: dict[str, float | str] = {
        metric.name.removeprefix("evalgap_"): own[metric.name].value
        for metric in _FIGURES
        if metric.name in own
    }
    if info := own.get(metrics.INFO.name):
        figures |= {key: text for key, text in info.labels.items() if text and key != "deployment"}
    finding = snapshot.findings.get(name, "") if name or notice.alert == BLIND.name else ""
    return msgspec.structs.replace(notice, finding=finding, figures=figures)


def _for_slack(notice: Notice) -> dict[str, Any]:
    """A Slack message.

    Clients choose the names, so they go in plain text, which mentions nobody.
    """
    firing = notice.status == "firing"
    title = f"{notice.severity.upper() if firing else 'RESOLVED'}: {notice.summary}"
    detail = " ".join(filter(None, (notice.description * firing, notice.finding)))
    links = f"<{notice.evidence_url}|Evidence> · <{notice.runbook_url}|Runbook>"
    texts = [{"type": "plain_text", "text": text[:3000]} for text in (title, detail) if text]
    return {
        "text": html.escape(title, quote=False),
        "mrkdwn": False,
        "blocks": [
            *({"type": "section", "text": text} for text in texts),
            {"type": "context", "elements": [{"type": "mrkdwn", "text": links}]},
        ],
    }


def _for_pagerduty(notice: Notice, routing_key: str) -> dict[str, Any]:
    event = {"routing_key": routing_key, "dedup_key": notice.id}
    if notice.status == "resolved":
        return event | {"event_action": "resolve"}
    details = {"description": notice.description, "finding": notice.finding}
    return event | {
        "event_action": "trigger",
        "payload": {
            "summary": notice.summary[:_MAX_PAGERDUTY_SUMMARY],
            "source": "evalgap",
            "severity": notice.severity,
            "timestamp": notice.started_at,
            "class": notice.alert,
            "custom_details": details | notice.labels | notice.figures,
        },
        "links": [
            {"href": notice.evidence_url, "text": "Evidence"},
            {"href": notice.runbook_url, "text": "Runbook"},
        ],
    }
