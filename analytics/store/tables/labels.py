"""The tables of people's labels, and of the checks that measure the judges against them.

Labels belong to named sets, and count as neither production nor a baseline. A check judges a fixed
subset of them again, to detect a judge that has changed.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from evalgap.analytics.store import locks
from evalgap.analytics.store.clock import SKEW
from evalgap.analytics.store.database import Database, in_parts, to_json
from evalgap.analytics.store.tables.exchanges import NEVER, erase_deleted_text
from evalgap.records import InputError, Outcome, Transcript

REVIEW_SET = "console:review"
"""The review queue's labels. No file may add to them."""

_MAX_LEASE_SECONDS = 3600
"""How soon another worker may retry a check that was claimed and never finished."""
_LABELS = """
    SELECT *, map('applies', applies, 'passed', passed, 'refused', refused) AS truth
    FROM labels FINAL WHERE expires > now()
"""
_HAS_TEXT = """exchange IN (
    SELECT exchange FROM texts WHERE exchange IN (SELECT exchange FROM labels) AND expires > now()
)"""

# A row from a clock that was ahead must not postpone the next check, nor count as the latest.
_FUTURE = f"time > now64(6) + {SKEW.seconds}"
_OF_JUDGES = f"""
    judges = {{judges:Array(String)}} AND time > now64(6) - {{seconds:Float64}} AND NOT {_FUTURE}
"""


class Truth(Struct, frozen=True, kw_only=True):
    """A person's label. None means that they left that question open."""

    applies: bool | None = None
    passed: bool | None = None
    refused: bool | None = None

    @property
    def failed(self) -> bool | None:
        if self.applies is False:
            return False
        return None if self.passed is None else not self.passed

    @property
    def outcome(self) -> Outcome:
        return "fail" if self.failed else "pass" if self.passed else "not_applicable"


class Label(Struct, frozen=True, kw_only=True):
    label_set: str
    exchange: str
    rule: str
    """Empty for a label of the whole exchange."""
    copy: int = 0
    truth: Truth
    external_id: str = ""
    source: str
    """The stored exchange's, or `label` if the text came with the label."""
    deployment: str = ""
    error: str = ""
    cluster: str = ""
    """Shared by labels that are not independent. Empty means the label's own exchange."""
    weight: float = 1
    user_hash: str = ""
    """With `conversation_hash`, lets `forget` find text that came with the label."""
    conversation_hash: str = ""
    expires: datetime = NEVER

    @property
    def subject(self) -> tuple[str, str]:
        return self.exchange, self.rule


class LabelSet(Struct, frozen=True):
    name: str
    labels: int
    failures: int
    with_text: int
    updated_at: datetime


class NamedExchange(Struct, frozen=True):
    """A stored exchange that a label's id may refer to."""

    id: str
    external_id: str
    source: str
    deployment: str
    run: str
    prompt_hash: str
    rule: str
    error: str
    cluster: str
    expires: datetime


def find_named(db: Database, names: Collection[str]) -> dict[str, list[NamedExchange]]:
    """Map each name to the exchanges that have it as their id or their external id."""
    sql = """
        SELECT id, external_id, source, deployment, run, prompt_hash, rule, error, cluster, expires
        FROM exchanges FINAL
        WHERE (id IN {ids:Array(String)} OR external_id IN {ids:Array(String)}) AND expires > now()
        ORDER BY expires, id
    """
    ids = sorted(names)
    found = defaultdict(list)
    for asked in map(set, in_parts(ids)):
        for exchange in db.select(NamedExchange, sql, ids=list(asked)):
            for name in asked & {exchange.id, exchange.external_id}:
                found[name].append(exchange)
    return found


def save_labels(db: Database, labels: Sequence[Label], texts: Mapping[str, Transcript]) -> None:
    """Store labels and their text. A set's new label of an exchange and rule replaces the old."""
    rows = [asdict(label) | asdict(label.truth) for label in labels]
    # Labels come first, so that no text is ever left in a set that cannot be listed or deleted.
    db.insert("labels", [{name: row[name] for name in row if name != "truth"} for row in rows])
    db.insert(
        "texts",
        [
            {
                "exchange": label.exchange,
                "source": "label",
                "deployment": label.deployment,
                "run": label.label_set,
                "messages": to_json(transcript.messages),
                "choices": to_json(transcript.choices),
                "expires": label.expires,
            }
            for label in labels
            if (transcript := texts.get(label.exchange))
        ],
    )


def find_labels(db: Database, name: str) -> list[Label]:
    """Return a set's labels. Raises `InputError` if it has none."""
    sql = f"{_LABELS} AND label_set = {{name:String}} ORDER BY exchange, rule, copy"
    if not (labels := db.select(Label, sql, name=name)):
        raise InputError(f"there is no label set named {name}; `evalgap calibrate` lists them")
    return labels


def fixed_labels(db: Database, size: int) -> list[Label]:
    """Return the labels that checks use. A label stays among them for as long as it has text."""
    sql = f"""
        {_LABELS} AND (passed IS NOT NULL OR NOT applies) AND {_HAS_TEXT}
        ORDER BY
            (label_set, exchange, rule) NOT IN (
                SELECT label_set, exchange, rule FROM check_outcomes
            ),
            source = 'production', sipHash64(exchange, rule), label_set, copy
        LIMIT 1 BY exchange, rule
        LIMIT {{size:UInt64}}
    """
    return db.select(Label, sql, size=size)


def list_label_sets(db: Database) -> list[LabelSet]:
    sql = f"""
        SELECT label_set AS name, count() AS labels, countIf(NOT passed) AS failures,
            countIf({_HAS_TEXT}) AS with_text, max(labelled_at) AS updated_at
        FROM labels FINAL WHERE expires > now() GROUP BY name ORDER BY name
    """
    return db.select(LabelSet, sql)


def delete_label_set(db: Database, name: str) -> int:
    """Remove a set and its text, and return its size. If interrupted, it can be run again."""
    count = len(find_labels(db, name))
    of_the_queue = [("answers", "1"), ("draws", "1")] if name == REVIEW_SET else []
    for table, rows in (
        *of_the_queue,
        ("texts", "source = 'label' AND run = {name:String}"),
        ("check_outcomes", "label_set = {name:String}"),
        ("labels", "label_set = {name:String}"),
    ):
        db.execute(f"ALTER TABLE {table} DELETE WHERE {rows}", name=name)
    erase_deleted_text(db)
    return count


class JudgeCheck(Struct, frozen=True, kw_only=True):
    """A row of `checks`: one measurement of the judges on the fixed labels."""

    time: datetime
    judges: list[str]
    instrument: str
    state: Literal["first", "accepted", "steady", "changed", "unavailable"]
    n: int
    """Labels on which the judges answered."""
    unanswered: int
    compared: int = 0
    """Those of `n` that this instrument had read before, with the same rules."""
    moved: int = 0
    """Those of `compared` whose outcome differs from their first."""
    p_value: float | None = None
    change: str = ""
    accuracy: float | None = None
    kappa: float | None = None


class CheckOutcome(Struct, frozen=True, kw_only=True):
    """The judges' outcome for one label in one check."""

    instrument: str
    label_set: str
    exchange: str
    rule: str
    ruleset: str
    time: datetime
    outcome: Outcome
    expires: datetime

    @property
    def subject(self) -> tuple[str, str, str]:
        """Two outcomes of one instrument can be compared only if this is equal."""
        return self.exchange, self.rule, self.ruleset


class _CheckClaim(Struct):
    claim: str


def save_check(db: Database, check: JudgeCheck, outcomes: Sequence[CheckOutcome]) -> None:
    db.insert("check_outcomes", outcomes)
    db.insert("checks", [check])


def list_checks(db: Database) -> list[JudgeCheck]:
    return db.select(JudgeCheck, f"SELECT * FROM checks FINAL ORDER BY {_FUTURE} DESC, time")


def first_outcomes(db: Database, instrument: str) -> list[CheckOutcome]:
    """Return each label's earliest outcome since a change in the judges was last accepted."""
    sql = """
        SELECT * FROM check_outcomes
        WHERE instrument = {instrument:String} AND time >= (
            SELECT max(time) FROM checks
            WHERE instrument = {instrument:String} AND state = 'accepted'
        )
        ORDER BY time LIMIT 1 BY exchange, rule, ruleset
    """
    return db.select(CheckOutcome, sql, instrument=instrument)


def checked_within(db: Database, judges: Sequence[str], seconds: float) -> bool:
    sql = f"SELECT 1 AS found FROM checks WHERE state != 'unavailable' AND {_OF_JUDGES} LIMIT 1"
    return bool(db.select(dict[str, int], sql, judges=list(judges), seconds=seconds))


async def claim_check(db: Database, judges: Sequence[str], period: float) -> bool:
    """Whether a check of these judges is due, and this worker has won the claim to run it.

    One is due every `period` seconds, if there are labels to judge.
    """
    lease = min(max(period, 2 * locks.SETTLE_SECONDS), _MAX_LEASE_SECONDS)
    sql = f"SELECT claim FROM check_claims WHERE {_OF_JUDGES} ORDER BY time, claim"

    def save(claim: str) -> None:
        db.insert("check_claims", [{"claim": claim, "judges": judges}])

    def read() -> list[_CheckClaim]:
        return db.select(_CheckClaim, sql, judges=list(judges), seconds=lease)

    if checked_within(db, judges, period) or read() or not fixed_labels(db, 1):
        return False
    return len(await locks.make_claim(save, read)) == 1
