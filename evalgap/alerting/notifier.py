"""Sends firings and resolutions to each webhook: in order, at least once, and across restarts.

It runs outside the worker, so that a stalled worker cannot silence it. What was sent is saved, so
that a restart does not send it again.
"""

import asyncio
import hashlib
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import aiohttp
import msgspec
import structlog
from msgspec import Struct
from yarl import URL

from evalgap.alerting import webhooks
from evalgap.alerting.evaluator import FiringAlert, RuleEvaluator
from evalgap.alerting.health import HealthReader, HealthReading, cluster_view
from evalgap.alerting.rules import RULES, TEST, AlertRule
from evalgap.alerting.webhooks import Notice, Undelivered, deliver, open_session
from evalgap.records import EvalgapError
from evalgap.settings import Settings, Webhook
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.telemetry.logs import describe
from evalgap.telemetry.metrics import Deliveries, Snapshot

log = structlog.get_logger()

_FIRST_PAUSE, _MAX_PAUSE = 1.0, 300.0
_MAX_WAITING = 500
_RETRY_REFUSED_FOR = timedelta(days=1)
"""A refused notice is retried for this long after its alert has resolved."""

_POLL_SECONDS = 5


class _Outbox(Struct):
    """One webhook's queue of notices."""

    told: set[str] = set()
    """The ids of the firings that were sent to it or are queued."""
    waiting: list[Notice] = []
    refused: set[str] = set()
    """The ids of the waiting notices that it has refused."""


class _SavedState(Deliveries):
    """The notifier's state on disk. It is stored by field name, so do not rename the fields."""

    firing: list[Notice] = msgspec.field(default_factory=list)
    boxes: dict[str, _Outbox] = msgspec.field(default_factory=dict)


async def run_notifier(settings: Settings, admin_url: str, *, local: bool = False) -> None:
    """Poll the metrics, log when monitoring is blind, and notify webhooks, until cancelled.

    A cluster's proxy passes `local`, and leaves webhooks to the console.
    """
    reader = HealthReader(settings, local=local)
    if local and settings.kafka.servers:
        settings = settings.model_copy(update={"webhook": []})
    while True:
        try:
            await _poll(settings, reader, console_url(settings, admin_url))
        except Exception as error:
            log.error("the notifier failed, and will restart", error=describe(error))
            await asyncio.sleep(_POLL_SECONDS)


def console_url(settings: Settings, admin_url: str = "") -> str:
    """The console's address, for the links in alerts."""
    if settings.console_url:
        return settings.console_url
    url = URL(admin_url) or URL.build(
        scheme="http", host=settings.admin_host or "0.0.0.0", port=settings.admin_port
    )
    return str(url.with_host(socket.gethostname()) if url.host in ("0.0.0.0", "::") else url)


async def send_test_page(
    settings: Settings, report: Callable[[Webhook, Undelivered | None], None]
) -> bool:
    """Post EvalgapTest to each webhook, and report each outcome. Return whether all took it."""
    notice = webhooks.fired(TEST, {}, Snapshot(due=0), console_url(settings), datetime.now(UTC))
    delivered = True
    async with open_session(settings) as session:
        for webhook in settings.webhook:
            try:
                await deliver(session, webhook, notice)
            except Undelivered as error:
                report(webhook, error)
                delivered = False
            else:
                report(webhook, None)
    return delivered


class Notifier:
    """Evaluates the rules on each reading, and queues and delivers the notices."""

    def __init__(
        self, settings: Settings, console: str, rules: Sequence[AlertRule] = RULES
    ) -> None:
        self._settings = settings
        self._console = console
        self._path = DataDir(settings.data_dir).webhooks
        # `alert test` posts its own page.
        self._rules = {rule.name: rule for rule in rules if rule is not TEST}
        self._webhooks = {_webhook_key(webhook): webhook for webhook in settings.webhook}
        saved = self._load()
        self._firing = {FiringAlert(n.alert, tuple(n.labels.values())): n for n in saved.firing}
        self._outboxes = {name: saved.boxes.get(name, _Outbox()) for name in self._webhooks}
        self._wakeups = {name: asyncio.Event() for name in self._webhooks}
        self._engine = RuleEvaluator(list(self._rules.values()), self._firing)
        self._refused_at = saved.refused_at
        self._saved = b""

    def observe(self, reading: HealthReading | None, clock: float) -> None:
        """Evaluate the rules and queue notices. `reading` is None if the metrics cannot be read."""
        now, snapshot = datetime.now(UTC), reading.snapshot if reading else Snapshot(due=0)
        samples = reading.samples if reading else []
        # Just after a restart an overdue evaluation is not yet stale, but that must resolve
        # nothing.
        overdue = 0 < snapshot.due < now.timestamp() - self._settings.blind_after
        excused = overdue and not (reading and reading.stale)
        firing = self._engine.step(clock, samples, whole=bool(snapshot.samples) and not excused)
        ended = [
            webhooks.resolved(self._firing.pop(key), snapshot, now)
            for key in sorted(self._firing.keys() - firing)
        ]
        for key in sorted(firing - self._firing.keys()):
            rule = self._rules[key.rule]
            labels = dict(zip(rule.by, key.labels, strict=True))
            self._firing[key] = webhooks.fired(rule, labels, snapshot, self._console, now)
        for name, outbox in self._outboxes.items():
            everything = self._webhooks[name].severity == "warning"
            due = [n for n in self._firing.values() if everything or n.severity == "critical"]
            outbox.waiting += [notice for notice in ended if notice.id in outbox.told]
            outbox.waiting += [notice for notice in due if notice.id not in outbox.told]
            outbox.told = {n.id for n in self._firing.values() if n in due or n.id in outbox.told}
            _trim(outbox)
            outbox.refused &= {notice.id for notice in outbox.waiting}
            if outbox.waiting:
                self._wakeups[name].set()
        self._save()

    async def run(self) -> None:
        """Deliver notices until cancelled. A webhook that is down delays no other."""
        async with open_session(self._settings) as session, asyncio.TaskGroup() as tasks:
            for name in self._webhooks:
                tasks.create_task(self._deliver_outbox(session, name))

    async def _deliver_outbox(self, session: aiohttp.ClientSession, name: str) -> None:
        webhook, outbox, pause = self._webhooks[name], self._outboxes[name], _FIRST_PAUSE
        retry_at: dict[str, float] = {}
        while True:
            notice = await self._next(name, retry_at)
            logger = log.bind(webhook=webhook.host, alert=notice.alert, status=notice.status)
            try:
                await deliver(session, webhook, notice)
                logger.info("webhook delivered")
            except Undelivered as error:
                given_up = error.refused and _resolved_long_ago(outbox, notice)
                logger.error("webhook delivery failed", why=str(error), given_up=given_up)
                if (error.refused or error.revoked) and not given_up:
                    outbox.refused.add(notice.id)
                    self._refused_at = time.time()
                    self._save()
                if not error.refused:
                    await asyncio.sleep(min(_MAX_PAUSE, max(pause, error.wait)))
                    pause = min(_MAX_PAUSE, 2 * pause)
                    continue
                if not given_up:
                    retry_at[notice.id] = time.monotonic() + _MAX_PAUSE
                    continue
            del outbox.waiting[0]
            outbox.refused.discard(notice.id)
            retry_at.pop(notice.id, None)
            pause = _FIRST_PAUSE
            self._save()

    async def _next(self, name: str, retry_at: dict[str, float]) -> Notice:
        """Wait until a notice is due, and put it first. A refused one delays no other alert's."""
        outbox, wakeup = self._outboxes[name], self._wakeups[name]
        while True:
            outbox.waiting.sort(key=lambda notice: retry_at.get(notice.id, 0))
            wait = (
                retry_at.get(outbox.waiting[0].id, 0) - time.monotonic() if outbox.waiting else None
            )
            if wait is not None and wait <= 0:
                return outbox.waiting[0]
            wakeup.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await wakeup.wait()

    def _load(self) -> _SavedState:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_SavedState)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError):
            log.error("cannot read the webhooks' state, so alerts may be sent again")
        return _SavedState()

    def _save(self) -> None:
        """Save the state. A failure is only logged, as pages matter most when the disk is full."""
        refused = sum(len(outbox.refused) for outbox in self._outboxes.values())
        state = _SavedState(refused, self._refused_at, list(self._firing.values()), self._outboxes)
        content = msgspec.json.encode(state, order="deterministic")
        if content != self._saved:
            self._saved = content
            try:
                replace_file(self._path, content)
            except (OSError, EvalgapError):
                log.error("cannot save the webhooks' state, so alerts may be sent again")


def _resolved_long_ago(outbox: _Outbox, notice: Notice) -> bool:
    ends = (each.resolved_at for each in outbox.waiting if each.id == notice.id)
    return any(end and datetime.now(UTC) - end > _RETRY_REFUSED_FOR for end in ends)


def _trim(outbox: _Outbox) -> None:
    """Shorten an overlong outbox, by dropping the oldest alerts that fired and resolved unsent.

    The first notice stays, because it may be in flight.
    """
    while len(outbox.waiting) > _MAX_WAITING:
        first, *rest = outbox.waiting
        ended = {notice.id for notice in rest if notice.status == "resolved"}
        oldest = next((n.id for n in rest if n.status == "firing" and n.id in ended), None)
        if not oldest:
            return
        outbox.waiting = [first, *(notice for notice in rest if notice.id != oldest)]


def _webhook_key(webhook: Webhook) -> str:
    """A stable key for a webhook that does not reveal its secret URL."""
    secrets = (each.get_secret_value() for each in (webhook.url, webhook.routing_key) if each)
    return hashlib.sha256(msgspec.json.encode([*secrets, webhook.format])).hexdigest()[:16]


async def _poll(settings: Settings, reader: HealthReader, console: str) -> None:
    was_blind = False
    async with asyncio.TaskGroup() as tasks:
        notifier = await _start_notifier(settings, console, tasks) if settings.webhook else None
        while True:
            await asyncio.sleep(min(_POLL_SECONDS, settings.blind_after / 2))
            try:
                reading = await asyncio.to_thread(reader.read)
                cause = _blind_cause(reading)
            except (EvalgapError, OSError) as error:
                reading, cause = None, str(error)
            if cause and not was_blind:
                log.error("monitoring is blind", cause=cause)
            elif was_blind and not cause:
                log.info("monitoring recovered")
            was_blind = bool(cause)
            if notifier:
                notifier.observe(reading, time.monotonic())


async def _start_notifier(settings: Settings, console: str, tasks: asyncio.TaskGroup) -> Notifier:
    if settings.kafka.servers:
        # A cluster's console has no persistent disk, so the state is mirrored in the store.
        view, state = cluster_view(settings), DataDir(settings.data_dir).webhooks
        await view.fetch(state)
        tasks.create_task(view.keep(state))
    notifier = Notifier(settings, console)
    tasks.create_task(notifier.run())
    return notifier


def _blind_cause(reading: HealthReading) -> str:
    health = reading.health
    if health.blind:
        why = " for a judge" if health.judge_down_seconds else ", and none is being stored"
        return f"{health.pending} samples are waiting{why}"
    if reading.stale:
        return "the evaluation of the gap is overdue"
    return reading.snapshot.findings.get("", "")
