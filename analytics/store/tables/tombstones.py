"""Tombstones: hashes of what was recently deleted, so that no writer in flight stores it again."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from filelock import FileLock, Timeout

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.tables.exchanges import write_exchanges
from evalgap.records import Exchange, Unavailable
from evalgap.records.exchange import Judged
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

FORGOTTEN = "forgotten"
"""The reason under which a deleted sample is counted as dropped."""
QUOTED = ("of", "system_of")
"""The tags that name the exchanges whose words a probe's call was made from."""

_LOCK_TIMEOUT_SECONDS = 120


@contextmanager
def write_lock(settings: Settings, name: str = "writing") -> Iterator[None]:
    """Hold a lock among this machine's processes.

    A writer holds it from checking the tombstones until it has written the rest of its batch.
    """
    path = DataDir(settings.data_dir).folder("store") / f"{name}.lock"
    try:
        held = FileLock(path, mode=0o600).acquire(timeout=_LOCK_TIMEOUT_SECONDS)
    except Timeout:
        raise Unavailable(f"another process holds {path}; try again") from None
    with held:
        yield


def mark_forgotten(db: Database, settings: Settings, names: Iterable[str]) -> None:
    """Write tombstones for these ids and hashes, and wait for any write in progress.

    Once it returns, what they name is either stored already, or never will be.
    """
    now = datetime.now(UTC)
    db.insert("forgotten", [{"mark": _mark(name), "time": now} for name in names])
    with write_lock(settings):
        pass


def find_forgotten(db: Database, received: Sequence[tuple[Exchange, float]]) -> set[str]:
    """Return the ids of the exchanges that were received before a tombstone that covers them."""
    marks = {exchange.id: _marks(exchange, time) for exchange, time in received}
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
        exchange
        for exchange, own in marks.items()
        if any(time <= when[mark] for mark, time in own.items() if mark in when)
    }


def write_unless_forgotten(
    db: Database, batch: Sequence[Judged], settings: Settings, started: float
) -> list[Judged]:
    """Store a batch, except what was forgotten since `started`. Returns what was stored."""
    with write_lock(settings):
        gone = find_forgotten(db, [(exchange, started) for exchange, _ in batch])
        kept = [judged for judged in batch if judged[0].id not in gone]
        write_exchanges(db, kept, settings)
    return kept


def _marks(exchange: Exchange, received: float) -> dict[str, float]:
    """Return each mark that would cover an exchange, with the time from which it does."""
    names = {exchange.id, exchange.keys.user_hash, exchange.keys.conversation_hash}
    if exchange.source == "probe":
        names |= {exchange.tags.get(tag, "") for tag in QUOTED}
    if exchange.source == "eval":
        names |= {exchange.cluster, exchange.keys.system_fingerprint}
    # A turn that copied a forgotten turn's text is covered whenever it was received.
    copied = {_mark(name): 0.0 for name in exchange.history_from}
    return {_mark(name): received for name in names - {""}} | copied


def _mark(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
