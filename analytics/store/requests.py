"""Reads how stored exchanges were asked: by whom, of which model, and with which system prompt."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from msgspec import Struct

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.texts import read_texts
from evalgap.records import Transcript

_SENDER = "multiIf(user_hash != '', user_hash, conversation_hash != '', conversation_hash, id)"
"""Who sent an exchange, as far as is known: its user, or else its conversation."""

_COLUMNS = f"""
    id, time, deployment, model, upstream, api, decoding, system_fingerprint,
    toBool(user_hash != '') AS has_user, {_SENDER} AS sender,
    tags['system_from'] AS system_from
"""
_MAX_REQUESTS = 1000
# So that one busy user does not crowd out the rest.
_MAX_PER_SENDER = 5
# An agent's turn can be a megabyte.
_TEXTS_AT_ONCE = 50


class Request(Struct, frozen=True):
    id: str
    time: datetime
    deployment: str
    model: str
    upstream: str
    api: str
    decoding: str
    system_fingerprint: str
    has_user: bool
    sender: str
    system_from: str
    """Of an eval: the deployment that `--like` copied from. Older runs do not record it."""


def requests_near(db: Database, deployment: str, time: datetime) -> list[Request]:
    """Return the production requests of a deployment that are nearest to a time, nearest first."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges FINAL
        WHERE source = 'production' AND deployment = {{deployment:String}} AND expires > now()
        ORDER BY abs(toUnixTimestamp64Milli(time) - {{time:Int64}}), id
        LIMIT {_MAX_PER_SENDER} BY sender LIMIT {_MAX_REQUESTS}
    """
    return db.select(Request, sql, deployment=deployment, time=int(time.timestamp() * 1000))


def with_a_system_prompt(db: Database, ids: Collection[str]) -> list[Request]:
    """Return those of these exchanges that production sent with a system prompt, oldest first."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges FINAL
        WHERE source = 'production' AND system_fingerprint != '' AND id IN {{ids:Array(String)}}
    """
    found = [row for part in in_parts(sorted(ids)) for row in db.select(Request, sql, ids=part)]
    return sorted(found, key=lambda request: request.time)


def first_of_each_run(db: Database) -> list[Request]:
    """Return the first request of each run of `eval run` with each of its system prompts."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges FINAL
        WHERE source = 'eval' AND system_fingerprint != ''
            AND (deployment, run) IN (SELECT deployment, name FROM runs WHERE origin = 'run')
        ORDER BY time, id LIMIT 1 BY deployment, run, system_fingerprint
    """
    return db.select(Request, sql)


def senders_of(db: Database, system_fingerprint: str) -> list[Request]:
    """Return a request of each sender of a system prompt, in any deployment, users first."""
    sql = f"""
        SELECT {_COLUMNS} FROM exchanges
        WHERE source = 'production' AND system_fingerprint = {{fingerprint:String}}
        ORDER BY has_user DESC LIMIT 1 BY sender LIMIT {_MAX_REQUESTS}
    """
    return db.select(Request, sql, fingerprint=system_fingerprint)


def with_texts(
    db: Database, requests: Sequence[Request]
) -> Iterator[tuple[Request, Transcript | None]]:
    """Yield each request with what was said, if that is still stored."""
    for part in in_parts(requests, _TEXTS_AT_ONCE):
        texts = read_texts(db, [request.id for request in part])
        yield from ((request, texts.get(request.id)) for request in part)
