"""Each target takes any bytes, and raises only if the parser broke its promise.

The promise is the same everywhere: the result can be stored, or the input is refused with the
error that the caller handles.
"""

import json
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import get_args

import msgspec

from evalgap.analytics.imports.formats.base import Scoring
from evalgap.analytics.imports.formats.detect import open_inputs
from evalgap.analytics.store.tables.exchanges import expiries, lasting_rows, text_rows
from evalgap.ingest.intake import Intake
from evalgap.ingest.wire import parse_json
from evalgap.ingest.wire.body import decompress
from evalgap.judges.answers.multiple_choice import chosen_letter
from evalgap.judges.authoring.draft import RuleDraft
from evalgap.judges.llm import prompts
from evalgap.judges.llm.client import read_own_object
from evalgap.queue.kafka import messages
from evalgap.records import Api, Capture, Exchange, InputError, Judgement, Unavailable, Unreadable
from evalgap.runtime.decode import decode_spooled
from evalgap.settings import Limits, Settings

BETWEEN = b"\n====\n"
"""Parts a request from its response, and one file from the next."""
ENCODINGS = ("gzip", "deflate", "br", "zstd", "gzip, br")
_LIMIT = 1 << 16


def exchange(data: bytes) -> None:
    request, _, response = data.partition(BETWEEN)
    for api in get_args(Api):
        capture = Capture(id="a", time=0, api=api, request=request, status=200, response=response)
        with suppress(Unreadable):
            _check_rows(_intake().from_capture(capture, "production"))


def json_value(data: bytes) -> None:
    """Short JSON is given to a quicker parser, which must agree with the one for long JSON."""

    def read(text: bytes) -> str:
        try:
            return repr(parse_json(text, 4))
        except (ValueError, Unreadable):
            return "refused"

    if len(data) >= 4 and json.detect_encoding(data) == "utf-8":
        assert read(data) == read(data + b" " * 600)


def compressed(data: bytes) -> None:
    for encoding in ENCODINGS:
        with suppress(Unreadable):
            assert len(decompress(data, encoding, _LIMIT).data) <= _LIMIT


def files(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, content in enumerate(data.split(BETWEEN, 1)):
            paths.append(path := Path(folder, f"{number}.jsonl"))
            path.write_bytes(content)
        for scoring in (None, Scoring()):
            with suppress(InputError), open_inputs(paths, Limits(), scoring) as inputs:
                for given in inputs:
                    for record in given.records():
                        msgspec.json.encode(record)
                    msgspec.json.encode([given.model, given.summary])


def judge_reply(data: bytes) -> None:
    text, question = data.decode(errors="replace"), prompts.health_check_question()
    msgspec.json.encode(prompts.read_reply(text, question))
    msgspec.json.encode(read_own_object(RuleDraft, question, text))
    assert chosen_letter(text, ("A fume hood", "Gloves", "Goggles")) in ("", "A", "B", "C")
    # What the judged text holds is never the judge's own verdict.
    assert prompts.read_reply(text, question._replace(material=text)) is None


def spooled(data: bytes) -> None:
    with suppress(Unreadable, Unavailable):
        _check_rows(decode_spooled(_intake(), data).exchange)


def kafka(data: bytes) -> None:
    for value in (data, messages.zstd.compress(data)):
        messages.read_counts([("evalgap-counts", b"1")], value)
        with suppress(Unreadable, Unavailable):
            _check_rows(messages.read_sample(value, _LIMIT).exchange)
    messages.origin_of([("evalgap-spool", data), ("evalgap-number", data[:18])])


@cache
def _settings() -> Settings:
    return Settings(hash_key="f" * 32)


@cache
def _intake() -> Intake:
    return Intake(_settings())


def _check_rows(taken: Exchange) -> None:
    """A fault here would fail a whole batch, and not only this exchange."""
    now, nothing = datetime.now(UTC), Judgement(instrument="i", evidence="triage")
    for end in expiries(taken, _settings()):
        end.timestamp()
    msgspec.json.encode([*lasting_rows(taken, nothing, now), *text_rows(taken, nothing, now)])


TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target
    for target in (exchange, json_value, compressed, files, judge_reply, spooled, kafka)
}
