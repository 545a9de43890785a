"""Whose turn it is to probe an alert, and what automatic probes have spent."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store import Database

_LEASE_SECONDS = 3600
"""How long a claim holds after its last write, and so how soon a failed probe is tried again."""


class Claim(Struct, frozen=True, kw_only=True):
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


def save_claim(db: Database, claim: Claim) -> None:
    row = {name: value for name, value in asdict(claim).items() if value is not None}
    del row["held"], row["today"]
    db.insert("probe_claims", [row])


def read_claims(db: Database, deployment: str, firing: int) -> list[Claim]:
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
    return db.select(Claim, sql, deployment=deployment, firing=firing)
