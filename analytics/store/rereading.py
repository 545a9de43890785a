"""Reads stored exchanges back to be judged again, and appends what is found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.exchanges import WRITE_ORDER, Judged, lasting_rows, text_rows
from evalgap.analytics.store.texts import read_answer_keys, read_texts
from evalgap.records import Exchange, Keys, Source
from evalgap.records.times import millis

_A_PAGE = 20_000


class Selection(Struct, frozen=True, kw_only=True):
    source: Source
    since: datetime
    deployment: str = ""
    run: str = ""


class Entry(Struct, frozen=True):
    """Enough of a stored exchange to tell whether it can be judged again, and until when."""

    id: str
    deployment: str
    rule: str
    expires: datetime
    text_expires: datetime | None = None
    has_answer: bool = False
    judged_at: datetime | None = None
    """The date to give its new reading, if not now."""


class Earlier(Struct, frozen=True):
    """A verdict that the same instrument has given."""

    exchange: str
    choice: int
    rule: str
    ruleset: str
    code: str
    p_budget: float


class _Place(Entry, frozen=True, kw_only=True):
    millis: int
    position: int


class _Text(Struct):
    exchange: str
    text_expires: datetime
    has_answer: bool


_SELECTED = """
    FROM exchanges FINAL
    WHERE source = {source:String} AND expires > now()
        AND time >= fromUnixTimestamp64Milli({millis:Int64})
        AND ({deployment:String} = '' OR deployment = {deployment:String})
        AND ({run:String} = '' OR run = {run:String})
"""
_PAGE = f"""
    SELECT id, deployment, rule, expires, toUnixTimestamp64Milli(time) AS millis, position
    {_SELECTED}
        AND (millis, position, id) > ({{millis:Int64}}, {{position:UInt64}}, {{id:String}})
    ORDER BY time, position, id LIMIT {_A_PAGE}
"""
_TEXTS = """
    SELECT exchange, expires AS text_expires, toBool(choices != '[]') AS has_answer FROM texts
    WHERE exchange IN {ids:Array(String)} AND expires > now() ORDER BY expires DESC
"""


def count_selected(db: Database, selection: Selection) -> int:
    [row] = db.select(dict[str, int], f"SELECT count() AS n {_SELECTED}", **_bound(selection))
    return row["n"]


def selected_entries(db: Database, selection: Selection) -> Iterator[list[Entry]]:
    """Oldest first, some at a time."""
    bound = _bound(selection) | {"position": 0, "id": ""}
    while page := db.select(_Place, _PAGE, **bound):
        bound |= {"millis": page[-1].millis, "position": page[-1].position, "id": page[-1].id}
        for part in in_parts(page):
            yield with_text_expiry(db, part)


def with_text_expiry(db: Database, entries: Sequence[Entry]) -> list[Entry]:
    """The entries, with what the table of texts says about each."""
    found = {entry.id: entry for entry in entries}
    for text in db.select(_Text, _TEXTS, ids=list(found)):
        found[text.exchange] = replace(
            found[text.exchange], text_expires=text.text_expires, has_answer=text.has_answer
        )
    return list(found.values())


def read_exchanges(db: Database, ids: Sequence[str]) -> list[Exchange]:
    """With all that shapes a verdict or is repeated in its row. Those with no text are left out."""
    sql = "SELECT *, p_proxy AS probability FROM exchanges FINAL WHERE id IN {ids:Array(String)}"
    texts, answer_keys = read_texts(db, ids), read_answer_keys(db, ids)
    exchanges = []
    for row in db.select(dict[str, Any], sql, ids=list(texts)):
        traits = {name: row[name] for name in ("error", "hidden_history", "model_version")}
        said = replace(texts[row["id"]], **traits)
        parts = {"transcript": said, "keys": msgspec.convert(row, Keys)}
        exchange = msgspec.convert(row | parts, Exchange)
        exchanges.append(replace(exchange, answer_key=answer_keys.get(exchange.id)))
    return exchanges


def earlier_verdicts(db: Database, ids: Sequence[str], instrument: str) -> list[Earlier]:
    sql = """
        SELECT exchange, choice, rule, ruleset, code, p_budget FROM verdicts FINAL
        WHERE exchange IN {ids:Array(String)} AND instrument = {instrument:String} AND NOT audit
    """
    return db.select(Earlier, sql, ids=list(ids), instrument=instrument)


def append_judgements(
    db: Database, batch: Sequence[Judged], entries: dict[str, Entry], *, reasons: bool
) -> None:
    """The exchanges and their text stay as they are, and what is added expires with them."""
    now = datetime.now(UTC)
    tables = defaultdict(list)
    for exchange, judgement in batch:
        entry = entries[exchange.id]
        judged_at = entry.judged_at or now
        for table, row in lasting_rows(exchange, judgement, judged_at):
            tables[table].append(row | {"expires": entry.expires})
        for table, row in text_rows(exchange, judgement, judged_at) if reasons else ():
            tables[table].append(row | {"expires": entry.text_expires})
    for table in WRITE_ORDER:
        if table not in ("texts", "exchanges"):
            db.insert(table, tables[table])


def bring_forward(db: Database, ids: Sequence[str], instrument: str) -> None:
    """Reports follow the latest reading, so date this instrument's anew if another's is later."""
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


def _bound(selection: Selection) -> dict[str, Any]:
    filters = asdict(selection)
    return {"millis": millis(filters.pop("since")), **filters}
