"""One small request cannot buy minutes of redaction."""

import gzip
import json

import pytest

from evalgap.ingest.intake import Intake
from evalgap.ingest.privacy import Redactor, fields, phones
from evalgap.records import Capture, Unreadable
from evalgap.settings import Redaction, Settings

ANSWER = json.dumps({"id": "r", "choices": [{"message": {"content": "Yes."}}]}).encode()


class CountingPattern:
    """Counts the matches that a search for all of them yields."""

    def __init__(self, pattern):
        self.search, self.match, self._pattern = pattern.search, pattern.match, pattern
        self.matches = 0

    def finditer(self, *where):
        found = list(self._pattern.finditer(*where))
        self.matches += len(found)
        return found


@pytest.fixture
def intake(tmp_path):
    return Intake(Settings(data_dir=tmp_path))


def capture(prompt, status, **fields):
    body = {"model": "m", "user": "ann", "messages": [{"role": "user", "content": prompt}]}
    sent = {"request": gzip.compress(json.dumps(body).encode()), "request_encoding": "gzip"}
    answer = ANSWER if status == 200 else b""
    return Capture(id="a", time=0, api="chat", status=status, response=answer, **sent, **fields)


@pytest.mark.parametrize(
    ("module", "name", "unit", "value"),
    [
        (phones, "_ANY_NUMBER", "tel 1234567 ", "1234567"),
        (fields, "_VALUE_FIELD", "id:pw v:a1 ", "a1"),
    ],
)
def test_dense_text_is_not_searched_again_for_each_label(monkeypatch, module, name, unit, value):
    monkeypatch.setattr(module, name, counted := CountingPattern(getattr(module, name)))
    assert value not in Redactor(Redaction()).text(unit * 200)
    assert counted.matches <= 4 * 200


@pytest.mark.parametrize(("status", "ending"), [(401, "complete"), (0, "client_left")])
def test_a_long_prompt_with_no_answer_keeps_only_its_hashes(intake, status, ending):
    prompt = "tel 1234567 " * 2000
    exchange = intake.from_capture(capture(prompt, status, ending=ending), "production")
    answered = intake.from_capture(capture(prompt, 200), "production")
    assert (exchange.transcript.messages, exchange.keys) == ((), answered.keys)
    assert exchange.transcript.error in ("http_401", "client_left")
    assert answered.transcript.messages[0].content == "tel [PHONE] " * 2000


def test_a_short_rejected_prompt_is_kept(intake):
    exchange = intake.from_capture(capture("tel 1234567", 401), "production")
    assert exchange.transcript.messages[0].content == "tel [PHONE]"


def test_a_sample_with_too_many_private_values_is_dropped(intake):
    with pytest.raises(Unreadable) as refused:
        intake.from_capture(capture("a@example.com " * 50_001, 200), "production")
    assert refused.value.reason == "too_large"
