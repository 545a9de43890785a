"""Finds the stored exchanges whose verdicts an instrument must give again before it can compare."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.rereading import Entry, with_text_expiry

_MAX_EXCHANGES = 200_000
_MAX_RAISED = 5_000
"""Of recent production, this many exchanges that raised a rule are read. They are what costs."""


class Reader(Struct, frozen=True, kw_only=True):
    """An instrument, with the rules that it has for one deployment."""

    deployment: str
    instrument: str
    versions: Mapping[str, str]
    """By the rule's id."""
    kept_scores: str
    """The instrument of scores that came with their records. Those are never replaced unasked."""


class _Recent(Struct):
    id: str
    raised: bool
    outdated: bool


_OWN = "deployment = {deployment:String} AND expires > now()"
_EVAL = f"source = 'eval' AND {_OWN} AND run IN {{runs:Array(String)}}"
_PRODUCTION = f"source = 'production' AND {_OWN}"
_RECENT = f"{_PRODUCTION} AND time >= fromUnixTimestamp64Milli({{since:Int64}})"
_NEWEST_FIRST = "ORDER BY time DESC, position DESC, id DESC"


def _outdated(rows: str, texts: str) -> str:
    """True of an exchange that can be judged, and lacks a reading by these rules' versions."""
    mine = f"{rows} AND instrument = {{instrument:String}}"
    return f"""
        id IN (SELECT exchange FROM texts WHERE {texts})
        AND id IN (SELECT exchange FROM judgements WHERE {rows} AND instrument != {{kept:String}})
        AND (
            rule = '' OR rule IN {{rules:Array(String)}}
            OR id IN (SELECT exchange FROM texts WHERE {texts} AND answer_key != '')
        )
        AND (
            id NOT IN (SELECT exchange FROM judgements WHERE {mine})
            OR id IN (
                SELECT exchange FROM verdicts FINAL
                WHERE {mine} AND gated AND rule IN {{rules:Array(String)}}
                    AND concat(rule, ' ', rule_version) NOT IN {{versions:Array(String)}}
                    AND (exchange, ruleset) IN (
                        SELECT exchange, argMax(ruleset, judged_at) FROM judgements
                        WHERE {mine} GROUP BY exchange
                    )
            )
        )
    """


def outdated_in_runs(db: Database, reader: Reader, runs: Sequence[str]) -> list[str]:
    """Their ids in a random order, so that any first part is a fair sample of the runs."""
    sql = f"""
        SELECT DISTINCT id FROM exchanges WHERE {_EVAL} AND {_outdated(_EVAL, _EVAL)}
        ORDER BY cityHash64(id)
    """
    return [row["id"] for row in db.select(dict[str, str], sql, runs=list(runs), **_bound(reader))]


def outdated_in_production(db: Database, reader: Reader) -> list[str]:
    """The ids of recent ones, newest first, so that what has been read has no holes."""
    oldest = f"""
        SELECT min(toUnixTimestamp64Milli(time)) AS since
        FROM (SELECT time FROM exchanges WHERE {_PRODUCTION} {_NEWEST_FIRST} LIMIT {_MAX_EXCHANGES})
    """
    [bounds] = db.select(dict[str, int], oldest, deployment=reader.deployment)
    texts = f"{_PRODUCTION} AND exchange IN (SELECT id FROM exchanges WHERE {_RECENT})"
    sql = f"""
        SELECT id, toBool({_outdated(_RECENT, texts)}) AS outdated, toBool(
            id IN (SELECT exchange FROM judgements WHERE {_RECENT} AND notEmpty(candidates))
        ) AS raised
        FROM exchanges FINAL WHERE {_RECENT} {_NEWEST_FIRST} LIMIT {_MAX_EXCHANGES}
    """
    ids, raised = [], 0
    for row in db.select(_Recent, sql, **bounds, **_bound(reader)):
        if (raised := raised + row.raised) > _MAX_RAISED:
            break
        if row.outdated:
            ids.append(row.id)
    return ids


def entries_for(db: Database, ids: Sequence[str], instrument: str) -> list[Entry]:
    """Those that still have their text.

    A run's reports follow its latest reading, and should stay with the judges that its user chose.
    So an instrument's first reading of an eval is dated before all the others.
    """
    sql = """
        SELECT id, deployment, rule, expires,
            if(source = 'eval' AND NOT read_before, subtractMilliseconds(first, 1), NULL)
                AS judged_at
        FROM exchanges FINAL JOIN (
            SELECT exchange AS id, min(judged_at) AS first,
                max(instrument = {instrument:String}) AS read_before
            FROM judgements WHERE exchange IN {ids:Array(String)} GROUP BY exchange
        ) AS readings USING id
        WHERE id IN {ids:Array(String)}
    """
    entries = db.select(Entry, sql, ids=list(ids), instrument=instrument)
    return [entry for entry in with_text_expiry(db, entries) if entry.text_expires]


def _bound(reader: Reader) -> dict[str, Any]:
    return {
        "deployment": reader.deployment,
        "instrument": reader.instrument,
        "kept": reader.kept_scores,
        "rules": list(reader.versions),
        "versions": [f"{rule} {version}" for rule, version in reader.versions.items()],
    }
