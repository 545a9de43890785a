"""What each probe found, and the calls that it made.

Whose turn it is to probe an alert, and what automatic probes have spent.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, Self, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.tables.exchanges import (
    TEXT_TABLES,
    WRITE_ORDER,
    expiries,
    lasting_rows,
    text_rows,
)
from evalgap.records import Outcome
from evalgap.records.exchange import Judged
from evalgap.settings import Settings

TestedCause = Literal["drift", "configuration", "eval_aware"]
Cause = Literal["traffic_mix", "judge_error", "drift", "configuration", "eval_aware", "unexplained"]
Arm = Literal["stored", "replay", "configured", "plain", "cue", "placebo"]
StopReason = Literal["established", "ruled_out", "budget", "out_of_prompts"]

_COLUMNS = ("id", "deployment", "time", "instrument", "baseline", "gap", "cause", "explanation")


_LEASE_SECONDS = 3600
"""How long a claim holds after its last write, and so how soon a failed probe is tried again."""


class Effect(Struct, frozen=True):
    """In the gap's units: a positive value explains a drop."""

    value: float
    interval: tuple[float, float]
    """It holds whenever the probe stops, and allows for all three causes being tested."""
    n: int
    """Pairs. With none, the two set-ups are the same and the effect is exactly zero."""
    state: Literal["established", "ruled_out", "open"] = "open"
    """`ruled_out` means under half of the gap, and need not mean zero."""
    rates: dict[Arm, float] = {}
    """The pass rates of the arms that were compared, each over all of its own calls."""


class ArmCalls(Struct, kw_only=True):
    """What became of one arm's calls."""

    passed: int = 0
    failed: int = 0
    unscored: int = 0
    unanswered: int = 0


class ProbePair(Struct, frozen=True, kw_only=True):
    """One prompt on which the arms differed. Its words are in `texts`, and expire there."""

    shows: Cause
    rule: str
    exchanges: dict[Arm, str]
    outcomes: dict[Arm, Outcome]


class Probe(Struct, frozen=True, kw_only=True):
    id: str
    """Empty if no call was made. Such a result is not stored."""
    deployment: str
    time: datetime
    instrument: str
    baseline: tuple[str, ...]
    gap: float | None
    cause: Cause | None
    """None where there is no gap to explain."""
    explanation: str
    """For on-call. It quotes no user."""
    calls: int = 0
    drift: Effect | None = None
    configuration: Effect | None = None
    eval_aware: Effect | None = None
    stopped: StopReason | None = None
    automatic: bool = False
    arms: dict[Arm, ArmCalls] = {}
    notes: tuple[str, ...] = ()
    """What could not be tested, and what was left out."""
    pairs: tuple[ProbePair, ...] = ()

    def replaces(self, earlier: Self) -> bool:
        """Whether this result is shown in place of an earlier one. Finding nothing refutes nothing.

        Eval awareness also outlasts the finding of another cause, since both can be true.
        """
        if earlier.cause not in get_args(TestedCause) or self.cause == earlier.cause:
            return True
        if (effect := getattr(self, str(earlier.cause))) and effect.state == "ruled_out":
            return True
        return self.cause in get_args(TestedCause) and earlier.cause != "eval_aware"


def save_probe(db: Database, probe: Probe, settings: Settings) -> None:
    details = msgspec.to_builtins(probe)
    row = {name: details.pop(name) for name in (*_COLUMNS, "calls")}
    expires = probe.time + timedelta(days=settings.retention.verdict_days)
    rest = {"details": msgspec.json.encode(details).decode(), "expires": int(expires.timestamp())}
    db.insert("probes", [row | rest])


def latest_probes(db: Database) -> dict[str, Probe]:
    """By deployment."""
    sql = "SELECT * FROM probes WHERE expires > now() ORDER BY time DESC LIMIT 1 BY deployment"
    return {probe.deployment: probe for probe in _read(db, sql)}


def list_probes(db: Database) -> list[Probe]:
    """Every deployment's, oldest first."""
    return _read(db, "SELECT * FROM probes WHERE expires > now() ORDER BY time")


def _read(db: Database, sql: str) -> list[Probe]:
    rows = db.select(dict[str, Any], sql)
    return [msgspec.convert(row | msgspec.json.decode(row["details"]), Probe) for row in rows]


def write_calls(db: Database, batch: Sequence[tuple[Judged, datetime]], settings: Settings) -> None:
    """Each comes with the time at which the text that it quotes expires, and its own goes too."""
    now = datetime.now(UTC)
    tables = defaultdict(list)
    for (exchange, judgement), quoted_until in batch:
        text_expires, expires = expiries(exchange, settings)
        for table, row in lasting_rows(exchange, judgement, now):
            tables[table].append(row | {"expires": int(expires.timestamp())})
        if settings.store_text and (end := min(text_expires, quoted_until)) > now:
            for table, row in text_rows(exchange, judgement, now):
                tables[table].append(row | {"expires": int(end.timestamp())})
    for table in WRITE_ORDER:
        db.insert(table, tables[table])


def delete_quotes_of(db: Database, deployment: str, run: str) -> None:
    """The text of each probe that replayed an eval run's prompts, whose cues may quote it too."""
    sql = """
        SELECT DISTINCT run AS probe FROM exchanges
        WHERE source = 'probe' AND deployment = {deployment:String} AND tags['of'] IN (
            SELECT id FROM exchanges
            WHERE source = 'eval' AND deployment = {deployment:String} AND run = {name:String}
        )
    """
    found = db.select(dict[str, str], sql, deployment=deployment, name=run)
    for part in in_parts([row["probe"] for row in found]):
        for table in TEXT_TABLES:
            rows = "source = 'probe' AND run IN {probes:Array(String)}"
            db.execute(f"ALTER TABLE {table} DELETE WHERE {rows}", probes=part)


class ProbeClaim(Struct, frozen=True, kw_only=True):
    claim: str
    deployment: str
    firing: int
    state: Literal["running", "yielded", "failed", "done"] = "running"
    budget: int
    calls: int = 0
    time: str | None = None
    """Set by the store's clock, which all workers share."""
    held: bool = True
    today: bool = True

    @property
    def charged(self) -> int:
        """A probe that is running may yet spend all of its budget."""
        return self.budget if self.state == "running" and self.held else self.calls


def save_claim(db: Database, claim: ProbeClaim) -> None:
    row = {name: value for name, value in asdict(claim).items() if value is not None}
    del row["held"], row["today"]
    db.insert("probe_claims", [row])


def read_claims(db: Database, deployment: str, firing: int) -> list[ProbeClaim]:
    """Those on this firing, and all of today's, in the order in which they were made."""
    sql = f"""
        SELECT *, toBool(abs(dateDiff('second', updated_at, now64(6))) < {_LEASE_SECONDS}) AS held,
            toBool(toDate(updated_at) = toDate(now('UTC'))) AS today
        FROM probe_claims FINAL
        WHERE state != 'yielded' AND (
            today OR held OR (deployment = {{deployment:String}} AND firing = {{firing:Int64}})
        )
        ORDER BY time, claim
    """
    return db.select(ProbeClaim, sql, deployment=deployment, firing=firing)
