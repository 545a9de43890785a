"""The tables of probes: their results, their calls, and workers' claims to run one."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, Self, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from evalgap.analytics.store.database import Database, in_parts, to_json
from evalgap.analytics.store.locks import make_claim
from evalgap.analytics.store.tables.exchanges import (
    TEXT_TABLES,
    row_times,
    write_rows,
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
"""How long a claim holds after its last write, and so how soon a failed probe is retried."""


class Effect(Struct, frozen=True):
    """The measured effect of one cause, in the gap's units: a positive value explains a drop."""

    value: float
    interval: tuple[float, float]
    """Valid whenever the probe stops, and adjusted for testing all three causes."""
    n: int
    """The number of pairs. With none, the two set-ups are the same and the effect is zero."""
    state: Literal["established", "ruled_out", "open"] = "open"
    """`ruled_out` means under half of the gap, and need not mean zero."""
    rates: dict[Arm, float] = {}
    """The pass rates of the arms that were compared, each over all of its own calls."""


class ArmCalls(Struct, kw_only=True):
    """The outcomes of one arm's calls."""

    passed: int = 0
    failed: int = 0
    unscored: int = 0
    unanswered: int = 0


class ProbePair(Struct, frozen=True, kw_only=True):
    """One prompt on which the arms differed. Its text is in `texts`, and expires there."""

    shows: Cause
    rule: str
    exchanges: dict[Arm, str]
    outcomes: dict[Arm, Outcome]


class Probe(Struct, frozen=True, kw_only=True):
    """A probe's result."""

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
    """A summary for on-call, which quotes no user."""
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
        """Whether to show this result in place of an earlier one.

        A probe that finds nothing does not refute an earlier cause. Eval awareness also outlasts
        the finding of another cause, since both can be true.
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
    rest = {"details": to_json(details), "expires": int(expires.timestamp())}
    db.insert("probes", [row | rest])


def latest_probes(db: Database) -> dict[str, Probe]:
    """Return each deployment's latest probe."""
    sql = "SELECT * FROM probes WHERE expires > now() ORDER BY time DESC LIMIT 1 BY deployment"
    return {probe.deployment: probe for probe in _read(db, sql)}


def list_probes(db: Database) -> list[Probe]:
    """Return every deployment's probes, oldest first."""
    return _read(db, "SELECT * FROM probes WHERE expires > now() ORDER BY time")


def _read(db: Database, sql: str) -> list[Probe]:
    rows = db.select(dict[str, Any], sql)
    return [msgspec.convert(row | msgspec.json.decode(row["details"]), Probe) for row in rows]


def write_calls(db: Database, batch: Sequence[tuple[Judged, datetime]], settings: Settings) -> None:
    """Store a probe's calls, each given with the expiry of the text that it quotes.

    A call's own text expires no later than that.
    """
    now = datetime.now(UTC)
    write_rows(db, [(each, row_times(each[0], settings, now, until)) for each, until in batch])


def delete_quotes_of(db: Database, deployment: str, run: str) -> None:
    """Delete the text of each probe that replayed an eval run, as its cues may quote the run."""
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
    """A worker's claim to probe one firing of an alert, and the calls that it has made."""

    claim: str
    deployment: str
    firing: int
    state: Literal["running", "yielded", "failed", "done"] = "running"
    budget: int
    calls: int = 0
    time: str | None = None
    """Set by the store's clock, which all workers share."""
    held: bool = True
    """Whether its lease still holds. This and `today` are computed when it is read."""
    today: bool = True

    @property
    def charged(self) -> int:
        """The calls to count against the daily limit. A running probe may yet use its budget."""
        return self.budget if self.state == "running" and self.held else self.calls


async def claim_probe(
    db: Database, deployment: str, firing: int, budget_after: Callable[[Sequence[ProbeClaim]], int]
) -> ProbeClaim | None:
    """Claim the probe of one firing of an alert. None if earlier claims leave it no budget.

    `budget_after` is given the earlier claims, and returns how many calls they leave for this one.
    """

    def save(claim: str) -> None:
        save_claim(db, ProbeClaim(claim=claim, deployment=deployment, firing=firing, budget=budget))

    def read() -> list[ProbeClaim]:
        return read_claims(db, deployment, firing)

    if not (budget := budget_after(read())):
        return None
    *earlier, own = await make_claim(save, read)
    if budget := min(budget, budget_after(earlier)):
        return replace(own, budget=budget)
    save_claim(db, replace(own, state="yielded"))
    return None


def save_claim(db: Database, claim: ProbeClaim) -> None:
    row = {name: value for name, value in asdict(claim).items() if value is not None}
    del row["held"], row["today"]
    db.insert("probe_claims", [row])


def read_claims(db: Database, deployment: str, firing: int) -> list[ProbeClaim]:
    """Return the claims on this firing, and all of today's, in the order they were made."""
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
