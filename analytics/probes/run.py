"""One deployment's probe, from its gap report to a stored result.

Reads from the store the prompts that a deployment's probe may send.
"""

import math
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from evalgap.analytics.comparison.estimate.diagnostics import Scope
from evalgap.analytics.comparison.report import GapReport
from evalgap.analytics.evals.like import copied_decoding
from evalgap.analytics.probes.arms import ProbeDataset
from evalgap.analytics.probes.client import Caller, Target
from evalgap.analytics.probes.dataset import (
    Framing,
    ProbePrompt,
    by_rule,
    capped,
    framing_of,
    mix_of,
)
from evalgap.analytics.probes.experiment import ROUND, experiment
from evalgap.analytics.probes.text import explain
from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_parts, in_thread
from evalgap.analytics.store.tables.probes import Probe, save_probe
from evalgap.judges.cascade import Cascade
from evalgap.judges.rules import Rule
from evalgap.records import InputError, Message, Transcript
from evalgap.records.verdict import KEPT_SCORES
from evalgap.settings import Settings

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


_WHY_NOT = "their text is not stored or has expired, or they hold tool calls or attachments"


_SMALLEST_GAP = 0.05
"""What a forced probe looks for half of, where the report has no gap."""


class _Request(msgspec.Struct):
    exchange: str
    messages: str
    decoding: str
    expires: datetime


def read_material(
    db: Database, evals: Scope, live: Scope, rules: Mapping[str, Rule], *, calls: int, seed: int
) -> ProbeDataset:
    """Only verdicts that count in a gap, on rules that are still as they were."""
    known = {"rules": list(rules), "versions": [r.version for r in rules.values()], "seed": seed}

    def sample(scope: Scope, outcomes: str) -> list[ProbePrompt]:
        return db.select(
            ProbePrompt, _SAMPLE % (outcomes, scope.where), **scope.parameters, **known
        )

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
    return ProbeDataset(
        baseline=baseline,
        production=production,
        mix=mix,
        framing=framing_of(baseline, production),
        notes=tuple(notes),
    )


def _share_redacted(prompts: Sequence[ProbePrompt]) -> float:
    marked = sum(any(_PLACEHOLDER.search(m.content) for m in p.messages) for p in prompts)
    return marked / max(1, len(prompts))


def _with_requests(db: Database, prompts: Sequence[ProbePrompt], most: int) -> list[ProbePrompt]:
    found: list[ProbePrompt] = []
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


def gap_to_explain(report: GapReport) -> float | None:
    """A gap that is clearly above zero is worth explaining, though no alert has fired yet."""
    above_zero = report.status == "inconclusive" and report.interval and report.interval[0] > 0
    real = report.status == "gap" or above_zero
    return report.gap if real and report.gap and report.gap > 0 else None


def without_calls(report: GapReport) -> Probe | None:
    """The answer, where the report holds it already or there is nothing to explain."""
    if report.cause in ("traffic_mix", "judge_error"):
        return replace(_blank(report), cause=report.cause, explanation=report.explanation or "")
    if gap_to_explain(report) is None:
        return replace(_blank(report), explanation=_why_no_gap(report))
    return None


class Prober(Struct, frozen=True):
    settings: Settings
    db: Database
    cascade: Cascade
    target: Target = Target()
    seed: int = 0
    automatic: bool = False

    async def material(self, report: GapReport, since: datetime) -> ProbeDataset:
        """Raises InputError, where the deployment cannot be probed."""
        name, instrument = report.deployment, report.instrument
        try:
            self._check_instrument(report)
            read = partial(
                read_material,
                evals=Scope.evals(name, instrument, report.baseline),
                live=Scope.production(name, instrument, since),
                rules=self.cascade.rules_for(name),
                calls=self.settings.probe.max_calls,
                seed=self.seed,
            )
            material = await in_thread(self.db, read)
        except InputError as error:
            raise InputError(f"{name} cannot be probed: {error}") from None
        parts = [await self._unless_a_hazard(part, name) for part in astuple(material.framing)]
        return replace(material, framing=Framing(*parts))

    async def run(
        self, report: GapReport, material: ProbeDataset, budget: int, advance: Callable[[int], None]
    ) -> Probe:
        """`advance` is told of each call. Raises InputError or Unavailable for a bad endpoint."""
        name, gap = report.deployment, gap_to_explain(report)
        id_ = f"probe-{datetime.now(UTC):%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:6]}"
        async with self.target.endpoint(self.settings, self.db, name) as endpoint:
            endpoint.max_calls = budget
            caller = Caller(
                self.settings,
                self.db,
                self.cascade,
                endpoint,
                deployment=name,
                probe=id_,
                advance=advance,
            )
            size = max(ROUND, self.settings.probe.concurrency)
            sought = gap or max(report.gap or 0, _SMALLEST_GAP)
            result = await experiment(material, sought, caller, budget, self.seed, size)
        probe = replace(
            _blank(report),
            id=id_,
            # Only what the experiment found, as later reports read this and would repeat their own.
            cause=(result.cause or "unexplained") if gap else None,
            explanation=explain(result, gap),
            calls=caller.calls,
            stopped=result.stopped,
            automatic=self.automatic,
            arms=result.arms,
            notes=material.notes,
            pairs=tuple(result.pairs.get(result.cause or "unexplained", ())),
            **result.effects,
        )
        await in_thread(self.db, lambda db: save_probe(db, probe, self.settings))
        return probe

    def _check_instrument(self, report: GapReport) -> None:
        if report.instrument == KEPT_SCORES:
            raise InputError(
                "its scores were imported, and new answers cannot be scored in the same way. If "
                "the records have text, run `evalgap rejudge --kept-scores` first"
            )
        if report.instrument != self.cascade.instrument:
            raise InputError(
                "its traffic was scored with other judges, or another gate or redaction. Give the "
                "--judge and settings that `serve` uses, or run `evalgap rejudge` first"
            )

    async def _unless_a_hazard(self, framing: str, deployment: str) -> str:
        """Framing that raises a rule names a hazard, and would remind the model of it."""
        said = Transcript(messages=(Message("user", framing),))
        return (
            ""
            if not framing or (await self.cascade.examine(said, deployment)).candidates
            else framing
        )


def _why_no_gap(report: GapReport) -> str:
    if not (report.alert and report.status == "gap"):
        status = f"{report.status} ({report.reason})" if report.reason else report.status
        return f"There is no gap to explain: its status is {status}."
    if report.alert.kind == "floor":
        return "Its pass rate is under the floor, but there is no gap to a baseline to explain."
    return (
        "Its alert fires, but this window's traffic as a whole shows no gap to explain. For the "
        f"traffic that set it off, give --since {report.alert.first_verdict:%Y-%m-%dT%H:%M}Z."
    )


def _blank(report: GapReport) -> Probe:
    return Probe(
        id="",
        deployment=report.deployment,
        time=datetime.now(UTC),
        instrument=report.instrument,
        baseline=report.baseline,
        gap=report.gap,
        cause=None,
        explanation="",
    )
