"""Which workers are alive, and the notes that they and the console leave for their successors."""

from msgspec.structs import asdict

from evalgap.analytics.store.clock import delete_future_rows, insert_latest
from evalgap.analytics.store.database import Database
from evalgap.queue.contract import Waits

BEAT_SECONDS = 10
_SILENT_SECONDS = 60


class Heartbeat(Waits, frozen=True, kw_only=True):
    worker: str
    started_at: float
    gone: bool = False


def save_heartbeat(db: Database, heartbeat: Heartbeat) -> None:
    delete_future_rows(db, "workers")
    db.insert("workers", [asdict(heartbeat)])


def live_workers(db: Database) -> list[Heartbeat]:
    """The oldest first, by the store's clock for who is alive."""
    sql = f"""
        SELECT * FROM workers FINAL WHERE NOT gone AND time > now64(6) - {_SILENT_SECONDS}
        ORDER BY started_at, worker
    """
    return db.select(Heartbeat, sql)


def save_note(db: Database, name: str, content: bytes) -> None:
    insert_latest(db, "notes", {"name": name, "content": content.decode()}, "time")


def read_note(db: Database, name: str) -> bytes | None:
    sql = "SELECT content FROM notes FINAL WHERE name = {name:String}"
    return next(
        (row["content"].encode() for row in db.select(dict[str, str], sql, name=name)), None
    )
