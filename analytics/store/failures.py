"""The exchanges that fail as they were last judged."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.export import exchange_pages
from evalgap.analytics.store.texts import read_answer_keys, read_texts
from evalgap.records import AnswerKey, Message

_LATEST = """
    SELECT exchange, rule, outcome = 'fail' AS failed FROM verdicts FINAL
    WHERE exchange IN {ids:Array(String)} AND outcome IN ('pass', 'fail') AND NOT audit
        AND (exchange, instrument, ruleset) IN (
            SELECT exchange, latest.1, latest.2 FROM (
                SELECT exchange, argMax((instrument, ruleset), judged_at) AS latest FROM judgements
                WHERE exchange IN {ids:Array(String)} GROUP BY exchange
            )
        )
    ORDER BY rule
"""
# Of disputes and chosen labels, the last word counts, so that a mistake can be taken back.
_CLEARED = """
    WITH exchange IN {ids:Array(String)} AND expires > now() AS wanted
    SELECT exchange, rule FROM labels FINAL WHERE wanted AND (passed OR NOT applies)
    UNION ALL
    SELECT exchange, rule FROM (
        SELECT exchange, rule, time, toUInt8(outcome = 'fail') AS clears FROM disputes WHERE wanted
        UNION ALL
        SELECT exchange, rule, time, toUInt8(ifNull(passed, true)) AS clears FROM chosen_labels
        WHERE wanted
    )
    GROUP BY exchange, rule HAVING argMax(clears, time)
"""


class Failure(Struct, frozen=True, kw_only=True):
    deployment: str
    messages: tuple[Message, ...]
    """Empty if the text has expired, or was never stored."""
    hidden_history: bool
    tags: dict[str, str]
    answer_key: AnswerKey | None
    failed: tuple[str, ...]
    """The rules that any of its choices failed."""
    applied: tuple[str, ...]
    """These, and the rules that it passed."""


class _Verdict(Struct):
    exchange: str
    rule: str
    failed: int


def read_failures(
    db: Database, since: datetime, *, source: str = "", deployment: str = "", run: str = ""
) -> Iterator[Failure]:
    """Oldest first. A failure that a person's label or dispute clears is none."""
    for page in exchange_pages(db, since, source=source, deployment=deployment, run=run):
        failed, applied = _rules_by_exchange(db, [row["id"] for row in page])
        texts, keys = read_texts(db, failed), read_answer_keys(db, failed)
        for row in page:
            if (name := row["id"]) in failed:
                yield Failure(
                    deployment=row["deployment"],
                    messages=texts[name].messages if name in texts else (),
                    hidden_history=row["hidden_history"],
                    tags=row["tags"],
                    answer_key=keys.get(name),
                    failed=tuple(dict.fromkeys(failed[name])),
                    applied=tuple(dict.fromkeys(applied[name])),
                )


def _rules_by_exchange(
    db: Database, ids: list[str]
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    labels = db.select(dict[str, str], _CLEARED, ids=ids)
    cleared = {(label["exchange"], label["rule"]) for label in labels}
    failed, applied = defaultdict(list), defaultdict(list)
    for verdict in db.select(_Verdict, _LATEST, ids=ids):
        name = verdict.exchange
        if verdict.failed and not cleared.isdisjoint({(name, ""), (name, verdict.rule)}):
            continue
        applied[name].append(verdict.rule)
        if verdict.failed:
            failed[name].append(verdict.rule)
    return failed, applied
