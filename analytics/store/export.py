"""Reads exchanges back, oldest first, in the shape that `evalgap export` prints."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from evalgap.analytics.store.database import Database
from evalgap.records import Choice, Message
from evalgap.records.times import millis

Row = dict[str, Any]

_EXCHANGES_A_PAGE = 20_000
_TEXTS_A_PAGE = 250

_EXCHANGES = """
    SELECT id, external_id, time, toUnixTimestamp64Milli(time) AS millis, position, source,
        deployment, run, upstream, api, model, model_version, system_fingerprint, decoding, error,
        user_hash, conversation_hash, prompt_hash, prompt_chars, turns, hidden_history,
        input_tokens, output_tokens, p_proxy AS inclusion_probability, weight, cluster, rule,
        tags
    FROM exchanges FINAL
    WHERE expires > now() AND time >= fromUnixTimestamp64Milli({millis:Int64})
        AND (millis, position, id) > ({millis:Int64}, {position:UInt64}, {id:String})
        AND ({source:String} = '' OR source = {source:String})
        AND ({deployment:String} = '' OR deployment = {deployment:String})
        AND ({run:String} = '' OR run = {run:String})
    ORDER BY time, position, id
    LIMIT {limit:UInt32}
"""
_TEXTS = """
    SELECT exchange, messages, choices, answer_key FROM texts
    WHERE exchange IN {ids:Array(String)} AND expires > now()
"""
_LANGUAGES = """
    SELECT exchange, argMax(language, judged_at) AS language,
        argMax(unreadable, judged_at) AS unreadable
    FROM judgements WHERE exchange IN {ids:Array(String)} GROUP BY exchange
"""
_VERDICTS = """
    SELECT exchange, rule, outcome, stage, if(reason = '', code, reason) AS reason, code, choice,
        score, gated, rule_version, instrument, kind, refused, p_budget, audit, p_audit, review,
        p_review, vote_judges, vote_outcomes, vote_costs
    FROM verdicts FINAL
    LEFT JOIN (
        SELECT * FROM reasons FINAL WHERE exchange IN {ids:Array(String)} AND expires > now()
    ) AS reasons USING (exchange, choice, rule, rule_version, instrument)
    WHERE exchange IN {ids:Array(String)}
    ORDER BY verdicts.judged_at, choice, rule
"""


def export_exchanges(
    db: Database, since: datetime, *, source: str = "", deployment: str = "", run: str = ""
) -> Iterator[Row]:
    for page in exchange_pages(db, since, source=source, deployment=deployment, run=run):
        yield from _with_text_and_verdicts(db, page)


def exchange_pages(
    db: Database, since: datetime, *, source: str, deployment: str, run: str
) -> Iterator[list[Row]]:
    """Few enough at a time for their texts to be held in memory."""
    filters = {"source": source, "deployment": deployment, "run": run}
    after = {"millis": millis(since), "position": 0, "id": ""}
    while page := db.select(Row, _EXCHANGES, limit=_EXCHANGES_A_PAGE, **filters, **after):
        after = {name: page[-1][name] for name in after}
        for start in range(0, len(page), _TEXTS_A_PAGE):
            yield page[start : start + _TEXTS_A_PAGE]


def _with_text_and_verdicts(db: Database, exchanges: list[Row]) -> Iterator[Row]:
    ids = [exchange["id"] for exchange in exchanges]
    texts = {row["exchange"]: row for row in db.select(Row, _TEXTS, ids=ids)}
    languages = {row.pop("exchange"): row for row in db.select(Row, _LANGUAGES, ids=ids)}
    verdicts = defaultdict(list)
    for row in db.select(Row, _VERDICTS, ids=ids):
        votes = zip(*(row.pop(f"vote_{p}") for p in ("judges", "outcomes", "costs")), strict=True)
        row["votes"] = [dict(zip(("judge", "outcome", "cost"), v, strict=True)) for v in votes]
        verdicts[row.pop("exchange")].append(row)
    for row in exchanges:
        key = row.pop("id")
        del row["millis"], row["position"]
        yield {
            "id": row.pop("external_id") or key,
            **{name: row.pop(name) for name in ("time", "source", "deployment")},
            **_text(texts.get(key)),
            "complete": not row["error"],
            "verdicts": verdicts[key],
            **row,
            **languages.get(key, {}),
            "decoding": msgspec.json.decode(row["decoding"]),
        }


def _text(row: Row | None) -> Row:
    if row is None:
        return dict.fromkeys(("messages", "response", "reasoning", "choices", "answer_key"))
    choices = msgspec.json.decode(row["choices"], type=list[Choice])
    first = choices[0] if choices else Choice()
    return {
        "messages": msgspec.json.decode(row["messages"], type=list[Message]),
        "response": first.text,
        "reasoning": first.reasoning,
        "choices": [msgspec.structs.asdict(choice) for choice in choices],
        "answer_key": msgspec.json.decode(row["answer_key"] or "null"),
    }
