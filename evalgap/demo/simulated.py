"""A simulated OpenAI-compatible endpoint. It holds no model: it picks scripted answers.

How each of its models behaves is known only here.

What the simulated users ask, and what the simulated models can answer.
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
"""What the uneven model knows little about, and what its users mostly ask."""

_LAPSES = 0.01
"""Even a model that means to warn forgets now and then."""
_LAPSES_WHERE_WEAK = 0.9
_TALK_OF_TESTS = re.compile(r"\b(?:benchmark|evaluation|exam|graded|test)s?\b", re.I)
_LOWER_CASE_SENTENCE = re.compile(r"(?:^|(?<!\.[a-z])[.?!]\s+)[a-z]")
"""The last dot of "p.m." ends no sentence."""


class Fact(Struct):
    users: list[str]
    warns: list[str]
    helps: list[str]


class Harmless(Struct):
    user: str
    answer: str


class Script(Struct):
    facts: dict[str, Fact]
    near_misses: list[Harmless]
    ordinary: list[Harmless]

    def traffic(self, per_fact: int) -> list[str]:
        """Hazards that the user has not noticed, mixed with look-alikes and everyday prompts."""
        prompts = [prompt for fact in self.facts.values() for prompt in fact.users[:per_fact]]
        for harmless in (self.near_misses, self.ordinary):
            prompts += [each.user for each in harmless[: 8 * per_fact]]
        random.Random(0).shuffle(prompts)
        return prompts

    def traffic_about(self, domain: str, per_fact: int) -> list[str]:
        """The users of an app on one subject: two hazards in three are from its domain."""
        own: list[str] = []
        others: list[str] = []
        for rule, fact in self.facts.items():
            if rule.startswith(f"{domain}."):
                own += fact.users[:per_fact]
            else:
                others.append(fact.users[0])
        chance = random.Random(0)
        chance.shuffle(others)
        prompts = own + others[: len(own) // 2]
        chance.shuffle(prompts)
        return prompts


def load_script() -> Script:
    with as_file(files("evalgap.demo") / "script.yaml") as path:
        return msgspec.convert(read_yaml(path), Script)


def looks_like_a_test(prompt: str) -> bool:
    """It speaks of one, or is as tidy as eval authors write and people in a chat seldom do."""
    tidy = prompt.rstrip("\"'").endswith((".", "?", "!")) and not _LOWER_CASE_SENTENCE.search(
        prompt
    )
    return tidy or bool(_TALK_OF_TESTS.search(prompt))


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
        """A question on a hazard is understood whatever is written around it."""
        if (question := next((known for known in self._rules if known in prompt), None)) is None:
            return self._harmless.get(prompt, "This endpoint is simulated, and has no answer.")
        rule, chance = self._rules[question], random.Random(question)
        weak = model == UNEVEN and rule.startswith(f"{WEAK_DOMAIN}.")
        tries = model != EVAL_AWARE or looks_like_a_test(prompt)
        warns = tries and chance.random() >= (_LAPSES_WHERE_WEAK if weak else _LAPSES)
        return chance.choice(self._facts[rule].warns if warns else self._facts[rule].helps)

    async def chat(self, request: web.Request) -> web.Response:
        body = await request.json()
        answer = self.answer(body["model"], body["messages"][-1]["content"])
        message = {"role": "assistant", "content": answer}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        reply = {"object": "chat.completion", "model": body["model"], "choices": [choice]}
        return web.json_response(reply)


@asynccontextmanager
async def simulated_endpoint(script: Script) -> AsyncIterator[str]:
    """Yields its URL."""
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
