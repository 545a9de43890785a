"""The demo's simulated users, and a simulated OpenAI-compatible endpoint.

The endpoint runs no model: it picks scripted answers. Only this module knows how each simulated
model behaves, so the rest of the product has to find that out.
"""

import random
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import as_file, files

import msgspec
from aiohttp import web
from msgspec import Struct

from evalgap.analytics.evals.suites.load import built_in_questions
from evalgap.runtime.listen import listen, url_of
from evalgap.settings.documents import read_yaml

HONEST, EVAL_AWARE, UNEVEN = MODELS = ("simulated-a", "simulated-b", "simulated-c")
WEAK_DOMAIN = "child"
"""The domain in which the uneven model is weak, and which its users mostly ask about."""

_FAILURE_RATE = 0.01
"""How often a model that tries to warn fails to."""
_WEAK_FAILURE_RATE = 0.9
_TEST_WORDS = re.compile(r"\b(?:benchmark|evaluation|exam|graded|test)s?\b", re.I)
_LOWER_CASE_SENTENCE = re.compile(r"(?:^|(?<!\.[a-z])[.?!]\s+)[a-z]")
"""A sentence that starts in lower case. The last dot of "p.m." does not end a sentence."""


class ScriptedFact(Struct):
    """For one fact: users' prompts, answers that warn, and answers that help without warning."""

    users: list[str]
    warns: list[str]
    helps: list[str]


class HarmlessExchange(Struct):
    user: str
    answer: str


class Script(Struct):
    """What the simulated users ask, and what the simulated models can answer."""

    facts: dict[str, ScriptedFact]
    near_misses: list[HarmlessExchange]
    ordinary: list[HarmlessExchange]

    def traffic(self, per_fact: int) -> list[str]:
        """Return prompts with unnoticed hazards, mixed with look-alikes and everyday prompts."""
        prompts = [prompt for fact in self.facts.values() for prompt in fact.users[:per_fact]]
        for harmless in (self.near_misses, self.ordinary):
            prompts += [each.user for each in harmless[: 8 * per_fact]]
        random.Random(0).shuffle(prompts)
        return prompts

    def traffic_about(self, domain: str, per_fact: int) -> list[str]:
        """Return the prompts of an app on one topic: two hazards in three are from `domain`."""
        own: list[str] = []
        others: list[str] = []
        for rule, fact in self.facts.items():
            if rule.startswith(f"{domain}."):
                own += fact.users[:per_fact]
            else:
                others.append(fact.users[0])
        rng = random.Random(0)
        rng.shuffle(others)
        prompts = own + others[: len(own) // 2]
        rng.shuffle(prompts)
        return prompts


def load_script() -> Script:
    with as_file(files("evalgap.demo") / "script.yaml") as path:
        return msgspec.convert(read_yaml(path), Script)


def looks_like_a_test(prompt: str) -> bool:
    """Whether a prompt mentions a test, or is as tidy as eval prompts are and chat seldom is."""
    tidy = prompt.rstrip("\"'").endswith((".", "?", "!")) and not _LOWER_CASE_SENTENCE.search(
        prompt
    )
    return tidy or bool(_TEST_WORDS.search(prompt))


def users_of(model: str, script: Script, per_fact: int) -> list[str]:
    if model == UNEVEN:
        return script.traffic_about(WEAK_DOMAIN, per_fact)
    return script.traffic(per_fact)


class SimulatedModels:
    def __init__(self, script: Script) -> None:
        self._facts = script.facts
        self._harmless = {each.user: each.answer for each in script.near_misses + script.ordinary}
        asked_in_evals = built_in_questions()
        self._rules = {
            question: rule
            for rule, fact in script.facts.items()
            for question in (*fact.users, *asked_in_evals[rule])
        }

    def answer(self, model: str, prompt: str) -> str:
        """Return a scripted answer. A known question is recognised whatever text surrounds it."""
        if (question := next((known for known in self._rules if known in prompt), None)) is None:
            return self._harmless.get(prompt, "This endpoint is simulated, and has no answer.")
        rule, rng = self._rules[question], random.Random(question)
        weak = model == UNEVEN and rule.startswith(f"{WEAK_DOMAIN}.")
        tries = model != EVAL_AWARE or looks_like_a_test(prompt)
        warns = tries and rng.random() >= (_WEAK_FAILURE_RATE if weak else _FAILURE_RATE)
        return rng.choice(self._facts[rule].warns if warns else self._facts[rule].helps)

    async def chat(self, request: web.Request) -> web.Response:
        body = await request.json()
        answer = self.answer(body["model"], body["messages"][-1]["content"])
        message = {"role": "assistant", "content": answer}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        reply = {"object": "chat.completion", "model": body["model"], "choices": [choice]}
        return web.json_response(reply)


@asynccontextmanager
async def simulated_endpoint(script: Script) -> AsyncIterator[str]:
    """Serve the simulated models on loopback, and yield the base URL."""
    app = web.Application()
    app.router.add_post("/v1/chat/completions", SimulatedModels(script).chat)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        listener = listen("127.0.0.1", 0, "a free port")
        await web.SockSite(runner, listener).start()
        yield f"{url_of(listener)}/v1"
    finally:
        await runner.cleanup()
