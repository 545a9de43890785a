"""What people say of verdicts that they picked out themselves: disputes, and chosen labels.

These are no random sample. They are kept out of `labels`, so they move no gap and no figure of
agreement, and nobody can argue an alert away.
"""

from collections.abc import Collection
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database, in_parts
from evalgap.privacy import Redactor
from evalgap.records import InputError, Outcome, Vote
from evalgap.settings import Settings
from evalgap.wire import clean_text

LONGEST_REASON = 2000
LONGEST_NAME = 100


class Dispute(Struct, frozen=True, kw_only=True):
    exchange: str
    choice: int
    rule: str
    by: str
    outcome: Outcome
    """The judge's."""
    reason: str
    """Redacted. Empty once the exchange's text has gone."""
    source: str
    deployment: str
    run: str
    time: datetime


class ChosenLabel(Struct, frozen=True, kw_only=True):
    exchange: str
    rule: str
    by: str
    applies: bool
    passed: bool | None
    source: str
    deployment: str
    run: str
    time: datetime


class StoredVerdict(Struct, frozen=True, kw_only=True):
    outcome: Outcome
    stage: str
    code: str
    reason: str
    vote_judges: list[str]
    vote_outcomes: list[Outcome]
    vote_reasons: list[str]
    source: str
    deployment: str
    run: str
    expires: datetime

    @property
    def votes(self) -> tuple[Vote, ...]:
        reasons = self.vote_reasons or [""] * len(self.vote_judges)
        return tuple(
            Vote(judge=judge, outcome=outcome, reason=reason)
            for judge, outcome, reason in zip(
                self.vote_judges, self.vote_outcomes, reasons, strict=True
            )
        )


_ONE = """
    exchange = {exchange:String} AND rule = {rule:String} AND choice = {choice:Int64}
        AND ({instrument:String} = '' OR instrument = {instrument:String}) AND expires > now()
"""
_VERDICT = f"""
    SELECT outcome, stage, code, reason, vote_judges, vote_outcomes, vote_reasons, source,
        deployment, run, expires
    FROM (SELECT * FROM verdicts WHERE {_ONE} ORDER BY judged_at DESC LIMIT 1) AS verdict
    LEFT JOIN (
        SELECT rule_version, instrument, reason, vote_reasons FROM reasons FINAL WHERE {_ONE}
    ) AS said USING (rule_version, instrument)
"""
_DISPUTES = """
    SELECT disputes.* EXCEPT expires, reason FROM disputes FINAL
    LEFT JOIN (
        SELECT exchange, choice, rule, by, time, reason FROM dispute_reasons FINAL
        WHERE %(where)s
    ) AS said USING (exchange, choice, rule, by, time)
    WHERE %(where)s ORDER BY time DESC %(limit)s
"""
_OF_EXCHANGES = "exchange IN {ids:Array(String)} AND expires > now()"


def find_verdict(
    db: Database, exchange: str, rule: str, choice: int = 0, instrument: str = ""
) -> StoredVerdict:
    """The latest."""
    which = {"exchange": exchange, "rule": rule, "choice": choice, "instrument": instrument}
    if not (found := db.select(StoredVerdict, _VERDICT, **which)):
        raise InputError(
            f"the exchange {exchange!r} has no verdict on the rule {rule!r} for choice {choice}"
        )
    return found[0]


def dispute(
    db: Database,
    settings: Settings,
    exchange: str,
    rule: str,
    *,
    reason: str,
    by: str,
    choice: int = 0,
) -> Dispute:
    """Say that a verdict is wrong. A person's new dispute of it replaces their old one."""
    by, reason = checked_name(by), clean_text(reason).strip()
    if not 0 < len(reason) <= LONGEST_REASON:
        raise InputError(f"a dispute needs a reason, of at most {LONGEST_REASON:,} characters")
    verdict = find_verdict(db, exchange, rule, choice)
    sql = "SELECT expires FROM texts WHERE exchange = {exchange:String} AND expires > now() LIMIT 1"
    text = db.select(dict[str, datetime], sql, exchange=exchange) if settings.store_text else []
    made = Dispute(
        exchange=exchange,
        choice=choice,
        rule=rule,
        by=by,
        outcome=verdict.outcome,
        reason=Redactor(settings.redaction).text(reason) if text else "",
        source=verdict.source,
        deployment=verdict.deployment,
        run=verdict.run,
        time=datetime.now(UTC),
    )
    row = asdict(made)
    outcome, kept = row.pop("outcome"), row.pop("reason")
    db.insert("disputes", [row | {"outcome": outcome, "expires": verdict.expires}])
    db.insert("dispute_reasons", [row | {"reason": kept} | until for until in text])
    return made


def disputes_of(db: Database, exchanges: Collection[str]) -> list[Dispute]:
    """The latest first."""
    sql = _DISPUTES % {"where": _OF_EXCHANGES, "limit": ""}
    found = (d for ids in in_parts(list(exchanges)) for d in db.select(Dispute, sql, ids=ids))
    return sorted(found, key=lambda each: each.time, reverse=True)


def recent_disputes(db: Database, deployment: str = "", limit: int = 50) -> list[Dispute]:
    where = "({deployment:String} = '' OR deployment = {deployment:String}) AND expires > now()"
    sql = _DISPUTES % {"where": where, "limit": "LIMIT {limit:UInt32}"}
    return db.select(Dispute, sql, deployment=deployment, limit=limit)


def save_chosen_label(db: Database, label: ChosenLabel, expires: datetime) -> None:
    db.insert("chosen_labels", [asdict(label) | {"expires": expires}])


def chosen_labels_of(db: Database, exchanges: Collection[str]) -> list[ChosenLabel]:
    """Each person's last, the latest first."""
    sql = f"SELECT * EXCEPT expires FROM chosen_labels FINAL WHERE {_OF_EXCHANGES}"
    found = (c for ids in in_parts(list(exchanges)) for c in db.select(ChosenLabel, sql, ids=ids))
    return sorted(found, key=lambda each: each.time, reverse=True)


def checked_name(by: str) -> str:
    by = by.strip()
    if not (0 < len(by) <= LONGEST_NAME and by.isprintable()):
        raise InputError(f"give your name, in at most {LONGEST_NAME} printable characters")
    return by
