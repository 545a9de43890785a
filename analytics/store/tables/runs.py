"""The tables of eval runs.

`pins` makes some runs the baseline. `suite_sources` records which exchange each question of a suite
made from traffic came from, so that `forget` can reach it.
"""

import hashlib
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.store.clock import insert_latest
from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.tables.exchanges import WRITE_ORDER, erase_deleted_text
from evalgap.analytics.store.tables.probes import delete_quotes_of
from evalgap.records import InputError
from evalgap.records.times import EPOCH

_OF_RUN = "source = 'eval' AND run = {name:String} AND deployment = {deployment:String}"


class Run(Struct, frozen=True, kw_only=True):
    name: str
    deployment: str
    suite: str
    origin: Literal["run", "import", "proxy"]
    state: Literal["unfinished", "open", "limited", "complete"] = "unfinished"
    """`open` is for a run that grows by a header or a post, whose end only its user knows."""
    digest: str = ""
    """A hash of the files imported into it, or of all that `eval run` set out to ask."""
    started_at: datetime


class Pin(Struct, frozen=True, kw_only=True):
    """Makes a run its suite's baseline, for traffic from `applies_from` on."""

    deployment: str
    suite: str
    applies_from: datetime
    run: str


def list_runs(db: Database) -> list[Run]:
    return db.select(Run, "SELECT * FROM runs FINAL ORDER BY started_at, name, deployment")


def find_runs(db: Database, name: str, deployment: str | None = None) -> list[Run]:
    """Return the runs of this name, one for each deployment. Raises `InputError` if none."""
    runs = list_runs(db)
    found = [run for run in runs if run.name == name and deployment in (None, run.deployment)]
    if not found:
        where = f" for the deployment {deployment}" if deployment else ""
        raise InputError(f"there is no run named {name}{where}; `evalgap eval list` shows them")
    return found


def find_run(db: Database, name: str, deployment: str | None = None) -> Run:
    run, *others = find_runs(db, name, deployment)
    if others:
        names = ", ".join(each.deployment for each in (run, *others))
        raise InputError(f"{names} each have a run named {name}; choose with --deployment")
    return run


def save_run(db: Database, run: Run) -> None:
    insert_latest(db, "runs", asdict(run), "updated_at")


def answered_positions(db: Database, run: Run) -> set[int]:
    """Return the positions of the questions that a run has an answer to."""
    sql = f"SELECT position FROM exchanges WHERE {_OF_RUN} AND error = ''"
    rows = db.select(dict[str, int], sql, name=run.name, deployment=run.deployment)
    return {row["position"] for row in rows}


def discard_unanswered(db: Database, run: Run) -> None:
    """Remove failed calls, and what a kill left half written, so that they can be asked again."""
    scope = {"name": run.name, "deployment": run.deployment}
    answered = f"SELECT id FROM exchanges WHERE {_OF_RUN} AND error = ''"
    for table in WRITE_ORDER:
        key = "id" if table == "exchanges" else "exchange"
        sql = f"SELECT {key} AS id FROM {table} WHERE {_OF_RUN} AND {key} NOT IN ({answered})"
        ids = [row["id"] for row in db.select(dict[str, str], sql, **scope)]
        for part in in_parts(ids):
            sql = f"ALTER TABLE {table} DELETE WHERE {key} IN {{ids:Array(String)}}"
            db.execute(sql, ids=part)


def finish_run(db: Database, run: Run) -> str:
    """Save a run's last state, and pin it if it is its suite's first complete run.

    Returns a phrase that says whether it is the baseline, and if not, why.
    """
    save_run(db, run)
    pins = [
        pin for pin in list_pins(db) if (pin.deployment, pin.suite) == (run.deployment, run.suite)
    ]
    current = baseline_at(pins, datetime.now(UTC))
    if run.name in current:
        return "is the baseline"
    if pins:
        return f"is not the baseline, as {pins[-1].run} already is for the suite {run.suite}"
    if run.state != "complete":
        return "is not the baseline, as it covers only a part of its suite"
    sql = f"""
        SELECT countIf(tags['purpose'] = 'multiple_choice') * 2 > count() AS mostly
        FROM exchanges WHERE {_OF_RUN}
    """
    if db.select(dict[str, int], sql, name=run.name, deployment=run.deployment)[0]["mostly"]:
        return "is not the baseline, as it is multiple choice and real users' questions are not"
    sql = f"""
        SELECT countIf(outcome IN ('pass', 'fail')) AS scored, countIf(outcome = 'unscored') AS rest
        FROM verdicts FINAL WHERE gated AND {_OF_RUN}
    """
    [count] = db.select(dict[str, int], sql, name=run.name, deployment=run.deployment)
    if not count["scored"] and not count["rest"]:
        return "is not the baseline, as no rule applied to any of its prompts"
    if count["scored"] < count["rest"]:
        return "is not the baseline, as most of its verdicts are unscored"
    if pin_run(db, run).applies_from == EPOCH:
        return "is the baseline"
    return "joins the baseline from now; `evalgap eval pin RUN --from all` adds earlier traffic"


def pin_run(db: Database, run: Run, applies_from: datetime | None = None) -> Pin:
    """Make a run its suite's baseline.

    By default the pin applies from now, or to all traffic if that changes no earlier comparison.
    """
    sql = f"SELECT 1 AS found FROM judgements WHERE {_OF_RUN} LIMIT 1"
    if not db.select(dict[str, int], sql, name=run.name, deployment=run.deployment):
        raise InputError(f"the run {run.name} was stopped before it had stored anything")
    if applies_from is None:
        sql = """
            SELECT 1 AS found FROM judgements
            WHERE source = 'production' AND deployment = {deployment:String}
                AND deployment IN (SELECT deployment FROM pins)
            LIMIT 1
        """
        compared = db.select(dict[str, int], sql, deployment=run.deployment)
        applies_from = datetime.now(UTC) if compared else EPOCH
    pin = Pin(deployment=run.deployment, suite=run.suite, applies_from=applies_from, run=run.name)
    insert_latest(db, "pins", asdict(pin), "pinned_at")
    if run.state == "open":
        save_run(db, replace(run, state="complete"))
    return pin


def list_pins(db: Database) -> list[Pin]:
    """Return all pins, in the order in which they were made."""
    return db.select(Pin, "SELECT * FROM pins FINAL ORDER BY pinned_at")


def first_pinned(db: Database) -> dict[str, float]:
    """Return when each run name was first pinned, in seconds since the epoch."""
    sql = "SELECT run, toUnixTimestamp64Micro(min(pinned_at)) AS micros FROM pins GROUP BY run"
    return {row["run"]: row["micros"] / 1e6 for row in db.select(dict[str, Any], sql)}


def baseline_at(pins: Sequence[Pin], time: datetime) -> tuple[str, ...]:
    """Return one deployment's baseline: for each suite, the last-pinned run that applies then."""
    return tuple(sorted({p.suite: p.run for p in pins if p.applies_from <= time}.values()))


def delete_run(db: Database, run: Run) -> None:
    """Remove a run with its text, verdicts and pins. If interrupted, it can be run again."""
    delete_quotes_of(db, run.deployment, run.name)
    for table, rows in (
        ("pins", "run = {name:String} AND deployment = {deployment:String}"),
        *((table, _OF_RUN) for table in ("dispute_reasons", "disputes", "chosen_labels")),
        *((table, _OF_RUN) for table in reversed(WRITE_ORDER)),
        ("runs", "name = {name:String} AND deployment = {deployment:String}"),
    ):
        db.execute(
            f"ALTER TABLE {table} DELETE WHERE {rows}", name=run.name, deployment=run.deployment
        )
    erase_deleted_text(db)


def cluster_for(exchange: str) -> str:
    """Return the name of the cluster of the question that is made from an exchange."""
    return f"traffic/{hashlib.sha256(exchange.encode()).hexdigest()[:16]}"


def save_sources(db: Database, exchanges: Collection[str]) -> None:
    """Record that questions were made from these exchanges."""
    sql = """
        SELECT id AS exchange, user_hash, conversation_hash FROM exchanges
        WHERE id IN {ids:Array(String)}
    """
    for part in in_parts(sorted(exchanges)):
        rows = db.select(dict[str, str], sql, ids=part)
        db.insert("suite_sources", [r | {"cluster": cluster_for(r["exchange"])} for r in rows])


def clusters_from(db: Database, exchanges: Collection[str]) -> set[str]:
    """Return the clusters of the questions that were made from these exchanges."""
    sql = "SELECT cluster FROM suite_sources WHERE exchange IN {ids:Array(String)}"
    return {
        row["cluster"]
        for part in in_parts(sorted(set(exchanges) - {""}))
        for row in db.select(dict[str, str], sql, ids=part)
    }


def withdraw(db: Database, clusters: Collection[str]) -> None:
    """Record that these questions must not be asked again, though a suite's file has them."""
    db.insert("suite_sources", [{"cluster": cluster} for cluster in clusters])


def withdrawn_clusters(db: Database) -> set[str]:
    sql = "SELECT cluster FROM suite_sources WHERE exchange = ''"
    return {row["cluster"] for row in db.select(dict[str, str], sql)}
