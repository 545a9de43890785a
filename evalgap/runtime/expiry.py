"""Drops the samples that have waited in the spool for longer than their text may be kept."""

import asyncio
from contextlib import closing

import structlog

from evalgap.queue import Spool
from evalgap.records import Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

log = structlog.get_logger()

_EVERY_SECONDS = 600


async def expire_samples(settings: Settings) -> None:
    """Run until cancelled.

    A sample is dropped only if the pass before saw it too. So a worker that has just started gets
    to judge it first, and a clock that jumps ahead drops nothing that is being worked on.
    """
    newest = 0
    while True:
        try:
            newest = await asyncio.to_thread(_expire, settings, newest)
        except Unavailable as error:
            log.error("old samples cannot be dropped from the spool", cause=str(error))
        await asyncio.sleep(_EVERY_SECONDS)


def _expire(settings: Settings, up_to: int) -> int:
    with closing(Spool(DataDir(settings.data_dir).spool)) as spool:
        if count := spool.expire(settings.retention.text_days * 86_400, up_to):
            log.error("samples outwaited retention.text_days, and were dropped", count=count)
        return spool.newest()
