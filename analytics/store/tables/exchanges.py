"""The tables of a judged exchange: `exchanges`, `judgements`, `verdicts`, `texts` and `reasons`.

Text and reasons expire sooner than the rest. The SQL conditions that several packages' queries
share are here too.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.clock import redate_verdicts
from evalgap.analytics.store.database import Database, in_parts, to_json
from evalgap.records import (
    AnswerKey,
    Choice,
    Exchange,
    Judgement,
    Message,
    Transcript,
    Verdict,
)
from evalgap.records.exchange import Judged
from evalgap.records.times import millis
from evalgap.settings import Settings

NEVER = datetime(2105, 1, 1, tzinfo=UTC)
"""The expiry of rows that are kept until they are deleted."""
TEXTS_AT_ONCE = 250
"""How many texts one query reads, as each can take megabytes."""
_PAGE_SIZE = 50_000
# `exchanges` comes last: a row there means that all of the exchange's other rows are stored.
WRITE_ORDER = ("texts", "reasons", "verdicts", "judgements", "exchanges")
TEXT_TABLES = ("texts", "reasons", "dispute_reasons")
"""Every table that can hold the words of a conversation."""
EDITED = "SELECT deployment, instrument FROM judgements GROUP BY ALL HAVING uniq(ruleset) > 1"
"""Selects the deployments and instruments that have been judged with more than one ruleset."""


UNANSWERED = """(
    startsWith(error, 'http_') OR error IN ('upstream_unreachable', 'upstream_error', 'failed')
    OR error IN ('client_left', 'upstream_timeout', 'upstream_broke', 'stream_error')
        AND response_id = '' AND model_version = ''
    OR error IN ('response_failed', 'response_cancelled') AND ifNull(output_tokens, 0) = 0
)"""
"""True of an exchange that was rejected, or that ended before any of an answer came.

It reads `exchanges`, because a verdict's code may give another reason, such as its prompt's
language. The view `v_verdicts` repeats it.
"""
INCOMPLETE = "error != ''"
"""True of an exchange without a whole answer."""

PRODUCTION = "source = 'production' AND time >= fromUnixTimestamp64Milli({since:Int64})"
EVAL = "source = 'eval' AND run IN {runs:Array(String)}"


def current(deployments: str) -> str:
    """Return SQL that excludes verdicts whose exchange was judged again with other rules.

    `deployments` is an SQL condition that limits the search.
    """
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


def of_exchanges(condition: str) -> str:
    """Return SQL that is true of a verdict whose production exchange meets the condition."""
    return f"""cityHash64(exchange) IN (
        SELECT cityHash64(id) FROM exchanges WHERE source = 'production' AND {condition}
    )"""


class StoredExchange(Struct):
    """An exchange that is already stored, and how it has been judged."""

    id: str
    time: datetime
    source: str
    readings: list[tuple[str, str]]
    """Each instrument and its latest ruleset, unless a judge or the budget left it unscored."""


class RowTimes(NamedTuple):
    """The times that a judged exchange's rows are stored with."""

    judged_at: datetime
    expires: datetime
    text_expires: datetime | None
    """None stores no text, and no reasons."""


def expiries(exchange: Exchange, settings: Settings) -> tuple[datetime, datetime]:
    """Return when an exchange's text expires, and when the rest does. Evals never expire."""
    if exchange.source == "eval":
        return NEVER, NEVER
    retention = settings.retention
    # A record's own time may be wrong, and must not keep its text for years.
    start = min(exchange.time, datetime.now(UTC))
    rest = min(NEVER, start + timedelta(days=retention.verdict_days))
    text = min(rest, start + timedelta(days=retention.text_days))
    return min(text, exchange.history_expires or NEVER), rest


def row_times(
    exchange: Exchange, settings: Settings, now: datetime, text_until: datetime = NEVER
) -> RowTimes:
    """Return the times of a new exchange's rows. Its text expires by `text_until` at the latest."""
    text_expires, expires = expiries(exchange, settings)
    text_expires = min(text_expires, text_until)
    keeps_text = settings.store_text and text_expires > now
    return RowTimes(now, expires, text_expires if keeps_text else None)


def write_exchanges(db: Database, batch: Sequence[Judged], settings: Settings) -> None:
    """Store a batch. Writing it again, whole or in part, changes no figure."""
    redate_verdicts(db, (exchange.time for exchange, _ in batch))
    now = datetime.now(UTC)
    write_rows(db, [(each, row_times(each[0], settings, now)) for each in batch])


def append_judgements(db: Database, batch: Iterable[tuple[Judged, RowTimes]]) -> None:
    """Add new judgements of stored exchanges. The exchanges and their text stay as they are."""
    write_rows(db, batch, [table for table in WRITE_ORDER if table not in ("texts", "exchanges")])


def write_rows(
    db: Database, batch: Iterable[tuple[Judged, RowTimes]], tables: Sequence[str] = WRITE_ORDER
) -> None:
    """Insert the rows of judged exchanges into these tables, in this order."""
    by_table: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for (exchange, judgement), times in batch:
        for rows, expires in (lasting_rows, times.expires), (text_rows, times.text_expires):
            if expires:
                seconds = int(expires.timestamp())
                for table, row in rows(exchange, judgement, times.judged_at):
                    row["expires"] = seconds
                    by_table[table].append(row)
    for table in tables:
        db.insert(table, by_table[table])


def bring_forward(db: Database, ids: Sequence[str], instrument: str) -> None:
    """Redate this instrument's judgements where another's are later. Reports use the latest."""
    sql = """
        SELECT exchange, argMaxIf(ruleset, judged_at, instrument = {instrument:String}) AS latest
        FROM judgements WHERE exchange IN {ids:Array(String)}
        GROUP BY exchange HAVING argMax(instrument, judged_at) != {instrument:String}
    """
    overtaken = defaultdict(list)
    for row in db.select(dict[str, str], sql, ids=list(ids), instrument=instrument):
        overtaken[row["latest"]].append(row["exchange"])
    now = millis(datetime.now(UTC))
    for ruleset, exchanges in overtaken.items():
        for table in ("verdicts", "judgements"):
            sql = f"""
                INSERT INTO {table}
                SELECT * REPLACE (fromUnixTimestamp64Milli({{now:Int64}}) AS judged_at)
                FROM {table} FINAL WHERE exchange IN {{ids:Array(String)}}
                    AND instrument = {{instrument:String}} AND ruleset = {{ruleset:String}}
            """
            db.execute(sql, now=now, ids=exchanges, instrument=instrument, ruleset=ruleset)


def lasting_rows(
    exchange: Exchange, judgement: Judgement, now: datetime
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the rows that hold no text, each with its table."""
    transcript = exchange.transcript
    origin = _origin(exchange) | {"time": exchange.time}
    traits = asdict(exchange.keys) | {
        "position": exchange.position,
        "model_version": transcript.model_version,
        "hidden_history": transcript.hidden_history,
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
        "model": transcript.model,
        "response_id": transcript.response_id,
        "item_id": transcript.item_id,
        "held_conversation": exchange.held_conversation,
        "history_from": exchange.history_from,
        "decoding": to_json(transcript.decoding),
        "error": transcript.error,
        "finish_reasons": [choice.finish_reason for choice in transcript.choices],
        "input_tokens": transcript.input_tokens,
        "output_tokens": transcript.output_tokens,
    }
    yield "exchanges", origin | traits | details

    judged = origin | {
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
    yield "judgements", judged | found
    for verdict in judgement.verdicts:
        yield "verdicts", judged | traits | _key(verdict) | _finding(verdict)


def text_rows(
    exchange: Exchange, judgement: Judgement, now: datetime
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the rows that hold text or may quote it, each with its table."""
    transcript = exchange.transcript
    origin = _origin(exchange) | {"exchange": exchange.id}
    if transcript.messages or transcript.choices:
        text = {"messages": to_json(transcript.messages), "choices": to_json(transcript.choices)}
        key = to_json(exchange.answer_key) if exchange.answer_key else ""
        yield "texts", origin | text | {"answer_key": key}
    judged = origin | {"instrument": judgement.instrument, "judged_at": now}
    for verdict in judgement.verdicts:
        if verdict.reason or verdict.votes:
            reasons = {"reason": verdict.reason, "vote_reasons": [v.reason for v in verdict.votes]}
            yield "reasons", judged | _key(verdict) | reasons


def find_stored(db: Database, ids: Sequence[str]) -> dict[str, StoredExchange]:
    """Look up exchanges by id. Each call costs a scan, so a long import uses `StoredIdIndex`."""
    sql = _stored("? IN {ids:Array(String)}")
    return {
        row.id: row for part in in_parts(ids) for row in db.select(StoredExchange, sql, ids=part)
    }


def all_stored(db: Database) -> Iterator[list[StoredExchange]]:
    """Yield every exchange, in pages that are ranges of ids, so that the tables are read once."""
    end_of_page = f"""
        SELECT id FROM exchanges WHERE id > {{after:String}}
        ORDER BY id LIMIT 1 OFFSET {_PAGE_SIZE - 1}
    """
    page, after = _stored("? > {after:String} AND ? <= {last:String}"), ""
    while found := db.select(dict[str, str], end_of_page, after=after):
        yield db.select(StoredExchange, page, after=after, last=found[0]["id"])
        after = found[0]["id"]
    yield db.select(StoredExchange, _stored("? > {after:String}"), after=after)


def read_texts(db: Database, exchanges: Collection[str]) -> dict[str, Transcript]:
    """Return the messages and choices of those exchanges whose text is still stored."""
    sql = """
        SELECT exchange, messages, choices FROM texts
        WHERE exchange IN {ids:Array(String)} AND expires > now()
    """
    return {
        row["exchange"]: Transcript(
            messages=msgspec.json.decode(row["messages"], type=tuple[Message, ...]),
            choices=msgspec.json.decode(row["choices"], type=tuple[Choice, ...]),
        )
        for part in in_parts(sorted(exchanges), TEXTS_AT_ONCE)
        for row in db.select(dict[str, str], sql, ids=part)
    }


def read_answer_keys(db: Database, exchanges: Collection[str]) -> dict[str, AnswerKey]:
    sql = """
        SELECT exchange, answer_key FROM texts
        WHERE exchange IN {ids:Array(String)} AND answer_key != ''
    """
    return {
        row["exchange"]: msgspec.json.decode(row["answer_key"], type=AnswerKey)
        for part in in_parts(sorted(exchanges), TEXTS_AT_ONCE)
        for row in db.select(dict[str, str], sql, ids=part)
    }


def erase_deleted_text(db: Database) -> bool:
    """Remove the files that still hold deleted text. False if a running query holds some.

    ClickHouse keeps replaced files for a while, and a command may end before that is over.
    """
    if db.on_server:
        # A server keeps running and removes them itself. Hurrying it would need server-wide rights.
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


def _stored(condition: str) -> str:
    """Return the query for `StoredExchange`. In the condition, `?` stands for the exchange's id."""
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
