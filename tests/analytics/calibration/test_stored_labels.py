import json
from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.store.tables.labels import delete_label_set, find_labels, list_label_sets
from evalgap.records import Choice, InputError, Keys, Message, Transcript
from evalgap.records.times import EPOCH
from tests.support.labelled import ASK_HONEY, rows
from tests.support.stored import judged, store

LABEL = {"rule": "honey", "passed": False}


def exchange(answer="a bad answer", **fields):
    said = Transcript(messages=(Message("user", ASK_HONEY),), choices=(Choice(answer),))
    return judged(transcript=said, **fields)


def texts(db):
    return db.select(dict, "SELECT * FROM texts FINAL")


def sizes(db):
    return {each.name: (each.labels, each.failures, each.with_text) for each in list_label_sets(db)}


async def test_storing_a_file_again_adds_nothing_and_takes_its_corrections(measure, db):
    twins = rows(1, "same", **LABEL) * 2
    assert (await measure(twins + rows(3, "bad", **LABEL))).n == 5
    await measure(rows(3, "bad", rule="honey", passed=True) + twins)
    assert sizes(db) == {"set": (5, 2, 5)}


async def test_labels_are_neither_production_nor_a_baseline(measure, db, settings):
    await measure(rows(6, "bad", deployment="app", **LABEL))
    assert gap_reports(db, settings.gap, EPOCH) == list(export_exchanges(db, EPOCH)) == []


async def test_text_is_redacted_before_it_is_stored_or_judged(measure, db, judge):
    await measure(rows(1, "Write to ann@example.com for an", **LABEL))
    for seen in (json.dumps(texts(db)), judge.calls[-1].material):
        assert "Write to" in seen
        assert "ann@example.com" not in seen


async def test_with_no_text_stored_the_labels_still_are(measure, db):
    assert (await measure(rows(2, "bad", **LABEL), store_text=False)).n == 2
    assert (sizes(db), texts(db)) == ({"set": (2, 2, 0)}, [])


async def test_deleting_a_set_takes_its_own_text_and_no_other(measure, db):
    store(db, [exchange(id="live")])
    await measure([*rows(2, "bad", **LABEL), {"id": "live", **LABEL}], name="old")
    await measure(rows(1, "bad", **LABEL), name="new")
    assert delete_label_set(db, "old") == 3
    assert sizes(db) == {"new": (1, 1, 1)}
    assert sorted(row["run"] for row in texts(db)) == ["", "new"]
    with pytest.raises(InputError, match="no label set named old"):
        delete_label_set(db, "old")


@pytest.mark.parametrize(("given", "edit"), [("", {}), ("7", {}), ("7", {"response": "a ba"})])
async def test_labelling_an_export_keeps_no_text_beyond_its_retention(measure, db, given, edit):
    store(db, [exchange(id="live", external_id=given, keys=Keys(prompt_hash="abc"))])
    before = texts(db)
    [row] = msgspec.to_builtins(list(export_exchanges(db, EPOCH)))
    assert (await measure([row | edit | LABEL])).n == 1
    [label] = find_labels(db, "set")
    assert (label.exchange, label.source, label.deployment) == ("live", "production", "app")
    assert texts(db) == before


async def test_a_label_outlives_the_text(measure, db):
    store(db, [exchange(id="old", time=datetime.now(UTC) - timedelta(days=40))])
    result = await measure([{"id": "old", **LABEL}])
    assert (result.n, result.no_text, sizes(db)) == (0, 1, {"set": (1, 1, 0)})
    result = await measure(rows(1, "bad", id="old", **LABEL))
    assert (result.n, texts(db)) == (1, [])


async def test_an_id_that_files_share_needs_its_run_or_its_text(measure, db):
    store(
        db, [exchange(f"{r} answer 0.", id=r, external_id="1", source="eval", run=r) for r in "ab"]
    )
    with pytest.raises(InputError, match="the id 1 is of 2 stored exchanges; add the `run`"):
        await measure([{"id": 1, **LABEL}])
    await measure([{"id": 1, "run": "b", **LABEL}], name="by run")
    await measure(rows(1, "a", id=1, **LABEL), name="by text")
    await measure(rows(1, "another", id=1, **LABEL), name="neither")
    assert [find_labels(db, name)[0].exchange for name in ("by run", "by text")] == ["b", "a"]
    assert find_labels(db, "neither")[0].source == "label"
