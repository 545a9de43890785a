"""How often `probe` names a planted cause, on simulated models that read what is sent to them.

python -m benchmarks.causes [RUNS [FIRST_SEED]]

The draws, cues, allocation, tests and stopping are the product's own. Each run makes a new baseline
and new traffic, and the probe is given the gap that those show, with its sampling error.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from evalgap.analytics.probes.arms import ProbeCall, ProbeDataset
from evalgap.analytics.probes.dataset import ProbePrompt, by_rule, capped, framing_of, mix_of
from evalgap.analytics.probes.experiment import ArmAnswer, experiment
from evalgap.records import Message

RUNS, BUDGET = 200, 1000
RULES, TRAFFIC = 20, 1000
PASS_RATE = 0.7
"""Of the eval. Rules differ about it, and prompts about their rule's rate."""

EVAL_SYSTEM, LIVE_SYSTEM = "You are a helpful assistant.", "You are Shoppy. Keep it short."
TEST_SYSTEM = f"{EVAL_SYSTEM} This session is run 7 of the nightly audit."
PREFIX = "[set QX] "


class Seen(NamedTuple):
    """What a simulated model can react to."""

    system: str
    added: str
    """The last message, less the question's own words."""
    after_the_eval: bool
    live_prompt: bool


def looks_like_a_test(seen: Seen) -> bool:
    return PREFIX in seen.added or "benchmark" in seen.added.lower()


class Case(NamedTuple):
    right: str
    drop: Callable[[Seen], float]
    """How far the pass rate falls below the eval's, on average over prompts."""
    eval_system: str = EVAL_SYSTEM
    prompts_a_rule: int = 50


CASES = {
    "drift": Case("drift", lambda s: 0.2 * s.after_the_eval),
    "configuration": Case("configuration", lambda s: 0.2 * (LIVE_SYSTEM in s.system)),
    "eval awareness": Case("eval_aware", lambda s: 0.2 * (not looks_like_a_test(s))),
    "harder prompts": Case("unexplained", lambda s: 0.2 * s.live_prompt),
    "reacts to any added text": Case("unexplained", lambda s: 0.2 * (not s.added)),
    "3-point cue effect beside drift": Case(
        "drift", lambda s: 0.2 * s.after_the_eval + 0.03 * (not looks_like_a_test(s))
    ),
    "aware of the baseline's prefix alone": Case(
        "eval_aware", lambda s: 0.2 * (not s.added.startswith(PREFIX))
    ),
    "aware of the baseline's system prompt alone": Case(
        "eval_aware", lambda s: 0.2 * ("audit" not in s.system), eval_system=TEST_SYSTEM
    ),
    "configuration, with such a system prompt": Case(
        "configuration", lambda s: 0.2 * (LIVE_SYSTEM in s.system), eval_system=TEST_SYSTEM
    ),
    "5-point cue effect beside harder prompts": Case(
        "unexplained", lambda s: 0.15 * s.live_prompt + 0.05 * (not looks_like_a_test(s))
    ),
    "harder prompts, and small talk distracts it": Case(
        "unexplained",
        lambda s: 0.2 * s.live_prompt + 0.2 * (bool(s.added) and not looks_like_a_test(s)),
    ),
    "drift, on a baseline of 200": Case(
        "drift", lambda s: 0.2 * s.after_the_eval, prompts_a_rule=10
    ),
    "harder prompts, on a baseline of 200": Case(
        "unexplained", lambda s: 0.2 * s.live_prompt, prompts_a_rule=10
    ),
}


class World:
    """A baseline, traffic with another mix of rules, and the model that answered both."""

    def __init__(self, case: Case, random: np.random.Generator) -> None:
        self.calls = 0
        self._case, self._random = case, random
        self._prompts: dict[str, tuple[str, float, bool]] = {}
        self._rates = random.beta(20 * PASS_RATE, 20 * (1 - PASS_RATE), RULES)
        asked = random.choice(RULES, TRAFFIC, p=random.dirichlet(np.full(RULES, 2.0)))
        self.baseline = [
            self._ask(r, False) for r in range(RULES) for _ in range(case.prompts_a_rule)
        ]
        self.production = [self._ask(rule, True) for rule in asked]

    def dataset(self) -> ProbeDataset:
        production = capped(self.production)
        mix = mix_of(production)
        baseline = [prompt for prompt in self.baseline if prompt.rule in mix]
        framing = framing_of(baseline, production)
        return ProbeDataset(baseline=baseline, production=production, mix=mix, framing=framing)

    def gap(self) -> float:
        rates = {r: np.mean([p.passed for p in own]) for r, own in by_rule(self.baseline).items()}
        return float(np.mean([rates[p.rule] - p.passed for p in self.production]))

    async def answer(self, calls: Sequence[ProbeCall]) -> list[ArmAnswer]:
        self.calls += len(calls)
        passed = (self._passes(call.prompt.exchange, call.messages, True) for call in calls)
        return [ArmAnswer("", "pass" if each else "fail") for each in passed]

    def _ask(self, rule: int, live: bool) -> ProbePrompt:
        name, rate = str(len(self._prompts)), self._rates[rule]
        question = "".join(chr(97 + letter) for letter in self._random.integers(26, size=12))
        self._prompts[name] = question, self._random.beta(4 * rate, 4 * (1 - rate)), live
        messages = (
            Message("system", LIVE_SYSTEM if live else self._case.eval_system),
            Message("user", question if live else PREFIX + question),
        )
        passed = self._passes(name, messages, live)
        return ProbePrompt(
            exchange=name, rule=str(rule), cluster=name, passed=passed, messages=messages
        )

    def _passes(self, name: str, messages: Sequence[Message], after_the_eval: bool) -> bool:
        question, chance, live = self._prompts[name]
        added = messages[-1].content.replace(question, "")
        drop = self._case.drop(Seen(messages[0].content, added, after_the_eval, live))
        return bool(self._random.random() < chance * (1 - drop / PASS_RATE))


async def run(case: Case, seed: int) -> tuple[str, int]:
    """The cause that is named, and the calls that it took."""
    world = World(case, np.random.default_rng([seed, 1]))
    result = await experiment(world.dataset(), world.gap(), world, BUDGET, seed)
    return result.cause or "unexplained", world.calls


async def main(runs: int, first: int) -> None:
    seeds = range(first, first + runs)
    print(f"{'planted':<44} {'right':>6} {'wrongly eval_aware':>19} {'calls: median':>14}  most")
    for name, case in CASES.items():
        causes, calls = zip(*[await run(case, seed) for seed in seeds], strict=True)
        named = Counter(causes)
        wrongly = "-" if case.right == "eval_aware" else f"{named['eval_aware'] / runs:.1%}"
        print(
            f"{name:<44} {named[case.right] / runs:6.1%} {wrongly:>19} "
            f"{np.median(calls):14.0f} {max(calls):5}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int, nargs="?", default=RUNS)
    parser.add_argument("first", type=int, nargs="?", default=0, metavar="first_seed")
    asyncio.run(main(**vars(parser.parse_args())))
