import random

from tests.ingest.wire.builders import read
from tests.support.recorded import (
    api_of,
    expected_reasoning,
    expected_text,
    is_error,
    recorded_exchanges,
)


def assembled(row, length=None, **fields):
    body = row["response_text"].encode()[:length]
    label = row["content_type"] or ""
    return read(
        body, row["request"], api_of(row), status=row["status"], content_type=label, **fields
    )


def test_every_recorded_exchange_reads_as_it_does_in_the_official_sdk():
    rows = recorded_exchanges()
    assert len(rows) == 68
    for row in rows:
        transcript, name = assembled(row), row["cassette"]
        assert transcript.messages, name
        assert transcript.choices[0].text == expected_text(row), name
        assert transcript.complete != is_error(row), name
        if transcript.complete:
            assert transcript.choices[0].reasoning == expected_reasoning(row), name
        elif row["status"] == 200:
            assert transcript.error == "stream_error", name
        else:
            assert transcript.error == f"http_{row['status']}", name


def test_a_recorded_stream_that_is_cut_is_whole_only_with_all_its_text():
    chance = random.Random(0)
    for row in recorded_exchanges():
        if row["stream"]:
            whole, size = assembled(row), len(row["response_text"].encode())
            for length in chance.sample(range(size), 8):
                cut = assembled(row, length, ending="upstream_broke")
                assert whole.choices[0].text.startswith(cut.choices[0].text), row["cassette"]
                assert not cut.complete or cut.choices == whole.choices, row["cassette"]
