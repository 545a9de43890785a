"""Rebuilds the history of Responses turns from the earlier turns that were sampled.

With `previous_response_id` or `conversation`, a request carries only its new input, and with
`item_reference` it leaves out the earlier answers. Each such turn is given a copy of the turn
before it, so that it is judged and stored as a stateless one would be.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, dropwhile, takewhile
from typing import Any

import msgspec
from msgspec.structs import replace

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.tables.exchanges import expiries
from evalgap.ingest.privacy import keyed_digest
from evalgap.records import Choice, Exchange, Keys, Message, Transcript
from evalgap.records.times import EPOCH, millis
from evalgap.settings import Settings

_MAX_TEXT_BYTES = 512 * 1024
_LATEST_TURNS = 8
"""Candidates per key. A turn that waited for a judge is stored late, so one is not enough."""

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
_TRANSCRIPT_COLUMNS = (
    "error",
    "hidden_history",
    "response_id",
    "item_id",
    "input_tokens",
    "output_tokens",
)

_MAX_MESSAGES = 200
_MAX_CHARS = 200_000
_MAX_COUNT = 2**32 - 1


class _Text(msgspec.Struct):
    exchange: str
    messages: str
    choices: str
    expires: datetime


def restore_history(db: Database, batch: Sequence[Exchange], settings: Settings) -> list[Exchange]:
    """Return the batch in order, with as much of each turn's history as can be found."""
    linked = sorted((each for each in batch if each.transcript.link), key=_order)
    if not linked:
        return list(batch)
    in_batch = {each.id: each for each in batch}
    retention = timedelta(days=settings.retention.text_days)
    since = max(linked[0].time, EPOCH + retention) - retention
    stored = {each.id: each for each in _find_turns(db, linked, since) if each.id not in in_batch}
    previous = _previous_turns(linked, [*stored.values(), *batch])
    turns = stored | in_batch
    wanted = [stored[name] for name in set(previous.values()) if name in stored]
    turns |= {each.id: each for each in _with_text(db, wanted)}
    key = settings.key_for_hashes()
    for exchange in linked:
        if name := previous.get(exchange.id):
            joined = _join(turns[name], exchange, settings)
            turns[exchange.id] = replace(joined, keys=_joined_keys(turns[name], exchange, key))
    return [turns[each.id] for each in batch]


def later_turns(db: Database, ids: Collection[str]) -> set[str]:
    """Return the exchanges that hold a copy of the text of any of these."""
    sql = "SELECT DISTINCT id FROM exchanges WHERE hasAny(history_from, {ids:Array(String)})"
    return {
        row["id"]
        for part in in_parts(sorted(ids))
        for row in db.select(dict[str, str], sql, ids=part)
    }


def _find_turns(db: Database, later: Sequence[Exchange], since: datetime) -> list[Exchange]:
    """Return the stored exchanges that these may continue, without their text."""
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


def _with_text(db: Database, turns: Collection[Exchange]) -> list[Exchange]:
    """Return the turns whose text is kept and not too large, with that text and its expiry."""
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


def _exchange(row: dict[str, Any]) -> Exchange:
    transcript = Transcript(**{name: row[name] for name in _TRANSCRIPT_COLUMNS})
    return msgspec.convert(
        row | {"transcript": transcript, "keys": msgspec.convert(row, Keys)}, Exchange
    )


def _previous_turns(linked: Sequence[Exchange], known: Sequence[Exchange]) -> dict[str, str]:
    """Map each exchange's id to that of the turn that it continues, where that is known."""
    by_key = defaultdict(list)
    for turn in sorted(filter(_was_accepted, known), key=_order):
        by_key[_scope(turn), "response", turn.transcript.response_id].append(turn)
        by_key[_scope(turn), "item", turn.transcript.item_id].append(turn)
        by_key[_scope(turn), "conversation", turn.held_conversation].append(turn)
    previous = {}
    for exchange in filter(_was_accepted, linked):
        link = exchange.transcript.link
        assert link
        if link.response:
            candidates = by_key[_scope(exchange), "response", link.response]
        elif link.item:
            candidates = by_key[_scope(exchange), "item", link.item]
        elif not exchange.held_conversation:
            continue
        else:
            candidates = by_key[_scope(exchange), "conversation", exchange.held_conversation]
        # A response id overrides the clocks, if that turn has no history of its own to restore
        # first.
        earlier = [
            turn
            for turn in candidates
            if _order(turn) < _order(exchange) or (link.response and not turn.transcript.link)
        ]
        if earlier:
            previous[exchange.id] = earlier[-1].id
    return previous


def _was_accepted(exchange: Exchange) -> bool:
    """Whether the response has an id, which shows that the client may read the earlier turns."""
    return bool(exchange.transcript.response_id)


def _scope(exchange: Exchange) -> tuple[str, ...]:
    """Return the bounds that history never crosses, whatever id a client names."""
    return exchange.source, exchange.run, exchange.deployment, exchange.keys.user_hash


def _order(exchange: Exchange) -> tuple[object, ...]:
    """Return a sort key that storing does not change: the store keeps only milliseconds."""
    time = exchange.time
    return time.replace(microsecond=time.microsecond // 1000 * 1000), exchange.position, exchange.id


def _join(before: Exchange, exchange: Exchange, settings: Settings) -> Exchange:
    transcript, earlier = exchange.transcript, before.transcript
    assert transcript.link
    instructions = tuple(takewhile(_is_system, transcript.messages))
    start = max(len(instructions), transcript.link.item_at)
    repeated, new = transcript.messages[:start], transcript.messages[start:]
    # A reference brings one answer, so the rest is taken only if the request repeats its questions.
    is_another_chat = transcript.link.item and _questions(repeated) != _questions(earlier.messages)
    if is_another_chat or not (earlier.messages or earlier.choices):
        return replace(exchange, transcript=replace(transcript, hidden_history=True))
    answer = earlier.choices[0] if earlier.choices else Choice()
    # A request's own instructions take the place of the earlier ones.
    history = tuple(dropwhile(_is_system, earlier.messages)) if instructions else earlier.messages
    history += (Message("assistant", answer.text, answer.tool_calls),)
    kept = _latest(history)
    hidden = earlier.hidden_history or len(kept) < len(history) or _has_a_gap(before, exchange)
    return replace(
        exchange,
        transcript=replace(
            transcript, messages=(*instructions, *kept, *new), hidden_history=hidden
        ),
        # Each turn adds a message or more, so no kept message comes from further back.
        history_from=(*before.history_from, before.id)[-_MAX_MESSAGES:],
        history_expires=expiries(before, settings)[0],
    )


def _has_a_gap(before: Exchange, exchange: Exchange) -> bool:
    """Whether something between the two is missing, such as a turn that was not sampled."""
    earlier, link = before.transcript, exchange.transcript.link
    assert link
    if link.partial or earlier.error == "background":
        return True
    if not exchange.held_conversation or earlier.input_tokens is None:
        return False
    return link.unseen_tokens > earlier.input_tokens + (earlier.output_tokens or 0)


def _joined_keys(before: Exchange, exchange: Exchange, key: bytes) -> Keys:
    """Return a turn's keys as part of the whole conversation. They need no earlier text."""
    earlier, own, link = before.keys, exchange.keys, exchange.transcript.link
    assert link
    if link.item:
        return own
    asked = earlier.prompt_hash
    if own.prompt_hash:
        asked = keyed_digest(key, "prompt", asked, own.prompt_hash)
    answered = sum(len(choice.text) for choice in before.transcript.choices[:1])
    return replace(
        own,
        conversation_hash=own.conversation_hash if link.named else earlier.conversation_hash,
        prompt_hash=asked,
        prompt_chars=min(_MAX_COUNT, earlier.prompt_chars + answered + own.prompt_chars),
        turns=min(_MAX_COUNT, earlier.turns + own.turns),
    )


def _latest(history: tuple[Message, ...]) -> tuple[Message, ...]:
    """Return as many of the last messages as fit within the limits."""
    sizes = (
        len(each.content) + sum(len(call.name) + len(call.arguments) for call in each.tool_calls)
        for each in reversed(history[-_MAX_MESSAGES:])
    )
    return history[len(history) - sum(total <= _MAX_CHARS for total in accumulate(sizes)) :]


def _questions(messages: Sequence[Message]) -> list[str]:
    return [message.content for message in messages if message.role == "user"]


def _is_system(message: Message) -> bool:
    return message.role == "system"
