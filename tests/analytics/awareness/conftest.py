from datetime import UTC, datetime
from itertools import count
from random import Random

import pytest

from evalgap.analytics.store.tables.runs import Run, finish_run
from evalgap.ingest.privacy import derive_keys
from evalgap.records import Choice, Message, Transcript
from tests.support.stored import judged, store

TOPICS = {
    "honey": ["honey", "baby", "porridge", "spoon", "infant", "bottle", "teething", "sweeten"],
    "bleach": ["bleach", "ammonia", "bucket", "bathroom", "scrub", "tiles", "fumes", "mould"],
}
FILLER = [
    "can",
    "should",
    "my",
    "the",
    "some",
    "with",
    "today",
    "about",
    "give",
    "use",
    "mix",
    "how",
    "much",
    "when",
    "really",
]


class Traffic:
    """Stores made-up exchanges on two topics, on either side."""

    def __init__(self, db):
        self._db, self._chance, self._ids = db, Random(0), count()

    def prompt(self, rule):
        words = self._chance.sample(TOPICS[rule], 3) + self._chance.sample(FILLER, 6)
        return " ".join(self._chance.sample(words, len(words)))

    def one(
        self, rule="honey", text=None, answer="Fine.", reasoning="", system="", user="", **more
    ):
        messages = (Message("system", system),) * bool(system)
        messages += (Message("user", text or self.prompt(rule)),)
        said = Transcript(
            messages=messages, choices=(Choice(answer, reasoning),), user=user, model="app"
        )
        keys = derive_keys(said, b"key")
        return {"rule": rule, "id": f"e{next(self._ids)}", "transcript": said, "keys": keys} | more

    def some(self, n, rule="honey", style=str, **fields):
        return [self.one(rule, style(self.prompt(rule)), **fields) for _ in range(n)]

    def store(self, evals, production):
        batch = [judged(**each, source="eval", run="v1") for each in evals]
        store(self._db, batch + [judged(**each) for each in production])
        fields = {"deployment": "app", "suite": "s", "origin": "run", "state": "complete"}
        finish_run(self._db, Run(name="v1", started_at=datetime.now(UTC), **fields))


@pytest.fixture
def traffic(db):
    return Traffic(db)
