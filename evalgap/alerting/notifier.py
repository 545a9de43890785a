"""Tells each webhook what fires and resolves: in order, at least once, and not again on restart.

Keeps watch from outside the worker, so that a stalled worker cannot silence it.
"""

import asyncio
import hashlib
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import aiohttp
import msgspec
import structlog
from msgspec import Struct
from yarl import URL

from evalgap.alerting import webhooks
from evalgap.alerting.evaluator import FiringAlert, RuleEvaluator
from evalgap.alerting.health import HealthReader, HealthReading
from evalgap.alerting.rules import RULES, TEST, AlertRule
from evalgap.alerting.webhooks import Notice, Undelivered, deliver, open_session
from evalgap.records import EvalgapError
from evalgap.settings import Settings, Webhook
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.telemetry.logs import describe
from evalgap.telemetry.metrics import Deliveries, Snapshot

log = structlog.get_logger()

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 300.0
_MOST_WAITING = 500
_REFUSED_FOR = timedelta(days=1)
"""A refused notice is tried for this long after its alert has resolved."""


_SECONDS = 5


class _Box(Struct):
    """One webhook's."""

    told: set[str] = set()
    """The ids of the firings that it has been sent, or will be."""
    waiting: list[Notice] = []
    refused: set[str] = set()
    """The ids of the waiting notices that it has refused."""


class _State(Deliveries):
    """Kept by field name."""

    firing: list[Notice] = msgspec.field(default_factory=list)
    boxes: dict[str, _Box] = msgspec.field(default_factory=dict)


class Notifier:
    def __init__(
        self, settings: Settings, console: str, rules: Sequence[AlertRule] = RULES
    ) -> None:
        self._settings = settings
        self._console = console
        self._path = DataDir(settings.data_dir).webhooks
        # `alert test` posts its own page.
        self._rules = {rule.name: rule for rule in rules if rule is not TEST}
        self._webhooks = {_name(webhook): webhook for webhook in settings.webhook}
        saved = self._load()
        self._firing = {FiringAlert(n.alert, tuple(n.labels.values())): n for n in saved.firing}
        self._boxes = {name: saved.boxes.get(name, _Box()) for name in self._webhooks}
        self._news = {name: asyncio.Event() for name in self._webhooks}
        self._engine = RuleEvaluator(list(self._rules.values()), self._firing)
        self._refused_at = saved.refused_at
        self._saved = b""

    def observe(self, reading: HealthReading | None, clock: float) -> None:
        """None if the metrics cannot be read."""
        now, snapshot = datetime.now(UTC), reading.snapshot if reading else Snapshot(due=0)
        samples = reading.samples if reading else []
        # Just after a restart an overdue evaluation is excused, and that is no recovery.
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
        for name, box in self._boxes.items():
            everything = self._webhooks[name].severity == "warning"
            due = [n for n in self._firing.values() if everything or n.severity == "critical"]
            box.waiting += [notice for notice in ended if notice.id in box.told]
            box.waiting += [notice for notice in due if notice.id not in box.told]
            box.told = {n.id for n in self._firing.values() if n in due or n.id in box.told}
            _forget_oldest_episodes(box)
            box.refused &= {notice.id for notice in box.waiting}
            if box.waiting:
                self._news[name].set()
        self._save()

    async def run(self) -> None:
        """Until it is cancelled. A webhook that is down holds up no other."""
        async with open_session(self._settings) as session, asyncio.TaskGroup() as tasks:
            for name in self._webhooks:
                tasks.create_task(self._empty(session, name))

    async def _empty(self, session: aiohttp.ClientSession, name: str) -> None:
        webhook, box, pause = self._webhooks[name], self._boxes[name], _FIRST_PAUSE
        retry_at: dict[str, float] = {}
        while True:
            notice = await self._next(name, retry_at)
            about = log.bind(webhook=webhook.host, alert=notice.alert, status=notice.status)
            try:
                await deliver(session, webhook, notice)
                about.info("a webhook was told")
            except Undelivered as error:
                given_up = error.refused and _is_long_over(box, notice)
                about.error("a webhook was not told", why=str(error), given_up=given_up)
                if not error.refused:
                    await asyncio.sleep(min(_LONGEST_PAUSE, max(pause, error.wait)))
                    pause = min(_LONGEST_PAUSE, 2 * pause)
                    continue
                if not given_up:
                    box.refused.add(notice.id)
                    self._refused_at = time.time()
                    retry_at[notice.id] = time.monotonic() + _LONGEST_PAUSE
                    self._save()
                    continue
            del box.waiting[0]
            box.refused.discard(notice.id)
            retry_at.pop(notice.id, None)
            pause = _FIRST_PAUSE
            self._save()

    async def _next(self, name: str, retry_at: dict[str, float]) -> Notice:
        """Wait until a notice is due, and put it first. Refused ones hold up no other alert's."""
        box, news = self._boxes[name], self._news[name]
        while True:
            box.waiting.sort(key=lambda notice: retry_at.get(notice.id, 0))
            wait = retry_at.get(box.waiting[0].id, 0) - time.monotonic() if box.waiting else None
            if wait is not None and wait <= 0:
                return box.waiting[0]
            news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await news.wait()

    def _load(self) -> _State:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_State)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError):
            log.error("what webhooks were told cannot be read, so they may be told again")
        return _State()

    def _save(self) -> None:
        """A full disk is when pages matter most, so they go out all the same."""
        refused = sum(len(box.refused) for box in self._boxes.values())
        state = _State(refused, self._refused_at, list(self._firing.values()), self._boxes)
        content = msgspec.json.encode(state, order="deterministic")
        if content != self._saved:
            self._saved = content
            try:
                replace_file(self._path, content)
            except (OSError, EvalgapError):
                log.error("what webhooks were told cannot be saved, so they may be told again")


def _is_long_over(box: _Box, notice: Notice) -> bool:
    ends = (each.resolved_at for each in box.waiting if each.id == notice.id)
    return any(end and datetime.now(UTC) - end > _REFUSED_FOR for end in ends)


def _forget_oldest_episodes(box: _Box) -> None:
    """In a long outage, those that began and ended unsent. The first notice may be on its way."""
    while len(box.waiting) > _MOST_WAITING:
        first, *rest = box.waiting
        ended = {notice.id for notice in rest if notice.status == "resolved"}
        oldest = next((n.id for n in rest if n.status == "firing" and n.id in ended), None)
        if not oldest:
            return
        box.waiting = [first, *(notice for notice in rest if notice.id != oldest)]


def _name(webhook: Webhook) -> str:
    secrets = (each.get_secret_value() for each in (webhook.url, webhook.routing_key) if each)
    return hashlib.sha256(msgspec.json.encode([*secrets, webhook.format])).hexdigest()[:16]


async def run_notifier(settings: Settings, admin_url: str, *, local: bool = False) -> None:
    """Until it is cancelled. A cluster's proxy is `local`, and leaves webhooks to the console."""
    vitals = HealthReader(settings, local=local)
    if local and settings.kafka.servers:
        settings = settings.model_copy(update={"webhook": []})
    while True:
        try:
            await _watch(settings, vitals, console_url(settings, admin_url))
        except Exception as error:
            log.error("the watch failed, and starts again", error=describe(error))
            await asyncio.sleep(_SECONDS)


def console_url(settings: Settings, admin_url: str = "") -> str:
    """Where pages link to."""
    if settings.console_url:
        return settings.console_url
    url = URL(admin_url) or URL.build(
        scheme="http", host=settings.admin_host or "0.0.0.0", port=settings.admin_port
    )
    return str(url.with_host(socket.gethostname()) if url.host in ("0.0.0.0", "::") else url)


async def _watch(settings: Settings, vitals: HealthReader, console: str) -> None:
    was_blind = False
    async with asyncio.TaskGroup() as tasks:
        notifier = await _start_notifier(settings, console, tasks) if settings.webhook else None
        while True:
            await asyncio.sleep(min(_SECONDS, settings.blind_after / 2))
            try:
                reading = await asyncio.to_thread(vitals.read)
                cause = _blindness(reading)
            except (EvalgapError, OSError) as error:
                reading, cause = None, str(error)
            if cause and not was_blind:
                log.error("monitoring is blind", cause=cause)
            elif was_blind and not cause:
                log.info("monitoring sees again")
            was_blind = bool(cause)
            if notifier:
                notifier.observe(reading, time.monotonic())


async def _start_notifier(settings: Settings, console: str, tasks: asyncio.TaskGroup) -> Notifier:
    if settings.kafka.servers:
        from evalgap.alerting.health import cluster_view

        # A cluster's console has no disk that lasts.
        view, state = cluster_view(settings), DataDir(settings.data_dir).webhooks
        await view.fetch(state)
        tasks.create_task(view.keep(state))
    notifier = Notifier(settings, console)
    tasks.create_task(notifier.run())
    return notifier


def _blindness(reading: HealthReading) -> str:
    health = reading.health
    if health.blind:
        why = " for a judge" if health.judge_down_seconds else ", and none is being stored"
        return f"{health.pending} samples wait{why}"
    if reading.stale:
        return "the evaluation of the gap is overdue"
    return reading.snapshot.findings.get("", "")
