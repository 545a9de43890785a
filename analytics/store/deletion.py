"""Finds the stored exchanges that hold somebody's words, and deletes their rows.

Each finder returns a set of ids. `analytics.exchanges.forget` decides which of them to follow.
"""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Literal

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.tables.exchanges import TEXT_TABLES, erase_deleted_text
from evalgap.analytics.store.tables.tombstones import QUOTED
from evalgap.records import Unavailable

Hashed = Literal["user_hash", "conversation_hash"]

# The tables that exchanges are looked up in come last, so that an interrupted deletion can be run
# again.
TABLES = (
    *TEXT_TABLES,
    "disputes",
    "chosen_labels",
    "answers",
    "draws",
    "check_outcomes",
    "labels",
    "suite_sources",
    "judgements",
    "verdicts",
    "exchanges",
)
"""Every table that has rows for an exchange, in the order of deletion."""

_TIMEOUT_SECONDS = 1800
_IDS = "{ids:Array(String)}"
# `verdicts` is written before `exchanges`, so it alone may name one that a crash left half stored.
_MATCHING = """
    SELECT id FROM exchanges WHERE %(condition)s
    UNION ALL SELECT exchange AS id FROM verdicts WHERE %(condition)s
"""
_QUESTION = "(deployment, run, extract(external_id, '^verbatim/[0-9]+'))"
_VERBATIM = "source = 'eval' AND startsWith(external_id, 'verbatim/')"
_QUOTING_PROBE_CALLS = """
    SELECT id FROM exchanges WHERE source = 'probe' AND (
        run IN (
            SELECT run FROM exchanges WHERE source = 'probe' AND tags['of'] IN (
                SELECT id FROM exchanges WHERE source = 'eval' AND id IN %(ids)s
            )
        )
        OR tags['arm'] = 'configured' AND tags['system_of'] = '' AND deployment IN (
            SELECT deployment FROM exchanges WHERE source = 'production' AND id IN %(ids)s
        )
    )
"""

# ClickHouse silently postpones a deletion that lacks disk space, until there is room.
_NO_ROOM = """
    SELECT toUInt64(greatest(max(bytes_on_disk), 1048576) * 1.1) AS needed FROM system.parts
    WHERE database = currentDatabase() AND active AND (table, name) IN (
        SELECT table, arrayJoin(parts_to_do_names) FROM system.mutations
        WHERE database = currentDatabase() AND NOT is_done
    )
    HAVING count() > 0 AND needed > (SELECT max(free_space) FROM system.disks)
        AND (SELECT count() FROM system.merges) = 0
"""

# Text expires all the time. Waiting this long keeps most commands from rewriting any file.
_GRACE_SECONDS = 3600
_OVERDUE = f"""
    SELECT DISTINCT table FROM system.parts
    WHERE database = currentDatabase() AND table IN {{tables:Array(String)}} AND rows > 0
        AND delete_ttl_info_min BETWEEN toDateTime(1) AND now() - {_GRACE_SECONDS}
"""


def stored(db: Database, ids: Collection[str]) -> set[str]:
    """Return those of the ids that are stored, as exchanges or with labels."""
    sql = f"""
        SELECT id FROM exchanges WHERE id IN {_IDS}
        UNION ALL SELECT exchange AS id FROM labels WHERE exchange IN {_IDS}
    """
    return _select_ids(db, sql, ids)


def with_hash(db: Database, column: Hashed, hashes: Collection[str]) -> set[str]:
    """Find the exchanges of these users or conversations."""
    condition = f"{column} IN {_IDS} AND {column} != ''"
    # Labels and suite sources can outlast the exchange's own rows.
    lasting = f"""
        UNION ALL SELECT exchange AS id FROM labels WHERE {condition}
        UNION ALL SELECT exchange AS id FROM suite_sources WHERE {condition}
    """
    return _select_ids(db, _MATCHING % {"condition": condition} + lasting, hashes)


def with_name(db: Database, name: str) -> set[str]:
    """Find exchanges by the id that they came with, or that the upstream gave the response."""
    sql = f"""
        SELECT id FROM exchanges WHERE external_id IN {_IDS} OR response_id IN {_IDS}
        UNION ALL SELECT exchange AS id FROM labels WHERE external_id IN {_IDS} AND source = 'label'
    """
    return _select_ids(db, sql, [name])


def imported_again(db: Database, ids: Collection[str]) -> set[str]:
    """Find exports of these exchanges that were imported again, as records or with labels."""
    sql = f"""
        SELECT id FROM exchanges WHERE external_id IN {_IDS}
        UNION ALL SELECT exchange AS id FROM labels WHERE external_id IN {_IDS}
    """
    return _select_ids(db, sql, ids)


def prompt_hashes(db: Database, ids: Collection[str]) -> set[str]:
    """Return the prompt hashes of those of these exchanges that are production's."""
    sql = f"SELECT prompt_hash AS id FROM exchanges WHERE id IN {_IDS} AND source = 'production'"
    return _select_ids(db, sql, ids)


def asked_verbatim(
    db: Database, prompts: Collection[str], is_from_traffic: Callable[[str], bool]
) -> set[str]:
    """Find the questions that `eval from-production` made of these prompts, and their variants.

    In a suite of JSON Lines only the cluster identifies them, and `is_from_traffic` is asked about
    it. Questions of other suites are left out, or a user could delete one by asking it.
    """
    in_yaml = f"""
        SELECT id FROM exchanges WHERE {_VERBATIM} AND {_QUESTION} IN (
            SELECT {_QUESTION} FROM exchanges WHERE {_VERBATIM} AND prompt_hash IN {_IDS}
        )
    """
    asked = f"FROM exchanges WHERE source = 'eval' AND prompt_hash IN {_IDS}"
    in_lines = f"""
        SELECT id FROM exchanges WHERE source = 'eval' AND cluster IN {{clusters:Array(String)}}
            AND (deployment, run, cluster) IN (SELECT deployment, run, cluster {asked})
    """
    clusters = list(
        filter(is_from_traffic, _select_ids(db, f"SELECT cluster AS id {asked}", prompts))
    )
    return _select_ids(db, in_yaml, prompts) | _select_ids(db, in_lines, prompts, clusters=clusters)


def evals_with(
    db: Database, column: Literal["cluster", "system_fingerprint"], hashes: Collection[str]
) -> set[str]:
    """Find the eval exchanges that have one of these hashes in a column."""
    return _select_ids(
        db, _MATCHING % {"condition": f"source = 'eval' AND {column} IN {_IDS}"}, hashes
    )


def replays(db: Database, ids: Collection[str]) -> set[str]:
    """Find the probe calls that were made from these exchanges."""
    quotes = " OR ".join(f"tags['{tag}'] IN {_IDS}" for tag in QUOTED)
    return _select_ids(db, _MATCHING % {"condition": f"source = 'probe' AND ({quotes})"}, ids)


def may_quote(db: Database, ids: Collection[str]) -> set[str]:
    """Find other probe calls that may quote these exchanges.

    A probe's cues are made from the baseline's prompts, and older probes did not record whose
    system prompt they borrowed.
    """
    return _select_ids(db, _QUOTING_PROBE_CALLS % {"ids": _IDS}, ids)


def count_rows(
    db: Database, ids: Collection[str], tables: Iterable[str] = TABLES
) -> dict[str, int]:
    """Count these exchanges' rows in each table."""
    counts = dict.fromkeys(tables, 0)
    sql = " UNION ALL ".join(
        f"SELECT '{table}' AS name, count() AS n FROM {table} FINAL WHERE {_has_id(table)}"
        for table in counts
    )
    for part in _parts(ids):
        for row in db.select(dict[str, str | int], sql, ids=part):
            counts[str(row["name"])] += int(row["n"])
    return counts


def delete_rows(db: Database, ids: Collection[str], tables: Iterable[str] = TABLES) -> None:
    """Start deleting these exchanges' rows. ClickHouse finishes the job, even after a crash."""
    for table, count in count_rows(db, ids, tables).items():
        for part in _parts(ids) if count else ():
            sql = f"ALTER TABLE {table} DELETE WHERE {_has_id(table)} SETTINGS mutations_sync = 0"
            db.execute(sql, ids=part)


def finish_deleting(db: Database, ids: Collection[str] = ()) -> None:
    """Wait until ClickHouse has rewritten its files. `erase_deleted_text` removes the old ones.

    A replica that has not yet heard of a deletion lists none, so the rows of `ids` are counted too.
    """
    sql = """
        SELECT table, latest_fail_error_code_name AS error FROM system.mutations
        WHERE database = currentDatabase() AND NOT is_done ORDER BY error DESC LIMIT 1
    """
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while (left := db.select(dict[str, str], sql)) or any(count_rows(db, ids).values()):
        if left and (error := left[0]["error"]):
            raise Unavailable(f"the store cannot delete from {left[0]['table']}: {error}")
        if not db.on_server and (short := db.select(dict[str, int], _NO_ROOM)):
            raise Unavailable(
                f"the store needs {short[0]['needed'] // 2**20 + 1:,} MiB of free disk to finish "
                "deleting; make room, and run this again"
            )
        if time.monotonic() > deadline:
            raise Unavailable("the store is still deleting; check its disk, and run this again")
        time.sleep(0.1)


def erase_expired_text(db: Database) -> None:
    """Remove expired text from the embedded store's files.

    ClickHouse does this in the background, but a command that ends in seconds gives it no time.
    """
    if not (overdue := db.select(dict[str, str], _OVERDUE, tables=list(TEXT_TABLES))):
        return
    for row in overdue:
        sql = (
            f"ALTER TABLE {row['table']} DELETE WHERE expires <= now() SETTINGS mutations_sync = 0"
        )
        db.execute(sql)
    finish_deleting(db)
    erase_deleted_text(db)


def _has_id(table: str) -> str:
    return f"{'id' if table == 'exchanges' else 'exchange'} IN {_IDS}"


def _parts(ids: Collection[str]) -> Iterator[list[str]]:
    return in_parts(sorted(set(ids) - {""}))


def _select_ids(db: Database, sql: str, ids: Collection[str], **parameters: object) -> set[str]:
    distinct = f"SELECT DISTINCT id FROM ({sql})"
    return {
        row["id"]
        for part in _parts(ids)
        for row in db.select(dict[str, str], distinct, ids=part, **parameters)
    } - {""}
