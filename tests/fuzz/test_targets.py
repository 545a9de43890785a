"""The fuzzer's own targets on seeded changes to its seeds, and on what it has found."""

from random import Random

import msgspec
import pytest

from evalgap.judges.authoring.draft import RuleDraft
from evalgap.judges.llm import prompts
from evalgap.judges.llm.client import read_own_object
from evalgap.queue import unpack
from evalgap.queue.kafka import messages
from evalgap.records import Unreadable
from fuzz.mutation import mutate
from fuzz.seeds import SEEDS
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_changed_input_is_read_or_refused(name):
    random = Random(name)
    for seed in SEEDS[name]:
        TARGETS[name](seed)
    for _ in range(200 if name == "files" else 500):
        data = random.choice(SEEDS[name])
        for _ in range(random.choice((1, 2, 6))):
            data = mutate(data, random)
        TARGETS[name](data)


def test_a_lone_surrogate_in_a_models_reply_is_replaced():
    reply = r'{"triggers": ["a \ud83d"], "context": [], "examples": ["Honey for my baby?"]}'
    assert read_own_object(RuleDraft, prompts.health_check_question(), reply).triggers == (
        "a \ufffd",
    )


@pytest.mark.parametrize("time", [float("nan"), 1e18, -1e18])
def test_a_spooled_record_from_no_possible_time_is_corrupt(time):
    with pytest.raises(Unreadable, match="corrupt"):
        unpack(msgspec.msgpack.encode((1, "capture", {"id": "a", "api": "chat", "time": time})))


@pytest.mark.parametrize(
    "damage",
    [{"time": "2026-01-01T00:00:00"}, {"position": -1}, {"keys": {"turns": 2**32}}],
)
def test_a_message_that_would_fail_its_whole_batch_is_corrupt(damage):
    version, kind, fields = msgspec.msgpack.decode(SEEDS["kafka"][0])
    fields["exchange"] |= damage
    value = messages.zstd.compress(msgspec.msgpack.encode((version, kind, fields)))
    with pytest.raises(Unreadable, match="corrupt"):
        messages.read_sample(value, 10**6)
