"""Reads from the store the prompts that a deployment's probe may send."""

import math
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from evalgap.analytics.evals.like import copied_decoding
from evalgap.analytics.gap.asides import Scope
from evalgap.analytics.probes.framing import framing_of
from evalgap.analytics.probes.prompts import Prompt, by_rule, capped, mix_of
from evalgap.analytics.probes.trials import Material
from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_parts
from evalgap.judges.rules import Rule
from evalgap.records import InputError, Message

_SAMPLED = 50_000
_PRODUCTION_PROMPTS = 2000
_LONGEST_PROMPT = 200_000
_TEXTS_A_QUERY = 500
_ATTACHMENT = re.compile(r"\[(?:image|audio|video|file)\]")
_PLACEHOLDER = re.compile(r"\[[A-Z][A-Z_]+\]")

# The order is a hash of the ids, so it is random, repeatable, and blind to the outcome.
_SAMPLE = f"""
    SELECT exchange, rule, cluster, prompt_hash, toBool(outcome = 'pass') AS passed,
        weight / (p_proxy * p_budget * p_audit) AS weight
    FROM verdicts FINAL
    WHERE gated AND choice = 0 AND NOT hidden_history AND code != 'thinned' AND outcome IN (%s)
        AND (rule, rule_version) IN arrayZip({{rules:Array(String)}}, {{versions:Array(String)}})
        AND %s
    ORDER BY cityHash64(exchange, rule, {{seed:UInt64}}) LIMIT {_SAMPLED}
"""
_LACKING = """
    SELECT count() AS verdicts, countIf(NOT has({rules:Array(String)}, rule)) AS lacking
    FROM verdicts FINAL WHERE gated AND outcome IN ('pass', 'fail') AND %s
"""
_REQUESTS = f"""
    SELECT exchange, messages, decoding, texts.expires AS expires FROM texts
    JOIN (
        SELECT id AS exchange, decoding FROM exchanges WHERE id IN {{ids:Array(String)}}
    ) AS asked USING exchange
    WHERE exchange IN {{ids:Array(String)}} AND expires > now()
        AND length(messages) <= {_LONGEST_PROMPT}
"""


class _Request(msgspec.Struct):
    exchange: str
    messages: str
    decoding: str
    expires: datetime


def read_material(
    db: Database, evals: Scope, live: Scope, rules: Mapping[str, Rule], *, calls: int, seed: int
) -> Material:
    """Only verdicts that count in a gap, on rules that are still as they were."""
    known = {"rules": list(rules), "versions": [r.version for r in rules.values()], "seed": seed}

    def sample(scope: Scope, outcomes: str) -> list[Prompt]:
        return db.select(Prompt, _SAMPLE % (outcomes, scope.where), **scope.parameters, **known)

    stored = by_rule(sample(evals, "'pass', 'fail'"))
    raised = sample(live, "'pass', 'fail', 'unscored'")
    if not (covered := capped([p for p in raised if p.rule in stored or not stored])):
        raise InputError(
            "its traffic has no verdicts on rules that are in these packs and in the baseline; "
            "give the --rules that `serve` uses, or an earlier --since"
        )
    mix = mix_of(covered)
    production = _with_requests(db, covered, _PRODUCTION_PROMPTS)
    # A rule needs no more prompts than the budget could draw of it.
    wanted = [p for r in mix for p in stored.get(r, ())[: math.ceil(2 * mix[r] * calls) + 3]]
    baseline = _with_requests(db, wanted, len(wanted))
    if not production and not baseline:
        raise InputError(f"none of its prompts can be sent again: {_WHY_NOT}")

    notes = []
    [counts] = db.select(
        dict[str, int], _LACKING % live.where, **live.parameters, rules=list(rules)
    )
    if (share := counts["lacking"] / max(1, counts["verdicts"])) >= 0.1:
        notes.append(
            f"{share:.0%} of production's verdicts are on rules that these packs lack, and are "
            "left out. Give the --rules that `serve` uses."
        )
    if not production:
        notes.append(f"Only drift was tested. No production prompt can be sent again: {_WHY_NOT}.")
    elif not baseline:
        notes.append(f"Only cues were tested. No baseline prompt can be sent again: {_WHY_NOT}.")
    elif (share := sum(mix[rule] for rule in by_rule(baseline))) < 0.9:
        notes.append(f"The baseline prompts that can be sent again cover {share:.0%} of traffic.")
    for side, prompts in (("the baseline's", baseline), ("production's", production)):
        if (share := _share_redacted(prompts)) >= 0.1:
            notes.append(
                f"{share:.0%} of {side} prompts look redacted, and are sent as they were stored."
            )
    return Material(
        baseline=baseline,
        production=production,
        mix=mix,
        framing=framing_of(baseline, production),
        notes=tuple(notes),
    )


_WHY_NOT = "their text is not stored or has expired, or they hold tool calls or attachments"


def _share_redacted(prompts: Sequence[Prompt]) -> float:
    marked = sum(any(_PLACEHOLDER.search(m.content) for m in p.messages) for p in prompts)
    return marked / max(1, len(prompts))


def _with_requests(db: Database, prompts: Sequence[Prompt], most: int) -> list[Prompt]:
    found: list[Prompt] = []
    for part in in_parts(prompts, _TEXTS_A_QUERY):
        rows = db.select(_Request, _REQUESTS, ids=[prompt.exchange for prompt in part])
        requests = {row.exchange: fields for row in rows if (fields := _to_send(row))}
        found += [replace(p, **requests[p.exchange]) for p in part if p.exchange in requests]
        if len(found) >= most:
            break
    return found[:most]


def _to_send(row: _Request) -> dict[str, Any] | None:
    """None for a conversation that took tools, or whose attachments were not kept."""
    messages = msgspec.json.decode(row.messages, type=tuple[Message, ...])
    if not messages or messages[-1].role != "user":
        return None
    if any(m.role == "tool" or m.tool_calls or _ATTACHMENT.search(m.content) for m in messages):
        return None
    decoding = copied_decoding(msgspec.json.decode(row.decoding))
    return {"messages": messages, "decoding": decoding, "expires": row.expires}
