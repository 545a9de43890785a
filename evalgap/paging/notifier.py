"""Tells each webhook what fires and resolves: in order, at least once, and not again on restart."""

import asyncio
import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime

import aiohttp
import msgspec
import structlog
from msgspec import Struct

from evalgap.paging import notices
from evalgap.paging.alerts import RULES, TEST, AlertRule
from evalgap.paging.courier import Undelivered, deliver, open_session
from evalgap.paging.engine import Engine, Firing
from evalgap.paging.notices import Notice
from evalgap.paging.vitals import Reading
from evalgap.records import EvalgapError
from evalgap.settings import Settings, Webhook
from evalgap.settings.data_dir import DataDir, replace_file
from evalgap.telemetry.snapshot import Snapshot

log = structlog.get_logger()

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 300.0
_MOST_WAITING = 500


class _Box(Struct):
    """One webhook's."""

    told: set[str] = set()
    """The ids of the firings that it has been sent, or will be."""
    waiting: list[Notice] = []


class _State(Struct):
    """Kept by field name."""

    firing: list[Notice] = []
    boxes: dict[str, _Box] = {}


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
        self._firing = {Firing(n.alert, tuple(n.labels.values())): n for n in saved.firing}
        self._boxes = {name: saved.boxes.get(name, _Box()) for name in self._webhooks}
        self._news = {name: asyncio.Event() for name in self._webhooks}
        self._engine = Engine(list(self._rules.values()), self._firing)
        self._saved = b""

    def observe(self, reading: Reading | None, clock: float) -> None:
        """None if the metrics cannot be read."""
        now, snapshot = datetime.now(UTC), reading.snapshot if reading else Snapshot(due=0)
        samples = reading.samples if reading else []
        # Just after a restart an overdue evaluation is excused, and that is no recovery.
        overdue = 0 < snapshot.due < now.timestamp() - self._settings.blind_after
        excused = overdue and not (reading and reading.stale)
        firing = self._engine.step(clock, samples, whole=bool(snapshot.samples) and not excused)
        ended = [
            notices.resolved(self._firing.pop(key), snapshot, now)
            for key in sorted(self._firing.keys() - firing)
        ]
        for key in sorted(firing - self._firing.keys()):
            rule = self._rules[key.rule]
            labels = dict(zip(rule.by, key.labels, strict=True))
            self._firing[key] = notices.fired(rule, labels, snapshot, self._console, now)
        for name, box in self._boxes.items():
            everything = self._webhooks[name].severity == "warning"
            due = [n for n in self._firing.values() if everything or n.severity == "critical"]
            box.waiting += [notice for notice in ended if notice.id in box.told]
            box.waiting += [notice for notice in due if notice.id not in box.told]
            box.told = {n.id for n in self._firing.values() if n in due or n.id in box.told}
            _forget_oldest_episodes(box)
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
        while True:
            while not box.waiting:
                self._news[name].clear()
                await self._news[name].wait()
            notice = box.waiting[0]
            about = log.bind(webhook=webhook.host, alert=notice.alert, status=notice.status)
            try:
                await deliver(session, webhook, notice)
                about.info("a webhook was told")
            except Undelivered as error:
                about.error("a webhook was not told", why=str(error), given_up=error.hopeless)
                if not error.hopeless:
                    await asyncio.sleep(min(_LONGEST_PAUSE, max(pause, error.wait)))
                    pause = min(_LONGEST_PAUSE, 2 * pause)
                    continue
            del box.waiting[0]
            pause = _FIRST_PAUSE
            self._save()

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
        state = _State(list(self._firing.values()), self._boxes)
        content = msgspec.json.encode(state, order="deterministic")
        if content != self._saved:
            self._saved = content
            try:
                replace_file(self._path, content)
            except (OSError, EvalgapError):
                log.error("what webhooks were told cannot be saved, so they may be told again")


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
