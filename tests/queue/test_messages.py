"""Kafka's messages, and what a worker may commit, with no broker."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalgap.queue.kafka import messages
from evalgap.queue.kafka.messages import RecordOrigin, zstd
from evalgap.queue.kafka.offsets import Commit, FetchedMessage, OffsetWindow
from evalgap.records import Unavailable, Unreadable
from evalgap.records.exchange import DecodedSample
from tests.support.stored import judged

ROOMY = 10**6


def packed(*parts):
    return zstd.compress(msgspec.msgpack.encode(parts))


def test_a_sample_of_format_1_opens():
    exchange = {
        "id": "e",
        "time": "2026-12-30T00:00:00Z",
        "source": "production",
        "deployment": "app",
        "transcript": {
            "messages": [{"role": "user", "content": "Hi"}],
            "choices": [{"text": "Yo"}],
        },
        "keys": {"user_hash": "u"},
        "probability": 0.5,
    }
    verdict = {"rule": "r", "outcome": "fail", "stage": "import"}
    kept = {"instrument": "imported", "evidence": "judged", "verdicts": [verdict]}
    fields = {"exchange": exchange, "received": 1.5, "suite": "s", "kept": kept}
    fields |= {"redaction": "a", "key": "b"}
    opened = msgspec.to_builtins(messages.read_sample(packed(1, "sample", fields), ROOMY))

    def holds(whole, part):
        if isinstance(part, dict):
            return all(holds(whole[name], value) for name, value in part.items())
        return all(map(holds, whole, part)) if isinstance(part, list) else whole == part

    assert holds(opened, fields)


def test_counts_of_format_1_open():
    status = dict.fromkeys(("seen", "sampled", "stored", "forwarded"), 3)
    status |= dict.fromkeys(("pending", "dropped", "opted_out", "posted", "pending_bytes"), 0)
    status |= dict.fromkeys(("lag_seconds", "stalled_seconds", "judge_down_seconds"), 0.0)
    status |= {name: {} for name in ("dropped_by_reason", "ignored_run_headers", "proxy_errors")}
    fields = {"spool": "s", "sent_at": 1.0, "closed": False, "status": status}
    counts = messages.read_counts([("evalgap-counts", b"1")], packed(1, "counts", fields))
    assert msgspec.to_builtins(counts) == fields


def test_a_sample_comes_back_whole_and_says_where_it_is_from():
    sample = DecodedSample(judged()[0], 1.0)
    message = messages.sample(RecordOrigin("s", 7), sample)
    assert messages.read_sample(message.value, ROOMY) == sample
    assert message.headers == [("evalgap-spool", b"s"), ("evalgap-number", b"7")]
    assert messages.origin_of(message.headers) == ("s", 7)
    assert messages.origin_of([("evalgap-spool", None), ("evalgap-number", b"-1")]) is None


@given(st.binary(max_size=60), st.booleans())
def test_any_other_bytes_are_corrupt(data, compressed):
    with pytest.raises(Unreadable, match="corrupt"):
        messages.read_sample(zstd.compress(data) if compressed else data, ROOMY)


def test_a_later_format_waits_and_a_message_that_swells_is_corrupt():
    with pytest.raises(Unavailable, match="upgrade"):
        messages.read_sample(packed(2, "sample", {}), ROOMY)
    with pytest.raises(Unreadable, match="corrupt"):
        messages.read_sample(packed(2, "sample", "x" * 2 * ROOMY), ROOMY)


@given(st.permutations(range(1, 9)), st.sets(st.integers(1, 8)))
def test_no_commit_passes_an_unsettled_message_and_attempts_outlive_it(order, tried):
    def fetch(window, offsets):
        for offset in offsets:
            window.add(
                FetchedMessage(
                    partition=0, offset=offset, time=0, origin=RecordOrigin("", 0), value=b"x"
                )
            )

    window = OffsetWindow()
    window.restart({0: Commit(1, "not ours")})
    fetch(window, range(1, 9))
    window.attempt(tried, +1)
    for record in order:
        window.remove([record])
        commit = window.uncommitted()[0]
        assert commit.offset == min(window.held, default=9)
        successor = OffsetWindow()
        successor.restart({0: commit})
        assert not successor.uncommitted()
        fetch(successor, range(commit.offset, 9))
        attempts = {each.offset: each.attempts for each in successor.held.values()}
        assert all(attempts[left] == (left in tried) for left in window.held)
