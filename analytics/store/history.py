"""Finds the stored turns that a Responses request continues, and the turns that copied one."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from evalgap.analytics.store.database import Database, in_parts
from evalgap.records import Choice, Exchange, Keys, Message, Transcript
from evalgap.records.times import millis

_MAX_TEXT_BYTES = 512 * 1024
_LATEST_TURNS = 8
"""A turn that waited for a judge is stored late, so the latest may not be the one before it."""

_TURNS = f"""
    SELECT *, p_proxy AS probability FROM exchanges
    WHERE %(key)s IN {{keys:Array(String)}} AND source IN {{sources:Array(String)}}
        AND time >= fromUnixTimestamp64Milli({{since:Int64}}) AND expires > now()
    ORDER BY time DESC, position DESC LIMIT {_LATEST_TURNS} BY %(key)s, deployment, user_hash
"""
_TEXTS = f"""
    SELECT exchange, messages, choices, expires FROM texts
    WHERE exchange IN {{ids:Array(String)}} AND expires > now()
        AND length(messages) + length(choices) <= {_MAX_TEXT_BYTES}
"""
_TRAITS = ("error", "hidden_history", "response_id", "item_id", "input_tokens", "output_tokens")


class _Text(msgspec.Struct):
    exchange: str
    messages: str
    choices: str
    expires: datetime


def find_turns(db: Database, later: Sequence[Exchange], since: datetime) -> list[Exchange]:
    """The stored exchanges that these may continue, without their text."""
    links = [each.transcript.link for each in later if each.transcript.link]
    keys = {
        "response_id": {link.response for link in links},
        "item_id": {link.item for link in links},
        "held_conversation": {each.held_conversation for each in later},
    }
    scope = {"sources": sorted({each.source for each in later}), "since": millis(since)}
    return [
        _exchange(row)
        for key, wanted in keys.items()
        for part in in_parts(sorted(wanted - {""}))
        for row in db.select(dict[str, Any], _TURNS % {"key": key}, keys=part, **scope)
    ]


def with_text(db: Database, turns: Collection[Exchange]) -> list[Exchange]:
    """Those whose text is still kept and is not too large, each with that text and its expiry."""
    by_id = {turn.id: turn for turn in turns}
    return [
        replace(
            by_id[text.exchange],
            history_expires=text.expires,
            transcript=replace(
                by_id[text.exchange].transcript,
                messages=msgspec.json.decode(text.messages, type=tuple[Message, ...]),
                choices=msgspec.json.decode(text.choices, type=tuple[Choice, ...]),
            ),
        )
        for part in in_parts(sorted(by_id))
        for text in db.select(_Text, _TEXTS, ids=part)
    ]


def later_turns(db: Database, ids: Collection[str]) -> set[str]:
    """The exchanges that hold a copy of the text of any of these."""
    sql = "SELECT DISTINCT id FROM exchanges WHERE hasAny(history_from, {ids:Array(String)})"
    return {
        row["id"]
        for part in in_parts(sorted(ids))
        for row in db.select(dict[str, str], sql, ids=part)
    }


def _exchange(row: dict[str, Any]) -> Exchange:
    said = Transcript(**{name: row[name] for name in _TRAITS})
    return msgspec.convert(row | {"transcript": said, "keys": msgspec.convert(row, Keys)}, Exchange)
