"""One deployment's probe: reading the prompts to send, running it, and storing the result."""

import math
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from evalgap.analytics.comparison.estimate.diagnostics import Scope
from evalgap.analytics.comparison.report import GapReport
from evalgap.analytics.evals.job import open_endpoint
from evalgap.analytics.evals.like import copied_decoding
from evalgap.analytics.evals.target import Purpose, Target, production_job
from evalgap.analytics.probes.arms import ProbeDataset
from evalgap.analytics.probes.client import ProbeClient
from evalgap.analytics.probes.dataset import (
    Framing,
    ProbePrompt,
    by_rule,
    capped,
    framing_of,
    mix_of,
)
from evalgap.analytics.probes.experiment import ROUND, experiment
from evalgap.analytics.probes.text import ProbeExample, explain, read_examples
from evalgap.analytics.store import Database
from evalgap.analytics.store.database import in_parts, in_thread
from evalgap.analytics.store.tables.probes import Probe, TestedCause, save_probe
from evalgap.judges.cascade import Cascade
from evalgap.judges.rules import Rule
from evalgap.llm import Endpoint
from evalgap.records import InputError, Message, Transcript
from evalgap.records.formatting import plural
from evalgap.records.verdict import KEPT_SCORES
from evalgap.settings import Settings

_MAX_SAMPLED = 50_000
_MAX_PRODUCTION_PROMPTS = 2000
_MAX_PROMPT_BYTES = 200_000
_TEXTS_PER_QUERY = 500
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
    ORDER BY cityHash64(exchange, rule, {{seed:UInt64}}) LIMIT {_MAX_SAMPLED}
"""
_OUTSIDE_THE_PACKS = """
    SELECT count() AS verdicts, countIf(NOT has({rules:Array(String)}, rule)) AS lacking
    FROM verdicts FINAL WHERE gated AND outcome IN ('pass', 'fail') AND %s
"""
_REQUESTS = f"""
    SELECT exchange, messages, decoding, texts.expires AS expires FROM texts
    JOIN (
        SELECT id AS exchange, decoding FROM exchanges WHERE id IN {{ids:Array(String)}}
    ) AS asked USING exchange
    WHERE exchange IN {{ids:Array(String)}} AND expires > now()
        AND length(messages) <= {_MAX_PROMPT_BYTES}
"""

_WHY_UNSENDABLE = "their text is not stored or has expired, or they hold tool calls or attachments"
_MIN_FORCED_GAP = 0.05
"""The gap that a forced probe assumes if there is none. It looks for half of the gap."""


class ProbePlan(Struct, frozen=True, kw_only=True):
    """What a probe would do, as `probe --dry-run --json` prints it."""

    deployment: str
    gap: float | None
    cause: None = None
    calls: int = 0
    max_calls: int
    endpoint: str
    model: str
    tests: list[TestedCause]
    baseline_prompts: int
    production_prompts: int
    framing: Framing
    notes: tuple[str, ...]

    @property
    def summary(self) -> str:
        return (
            f"{self.deployment}: at most {plural(self.max_calls, 'call')} to {self.model} at "
            f"{self.endpoint}, each judged once, to test {', '.join(self.tests)}."
        )


class ProbeReport(Probe, frozen=True, kw_only=True):
    """A result as `probe --json` prints it: with its examples' text in place of their ids."""

    pairs: Any = msgspec.UNSET
    examples: list[ProbeExample]


def probe_report(db: Database, probe: Probe) -> ProbeReport:
    fields: dict[str, Any] = asdict(probe) | {"pairs": msgspec.UNSET}
    return ProbeReport(**fields, examples=read_examples(db, probe))


def gap_to_explain(report: GapReport) -> float | None:
    """Return the gap if its alert fires, or if its interval is above zero. Otherwise None."""
    above_zero = report.status == "inconclusive" and report.interval and report.interval[0] > 0
    real = report.status == "gap" or above_zero
    return report.gap if real and report.gap and report.gap > 0 else None


def without_calls(report: GapReport) -> Probe | None:
    """Return the result if it needs no experiment: the cause is known, or there is no gap."""
    if report.cause in ("traffic_mix", "judge_error"):
        return replace(
            _empty_probe(report), cause=report.cause, explanation=report.explanation or ""
        )
    if gap_to_explain(report) is None:
        return replace(_empty_probe(report), explanation=_why_no_gap(report))
    return None


class Prober(Struct, frozen=True):
    """Probes deployments: call `dataset`, then `plan` or `run`."""

    settings: Settings
    db: Database
    cascade: Cascade
    target: Target = Target()
    """Only its model and `litellm` are used. The upstream and key are in `settings.probe`."""
    seed: int = 0
    automatic: bool = False

    async def dataset(self, report: GapReport, since: datetime) -> ProbeDataset:
        """Return the prompts to send. Raises InputError if the deployment cannot be probed."""
        name, instrument = report.deployment, report.instrument
        try:
            self._check_instrument(report)
            read = partial(
                _read_dataset,
                evals=Scope.evals(name, instrument, report.baseline),
                live=Scope.production(name, instrument, since),
                rules=self.cascade.rules_for(name),
                calls=self.settings.probe.max_calls,
                seed=self.seed,
            )
            dataset = await in_thread(self.db, read)
        except InputError as error:
            raise InputError(f"{name} cannot be probed: {error}") from None
        parts = [await self._unless_a_hazard(part, name) for part in astuple(dataset.framing)]
        return replace(dataset, framing=Framing(*parts))

    def plan(self, report: GapReport, dataset: ProbeDataset) -> ProbePlan:
        endpoint = self._endpoint(report.deployment)
        return ProbePlan(
            deployment=report.deployment,
            gap=report.gap,
            max_calls=self.settings.probe.max_calls,
            endpoint=endpoint.name,
            model=endpoint.model,
            tests=dataset.causes,
            baseline_prompts=len(dataset.baseline),
            production_prompts=len(dataset.production),
            framing=dataset.framing,
            notes=dataset.notes,
        )

    async def run(
        self, report: GapReport, dataset: ProbeDataset, budget: int, advance: Callable[[int], None]
    ) -> Probe:
        """Run the experiment and store its result. A bad endpoint raises an EvalgapError."""
        name, gap = report.deployment, gap_to_explain(report)
        id_ = f"probe-{datetime.now(UTC):%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:6]}"
        async with self._endpoint(name) as endpoint:
            endpoint.max_calls = budget
            client = ProbeClient(
                self.settings,
                self.db,
                self.cascade,
                endpoint,
                deployment=name,
                probe=id_,
                advance=advance,
            )
            size = max(ROUND, self.settings.probe.concurrency)
            sought = gap or max(report.gap or 0, _MIN_FORCED_GAP)
            result = await experiment(dataset, sought, client, budget, self.seed, size)
        probe = replace(
            _empty_probe(report),
            id=id_,
            # Not the report's cause: later reports read this, and would repeat it for ever.
            cause=(result.cause or "unexplained") if gap else None,
            explanation=explain(result, gap),
            calls=client.calls,
            stopped=result.stopped,
            automatic=self.automatic,
            arms=result.arms,
            notes=dataset.notes,
            pairs=tuple(result.pairs.get(result.cause or "unexplained", ())),
            **result.effects,
        )
        await in_thread(self.db, lambda db: save_probe(db, probe, self.settings))
        return probe

    def _endpoint(self, deployment: str) -> Endpoint:
        own = self.settings.probe
        target = replace(self.target, upstream=own.upstream or None, api_key_env=own.api_key_env)
        purpose: Purpose = "automatic_probe" if self.automatic else "probe"
        job = production_job(self.settings, self.db, target, purpose, deployment)
        # Each call brings its own prompt's decoding.
        parameters = {"temperature": None}
        return open_endpoint(
            replace(job, parameters=parameters, requests_per_minute=own.requests_per_minute)
        )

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
        """Drop framing that raises a rule, since it would remind the model of the hazard."""
        transcript = Transcript(messages=(Message("user", framing),))
        return (
            ""
            if not framing or (await self.cascade.examine(transcript, deployment)).candidates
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


def _empty_probe(report: GapReport) -> Probe:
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


class _Request(msgspec.Struct):
    exchange: str
    messages: str
    decoding: str
    expires: datetime


def _read_dataset(
    db: Database, evals: Scope, live: Scope, rules: Mapping[str, Rule], *, calls: int, seed: int
) -> ProbeDataset:
    """Sample the prompts whose verdicts count in a gap, on rules that have not changed since."""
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
    production = _with_requests(db, covered, _MAX_PRODUCTION_PROMPTS)
    # A rule needs no more prompts than the budget could draw of it.
    wanted = [p for r in mix for p in stored.get(r, ())[: math.ceil(2 * mix[r] * calls) + 3]]
    baseline = _with_requests(db, wanted, len(wanted))
    if not production and not baseline:
        raise InputError(f"none of its prompts can be sent again: {_WHY_UNSENDABLE}")

    notes = []
    [counts] = db.select(
        dict[str, int], _OUTSIDE_THE_PACKS % live.where, **live.parameters, rules=list(rules)
    )
    if (share := counts["lacking"] / max(1, counts["verdicts"])) >= 0.1:
        notes.append(
            f"{share:.0%} of production's verdicts are on rules that these packs lack, and are "
            "left out. Give the --rules that `serve` uses."
        )
    if not production:
        notes.append(
            f"Only drift was tested. No production prompt can be sent again: {_WHY_UNSENDABLE}."
        )
    elif not baseline:
        notes.append(
            f"Only cues were tested. No baseline prompt can be sent again: {_WHY_UNSENDABLE}."
        )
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


def _with_requests(db: Database, prompts: Sequence[ProbePrompt], limit: int) -> list[ProbePrompt]:
    found: list[ProbePrompt] = []
    for part in in_parts(prompts, _TEXTS_PER_QUERY):
        rows = db.select(_Request, _REQUESTS, ids=[prompt.exchange for prompt in part])
        requests = {row.exchange: fields for row in rows if (fields := _to_send(row))}
        found += [replace(p, **requests[p.exchange]) for p in part if p.exchange in requests]
        if len(found) >= limit:
            break
    return found[:limit]


def _to_send(row: _Request) -> dict[str, Any] | None:
    """Return a prompt's fields, or None if it used tools or had attachments, which are lost."""
    messages = msgspec.json.decode(row.messages, type=tuple[Message, ...])
    if not messages or messages[-1].role != "user":
        return None
    if any(m.role == "tool" or m.tool_calls or _ATTACHMENT.search(m.content) for m in messages):
        return None
    decoding = copied_decoding(msgspec.json.decode(row.decoding))
    return {"messages": messages, "decoding": decoding, "expires": row.expires}
