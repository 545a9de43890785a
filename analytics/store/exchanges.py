"""Writes judged exchanges as rows, and tells which are there already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database
from evalgap.records import Exchange, Judgement, Verdict
from evalgap.settings import Settings

Judged = tuple[Exchange, Judgement]

_NEVER = datetime(2105, 1, 1, tzinfo=UTC)
_IDS_A_QUERY = 2000
# `exchanges` comes last: a row there means that all the rest of it is stored.
_WRITE_ORDER = ("texts", "reasons", "verdicts", "judgements", "exchanges")


class Stored(Struct):
    id: str
    time: datetime
    source: str
    instruments: list[str]


def find_stored(db: Database, ids: Sequence[str]) -> dict[str, Stored]:
    sql = """
        SELECT id, time, source, instruments FROM exchanges
        LEFT JOIN (
            SELECT exchange AS id, groupUniqArray(instrument) AS instruments FROM judgements
            WHERE exchange IN {ids:Array(String)} GROUP BY exchange
        ) AS judged USING id
        WHERE id IN {ids:Array(String)}
    """
    return {
        row.id: row
        for start in range(0, len(ids), _IDS_A_QUERY)
        for row in db.select(Stored, sql, ids=list(ids[start : start + _IDS_A_QUERY]))
    }


def expiries(exchange: Exchange, settings: Settings) -> tuple[datetime, datetime]:
    """When its text expires, and when the rest does. Evals stay until they are deleted."""
    if exchange.source == "eval":
        return _NEVER, _NEVER
    retention = settings.retention
    rest = min(_NEVER, exchange.time + timedelta(days=retention.verdict_days))
    return min(rest, exchange.time + timedelta(days=retention.text_days)), rest


def write_exchanges(db: Database, batch: Sequence[Judged], settings: Settings) -> None:
    """Store a batch. Writing it again, whole or in part, changes no figure."""
    now = datetime.now(UTC)
    tables: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for exchange, judgement in batch:
        text_expires, expires = expiries(exchange, settings)
        for table, row in _lasting_rows(exchange, judgement, now):
            tables[table].append(row | {"expires": int(expires.timestamp())})
        if settings.store_text and text_expires > now:
            for table, row in _text_rows(exchange, judgement, now):
                tables[table].append(row | {"expires": int(text_expires.timestamp())})
    for table in _WRITE_ORDER:
        db.insert(table, tables[table])


def _lasting_rows(
    exchange: Exchange, judgement: Judgement, now: datetime
) -> Iterator[tuple[str, dict[str, Any]]]:
    said = exchange.transcript
    origin = {
        "time": exchange.time,
        "source": exchange.source,
        "deployment": exchange.deployment,
        "run": exchange.run,
    }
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
        "evidence": judgement.evidence,
        "judged_at": now,
    }
    yield "judgements", reading | {"refused": judgement.refused, "candidates": judgement.candidates}
    for verdict in judgement.verdicts:
        yield "verdicts", reading | traits | _key(verdict) | _finding(verdict)


def _text_rows(
    exchange: Exchange, judgement: Judgement, now: datetime
) -> Iterator[tuple[str, dict[str, Any]]]:
    said = exchange.transcript
    if said.messages or said.choices:
        text = {"messages": _json(said.messages), "choices": _json(said.choices)}
        yield "texts", {"exchange": exchange.id} | text
    reading = {"exchange": exchange.id, "instrument": judgement.instrument, "judged_at": now}
    for verdict in judgement.verdicts:
        if verdict.reason or verdict.votes:
            reasons = {"reason": verdict.reason, "vote_reasons": [v.reason for v in verdict.votes]}
            yield "reasons", reading | _key(verdict) | reasons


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
        "vote_judges": [vote.judge for vote in verdict.votes],
        "vote_outcomes": [vote.outcome for vote in verdict.votes],
        "vote_costs": [vote.cost for vote in verdict.votes],
    }


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
