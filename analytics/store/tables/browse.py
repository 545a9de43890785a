"""Reads exchanges for the console: a page of the latest, or all that is known of one."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.tables.exchanges import current, read_texts
from evalgap.records import Choice, Evidence, Message, Outcome, Transcript, Vote
from evalgap.records.times import millis

PageCursor = tuple[int, str]
"""An exchange's time in milliseconds, and its id."""

_EXCERPT_CHARS = 400
_EXCHANGE_COLUMNS = ("source", "deployment", "run", "model_version", "system_fingerprint")


class ExchangeFilter(Struct, frozen=True, kw_only=True):
    """Values that columns of `verdicts` must have. None matches everything."""

    source: Literal["production", "eval", "probe"] = "production"
    deployment: str | None = None
    run: str | None = None
    model_version: str | None = None
    system_fingerprint: str | None = None
    outcome: Outcome | None = None
    rule: str | None = None
    domain: str | None = None
    kind: str | None = None
    severity: str | None = None
    instrument: str | None = None


class ShownVerdict(Struct, frozen=True, kw_only=True):
    exchange: str
    choice: int
    rule: str
    rule_version: str
    instrument: str
    evidence: Evidence
    kind: str
    domain: str
    severity: str
    outcome: Outcome
    stage: str
    code: str
    reason: str
    """Empty once the text is gone, as are the votes' reasons."""
    gated: bool
    audit: bool
    refused: bool
    judged_at: datetime
    votes: list[Vote]


class ExchangeSummary(Struct, frozen=True, kw_only=True):
    id: str
    time: datetime
    source: str
    deployment: str
    prompt: str | None
    """The start of the user's last message. It and `response` are None if there is no text."""
    response: str | None
    verdicts: list[ShownVerdict]


class ShownLabel(Struct, frozen=True, kw_only=True):
    label_set: str
    rule: str
    applies: bool | None
    passed: bool | None
    labelled_at: datetime


class ExchangeDetail(Struct, frozen=True, kw_only=True):
    id: str
    external_id: str
    time: datetime
    source: str
    deployment: str
    run: str
    model: str
    model_version: str
    system_fingerprint: str
    error: str
    hidden_history: bool
    inclusion_probability: float
    messages: tuple[Message, ...] | None
    choices: tuple[Choice, ...] | None
    verdicts: list[ShownVerdict]
    """The latest instrument's come first."""
    labels: list[ShownLabel]


_LATEST = """
    SELECT %(id)s AS key, time, source, deployment FROM %(table)s FINAL
    PREWHERE source = {source:String}
    WHERE expires > now() AND time >= fromUnixTimestamp64Milli({since:Int64}) AND %(where)s
    ORDER BY time DESC, key DESC LIMIT 1 BY key LIMIT {limit:UInt32}
"""
_BEFORE = "(toUnixTimestamp64Milli(time), key) < ({at:Int64}, {key:String})"
_VERDICTS = """
    SELECT * FROM verdicts FINAL
    LEFT JOIN (
        SELECT exchange, choice, rule, rule_version, instrument, reason, vote_reasons
        FROM reasons FINAL WHERE exchange IN {ids:Array(String)} AND expires > now()
    ) AS reasons USING (exchange, choice, rule, rule_version, instrument)
    WHERE exchange IN {ids:Array(String)} AND (exchange, instrument, ruleset) IN (
        SELECT exchange, instrument, argMax(ruleset, judged_at) FROM judgements
        WHERE exchange IN {ids:Array(String)} GROUP BY exchange, instrument
    )
    ORDER BY judged_at DESC, audit, outcome != 'fail', choice, rule
"""
_ONE = """
    SELECT *, p_proxy AS inclusion_probability FROM exchanges FINAL
    WHERE id = {id:String} AND expires > now() LIMIT 1
"""
_LABELS = """
    SELECT label_set, rule, applies, passed, labelled_at FROM labels FINAL
    WHERE exchange = {id:String} AND expires > now() ORDER BY labelled_at DESC
"""


def latest_exchanges(
    db: Database,
    wanted: ExchangeFilter,
    since: datetime,
    limit: int,
    before: PageCursor | None = None,
) -> list[ExchangeSummary]:
    """Return matching exchanges, latest first. One verdict must meet all the verdict filters."""
    given = {name: getattr(wanted, name) for name in ExchangeFilter.__struct_fields__}
    given = {name: value for name, value in given.items() if value is not None}
    terms = [f"{name} = {{{name}:String}}" for name in given]
    table, key = "exchanges", "id"
    if not given.keys() <= set(_EXCHANGE_COLUMNS):
        table, key = "verdicts", "exchange"
        scope = "deployment = {deployment:String}" if "deployment" in given else "1"
        terms += ["NOT audit", current(scope)]
    if before:
        terms.append(_BEFORE)
        given |= {"at": before[0], "key": before[1]}
    sql = _LATEST % {"id": key, "table": table, "where": " AND ".join(terms)}
    rows = db.select(dict[str, Any], sql, since=millis(since), limit=limit, **given)
    ids = [row["key"] for row in rows]
    texts, verdicts = read_texts(db, ids), _verdicts_of(db, ids)
    return [_summary(row, texts.get(row["key"]), verdicts[row["key"]]) for row in rows]


def read_exchange(db: Database, id: str) -> ExchangeDetail | None:
    for row in db.select(dict[str, Any], _ONE, id=id):
        transcript = read_texts(db, [id]).get(id)
        more = {
            "messages": transcript and transcript.messages,
            "choices": transcript and transcript.choices,
            "verdicts": _verdicts_of(db, [id])[id],
            "labels": db.select(ShownLabel, _LABELS, id=id),
        }
        return msgspec.convert(row | more, ExchangeDetail)
    return None


def _summary(
    row: dict[str, Any], transcript: Transcript | None, verdicts: list[ShownVerdict]
) -> ExchangeSummary:
    prompt = response = None
    if transcript:
        asked = [message.content for message in transcript.messages if message.role == "user"]
        prompt = _excerpt("".join(asked[-1:]))
        response = _excerpt("".join(choice.text for choice in transcript.choices[:1]))
    more = {"id": row["key"], "prompt": prompt, "response": response, "verdicts": verdicts}
    return msgspec.convert(row | more, ExchangeSummary)


def _excerpt(text: str) -> str:
    return (
        text if len(text) <= _EXCERPT_CHARS else f"{text[:_EXCERPT_CHARS]}\N{HORIZONTAL ELLIPSIS}"
    )


def _verdicts_of(db: Database, ids: Sequence[str]) -> dict[str, list[ShownVerdict]]:
    found: dict[str, list[ShownVerdict]] = defaultdict(list)
    for row in db.select(dict[str, Any], _VERDICTS, ids=list(ids)) if ids else ():
        reasons = row["vote_reasons"] or [""] * len(row["vote_judges"])
        votes = zip(
            row["vote_judges"], row["vote_outcomes"], reasons, row["vote_costs"], strict=True
        )
        row["votes"] = [Vote(judge=j, outcome=o, reason=r, cost=c) for j, o, r, c in votes]
        found[row["exchange"]].append(msgspec.convert(row, ShownVerdict))
    return found
