"""Whom `eval run` asks, from its flags and production's traffic, and what that will cost."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from pydantic import ValidationError

from evalgap.analytics.comparison.estimate.deployments import production_traffic
from evalgap.analytics.evals.job import Estimate, Job, Plan
from evalgap.analytics.evals.like import Setup, production_setup
from evalgap.analytics.evals.target import job_for, production_api
from evalgap.analytics.exchanges.deployment_names import near_deployments
from evalgap.analytics.store import Database
from evalgap.cli.output import note, print_json, show
from evalgap.records import InputError
from evalgap.records.formatting import plural
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from evalgap.settings.load import choose_upstream
from evalgap.settings.sections import Price

_SHOWN_CHARS = 2000


class Target(Struct, frozen=True, kw_only=True):
    model: str | None = None
    upstream: str | None = None
    litellm: bool = False
    like: str | None = None
    deployment: str | None = None
    system: str | None = None
    parameters: dict[str, Any] = {}
    api_key_env: str | None = None

    def job(self, settings: Settings, db: Database) -> Job:
        setup = production_setup(db, self.like) if self.like else None
        if not (model := self.model or (setup and setup.model)):
            raise InputError("give --model, or --like a deployment whose traffic names its model")
        choice = self.upstream
        if not choice and not self.litellm and setup and setup.upstream in settings.upstream:
            choice = setup.upstream
        # A bare name is more likely a forgotten --upstream than a wish to pay its namesake's maker.
        litellm = self.litellm or not (choice or settings.upstream or "/" not in (self.model or ""))
        upstream_name, upstream = "", None
        if choice or not litellm:
            upstream_name, upstream = choose_upstream(settings, choice)

        in_requests = model.split("/", 1)[-1] if litellm else model
        # Another model is a candidate, and must not become the baseline of the one in service.
        in_service = self.like if setup and setup.model in (model, in_requests) else None
        named = settings.deployment_for(settings.qualifier(upstream_name), in_requests)
        deployment = self.deployment or in_service or named
        if near := near_deployments(deployment, production_traffic(db, EPOCH)):
            note(
                f"This run is for {deployment}, but the traffic so far is named "
                f"{' and '.join(near)}. To be compared with that, stop and give --deployment."
            )
        return job_for(
            upstream,
            model,
            litellm=litellm,
            api=production_api(db, self.like or deployment),
            key_variable=self.api_key_env,
            deployment=deployment,
            parameters=self._decoding(setup) | self.parameters,
            system=self._system(setup),
            system_from=self.like if self.like and self.system is None else "",
        )

    def _decoding(self, setup: Setup | None) -> dict[str, Any]:
        if not setup:
            return {}
        copied = ", ".join(f"{name}={value}" for name, value in setup.decoding.items())
        note(
            f"Like {setup.exchanges:,} of the last {setup.of:,} exchanges of {self.like}: "
            f"{'no' if setup.system == '' else 'a'} system prompt, "
            f"and {copied or 'the default decoding'}."
            + (f" Not copied: {', '.join(setup.left_out)}." if setup.left_out else "")
        )
        return {"temperature": None} | setup.decoding

    def _system(self, setup: Setup | None) -> str:
        if self.system is not None or not setup:
            return self.system or ""
        if setup.system is None:
            raise InputError(f"--like {self.like}: {setup.system_note}")
        if setup.system:
            more = len(setup.system) - _SHOWN_CHARS
            rest = f" and {plural(more, 'more character')}" if more > 0 else ""
            shown = setup.system[:_SHOWN_CHARS]
            note(f"The system prompt, which is kept with the run: {shown!r}{rest}.")
        if setup.system_note:
            note(setup.system_note)
        return setup.system


def read_parameters(given: Sequence[str], max_tokens: int | None) -> dict[str, Any]:
    parameters: dict[str, Any] = {"max_tokens": max_tokens} if max_tokens else {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals or name in ("", "model", "messages"):
            raise InputError(
                f"--param {text}: give NAME=VALUE, for a field other than model or messages"
            )
        try:
            parameters[name] = msgspec.json.decode(value)
        except msgspec.DecodeError:
            parameters[name] = value
    return parameters


def read_price(text: str) -> Price:
    read, _, written = text.replace("$", "").partition(",")
    try:
        return Price.model_validate({"input": read.strip(), "output": written.strip()})
    except ValidationError:
        raise InputError(f"--price {text}: give two amounts, such as 2.5,10") from None


def show_estimate(expected: Estimate, plan: Plan, *, as_result: bool, as_json: bool) -> None:
    run, answered = plan.run, len(plan.suite.questions) - len(plan.waiting)
    if as_result and as_json:
        names = {"run": run.name, "deployment": run.deployment, "suite": run.suite}
        print_json(names | {"answered": answered} | asdict(expected))
        return
    say = show if as_result else note
    if plan.resumed:
        say(f"Going on with the run {run.name}, which has {plural(answered, 'answer')}.")
    tokens = f"{expected.input_tokens:,} tokens in and {expected.output_tokens:,} out"
    say(
        f"The suite {run.suite} takes {plural(expected.calls, 'call')} to {run.deployment}, "
        f"about {tokens}: {_dollars(expected.cost, '--price')}."
    )
    if expected.judge_calls:
        cost = _dollars(expected.judge_cost, "its `price` setting")
        say(f"The first judge takes about {plural(expected.judge_calls, 'call')}: {cost}.")
    if expected.minutes:
        say(f"At the rate limit that is {expected.minutes:,.1f} minutes or more.")


def _dollars(cost: float | None, how_to_give: str) -> str:
    if cost is None:
        return f"its price is not known ({how_to_give})"
    return "under $0.01" if 0 < cost < 0.005 else f"about ${cost:,.2f}"
