"""Judges stored exchanges again, with the judges and rule packs that are configured now.

New judgements are appended. The exchanges, their text and their earlier verdicts stay.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, aclosing
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from evalgap.analytics.store import open_database
from evalgap.analytics.store.database import Database, in_parts, in_thread
from evalgap.analytics.store.deletion import delete_rows, stored
from evalgap.analytics.store.tables.exchanges import (
    RowTimes,
    StoredExchange,
    append_judgements,
    bring_forward,
    find_stored,
    read_answer_keys,
    read_texts,
)
from evalgap.analytics.store.tables.tombstones import find_forgotten, write_lock
from evalgap.ingest.privacy import Redactor
from evalgap.ingest.wire import mark_placeholders, without_reasoning
from evalgap.judges.budget import SPENT, Share
from evalgap.judges.cascade import Cascade, judge_all, open_cascade
from evalgap.judges.llm.panel import lacks_votes
from evalgap.llm import total
from evalgap.records import Exchange, Judgement, Keys, Source, Unavailable
from evalgap.records.exchange import Judged
from evalgap.records.times import millis
from evalgap.records.verdict import KEPT_SCORES
from evalgap.settings import BudgetSettings, Settings

_PAGE_SIZE = 20_000

_SELECTED = """
    FROM exchanges FINAL
    WHERE source = {source:String} AND expires > now()
        AND time >= fromUnixTimestamp64Milli({millis:Int64})
        AND ({deployment:String} = '' OR deployment = {deployment:String})
        AND ({run:String} = '' OR run = {run:String})
"""
_PAGE = f"""
    SELECT id, deployment, rule, expires, toUnixTimestamp64Milli(time) AS millis, position
    {_SELECTED}
        AND (millis, position, id) > ({{millis:Int64}}, {{position:UInt64}}, {{id:String}})
    ORDER BY time, position, id LIMIT {_PAGE_SIZE}
"""
_TEXTS = """
    SELECT exchange, expires AS text_expires, toBool(choices != '[]') AS has_answer FROM texts
    WHERE exchange IN {ids:Array(String)} AND expires > now() ORDER BY expires DESC
"""

_Need = Literal["to_judge", "already_judged", "no_text", "unknown_rule", "kept_scores"]

_BATCH_SIZE = 100
_DELETION_SECONDS = 600
"""A deletion that began this long before an exchange was read may still have been under way."""


class Selection(Struct, frozen=True, kw_only=True):
    """Which stored exchanges to judge again. An empty name selects all."""

    source: Source
    since: datetime
    deployment: str = ""
    run: str = ""


class RejudgeEntry(Struct, frozen=True):
    """Enough of a stored exchange to tell whether it can be judged again, and until when."""

    id: str
    deployment: str
    rule: str
    expires: datetime
    text_expires: datetime | None = None
    has_answer: bool = False
    judged_at: datetime | None = None
    """The time to give its new judgement, if not now."""


class _EarlierVerdict(Struct, frozen=True):
    """A verdict that the same instrument has already given."""

    exchange: str
    choice: int
    rule: str
    ruleset: str
    code: str
    p_budget: float


class _PagedEntry(RejudgeEntry, frozen=True, kw_only=True):
    millis: int
    position: int


class _Text(Struct):
    exchange: str
    text_expires: datetime
    has_answer: bool


class RejudgeResult(Struct, kw_only=True):
    """Counts of exchanges. Each one that is `selected` is in one of the five that follow."""

    instrument: str
    selected: int = 0
    to_judge: int = 0
    already_judged: int = 0
    no_text: int = 0
    unknown_rule: int = 0
    kept_scores: int = 0
    judged: int = 0
    judge_failed: int = 0
    """Those of `judged` that a judge left with an unscored verdict. The next run retries them."""
    unknown_rules: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    cost: float | None = None


class BatchResult(NamedTuple):
    stored: set[str]
    obstacle: str
    """Why the other exchanges could not be judged, if any were not."""


class Rejudge:
    """Judges again the stored exchanges that the current instrument and rules have not judged."""

    def __init__(
        self,
        settings: Settings,
        db: Database,
        cascade: Cascade,
        *,
        kept_scores: bool = False,
        budget: Mapping[str, Share] | None = None,
    ) -> None:
        """With `kept_scores`, records that came with their own scores are judged as well."""
        self._settings = settings
        self._db = db
        self._budget = budget or cascade.shares_of(BudgetSettings(), time.time)
        self._cascade = cascade.paid_from(self._budget)
        self._kept_scores = kept_scores
        self._redactor = Redactor(settings.redaction)
        self.result = RejudgeResult(instrument=cascade.instrument)

    async def run(
        self, selections: Iterable[Selection], advance: Callable[[int], None], *, dry: bool = False
    ) -> RejudgeResult:
        for selection in selections:
            for entries in _selected_entries(self._db, selection):
                await asyncio.sleep(0)  # Ctrl-C lands here.
                found = find_stored(self._db, [entry.id for entry in entries])
                entries = self._without_keyed_rules(entries)
                # One that is missing was deleted a moment ago.
                needs = [(e, self._count(e, found[e.id])) for e in entries if e.id in found]
                due = [e for e, need in needs if need == "to_judge" and not dry]
                if done := [e.id for e, need in needs if need == "already_judged" and not dry]:
                    bring_forward(self._db, done, self._cascade.instrument)
                advance(len(entries) - len(due))
                for start in range(0, len(due), _BATCH_SIZE):
                    batch = due[start : start + _BATCH_SIZE]
                    if obstacle := (await self.judge(batch)).obstacle:
                        raise Unavailable(
                            f"{obstacle}. Judged so far: {self.result.judged:,}; "
                            "the same command goes on from there"
                        )
                    advance(len(batch))
        return self.result

    def _without_keyed_rules(self, entries: list[RejudgeEntry]) -> list[RejudgeEntry]:
        """Clear the rule of entries that have an answer key, as it need not be in a pack."""
        rules_for = self._cascade.rules_for
        unknown = [e.id for e in entries if e.rule and e.rule not in rules_for(e.deployment)]
        keyed = read_answer_keys(self._db, unknown)
        return [replace(entry, rule="") if entry.id in keyed else entry for entry in entries]

    def _count(self, entry: RejudgeEntry, found: StoredExchange) -> _Need:
        need = self._need(entry, dict(found.readings))
        self.result.selected += 1
        setattr(self.result, need, getattr(self.result, need) + 1)
        if need == "unknown_rule":
            self.result.unknown_rules[entry.rule] += 1
        return need

    def _need(self, entry: RejudgeEntry, rulesets: dict[str, str]) -> _Need:
        cascade = self._cascade
        if rulesets.get(cascade.instrument) == cascade.ruleset_for(entry.deployment):
            return "already_judged"
        if entry.text_expires is None or (KEPT_SCORES in rulesets and not entry.has_answer):
            return "no_text"
        if KEPT_SCORES in rulesets:
            # A new instrument would take the place of these scores in the gap.
            return "to_judge" if self._kept_scores or len(rulesets) > 1 else "kept_scores"
        if entry.rule and entry.rule not in cascade.rules_for(entry.deployment):
            return "unknown_rule"
        return "to_judge"

    async def judge(self, entries: Sequence[RejudgeEntry]) -> BatchResult:
        """Judge one batch, and store what the judges and the budget allowed."""
        read_at = time.time()
        ids = [entry.id for entry in entries]
        # Long texts take seconds to redact, and a worker has live traffic on this loop.
        exchanges = await in_thread(
            self._db, lambda db: [*map(self._as_new, _read_exchanges(db, ids))]
        )
        batch = await judge_all(self._cascade, exchanges)
        if obstacle := await self._obstacle([found for _, found in batch]):
            # Only what was paid for is kept, so that a wrong URL changes no report.
            batch = [
                (e, found) for e, found in batch if found.verdicts and not _is_incomplete(found)
            ]
        self._add_costs(batch)
        batch = self._without_settled(batch)
        self._store(batch, entries, read_at)
        self.result.judged += len(batch)
        self.result.judge_failed += sum(_judge_failed(found) for _, found in batch)
        self.result.verdicts.update(v.outcome for _, found in batch for v in found.verdicts)
        return BatchResult({exchange.id for exchange, _ in batch}, obstacle)

    def _store(
        self, batch: Sequence[Judged], entries: Sequence[RejudgeEntry], read_at: float
    ) -> None:
        """Append judgements, except of exchanges deleted meanwhile: a reason may quote them."""
        db = self._db
        in_flight = [(exchange, read_at - _DELETION_SECONDS) for exchange, _ in batch]
        with write_lock(self._settings):
            kept = stored(db, [entry.id for entry in entries]) - find_forgotten(db, in_flight)
            now, store_text = datetime.now(UTC), self._settings.store_text
            times = {
                e.id: RowTimes(
                    e.judged_at or now, e.expires, e.text_expires if store_text else None
                )
                for e in entries
            }
            append_judgements(
                db, [(each, times[each[0].id]) for each in batch if each[0].id in kept]
            )
        if db.on_server:
            # A deletion on another machine cannot wait for this write.
            delete_rows(db, find_forgotten(db, in_flight))

    def _as_new(self, exchange: Exchange) -> Exchange:
        """Return the exchange as this release would ingest it, since that too affects a verdict."""
        transcript = without_reasoning(exchange.transcript)
        # Only imported logs can hold a gateway's placeholders. The proxy's captures have an `api`.
        transcript = transcript if exchange.api else mark_placeholders(transcript)
        # A kept score's rule may be another tool's name.
        known = exchange.rule in self._cascade.rules_for(exchange.deployment)
        rule = exchange.rule if known else ""
        return replace(exchange, transcript=self._redactor.transcript(transcript), rule=rule)

    def _without_settled(self, batch: Sequence[Judged]) -> list[Judged]:
        """Keep earlier verdicts unless a judge or the budget failed them. Retries keep weights."""
        ids = [exchange.id for exchange, _ in batch]
        earlier = {
            (old.exchange, old.ruleset, old.choice, old.rule): old
            for old in _earlier_verdicts(self._db, ids, self._cascade.instrument)
        }
        repaired = []
        for exchange, found in batch:
            verdicts = []
            for new in found.verdicts:
                if not (old := earlier.get((exchange.id, found.ruleset, new.choice, new.rule))):
                    verdicts.append(new)
                elif old.code.startswith("judge_") or old.code == SPENT:
                    verdicts.append(replace(new, p_budget=old.p_budget))
            repaired.append((exchange, replace(found, verdicts=tuple(verdicts))))
        return repaired

    def _add_costs(self, batch: Sequence[Judged]) -> None:
        costs = (vote.cost for _, found in batch for v in found.verdicts for vote in v.votes)
        self.result.cost = total(self.result.cost, *costs)

    async def _obstacle(self, found: Sequence[Judgement]) -> str:
        """Return why the work cannot continue now, or "" if it can."""
        if any(map(_over_budget, found)):
            return "the rest of today's budget is kept for live traffic"
        if not any(map(_is_incomplete, found)):
            return ""
        # A health check tells an outage from an exchange that a judge cannot read.
        return await self._cascade.judged_by.health_check()


async def rejudge_stored(
    settings: Settings,
    selections: Sequence[Selection],
    note: Callable[[str], None],
    progress: Callable[[str, int], AbstractContextManager[Callable[[int], None]]],
    *,
    kept_scores: bool,
    dry: bool,
) -> RejudgeResult:
    """Do the work of `evalgap rejudge`, with the configured judges and store."""
    async with aclosing(open_cascade(settings)) as cascade:
        if cascade.notice:
            note(cascade.notice)
        with open_database(settings) as db:
            job = Rejudge(settings, db, cascade, kept_scores=kept_scores)
            total = sum(count_selected(db, selection) for selection in selections)
            with progress("Counting" if dry else "Judging", total) as advance:
                return await job.run(selections, advance, dry=dry)


def count_selected(db: Database, selection: Selection) -> int:
    [row] = db.select(dict[str, int], f"SELECT count() AS n {_SELECTED}", **_parameters(selection))
    return row["n"]


def _selected_entries(db: Database, selection: Selection) -> Iterator[list[RejudgeEntry]]:
    """Yield the selected exchanges in batches, oldest first."""
    bound = _parameters(selection) | {"position": 0, "id": ""}
    while page := db.select(_PagedEntry, _PAGE, **bound):
        bound |= {"millis": page[-1].millis, "position": page[-1].position, "id": page[-1].id}
        for part in in_parts(page):
            yield with_text_expiry(db, part)


def with_text_expiry(db: Database, entries: Sequence[RejudgeEntry]) -> list[RejudgeEntry]:
    """Return the entries, with each text's expiry and whether it holds an answer."""
    found = {entry.id: entry for entry in entries}
    for text in db.select(_Text, _TEXTS, ids=list(found)):
        found[text.exchange] = replace(
            found[text.exchange], text_expires=text.text_expires, has_answer=text.has_answer
        )
    return list(found.values())


def _read_exchanges(db: Database, ids: Sequence[str]) -> list[Exchange]:
    """Read exchanges with every field that a verdict needs. Those with no text are left out."""
    sql = "SELECT *, p_proxy AS probability FROM exchanges FINAL WHERE id IN {ids:Array(String)}"
    texts, answer_keys = read_texts(db, ids), read_answer_keys(db, ids)
    exchanges = []
    for row in db.select(dict[str, Any], sql, ids=list(texts)):
        traits = {name: row[name] for name in ("error", "hidden_history", "model_version")}
        transcript = replace(texts[row["id"]], **traits)
        parts = {"transcript": transcript, "keys": msgspec.convert(row, Keys)}
        exchange = msgspec.convert(row | parts, Exchange)
        exchanges.append(replace(exchange, answer_key=answer_keys.get(exchange.id)))
    return exchanges


def _earlier_verdicts(db: Database, ids: Sequence[str], instrument: str) -> list[_EarlierVerdict]:
    sql = """
        SELECT exchange, choice, rule, ruleset, code, p_budget FROM verdicts FINAL
        WHERE exchange IN {ids:Array(String)} AND instrument = {instrument:String} AND NOT audit
    """
    return db.select(_EarlierVerdict, sql, ids=list(ids), instrument=instrument)


def _parameters(selection: Selection) -> dict[str, Any]:
    filters = asdict(selection)
    return {"millis": millis(filters.pop("since")), **filters}


def _is_incomplete(judgement: Judgement) -> bool:
    """Whether a judgement lacks a verdict or a vote, as it would in an outage."""
    return (
        _judge_failed(judgement)
        or _over_budget(judgement)
        or any(map(lacks_votes, judgement.verdicts))
    )


def _over_budget(judgement: Judgement) -> bool:
    return any(verdict.code == SPENT for verdict in judgement.verdicts)


def _judge_failed(judgement: Judgement) -> bool:
    return any(verdict.code.startswith("judge_") for verdict in judgement.verdicts)
