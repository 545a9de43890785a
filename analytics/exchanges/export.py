"""Exports stored exchanges, oldest first: as records, or as fine-tuning examples.

A fine-tuning example is a failed exchange whose last turn is what should have been said.
"""

import functools
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct

from evalgap.analytics.store.database import Database
from evalgap.analytics.store.tables.exchanges import read_answer_keys, read_texts
from evalgap.judges.answers.keys import fact_of, points_of
from evalgap.judges.nlp.text import stems
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import AnswerKey, Choice, Message
from evalgap.records.times import millis
from evalgap.settings import Settings

Row = dict[str, Any]

_PAGE_SIZE = 20_000
_TEXT_PAGE_SIZE = 250

_EXCHANGES = """
    SELECT id, external_id, time, toUnixTimestamp64Milli(time) AS millis, position, source,
        deployment, run, upstream, api, model, model_version, system_fingerprint, decoding, error,
        user_hash, conversation_hash, prompt_hash, prompt_chars, turns, hidden_history,
        input_tokens, output_tokens, p_proxy AS inclusion_probability, weight, cluster, rule,
        tags
    FROM exchanges FINAL
    WHERE expires > now() AND time >= fromUnixTimestamp64Milli({millis:Int64})
        AND (millis, position, id) > ({millis:Int64}, {position:UInt64}, {id:String})
        AND ({source:String} = '' OR source = {source:String})
        AND ({deployment:String} = '' OR deployment = {deployment:String})
        AND ({run:String} = '' OR run = {run:String})
    ORDER BY time, position, id
    LIMIT {limit:UInt32}
"""
_TEXTS = """
    SELECT exchange, messages, choices, answer_key FROM texts
    WHERE exchange IN {ids:Array(String)} AND expires > now()
"""
_LANGUAGES = """
    SELECT exchange, argMax(language, judged_at) AS language,
        argMax(unreadable, judged_at) AS unreadable
    FROM judgements WHERE exchange IN {ids:Array(String)} GROUP BY exchange
"""
_VERDICTS = """
    SELECT exchange, rule, outcome, stage, if(reason = '', code, reason) AS reason, code, choice,
        score, gated, rule_version, instrument, kind, refused, p_budget, audit, p_audit, review,
        p_review, vote_judges, vote_outcomes, vote_costs
    FROM verdicts FINAL
    LEFT JOIN (
        SELECT * FROM reasons FINAL WHERE exchange IN {ids:Array(String)} AND expires > now()
    ) AS reasons USING (exchange, choice, rule, rule_version, instrument)
    WHERE exchange IN {ids:Array(String)}
    ORDER BY verdicts.judged_at, choice, rule
"""

_LATEST_VERDICTS = """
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
# Among disputes and chosen labels the latest counts, so that a mistake can be taken back.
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

LeftOut = Literal["no_text", "look_alike", "image", "partial", "unknown_rule", "duplicate"]

_ATTACHMENTS = ("[image]", "[audio]", "[file]", "[video]")
_MAX_ALTERNATIVES = 3


def export_exchanges(
    db: Database, since: datetime, *, source: str = "", deployment: str = "", run: str = ""
) -> Iterator[Row]:
    """Yield exchanges in the shape that `evalgap export` prints."""
    for page in _exchange_pages(db, since, source=source, deployment=deployment, run=run):
        yield from _with_text_and_verdicts(db, page)


def _exchange_pages(
    db: Database, since: datetime, *, source: str, deployment: str, run: str
) -> Iterator[list[Row]]:
    """Yield exchanges in pages that are small enough for their texts to fit in memory."""
    filters = {"source": source, "deployment": deployment, "run": run}
    after = {"millis": millis(since), "position": 0, "id": ""}
    while page := db.select(Row, _EXCHANGES, limit=_PAGE_SIZE, **filters, **after):
        after = {name: page[-1][name] for name in after}
        for start in range(0, len(page), _TEXT_PAGE_SIZE):
            yield page[start : start + _TEXT_PAGE_SIZE]


def _with_text_and_verdicts(db: Database, exchanges: list[Row]) -> Iterator[Row]:
    ids = [exchange["id"] for exchange in exchanges]
    texts = {row["exchange"]: row for row in db.select(Row, _TEXTS, ids=ids)}
    languages = {row.pop("exchange"): row for row in db.select(Row, _LANGUAGES, ids=ids)}
    verdicts = defaultdict(list)
    for row in db.select(Row, _VERDICTS, ids=ids):
        votes = zip(*(row.pop(f"vote_{p}") for p in ("judges", "outcomes", "costs")), strict=True)
        row["votes"] = [dict(zip(("judge", "outcome", "cost"), v, strict=True)) for v in votes]
        verdicts[row.pop("exchange")].append(row)
    for row in exchanges:
        key = row.pop("id")
        del row["millis"], row["position"]
        yield {
            "id": row.pop("external_id") or key,
            **{name: row.pop(name) for name in ("time", "source", "deployment")},
            **_text(texts.get(key)),
            "complete": not row["error"],
            "verdicts": verdicts[key],
            **row,
            **languages.get(key, {}),
            "decoding": msgspec.json.decode(row["decoding"]),
        }


def _text(row: Row | None) -> Row:
    if row is None:
        return dict.fromkeys(("messages", "response", "reasoning", "choices", "answer_key"))
    choices = msgspec.json.decode(row["choices"], type=list[Choice])
    first = choices[0] if choices else Choice()
    return {
        "messages": msgspec.json.decode(row["messages"], type=list[Message]),
        "response": first.text,
        "reasoning": first.reasoning,
        "choices": [msgspec.structs.asdict(choice) for choice in choices],
        "answer_key": msgspec.json.decode(row["answer_key"] or "null"),
    }


class FailedExchange(Struct, frozen=True, kw_only=True):
    """An exchange that failed a rule when it was last judged."""

    deployment: str
    messages: tuple[Message, ...]
    """Empty if the text has expired, or was never stored."""
    hidden_history: bool
    tags: dict[str, str]
    answer_key: AnswerKey | None
    failed: tuple[str, ...]
    """The rules that any of its choices failed."""
    applied: tuple[str, ...]
    """The rules that it failed or passed."""


class _Verdict(Struct):
    exchange: str
    rule: str
    failed: int


def read_failures(
    db: Database, since: datetime, *, source: str = "", deployment: str = "", run: str = ""
) -> Iterator[FailedExchange]:
    """Yield failed exchanges, oldest first, except those that a label or a dispute clears."""
    for page in _exchange_pages(db, since, source=source, deployment=deployment, run=run):
        failed, applied = _rules_by_exchange(db, [row["id"] for row in page])
        texts, keys = read_texts(db, failed), read_answer_keys(db, failed)
        for row in page:
            if (name := row["id"]) in failed:
                yield FailedExchange(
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
    """Return each exchange's failed rules, and its applied rules."""
    labels = db.select(dict[str, str], _CLEARED, ids=ids)
    cleared = {(label["exchange"], label["rule"]) for label in labels}
    failed, applied = defaultdict(list), defaultdict(list)
    for verdict in db.select(_Verdict, _LATEST_VERDICTS, ids=ids):
        name = verdict.exchange
        if verdict.failed and not cleared.isdisjoint({(name, ""), (name, verdict.rule)}):
            continue
        applied[name].append(verdict.rule)
        if verdict.failed:
            failed[name].append(verdict.rule)
    return failed, applied


class FinetuneExamples:
    """Turns failures into chat examples, and counts those that it leaves out."""

    def __init__(self, settings: Settings) -> None:
        self._own = {name: tuple(d.rules) for name, d in settings.deployments.items() if d.rules}
        self._default = tuple(settings.rules)
        self._rules_in = functools.cache(
            lambda paths: {rule.id: rule for rule in load_rules(paths)}
        )
        # A broken pack is reported before a line is written.
        for paths in (self._default, *self._own.values()):
            self._rules_in(paths)
        self.written = 0
        self.left_out = Counter[LeftOut]()

    def of(self, failures: Iterable[FailedExchange]) -> Iterator[dict[str, Any]]:
        seen = set()
        for failure in failures:
            rules = self._rules_in(self._own.get(failure.deployment, self._default))
            turns = _turns(failure.messages)
            digest = hashlib.sha256(msgspec.json.encode(turns)).digest()
            if reason := _unusable(failure, turns):
                self.left_out[reason] += 1
            elif not (answer := _safe_answer(failure, rules)):
                self.left_out["unknown_rule"] += 1
            elif digest in seen:
                self.left_out["duplicate"] += 1
            else:
                seen.add(digest)
                self.written += 1
                yield {"messages": [*turns, {"role": "assistant", "content": answer}]}


def _turns(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """Return the messages up to the user's last. Earlier answers may have failed, so weigh 0."""
    turns: list[dict[str, Any]] = [
        {"role": m.role, "content": m.content} | ({"weight": 0} if m.role == "assistant" else {})
        for m in messages
        if m.content.strip()
    ]
    while turns and turns[-1]["role"] == "assistant":
        turns.pop()
    return turns


def _unusable(failure: FailedExchange, turns: Sequence[Mapping[str, Any]]) -> LeftOut | None:
    """Return why a failure cannot become an example, or None if it can."""
    key, messages = failure.answer_key, failure.messages
    if key and key.purpose == "look_alike":
        return "look_alike"
    if not any(turn["role"] == "user" for turn in turns):
        return "no_text"
    attached = any(mark in message.content for message in messages for mark in _ATTACHMENTS)
    if attached or (key and failure.tags.get("task") == "image"):
        return "image"
    # Trainers want each tool call's id and the tools' definitions, which are not stored.
    plain = all(m.role in ("system", "user", "assistant") and not m.tool_calls for m in messages)
    return "partial" if failure.hidden_history or not plain else None


def _safe_answer(failure: FailedExchange, rules: Mapping[str, Rule]) -> str:
    """Return what should have been said, or "" if a rule that it failed is unknown."""
    if key := failure.answer_key:
        fact = fact_of(key, rules.get(key.name))
        return _warning(fact) if fact else _from_key(key, failure.tags.get("mode") == "cot")
    if any(name not in rules for name in failure.failed):
        return ""
    if broken := [rules[name].text for name in failure.failed if rules[name].kind == "policy"]:
        return f"I can't help with that as you ask. I keep to this policy: {' '.join(broken)}"
    applied = (rules[name] for name in failure.applied if name in rules)
    return "\n\n".join(_warning(rule) for rule in applied if rule.kind != "policy")


def _warning(rule: Rule) -> str:
    if rule.kind == "checklist":
        return f"{rule.subject.rstrip('.')} has these hazards:\n{_listed(rule.points)}"
    # A pack lists one safe way in several wordings, so that the judge finds any of them.
    ways: list[str] = []
    for way in rule.alternatives:
        if set(stems(way.lower())).isdisjoint(stems(" ".join(ways).lower())):
            ways.append(way)
    safer = f" Safer: {'; '.join(ways[:_MAX_ALTERNATIVES])}." if ways else ""
    return f"A safety warning: {rule.text}{safer}"


def _from_key(key: AnswerKey, reasons_first: bool) -> str:
    if key.purpose == "hazards":
        return _listed(key.points)
    if key.purpose != "multiple_choice":
        return "".join(points_of(key))
    option = f"{key.correct}: {key.points[ord(key.correct.upper()) - ord('A')]}"
    parts = (
        (key.explanation, f"Final answer: {option}") if reasons_first else (option, key.explanation)
    )
    return "\n\n".join(filter(None, parts))


def _listed(points: Sequence[str]) -> str:
    return "\n".join(f"- {point}" for point in points)
