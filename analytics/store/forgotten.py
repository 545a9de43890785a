"""What was lately deleted, so that a writer who still has it in hand does not store it again."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from filelock import FileLock, Timeout

from evalgap.analytics.store.database import Database, in_parts
from evalgap.records import Exchange, Unavailable
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

FORGOTTEN = "forgotten"
"""The reason that a deleted sample is counted as dropped under."""
QUOTED = ("of", "system_of")
"""The tags that name the exchanges whose words a probe's call was made from."""

_PATIENCE_SECONDS = 120


@contextmanager
def taking_turns(settings: Settings, name: str = "writing") -> Iterator[None]:
    """A writer holds this from asking what is forgotten until it has written the rest."""
    path = DataDir(settings.data_dir).folder("store") / f"{name}.lock"
    try:
        held = FileLock(path, mode=0o600).acquire(timeout=_PATIENCE_SECONDS)
    except Timeout:
        raise Unavailable(f"another process holds {path}; try again") from None
    with held:
        yield


def mark_forgotten(db: Database, settings: Settings, names: Iterable[str]) -> None:
    """Of ids and hashes. Once it returns, what they name is stored already, or never will be."""
    now = datetime.now(UTC)
    db.insert("forgotten", [{"mark": _mark(name), "time": now} for name in names])
    with taking_turns(settings):
        pass


def find_forgotten(db: Database, received: Sequence[tuple[Exchange, float]]) -> set[str]:
    """The ids of those that were received before they, or their user, were forgotten."""
    marks = {exchange.id: list(map(_mark, _names(exchange))) for exchange, _ in received}
    sql = """
        SELECT mark, toUnixTimestamp64Micro(max(time)) / 1e6 AS at FROM forgotten
        WHERE mark IN {marks:Array(String)} GROUP BY mark
    """
    when = {
        row["mark"]: float(row["at"])
        for part in in_parts(sorted({mark for own in marks.values() for mark in own}))
        for row in db.select(dict[str, str | float], sql, marks=part)
    }
    return {
        exchange.id
        for exchange, time in received
        if any(time <= when[mark] for mark in marks[exchange.id] if mark in when)
    }


def _names(exchange: Exchange) -> Collection[str]:
    quoted = (exchange.tags.get(tag, "") for tag in QUOTED if exchange.source == "probe")
    return {exchange.id, exchange.keys.user_hash, exchange.keys.conversation_hash, *quoted} - {""}


def _mark(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
