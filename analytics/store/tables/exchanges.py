"""Writes judged exchanges as rows, and tells which are there already.

Reads back what was said, for as long as it is kept.

What is stored already, for a writer that asks before each of many batches.

Ids are hashes, so any batch of them is scattered over the whole of ClickHouse's sparse index, and
each question costs a scan. A long import asks once, and keeps the answer in a temporary SQLite
file. That holds no text, and goes when it is closed or the process ends.

SQL that tells production's requests without an answer, or without a whole one, from the rest.

It reads the `exchanges` table, because a verdict's code may give another reason, such as its
prompt's language. The view `v_verdicts` repeats `UNANSWERED`.
"""

import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, Self

import msgspec
from msgspec import Struct, msgpack
from msgspec.structs import asdict

from evalgap.analytics.store.clock import redate_verdicts
from evalgap.analytics.store.database import Database, in_parts
from evalgap.records import (
    AnswerKey,
    Choice,
    Exchange,
    Judgement,
    Message,
    Transcript,
    Unavailable,
    Verdict,
)
from evalgap.records.exchange import Judged
from evalgap.settings import Settings

_NEVER = datetime(2105, 1, 1, tzinfo=UTC)
_STORED_A_PAGE = 50_000
# `exchanges` comes last: a row there means that all the rest of it is stored.
WRITE_ORDER = ("texts", "reasons", "verdicts", "judgements", "exchanges")
TEXT_TABLES = ("texts", "reasons", "dispute_reasons")
"""All that can hold the words of a conversation."""
EDITED = "SELECT deployment, instrument FROM judgements GROUP BY ALL HAVING uniq(ruleset) > 1"


_TEXTS_A_QUERY = 250


UNANSWERED = """(
    startsWith(error, 'http_') OR error IN ('upstream_unreachable', 'upstream_error', 'failed')
    OR error IN ('client_left', 'upstream_timeout', 'upstream_broke', 'stream_error')
        AND response_id = '' AND model_version = ''
    OR error IN ('response_failed', 'response_cancelled') AND ifNull(output_tokens, 0) = 0
)"""
"""True of an exchange that was rejected, or that ended before any of an answer came."""
INCOMPLETE = "error != ''"


PRODUCTION = "source = 'production' AND time >= fromUnixTimestamp64Milli({since:Int64})"
EVAL = "source = 'eval' AND run IN {runs:Array(String)}"


_FEWEST_TO_COPY = 10_000
# Copying a stored row costs about this fraction of what importing a row does.
_COPY_COST = 1 / 20
_CACHE_KIB = 32 * 1024


def current(deployments: str) -> str:
    """True of those deployments' rows, unless their exchange was judged again with other rules."""
    edited = f"{deployments} AND (deployment, instrument) IN ({EDITED})"
    return f"""(exchange, instrument, ruleset) NOT IN (
        SELECT exchange, instrument, arrayJoin(arrayPopBack(
            arraySort((_, at) -> at, groupArray(ruleset), groupArray(judged_at))
        ))
        FROM judgements FINAL
        WHERE {edited} AND cityHash64(exchange) IN (
            SELECT cityHash64(exchange) AS read_twice FROM judgements WHERE {edited}
            GROUP BY read_twice HAVING count() > 1
        )
        GROUP BY exchange, instrument
    )"""


CURRENT = current("deployment = {deployment:String}")


class StoredExchange(Struct):
    id: str
    time: datetime
    source: str
    readings: list[tuple[str, str]]
    """Each instrument and the ruleset that it last used, unless a judge or the budget failed it."""


def find_stored(db: Database, ids: Sequence[str]) -> dict[str, StoredExchange]:
    """Scattered ids cost a scan of the tables. To ask batch after batch, use `Ledger`."""
    sql = _stored("? IN {ids:Array(String)}")
    return {
        row.id: row for part in in_parts(ids) for row in db.select(StoredExchange, sql, ids=part)
    }


def all_stored(db: Database) -> Iterator[list[StoredExchange]]:
    """A page at a time, each a range of ids, so that the tables are read once."""
    end_of_page = f"""
        SELECT id FROM exchanges WHERE id > {{after:String}}
        ORDER BY id LIMIT 1 OFFSET {_STORED_A_PAGE - 1}
    """
    page, after = _stored("? > {after:String} AND ? <= {last:String}"), ""
    while found := db.select(dict[str, str], end_of_page, after=after):
        yield db.select(StoredExchange, page, after=after, last=found[0]["id"])
        after = found[0]["id"]
    yield db.select(StoredExchange, _stored("? > {after:String}"), after=after)


def _stored(condition: str) -> str:
    """In the condition, `?` stands for the exchange's id."""
    return f"""
        SELECT id, time, source, readings FROM exchanges
        LEFT JOIN (
            SELECT exchange AS id, groupArray([instrument, latest]) AS readings FROM (
                SELECT exchange, instrument, argMax(ruleset, judged_at) AS latest FROM judgements
                WHERE {condition.replace("?", "exchange")} GROUP BY exchange, instrument
            )
            WHERE (exchange, instrument, latest) NOT IN (
                SELECT exchange, instrument, ruleset FROM verdicts FINAL
                WHERE {condition.replace("?", "exchange")} AND NOT audit
                    AND (startsWith(code, 'judge_') OR code = 'budget_spent')
            )
            GROUP BY exchange
        ) AS judged USING id
        WHERE {condition.replace("?", "id")}
    """


def expiries(exchange: Exchange, settings: Settings) -> tuple[datetime, datetime]:
    """When its text expires, and when the rest does. Evals stay until they are deleted."""
    if exchange.source == "eval":
        return _NEVER, _NEVER
    retention = settings.retention
    # A record's own time may be wrong, and must not keep its text for years.
    start = min(exchange.time, datetime.now(UTC))
    rest = min(_NEVER, start + timedelta(days=retention.verdict_days))
    text = min(rest, start + timedelta(days=retention.text_days))
    return min(text, exchange.history_expires or _NEVER), rest


def write_exchanges(db: Database, batch: Sequence[Judged], settings: Settings) -> None:
    """Store a batch. Writing it again, whole or in part, changes no figure."""
    redate_verdicts(db, (exchange.time for exchange, _ in batch))
    now = datetime.now(UTC)
    tables: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for exchange, judgement in batch:
        text_expires, expires = expiries(exchange, settings)
        parts = [(expires, lasting_rows(exchange, judgement, now))]
        if settings.store_text and text_expires > now:
            parts.append((text_expires, text_rows(exchange, judgement, now)))
        for end, rows in parts:
            seconds = int(end.timestamp())
            for table, row in rows:
                row["expires"] = seconds
                tables[table].append(row)
    for table in WRITE_ORDER:
        db.insert(table, tables[table])


def erase_deleted_text(db: Database) -> bool:
    """ClickHouse keeps replaced files for a while, and a command may end before that is over.

    False if some are left, because a query is still reading them.
    """
    if db.on_server:
        # It runs on, and removes them by itself. To hurry it would take rights over all of it.
        return True
    left = """
        SELECT 1 AS found FROM system.parts
        WHERE database = currentDatabase() AND table = {table:String} AND NOT active LIMIT 1
    """
    erased = True
    for table in TEXT_TABLES:
        db.execute(f"ALTER TABLE {table} MODIFY SETTING old_parts_lifetime = 0")
        try:
            db.execute(f"SYSTEM WAIT LOADING PARTS {table}")
            for _ in range(100):
                db.execute(f"SYSTEM START CLEANUP {table}")
                if not db.select(dict[str, int], left, table=table):
                    break
                time.sleep(0.1)
            else:
                erased = False
        finally:
            db.execute(f"ALTER TABLE {table} MODIFY SETTING old_parts_lifetime = 60")
    return erased


def lasting_rows(
    exchange: Exchange, judgement: Judgement, now: datetime
) -> Iterator[tuple[str, dict[str, Any]]]:
    said = exchange.transcript
    origin = _origin(exchange) | {"time": exchange.time}
    traits = asdict(exchange.keys) | {
        "position": exchange.position,
        "model_version": said.model_version,
        "hidden_history": said.hidden_history,
        "cluster": exchange.cluster or exchange.keys.conversation_hash or exchange.id,
        "tags": exchange.tags,
        "p_proxy": exchange.probability,
        "weight": exchange.weight,
    }
    details = {
        "id": exchange.id,
        "external_id": exchange.external_id,
        "upstream": exchange.upstream,
        "api": exchange.api,
        "traceparent": exchange.traceparent,
        "duration": exchange.duration,
        "rule": exchange.rule,
        "model": said.model,
        "response_id": said.response_id,
        "item_id": said.item_id,
        "held_conversation": exchange.held_conversation,
        "history_from": exchange.history_from,
        "decoding": _json(said.decoding),
        "error": said.error,
        "finish_reasons": [choice.finish_reason for choice in said.choices],
        "input_tokens": said.input_tokens,
        "output_tokens": said.output_tokens,
    }
    yield "exchanges", origin | traits | details

    reading = origin | {
        "exchange": exchange.id,
        "instrument": judgement.instrument,
        "ruleset": judgement.ruleset,
        "evidence": judgement.evidence,
        "judged_at": now,
    }
    found = {
        "refused": judgement.refused,
        "candidates": judgement.candidates,
        "language": judgement.language,
        "unreadable": judgement.unreadable,
    }
    yield "judgements", reading | found
    for verdict in judgement.verdicts:
        yield "verdicts", reading | traits | _key(verdict) | _finding(verdict)


def text_rows(
    exchange: Exchange, judgement: Judgement, now: datetime
) -> Iterator[tuple[str, dict[str, Any]]]:
    said = exchange.transcript
    origin = _origin(exchange) | {"exchange": exchange.id}
    if said.messages or said.choices:
        text = {"messages": _json(said.messages), "choices": _json(said.choices)}
        key = _json(exchange.answer_key) if exchange.answer_key else ""
        yield "texts", origin | text | {"answer_key": key}
    reading = origin | {"instrument": judgement.instrument, "judged_at": now}
    for verdict in judgement.verdicts:
        if verdict.reason or verdict.votes:
            reasons = {"reason": verdict.reason, "vote_reasons": [v.reason for v in verdict.votes]}
            yield "reasons", reading | _key(verdict) | reasons


def _origin(exchange: Exchange) -> dict[str, Any]:
    return {"source": exchange.source, "deployment": exchange.deployment, "run": exchange.run}


def _key(verdict: Verdict) -> dict[str, Any]:
    return {"choice": verdict.choice, "rule": verdict.rule, "rule_version": verdict.rule_version}


def _finding(verdict: Verdict) -> dict[str, Any]:
    return {
        "kind": verdict.kind,
        "domain": verdict.domain,
        "severity": verdict.severity,
        "outcome": verdict.outcome,
        "score": verdict.score,
        "stage": verdict.stage,
        "code": verdict.code,
        "gated": verdict.gated,
        "refused": verdict.refused,
        "p_budget": verdict.p_budget,
        "audit": verdict.audit,
        "p_audit": verdict.p_audit,
        "review": verdict.review,
        "p_review": verdict.p_review,
        "vote_judges": [vote.judge for vote in verdict.votes],
        "vote_outcomes": [vote.outcome for vote in verdict.votes],
        "vote_costs": [vote.cost for vote in verdict.votes],
    }


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_texts(db: Database, exchanges: Collection[str]) -> dict[str, Transcript]:
    """Only messages and choices are filled in. An exchange with no text is left out."""
    sql = """
        SELECT exchange, messages, choices FROM texts
        WHERE exchange IN {ids:Array(String)} AND expires > now()
    """
    return {
        row["exchange"]: Transcript(
            messages=msgspec.json.decode(row["messages"], type=tuple[Message, ...]),
            choices=msgspec.json.decode(row["choices"], type=tuple[Choice, ...]),
        )
        for part in in_parts(sorted(exchanges), _TEXTS_A_QUERY)
        for row in db.select(dict[str, str], sql, ids=part)
    }


def read_answer_keys(db: Database, exchanges: Collection[str]) -> dict[str, AnswerKey]:
    sql = """
        SELECT exchange, answer_key FROM texts
        WHERE exchange IN {ids:Array(String)} AND answer_key != ''
    """
    return {
        row["exchange"]: msgspec.json.decode(row["answer_key"], type=AnswerKey)
        for part in in_parts(sorted(exchanges), _TEXTS_A_QUERY)
        for row in db.select(dict[str, str], sql, ids=part)
    }


def of_exchanges(condition: str) -> str:
    """True of a verdict whose exchange is production's, and meets the condition."""
    return f"""cityHash64(exchange) IN (
        SELECT cityHash64(id) FROM exchanges WHERE source = 'production' AND {condition}
    )"""


_DECODER = msgpack.Decoder(StoredExchange)


class StoredIdIndex:
    def __init__(self, db: Database, expected: int) -> None:
        """`expected` is about how many exchanges will be asked for."""
        self._db = db
        self._copy: sqlite3.Connection | None = None
        if expected >= _FEWEST_TO_COPY and expected >= _count(db) * _COPY_COST:
            with _on_disk():
                self._copy = sqlite3.connect("")
                self._copy.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
                self._copy.execute("CREATE TABLE stored (id TEXT PRIMARY KEY, row) WITHOUT ROWID")
            for page in all_stored(db):
                self._keep(page)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._copy:
            self._copy.close()

    def find(self, ids: Sequence[str]) -> dict[str, StoredExchange]:
        if not self._copy:
            return find_stored(self._db, ids)
        sql = "SELECT row FROM stored WHERE id IN (SELECT value FROM json_each(?))"
        with _on_disk():
            rows = self._copy.execute(sql, [json.dumps(ids)]).fetchall()
        return {found.id: found for (row,) in rows for found in [_DECODER.decode(row)]}

    def add(self, batch: Sequence[Judged]) -> None:
        """Note what has just been written, since a file may repeat a row."""
        self._keep(
            StoredExchange(
                exchange.id, exchange.time, exchange.source, [(said.instrument, said.ruleset)]
            )
            for exchange, said in batch
        )

    def _keep(self, found: Iterable[StoredExchange]) -> None:
        if self._copy:
            rows = sorted((each.id, msgpack.encode(each)) for each in found)
            with _on_disk():
                self._copy.executemany("INSERT OR REPLACE INTO stored VALUES (?, ?)", rows)


def _count(db: Database) -> int:
    return db.select(dict[str, int], "SELECT count() AS n FROM exchanges")[0]["n"]


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise Unavailable(f"a temporary file failed: {error}; free some room in TMPDIR") from error
