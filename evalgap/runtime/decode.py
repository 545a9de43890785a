"""A queued record as the worker needs it, whether the proxy captured it or a client posted it.

Drops the samples that have waited in the spool for longer than their text may be kept.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
import structlog

from evalgap.ingest.intake import Intake
from evalgap.queue import Delivery, unpack
from evalgap.queue.kafka.messages import read_sample
from evalgap.records import Capture, Unavailable, Unreadable
from evalgap.records.capture import Posted
from evalgap.records.exchange import DecodedSample, kept_judgement
from evalgap.settings import Settings
from evalgap.telemetry.logs import RateLimitedLog, describe

log = structlog.get_logger()

_MAX_ATTEMPTS = 6
"""A record that was in hand at this many crashes is taken to be their cause."""
_HARNESS_SUITE = "harness"
_NAMELESS_RULE = "posted"
"""One name on both sides, so that an eval's kept scores can be compared with production's."""


def decode_batch(
    unread: Iterator[Delivery], read: Callable[[bytes], DecodedSample], max_bytes: int
) -> tuple[dict[int, DecodedSample], dict[int, str]]:
    """As many as fit in memory once they are decompressed, and why some cannot be read."""
    arrivals: dict[int, DecodedSample] = {}
    dropped: dict[int, str] = {}
    while max_bytes > 0 and (delivery := next(unread, None)):
        with drop_on_error(delivery.id, dropped):
            if delivery.attempts >= _MAX_ATTEMPTS:
                raise Unreadable("poison")
            arrival = read(delivery.payload)
            max_bytes -= len(msgspec.msgpack.encode(arrival))
            arrivals[delivery.id] = arrival
    return arrivals, dropped


@contextmanager
def drop_on_error(record: int, dropped: dict[int, str]) -> Iterator[None]:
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


def decode_spooled(intake: Intake, payload: bytes) -> DecodedSample:
    """Raises Unreadable."""
    redaction, key = intake.fingerprints
    return msgspec.structs.replace(
        _decode_record(intake, unpack(payload)), redaction=redaction, key=key
    )


class KafkaDecoder:
    """Reads what a drain sent, whose settings may lag behind the worker's."""

    def __init__(self, intake: Intake, settings: Settings) -> None:
        self._intake = intake
        # Redaction can make a text a few times longer.
        self._most = 8 * int(max(settings.limits.capture, settings.limits.post))
        self._alarms = RateLimitedLog()

    def __call__(self, payload: bytes) -> DecodedSample:
        arrival, (redaction, key) = read_sample(payload, self._most), self._intake.fingerprints
        if arrival.key != key:
            self._alarms.warn("a proxy has another hash_key, so its users cannot be found by id")
        if arrival.redaction == redaction:
            return arrival
        self._alarms.warn("a proxy redacts with other settings; its samples are redacted again")
        return msgspec.structs.replace(
            arrival, exchange=self._intake.redact_again(arrival.exchange)
        )


def _decode_record(intake: Intake, record: Capture | Posted) -> DecodedSample:
    if isinstance(record, Posted):
        return _from_post(intake, record)
    if not record.run:
        return DecodedSample(intake.from_capture(record, "production"), record.time)
    exchange = intake.from_capture(
        record, "eval", run=record.run, rule=record.rule, cluster=record.cluster
    )
    return DecodedSample(exchange, record.time, _HARNESS_SUITE)


def _from_post(intake: Intake, posted: Posted) -> DecodedSample:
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
    return DecodedSample(exchange, posted.received, posted.suite, kept)
