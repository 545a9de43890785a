"""Keeps watch from outside the worker, so that a stalled worker cannot silence it."""

import asyncio

import structlog

from evalgap.paging.vitals import Reading, Vitals
from evalgap.records import EvalgapError
from evalgap.settings import Settings

log = structlog.get_logger()


async def keep_watch(settings: Settings, admin_url: str) -> None:
    """Until it is cancelled."""
    vitals, was_blind = Vitals(settings), False
    while True:
        await asyncio.sleep(min(5, settings.blind_after / 2))
        try:
            cause = _blindness(await asyncio.to_thread(vitals.read))
        except EvalgapError as error:
            cause = str(error)
        if cause and not was_blind:
            log.error("monitoring is blind", cause=cause)
        elif was_blind and not cause:
            log.info("monitoring sees again")
        was_blind = bool(cause)


def _blindness(reading: Reading) -> str:
    health = reading.health
    if health.blind:
        why = " for a judge" if health.judge_down_seconds else ", and none is being stored"
        return f"{health.pending} samples wait{why}"
    return "the evaluation of the gap is overdue" if reading.stale else ""
