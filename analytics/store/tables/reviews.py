"""The tables of people's reviews of verdicts.

The review queue draws verdicts at random (`draws`), and the `answers` to them become labels.

`disputes` and `chosen_labels` concern verdicts that people picked themselves. These are not a
random sample, so they are kept out of `labels`: they change no gap and no measure of agreement, and
nobody can argue an alert away.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store.database import Database, in_parts
from evalgap.analytics.store.tables.labels import REVIEW_SET, Label, Truth, save_labels
from evalgap.ingest.privacy import Redactor
from evalgap.ingest.wire import clean_text
from evalgap.records import InputError, Outcome, Vote
from evalgap.settings import Settings

ReviewSource = Literal["eval", "production"]
ReviewSubject = tuple[str, str]
"""An exchange and a rule."""

# The first person to answer had not seen the verdict, so their latest answer is the one that
# counts.
_COUNTED = """
    SELECT draws.*, last.1 AS applies, last.2 AS passed, toBool(variants > 1) AS corrected
    FROM draws FINAL JOIN (
        SELECT key, argMax((applies, passed), time) AS last,
            uniqExact((applies, passed)) AS variants
        FROM answers WHERE %s GROUP BY exchange, rule, key, by
        ORDER BY min(time), key, by LIMIT 1 BY exchange, rule
    ) AS answered USING key
    WHERE expires > now() ORDER BY exchange, rule
"""
_CLUSTERS = "SELECT id, cluster FROM exchanges WHERE id IN (SELECT exchange FROM answers)"
_IN_PROGRESS_MINUTES = 10

_MAX_REASON_CHARS = 2000
_MAX_NAME_CHARS = 100

_ONE_VERDICT = """
    exchange = {exchange:String} AND rule = {rule:String} AND choice = {choice:Int64}
        AND ({instrument:String} = '' OR instrument = {instrument:String}) AND expires > now()
"""
_VERDICT = f"""
    SELECT outcome, stage, code, reason, vote_judges, vote_outcomes, vote_reasons, source,
        deployment, run, expires
    FROM (SELECT * FROM verdicts WHERE {_ONE_VERDICT} ORDER BY judged_at DESC LIMIT 1) AS verdict
    LEFT JOIN (
        SELECT rule_version, instrument, reason, vote_reasons FROM reasons FINAL
        WHERE {_ONE_VERDICT}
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


class Stratum(NamedTuple):
    """A group of verdicts that all have the same chance of being drawn."""

    instrument: str
    deployment: str
    source: ReviewSource
    outcome: Literal["pass", "fail"]


class Draw(Struct, frozen=True, kw_only=True):
    """A verdict that was drawn for review."""

    key: str
    exchange: str
    rule: str
    rule_version: str
    instrument: str
    deployment: str
    source: ReviewSource
    outcome: Literal["pass", "fail"]
    population: int
    probability: float
    weight: float
    drawn_at: datetime
    expires: datetime

    @property
    def subject(self) -> ReviewSubject:
        return self.exchange, self.rule

    @property
    def stratum(self) -> Stratum:
        return Stratum(self.instrument, self.deployment, self.source, self.outcome)


class ReviewAnswer(Struct, frozen=True, kw_only=True):
    """One person's answer to a draw."""

    exchange: str
    rule: str
    key: str
    by: str
    applies: bool
    passed: bool | None
    time: datetime
    expires: datetime

    @property
    def truth(self) -> Truth:
        return Truth(applies=self.applies, passed=self.passed)


class Reviewed(NamedTuple):
    """A drawn verdict, and the answer that counts for it."""

    draw: Draw
    truth: Truth
    corrected: bool
    """The answer was changed after the verdict had been shown."""
    stands_for: float
    """Its weight: the inverse of its chance of being among its stratum's labels."""
    cluster: str
    """Its exchange's base question or conversation."""


class TakenSubjects(NamedTuple):
    """The subjects that should not be drawn now."""

    labelled: set[ReviewSubject]
    skipped: set[ReviewSubject]
    in_hand: set[ReviewSubject]
    """Drawn recently, so somebody may be reading them."""


class _Counted(Draw, frozen=True, kw_only=True):
    applies: bool
    passed: bool | None
    corrected: bool


class _SubjectState(Struct):
    exchange: str
    rule: str
    state: str


def save_draws(db: Database, draws: Sequence[Draw]) -> None:
    db.insert("draws", draws)


def find_draw(db: Database, key: str) -> Draw | None:
    sql = "SELECT * FROM draws WHERE key = {key:String} AND expires > now() LIMIT 1"
    return next(iter(db.select(Draw, sql, key=key)), None)


def find_taken(db: Database, skipped: Collection[str]) -> TakenSubjects:
    """Return the subjects that are labelled, skipped or in progress.

    `skipped` holds draws' keys, or exchanges' ids.
    """
    sql = f"""
        SELECT exchange, rule, 'labelled' AS state FROM labels WHERE label_set = {{name:String}}
        UNION ALL
        SELECT exchange, rule, if(
            key IN {{skipped:Array(String)}} OR exchange IN {{skipped:Array(String)}},
            'skipped', 'in_hand'
        ) AS state
        FROM draws
        WHERE state = 'skipped' OR drawn_at > now() - INTERVAL {_IN_PROGRESS_MINUTES} MINUTE
    """
    found: dict[str, set[ReviewSubject]] = {state: set() for state in TakenSubjects._fields}
    for row in db.select(_SubjectState, sql, name=REVIEW_SET, skipped=list(skipped)):
        found[row.state].add((row.exchange, row.rule))
    return TakenSubjects(**found)


def save_answers(db: Database, answers: Sequence[ReviewAnswer]) -> None:
    """Store answers and update their labels.

    Each label is derived from the stored answers, so people who answer at once write the same one.
    """
    db.insert("answers", answers)
    sql = _COUNTED % "exchange IN {ids:Array(String)}"
    labels = [
        Label(
            label_set=REVIEW_SET,
            exchange=each.exchange,
            rule=each.rule,
            truth=Truth(applies=each.applies, passed=each.passed),
            external_id=each.exchange,
            source=each.source,
            deployment=each.deployment,
            expires=each.expires,
        )
        for each in db.select(_Counted, sql, ids=[answer.exchange for answer in answers])
    ]
    save_labels(db, labels, {})


def answers_of(db: Database, exchanges: Collection[str]) -> list[ReviewAnswer]:
    """Return the answers about these exchanges, oldest first."""
    sql = """
        SELECT * FROM answers FINAL WHERE exchange IN {ids:Array(String)} AND expires > now()
        ORDER BY time, key, by
    """
    return db.select(ReviewAnswer, sql, ids=list(exchanges))


def read_reviewed(db: Database) -> dict[ReviewSubject, Reviewed]:
    """Return every reviewed verdict with its weight.

    Given how many labels a stratum has, they are a simple random sample of it.
    """
    strata = defaultdict(list)
    for each in db.select(_Counted, _COUNTED % "1"):
        strata[each.stratum].append(each)
    clusters = {row["id"]: row["cluster"] for row in db.select(dict[str, str], _CLUSTERS)}
    found = {}
    for own in strata.values():
        # Traffic comes and expires, so the stratum's size is its mean over the draws.
        stands_for = sum(each.population for each in own) / len(own) ** 2
        for each in own:
            truth = Truth(applies=each.applies, passed=each.passed)
            cluster = clusters.get(each.exchange, each.exchange)
            found[each.subject] = Reviewed(each, truth, each.corrected, stands_for, cluster)
    return found


class Dispute(Struct, frozen=True, kw_only=True):
    """A person's objection to a verdict."""

    exchange: str
    choice: int
    rule: str
    by: str
    outcome: Outcome
    """The judge's outcome."""
    reason: str
    """Redacted. Empty once the exchange's text has gone."""
    source: str
    deployment: str
    run: str
    time: datetime


class ChosenLabel(Struct, frozen=True, kw_only=True):
    """A person's label of a verdict that they picked themselves."""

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


def find_verdict(
    db: Database, exchange: str, rule: str, choice: int = 0, instrument: str = ""
) -> StoredVerdict:
    """Return an exchange's latest verdict on a rule. Raises `InputError` if there is none."""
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
    """Record that a person thinks a verdict wrong. It replaces their earlier dispute of it."""
    by, reason = checked_name(by), clean_text(reason).strip()
    if not 0 < len(reason) <= _MAX_REASON_CHARS:
        raise InputError(f"a dispute needs a reason, of at most {_MAX_REASON_CHARS:,} characters")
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
    """Return the disputes of these exchanges, latest first."""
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
    """Return each person's last chosen label of these exchanges, latest first."""
    sql = f"SELECT * EXCEPT expires FROM chosen_labels FINAL WHERE {_OF_EXCHANGES}"
    found = (c for ids in in_parts(list(exchanges)) for c in db.select(ChosenLabel, sql, ids=ids))
    return sorted(found, key=lambda each: each.time, reverse=True)


def checked_name(by: str) -> str:
    """Return a reviewer's name, stripped. Raises `InputError` if it is not fit to store."""
    by = by.strip()
    if not (0 < len(by) <= _MAX_NAME_CHARS and by.isprintable()):
        raise InputError(f"give your name, in at most {_MAX_NAME_CHARS} printable characters")
    return by
