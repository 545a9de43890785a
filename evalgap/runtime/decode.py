"""Decodes queued records into samples that are ready to judge, and drops those that fail."""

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
"""A record that was being handled at this many crashes is assumed to cause them."""
_HARNESS_SUITE = "harness"
_NAMELESS_RULE = "posted"
"""One name on both sides, so that an eval's kept scores can be compared with production's."""


def decode_batch(
    unread: Iterator[Delivery], read: Callable[[bytes], DecodedSample], max_bytes: int
) -> tuple[dict[int, DecodedSample], dict[int, str]]:
    """Decode records until `max_bytes` is used. Return the samples and drop reasons, by id."""
    samples: dict[int, DecodedSample] = {}
    dropped: dict[int, str] = {}
    while max_bytes > 0 and (delivery := next(unread, None)):
        with drop_on_error(delivery.id, dropped):
            if delivery.attempts >= _MAX_ATTEMPTS:
                raise Unreadable("poison")
            sample = read(delivery.payload)
            max_bytes -= len(msgspec.msgpack.encode(sample))
            samples[delivery.id] = sample
    return samples, dropped


@contextmanager
def drop_on_error(record: int, dropped: dict[int, str]) -> Iterator[None]:
    """Drop a sample whose handling fails, so that it does not hold up the rest.

    A fault of the machine is not the sample's fault, so it raises Unavailable and the sample waits.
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
    """Parse, hash and redact a spooled record. Raises Unreadable."""
    redaction, key = intake.fingerprints
    return msgspec.structs.replace(
        _decode_record(intake, unpack(payload)), redaction=redaction, key=key
    )


class KafkaDecoder:
    """Decodes what a drain sent. A drain's settings may be older than the worker's."""

    def __init__(self, intake: Intake, settings: Settings) -> None:
        self._intake = intake
        # Redaction can make a text a few times longer.
        self._max_bytes = 8 * int(max(settings.limits.capture, settings.limits.post))
        self._warnings = RateLimitedLog()

    def __call__(self, payload: bytes) -> DecodedSample:
        sample, (redaction, key) = read_sample(payload, self._max_bytes), self._intake.fingerprints
        if sample.key != key:
            self._warnings.warn("a proxy has another hash_key, so its users cannot be found by id")
        if sample.redaction == redaction:
            return sample
        self._warnings.warn("a proxy redacts with other settings; its samples are redacted again")
        return msgspec.structs.replace(sample, exchange=self._intake.redact_again(sample.exchange))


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
