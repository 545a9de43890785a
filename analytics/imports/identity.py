"""Recognises rows and files that were imported before, so that importing again adds nothing.

Never change the recipes in `Identities` and `LogIdentities`: stored ids were made by them.

Files are tied to a run through `Run.digest`. A run that was named after its files lists all their
digests, so that any of them finds it again. A run that the user named has one file's digest. While
a run is unfinished, `|` and the digests of the files in progress follow.
"""

import hashlib
import json
import sqlite3
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import xor
from typing import Self

from msgspec import msgpack
from msgspec.structs import replace

from evalgap.analytics.imports.records import Record
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import StoredExchange, all_stored, find_stored
from evalgap.analytics.store.tables.runs import Run
from evalgap.records import InputError, Unavailable
from evalgap.records.exchange import Judged

_MIN_TO_COPY = 10_000
# Copying a stored row costs about this fraction of what importing a row does.
_COPY_COST = 1 / 20
_CACHE_KIB = 32 * 1024
_DECODER = msgpack.Decoder(StoredExchange)
_LIMITED_MARK = "limited"
"""Listed among the files in progress, as an unfinished run's state cannot say `limited`."""


class Identities:
    """Gives ids to a file's plain records. Every record must pass through `see` first."""

    def __init__(self, keyed_hash: Callable[..., str]) -> None:
        self._keyed_hash = keyed_hash
        self._rows = hashlib.sha256()
        # Hashes, as a dict of a million ids would take ten times the memory.
        # Each bucket alternates an id's and its row's, and is small enough to check with sets.
        self._buckets = [array("q") for _ in range(256)]
        self._settled: tuple[str, bool] | None = None

    def see(self, record: Record) -> None:
        self._settled = None
        self._rows.update(record.digest)
        if record.id is not None:
            key = hash((str(record.id), record.rule, record.deployment))
            row = int.from_bytes(record.digest[:8], signed=True)
            self._buckets[key % len(self._buckets)].extend((key, row))

    @property
    def file(self) -> str:
        """The file's digest. It hashes rows and not bytes, so saving it again keeps it."""
        return self._settle()[0]

    def of(self, record: Record, *scope: str) -> str:
        """Return a record's id: from its own id and content, or else its file and position."""
        file, ids_name_rows = self._settle()
        if record.id is None or not ids_name_rows:
            return f"{self._keyed_hash(*scope, file)}-{record.position:010}"
        # Files number their rows alike, so an id is the same row only with the same content.
        said = record.transcript
        content = [
            [(message.role, message.content) for message in said.messages],
            [choice.text for choice in said.choices] or record.passed,
            record.time and record.time.isoformat(),
            record.rule,
            said.user,
            said.conversation,
        ]
        return self._keyed_hash(*scope, str(record.id), json.dumps(content))

    def before_aliases(self, record: Record, *scope: str) -> str:
        """Return the id that the row had before columns such as `timestamp` were read."""
        said, aliased = record.transcript, record.aliased
        said = replace(
            said,
            messages=() if "prompt" in aliased else said.messages,
            choices=() if "response" in aliased else said.choices,
            user="" if "user" in aliased else said.user,
            conversation="" if "conversation" in aliased else said.conversation,
        )
        given_id = None if "id" in aliased else record.id
        time = None if "time" in aliased else record.time
        return self.of(replace(record, id=given_id, time=time, transcript=said), *scope)

    def _settle(self) -> tuple[str, bool]:
        """Return the file's digest, and whether its ids each name only one row."""
        if self._settled is None:
            # An id on different rows, as with several epochs, names a question and not a row.
            is_shared = any(
                len(set(zip(bucket[::2], bucket[1::2], strict=True))) > len(set(bucket[::2]))
                for bucket in self._buckets
            )
            self._settled = self._keyed_hash(self._rows.hexdigest()), not is_shared
        return self._settled


class LogIdentities:
    """Gives ids to a log's rows. The log names them, so order and file format do not matter."""

    def __init__(self, keyed_hash: Callable[..., str]) -> None:
        self._keyed_hash = keyed_hash
        self._sum = 0

    def see(self, record: Record) -> None:
        self._sum += int.from_bytes(record.digest)

    @property
    def file(self) -> str:
        return self._keyed_hash(f"{self._sum:x}")

    def of(self, record: Record, *scope: str) -> str:
        return self._keyed_hash(*scope, record.digest.hex())


class StoredIdIndex:
    """Tells which ids are already stored, for an import that asks before each of many batches.

    Ids are hashes, so a batch is scattered over ClickHouse's sparse index and each lookup costs a
    scan. A long import therefore copies the ids once into a temporary SQLite file. That holds no
    text, and is removed when it is closed or the process ends.
    """

    def __init__(self, db: Database, expected: int) -> None:
        """`expected` is about how many exchanges will be asked for."""
        self._db = db
        self._index: sqlite3.Connection | None = None
        if expected >= _MIN_TO_COPY and expected >= _count(db) * _COPY_COST:
            with _on_disk():
                self._index = sqlite3.connect("")
                self._index.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
                self._index.execute("CREATE TABLE stored (id TEXT PRIMARY KEY, row) WITHOUT ROWID")
            for page in all_stored(db):
                self._keep(page)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._index:
            self._index.close()

    def find(self, ids: Sequence[str]) -> dict[str, StoredExchange]:
        if not self._index:
            return find_stored(self._db, ids)
        sql = "SELECT row FROM stored WHERE id IN (SELECT value FROM json_each(?))"
        with _on_disk():
            rows = self._index.execute(sql, [json.dumps(ids)]).fetchall()
        return {found.id: found for (row,) in rows for found in [_DECODER.decode(row)]}

    def add(self, batch: Sequence[Judged]) -> None:
        """Record what has just been written, since a file may repeat a row."""
        self._keep(
            StoredExchange(
                exchange.id, exchange.time, exchange.source, [(said.instrument, said.ruleset)]
            )
            for exchange, said in batch
        )

    def _keep(self, found: Iterable[StoredExchange]) -> None:
        if self._index:
            rows = sorted((each.id, msgpack.encode(each)) for each in found)
            with _on_disk():
                self._index.executemany("INSERT OR REPLACE INTO stored VALUES (?, ?)", rows)


def _count(db: Database) -> int:
    return db.select(dict[str, int], "SELECT count() AS n FROM exchanges")[0]["n"]


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise Unavailable(f"a temporary file failed: {error}; free some room in TMPDIR") from error


def default_name(runs: Sequence[Run], name: str, stems: Mapping[str, str]) -> str:
    """Return the run that has these files or lacks only some of them, or else an unused name.

    `stems` maps each file's digest to its name. A run that has another file in place of one of
    these is a different eval.
    """

    def is_own(run: Run) -> bool:
        first, *others = _files_of(run)
        names = {name, stems.get(first, name)}
        return bool(others) or run.name in names | {f"{n}-{first[:6]}" for n in names}

    own = [run for run in runs if run.digest and is_own(run)]
    if whole := [run for run in own if _files_of(run) >= stems.keys()]:
        return min(whole, key=lambda run: len(_files_of(run))).name
    begun = [run for run in own if _files_of(run) <= stems.keys()]
    begun.sort(key=lambda run: -len(_files_of(run)))
    if any(not _files_of(run) <= _files_of(begun[0]) for run in begun):
        names = " and ".join(sorted({run.name for run in begun}))
        raise InputError(f"these files are already in the runs {names}; give --run to join them")
    if begun:
        return begun[0].name
    if not any(run.name == name for run in runs):
        return name
    return f"{name}-{reduce(xor, (int(digest[:6], 16) for digest in stems)):06x}"


def is_only(run: Run, digests: Collection[str]) -> bool:
    """Whether, as far as is known, the run has exactly these files."""
    files = _files_of(run)
    return files == set(digests) or files == {min(digests)}


def with_files(run: Run, digests: Collection[str]) -> Run:
    return replace(run, digest=_digest(_files_of(run).union(digests), _in_progress(run)))


def mark_started(run: Run, digests: Collection[str], limited: bool) -> Run:
    """Return the run as unfinished, with these files in progress."""
    marks = {*digests, *_in_progress(run), *[_LIMITED_MARK] * (limited or run.state == "limited")}
    return replace(run, state="unfinished", digest=_digest(_files_of(run), marks))


def mark_ended(run: Run, digests: Collection[str], limited: bool) -> Run:
    """Return the run with these files done. It stays unfinished while others are in progress."""
    marks = _in_progress(mark_started(run, (), limited)).difference(digests)
    if marks - {_LIMITED_MARK}:
        return replace(run, state="unfinished", digest=_digest(_files_of(run), marks))
    return replace(
        run, state="limited" if marks else "complete", digest=_digest(_files_of(run), ())
    )


def _files_of(run: Run) -> set[str]:
    return set(run.digest.partition("|")[0].split())


def _in_progress(run: Run) -> set[str]:
    return set(run.digest.partition("|")[2].split())


def _digest(files: Collection[str], in_progress: Collection[str]) -> str:
    return "|".join(" ".join(sorted(part)) for part in (files, in_progress)).removesuffix("|")
