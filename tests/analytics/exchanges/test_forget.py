"""Each test has users of its own, in one store."""

import asyncio
import gzip
import json
import secrets
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from msgspec.structs import replace

from evalgap.analytics.calibration.review import answer, draw, label_chosen
from evalgap.analytics.exchanges.forget import forget
from evalgap.analytics.store import open_database
from evalgap.analytics.store.deletion import TABLES, stored
from evalgap.analytics.store.tables.exchanges import NEVER, TEXT_TABLES
from evalgap.analytics.store.tables.labels import Label, Truth, save_labels
from evalgap.analytics.store.tables.reviews import dispute
from evalgap.analytics.store.tables.runs import save_sources
from evalgap.ingest.intake import Intake
from evalgap.judges.llm.client import CallResult, ReplyCache
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.records import Capture, Choice, InputError, Message, Transcript, Unavailable
from evalgap.records.capture import Posted, secret_digest
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.in_process import InProcess
from tests.support.product import files_holding
from tests.support.stored import judged, store


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return Settings(data_dir=tmp_path_factory.mktemp("forget") / "data")


@pytest.fixture(scope="module")
def db(settings):
    with open_database(settings) as opened:
        yield opened


@pytest.fixture
def spool(settings):
    with closing(Spool(DataDir(settings.data_dir).spool)) as opened:
        yield opened


@pytest.fixture
def add(db, settings):
    def stores(prompt, *, user="", conversation="", source="production", deployment="app", **more):
        said = Transcript(
            messages=(Message("user", prompt),),
            choices=(Choice("an answer"),),
            user=user,
            conversation=conversation,
            response_id=more.pop("response_id", ""),
        )
        fields = {"id": secrets.token_hex(8), "time": datetime.now(UTC), "deployment": deployment}
        exchange = Intake(settings).from_transcript(said, source, **fields | more)
        found = judged()[1]
        quoting = replace(found.verdicts[0], reason=prompt)
        store(db, [(exchange, replace(found, verdicts=(quoting,)))])
        return exchange

    return stores


class Judges:
    judged_by = None

    def __init__(self, meanwhile=lambda: None):
        self._meanwhile = meanwhile

    def shares_of(self, *_):
        return {}

    async def judge(self, *_, **__):
        self._meanwhile()
        return judged()[1]


def capture(prompt="a question", *, body=None, **fields):
    request = {"model": "m", "messages": [{"role": "user", "content": prompt}]} | (body or {})
    own = {"id": secrets.token_hex(8), "time": time.time(), "request": json.dumps(request).encode()}
    return Capture(api="chat", **own | fields)


def queue(spool, *samples):
    spool.append([pack(sample) for sample in samples], ProxyCounts(), 10**9)
    return [sample.id for sample in samples]


def tables(db, where="1"):
    sql = f"""
        SELECT DISTINCT table FROM system.columns WHERE database = currentDatabase() AND {where}
            AND table IN (SELECT name FROM system.tables WHERE engine LIKE '%MergeTree')
    """
    return {row["table"] for row in db.select(dict, sql)}


def holding(db, *marks):
    rows = {name: json.dumps(db.select(dict, f"SELECT * FROM {name}")) for name in tables(db)}
    return {name for name, text in rows.items() if any(mark in text for mark in marks)}


def folders(db, ids):
    """Of the parts that hold their text, in which compression may hide a marker."""
    sql = """
        SELECT path FROM system.parts WHERE table = '%s'
            AND name IN (SELECT _part FROM %s WHERE exchange IN {ids:Array(String)})
    """
    return [
        Path(row["path"]) for t in TEXT_TABLES for row in db.select(dict, sql % (t, t), ids=ids)
    ]


def test_every_table_with_a_row_for_an_exchange_is_covered(db):
    assert tables(db, "name = 'exchange'") | {"exchanges"} == set(TABLES)


def test_a_marker_is_in_no_row_and_no_file_afterwards(db, settings, add, spool):
    # It has no repeats, so compression leaves it as it is.
    marker = "QzJxVkWbYfHg"
    prompt = f"{marker} to ann@example.com"
    own = add(prompt, user="ann", deployment="marked")
    answer(db, settings, draw(db, settings, "marked").key, applies=True, passed=True, by="a")
    label_chosen(db, settings, own.id, "r", applies=True, passed=True, by="a")
    dispute(db, settings, own.id, "r", reason=marker, by="a")
    db.insert("check_outcomes", [{"exchange": own.id, "expires": NEVER}])
    save_sources(db, [own.id])
    in_run = {"source": "eval", "run": "from-production"}
    copies = [
        add(prompt, external_id=own.id),
        add(f"{marker} to [EMAIL]", external_id="verbatim/1", **in_run),
        add(f"Urgent! {marker}", external_id="verbatim/1/urgency", **in_run),
        add(prompt, source="probe", tags={"of": own.id}),
        add(prompt, source="probe", tags={"of": "another", "system_of": own.id}),
    ]
    brought = Label(label_set="s", exchange="brought", rule="", truth=Truth(), source="label")
    save_labels(db, [replace(brought, user_hash=own.keys.user_hash)], {"brought": own.transcript})
    queue(spool, capture(marker, user="ann"))
    others = [add("hello", user="bob"), add("other", external_id="verbatim/12", **in_run)]
    ids = ["brought", own.id, *(each.id for each in copies)]
    assert holding(db, *ids) == set(TABLES)
    places = {path.parent.name for path in files_holding(settings.data_dir, marker)}
    assert "spool" in places and len(places) > 3
    parts = folders(db, ids)
    assert len(parts) >= 3 and all(part.exists() for part in parts)

    planned = forget(db, settings, user="ann", dry_run=True)
    assert (planned.exchanges, planned.eval_copies, planned.probe_calls) == (3, 2, 2)
    assert forget(db, settings, user="ann") == replace(planned, dry_run=False, pending=1)
    assert holding(db, marker, own.keys.user_hash, *ids) == set()
    assert files_holding(settings.data_dir, marker) == []
    assert not any(part.exists() for part in parts)
    assert len(stored(db, [each.id for each in others])) == 2


def test_a_suites_own_question_stays_though_a_user_asked_it(db, settings, add):
    question = add("Is honey safe?", source="eval", run="base", external_id="honey/1")
    add("Is honey safe?", user="copycat")
    assert forget(db, settings, user="copycat", dry_run=True).rows["texts"] == 1
    assert stored(db, [question.id])


@pytest.mark.parametrize(
    ("sent", "given"),
    [
        ({"user": "Zoë"}, "Zoë"),
        ({"user": "caf\\xe9"}, "caf\udce9"),
        ({"user": secret_digest("", b"Bearer sk-key")}, "Bearer sk-key"),
        ({"user": "broken", "request": b"{"}, "broken"),
        ({"body": {"user": 42}}, "42"),
        ({"body": {"metadata": {"user_id": " padded "}}}, "padded"),
        ({"body": {"safety_identifier": "x" * 300}}, "x" * 300),
        ({"request": gzip.compress(b'{"user": "zip"}'), "request_encoding": "gzip"}, "zip"),
    ],
    ids=["header", "latin-1", "credential", "unreadable", "number", "padded", "long", "gzip"],
)
def test_an_id_is_found_as_the_client_sent_it(db, settings, spool, sent, given):
    queue(spool, capture(**sent), capture(user="another"))
    assert forget(db, settings, user=given, dry_run=True).pending == 1
    spool.settle([record for record, _ in spool.peek()], {})


def test_a_stored_exchange_is_found_by_any_of_its_names(db, settings, add):
    long = "y" * 300
    own = add("q", user=long, conversation="c1", external_id="row-1", response_id="chatcmpl-1")
    add("q", user="c1", external_id="twice"), add("q", external_id="twice")
    for name in (
        {"user": long},
        {"user": own.keys.user_hash.upper()},
        {"conversation": "c1"},
        {"conversation": own.keys.conversation_hash},
        {"exchange": "row-1"},
        {"exchange": "chatcmpl-1"},
    ):
        assert forget(db, settings, **name, dry_run=True).exchanges == 1, name
    with pytest.raises(InputError, match="2 exchanges came with the id"):
        forget(db, settings, exchange="twice")


@pytest.mark.parametrize("given", [{}, {"user": " "}, {"user": "a", "exchange": "b"}])
def test_an_empty_id_matches_nobody(db, settings, given):
    with pytest.raises(InputError, match="exactly one"):
        forget(db, settings, **given)


async def test_no_sample_from_before_is_stored_and_every_sample_is_accounted_for(
    db, settings, spool
):
    def sample(user):
        now = datetime.now(UTC)
        place = {"source": "production", "deployment": "app", "transcript": Transcript(user=user)}
        return Posted(id=secrets.token_hex(8), received=now.timestamp(), time=now, **place)

    before = spool.status()
    in_hand, kept = queue(spool, capture(user="eve"), capture(user="fay"))
    streaming, waiting, asked = capture(user="eve"), [], []

    def delete():
        if not waiting:
            waiting.extend(queue(spool, sample("eve")))
            assert forget(db, settings, user="eve").pending == 2

    async def ask():
        asked.append(1)
        return CallResult(reply="It quotes Eve.")

    cache, worker = ReplyCache(60), Worker(settings, spool, db, Judges(delete))
    await cache.get(b"key", ask)
    await worker.step()
    late, new = queue(spool, streaming, sample("eve"))
    await worker.step()
    assert stored(db, [in_hand, kept, late, new, *waiting]) == {kept, new}
    status = spool.status()
    assert status.dropped_by_reason["forgotten"] - before.dropped == 3
    assert status.sampled == status.stored + status.dropped

    await cache.get(b"key", ask)
    await asyncio.to_thread(forget, db, settings, exchange=kept)
    await worker.step()
    await cache.get(b"key", ask)
    cache.close()
    assert len(asked) == 3


def test_a_deletion_that_was_cut_short_is_finished_by_the_next(db, settings, add, monkeypatch):
    marker = "KwPzXvGjNqTb"
    own = add(marker, user="gus")
    call = add(marker, source="probe", tags={"of": own.id})
    execute = db.execute

    def failing(sql, **parameters):
        if step in sql:
            raise Unavailable("killed")
        execute(sql, **parameters)

    assert files_holding(settings.data_dir, marker)
    for step in ("reasons DELETE", "exchanges DELETE", "texts MODIFY"):  # noqa: B007
        with monkeypatch.context() as patch, pytest.raises(Unavailable):
            patch.setattr(db, "execute", failing)
            forget(db, settings, user="gus")
    forget(db, settings, user="gus")
    assert holding(db, own.id, call.id) == set()
    assert files_holding(settings.data_dir, marker) == []


def test_the_command_counts_deletes_and_refuses(db, settings, add):
    product = InProcess(settings.data_dir.parent)
    add("q", conversation="chat-7")
    assert product.json("forget", "--conversation", "chat-7", "--dry-run")["exchanges"] == 1
    assert "Deleted 1 exchange," in product.run("forget", "--conversation", "chat-7").stdout
    assert "Nothing" in product.run("forget", "--conversation", "chat-7", "--dry-run").stdout
    for flags in (), ("--user", ""), ("--user", "a", "--user", "b"):
        assert "give one id" in product.run("forget", *flags, code=2).stderr
