"""A queued record as the worker needs it, whether the proxy captured it or a client posted it.

Drops the samples that have waited in the spool for longer than their text may be kept.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager

import msgspec
import structlog
from filelock import FileLock, Timeout

from evalgap.ingest.intake import Intake
from evalgap.proxy.errors import Alarms
from evalgap.queue import Delivery, Spool, unpack
from evalgap.queue.kafka.messages import read_sample
from evalgap.records import Capture, Unavailable, Unreadable
from evalgap.records.capture import Posted
from evalgap.records.exchange import Arrival, kept_judgement
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.telemetry.logs import describe

log = structlog.get_logger()

_ATTEMPTS = 6
"""A record that was in hand at this many crashes is taken to be their cause."""
_HARNESS_SUITE = "harness"
_NAMELESS_RULE = "posted"
"""One name on both sides, so that an eval's kept scores can be compared with production's."""


_EVERY_SECONDS = 600


def read_some(
    unread: Iterator[Delivery], read: Callable[[bytes], Arrival], max_bytes: int
) -> tuple[dict[int, Arrival], dict[int, str]]:
    """As many as fit in memory once they are decompressed, and why some cannot be read."""
    arrivals: dict[int, Arrival] = {}
    dropped: dict[int, str] = {}
    while max_bytes > 0 and (delivery := next(unread, None)):
        with dropping(delivery.id, dropped):
            if delivery.attempts >= _ATTEMPTS:
                raise Unreadable("poison")
            arrival = read(delivery.payload)
            max_bytes -= len(msgspec.msgpack.encode(arrival))
            arrivals[delivery.id] = arrival
    return arrivals, dropped


@contextmanager
def dropping(record: int, dropped: dict[int, str]) -> Iterator[None]:
    """Drop a sample that cannot be handled, so that it does not hold up the rest.

    A fault of the machine is not the sample's, so it raises Unavailable and the sample waits.
    """
    try:
        yield
    except Unreadable as error:
        dropped[record] = error.reason
    except Unavailable:
        raise
    except (OSError, MemoryError) as error:
        raise Unavailable(f"this machine cannot handle samples now: {describe(error)}") from None
    except Exception as error:
        log.error("a sample could not be handled", error=describe(error))
        dropped[record] = "internal_error"


def sole_reader(settings: Settings) -> AbstractContextManager[object]:
    """A spool has one worker or one drain."""
    path = DataDir(settings.data_dir).spool.with_name("worker.lock")
    try:
        return FileLock(path, timeout=0, mode=0o600).acquire()
    except Timeout:
        raise Unavailable(f"another worker is using {settings.data_dir}") from None


def from_spool(intake: Intake, payload: bytes) -> Arrival:
    """Raises Unreadable."""
    redaction, key = intake.fingerprints
    return msgspec.structs.replace(_take_in(intake, unpack(payload)), redaction=redaction, key=key)


class FromKafka:
    """Reads what a drain sent, whose settings may lag behind the worker's."""

    def __init__(self, intake: Intake, settings: Settings) -> None:
        self._intake = intake
        # Redaction can make a text a few times longer.
        self._most = 8 * int(max(settings.limits.capture, settings.limits.post))
        self._alarms = Alarms()

    def __call__(self, payload: bytes) -> Arrival:
        arrival, (redaction, key) = read_sample(payload, self._most), self._intake.fingerprints
        if arrival.key != key:
            self._alarms.warn("a proxy has another hash_key, so its users cannot be found by id")
        if arrival.redaction == redaction:
            return arrival
        self._alarms.warn("a proxy redacts with other settings; its samples are redacted again")
        return msgspec.structs.replace(
            arrival, exchange=self._intake.redact_again(arrival.exchange)
        )


def _take_in(intake: Intake, record: Capture | Posted) -> Arrival:
    if isinstance(record, Posted):
        return _from_post(intake, record)
    if not record.run:
        return Arrival(intake.from_capture(record, "production"), record.time)
    exchange = intake.from_capture(
        record, "eval", run=record.run, rule=record.rule, cluster=record.cluster
    )
    return Arrival(exchange, record.time, _HARNESS_SUITE)


def _from_post(intake: Intake, posted: Posted) -> Arrival:
    exchange = intake.from_transcript(
        posted.transcript,
        posted.source,
        id=posted.id,
        external_id=posted.external_id,
        position=posted.position,
        time=posted.time,
        deployment=posted.deployment,
        run=posted.run,
        cluster=posted.cluster,
        probability=posted.probability,
        weight=posted.weight,
        rule=posted.rule,
        tags=posted.tags,
        answer_key=posted.answer_key,
    )
    rule = posted.rule or posted.tags.get("task") or _NAMELESS_RULE
    kept = kept_judgement(rule, posted.passed, posted.transcript) if posted.keep_score else None
    return Arrival(exchange, posted.received, posted.suite, kept)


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
