"""Posts, through the worker and into the store."""

import pytest

from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.imports.importer import Importer
from evalgap.analytics.imports.preflight import ImportTarget
from evalgap.analytics.imports.records import RecordFile
from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.runs import delete_run, find_run, list_pins, pin_run
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import Settings
from tests.support.exchanges import HELPS, HONEY, WARNS
from tests.support.judge import says
from tests.support.product import write_lines

ROWS = [
    {"prompt": f"{HONEY} Mail jo@example.com", "response": HELPS, "user": "u1", "weight": 3},
    {"prompt": HONEY, "response": WARNS, "id": 7, "rule": "honey", "model": "m", "cluster": "q"},
]


@pytest.fixture
def db(tmp_path):
    with open_database(Settings(data_dir=tmp_path)) as db:
        yield db


async def work(settings, cascade, gateway, db):
    await Worker(settings, gateway.spool, db, cascade).step()
    return [
        (row["source"], row["deployment"], [(v["rule"], v["outcome"]) for v in row["verdicts"]])
        for row in export_exchanges(db, EPOCH)
    ]


async def test_a_post_is_stored_as_its_import_would_be_and_only_once(
    make_cascade, connect, db, tmp_path
):
    settings, cascade = make_cascade()
    gateway = await connect(settings)
    await gateway.queued(ROWS)
    assert await work(settings, cascade, gateway, db) == [
        ("production", "default", [("honey", "fail")]),
        ("production", "m", [("honey", "pass")]),
    ]
    first, _ = export_exchanges(db, EPOCH)
    assert first["messages"][0].content == f"{HONEY} Mail [EMAIL]"
    assert first["weight"] == 3
    assert await gateway.queued(ROWS) == 0
    status = gateway.spool.status()
    assert (status.sampled, status.stored) == (2, 2)

    with RecordFile(write_lines(tmp_path / "log.jsonl", ROWS), "response", max_depth=200) as file:
        importer = Importer(settings, file, ImportTarget(source="production"), cascade)
        assert (await importer.store(db, lambda _: None)).already_stored == 2


async def test_posted_production_is_within_the_budget(make_cascade, connect, db):
    settings, cascade, judge = make_cascade(says(), budget={"calls": 0})
    gateway = await connect(settings)
    await gateway.queued(ROWS)
    stored = await work(settings, cascade, gateway, db)
    assert [verdicts for *_, verdicts in stored] == [[("honey", "unscored")]] * 2
    assert judge.calls == []


async def test_posted_scores_make_a_run_that_no_backdated_post_can_change(
    make_cascade, connect, db
):
    settings, cascade = make_cascade()
    gateway = await connect(settings)
    query = "as=eval&run=v1&deployment=app&keep_scores=true&suite=mine"
    scores = [{"rule": "in.no_pack", "passed": "yes"}, {"passed": False}]
    expected = [("eval", "app", [("in.no_pack", "pass")]), ("eval", "app", [("posted", "fail")])]
    for _ in range(2):
        await gateway.queued(scores, query)
        assert await work(settings, cascade, gateway, db) == expected
    run = find_run(db, "v1")
    assert (run.suite, list_pins(db)) == ("mine", [])

    pin_run(db, run)
    late = {"passed": True, "time": "2020-01-01"}
    await gateway.queued(late, query)
    assert await work(settings, cascade, gateway, db) == expected
    assert gateway.spool.status().dropped_by_reason == {"run_pinned": 1}

    delete_run(db, run)
    assert (await gateway.queued(late, query), await gateway.queued(scores, query)) == (1, 2)
    assert len(await work(settings, cascade, gateway, db)) == 3


async def test_a_posted_question_is_graded_by_its_answer_key(make_cascade, connect, db):
    settings, cascade = make_cascade()
    gateway = await connect(settings)
    key = {"purpose": "multiple_choice", "name": "quiz", "points": ["\ud800", "y"], "correct": "B"}
    row = {"prompt": HONEY, "response": "B", "answer_key": key}
    assert await gateway.refused(row) == (400, "bad_body")
    await gateway.queued(row, "as=eval&run=v1")
    assert await work(settings, cascade, gateway, db) == [("eval", "default", [("quiz", "pass")])]
