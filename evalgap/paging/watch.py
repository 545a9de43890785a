"""Keeps watch from outside the worker, so that a stalled worker cannot silence it."""

import asyncio
import socket
import time

import structlog
from yarl import URL

from evalgap.paging.notifier import Notifier
from evalgap.paging.vitals import Reading, Vitals
from evalgap.records import EvalgapError
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry.logs import describe

log = structlog.get_logger()

_SECONDS = 5


async def keep_watch(settings: Settings, admin_url: str, *, local: bool = False) -> None:
    """Until it is cancelled. A cluster's proxy is `local`, and leaves webhooks to the console."""
    vitals = Vitals(settings, local=local)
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


async def _watch(settings: Settings, vitals: Vitals, console: str) -> None:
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
        from evalgap.paging.cluster import view_of

        # A cluster's console has no disk that lasts.
        view, state = view_of(settings), DataDir(settings.data_dir).webhooks
        await view.fetch(state)
        tasks.create_task(view.keep(state))
    notifier = Notifier(settings, console)
    tasks.create_task(notifier.run())
    return notifier


def _blindness(reading: Reading) -> str:
    health = reading.health
    if health.blind:
        why = " for a judge" if health.judge_down_seconds else ", and none is being stored"
        return f"{health.pending} samples wait{why}"
    if reading.stale:
        return "the evaluation of the gap is overdue"
    return reading.snapshot.findings.get("", "")
