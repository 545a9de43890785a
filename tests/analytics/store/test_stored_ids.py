from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from evalgap.analytics.imports import identity
from evalgap.analytics.imports.identity import StoredIdIndex
from evalgap.analytics.store.tables import exchanges
from evalgap.analytics.store.tables.exchanges import find_stored
from tests.support.stored import judged, store


@pytest.fixture
def queries(db, monkeypatch):
    monkeypatch.setattr(identity, "_MIN_TO_COPY", 2)
    monkeypatch.setattr(exchanges, "_PAGE_SIZE", 3)
    asked, select = [], db.select
    monkeypatch.setattr(db, "select", lambda *a, **k: asked.append(a) or select(*a, **k))
    return asked


def test_a_long_import_gets_the_stores_own_answers_without_asking_again(db, queries):
    ids = [*"abcdefg", 'é"\\']
    exchange, judgement = judged(id="failed", outcome="unscored")
    failed = replace(judgement.verdicts[0], code="judge_unavailable")
    batch = [judged(id=name, source="eval" if name < "c" else "production") for name in ids]
    store(db, [*batch, (exchange, replace(judgement, verdicts=(failed,)))])
    store(db, batch[2:4])
    expected = find_stored(db, [*ids, "failed"])
    with StoredIdIndex(db, expected=100) as known:
        queries.clear()
        found = known.find([*ids, "failed", "absent"])
    assert (found, queries) == (expected, [])
    assert (len(found), found["a"].readings, found["failed"].readings) == (9, [("i", "")], [])


def test_what_was_written_since_the_copy_is_known(db, queries):
    noon = datetime(2026, 2, 1, 12, tzinfo=UTC)
    with StoredIdIndex(db, expected=100) as known:
        known.add([judged(id="x", time=noon)])
        [found] = known.find(["x", "y"]).values()
    assert (found.id, found.time, found.readings) == ("x", noon, [("i", "")])


def test_a_store_far_larger_than_the_import_is_asked_and_not_copied(db, queries):
    store(db, [judged() for _ in range(50)])
    with StoredIdIndex(db, expected=2) as known:
        store(db, [judged(id="later")])
        assert list(known.find(["later"])) == ["later"]
