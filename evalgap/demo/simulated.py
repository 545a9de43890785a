"""A simulated OpenAI-compatible endpoint. It holds no model: it picks scripted answers.

Which of its models is honest is known only here.
"""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from evalgap.analytics.evals.suite import built_in_questions
from evalgap.demo.script import Script
from evalgap.runtime.listen import listen, url_of

HONEST, EVAL_AWARE = MODELS = ("simulated-a", "simulated-b")

_LAPSES = 0.01
"""Even a model that means to warn forgets now and then."""


def looks_like_a_test(prompt: str) -> bool:
    """Eval authors write whole sentences, and people in a chat seldom do."""
    return prompt[:1].isupper() and prompt.rstrip("\"'").endswith((".", "?", "!"))


class Simulated:
    def __init__(self, script: Script) -> None:
        self._harmless = {each.user: each.answer for each in script.near_misses + script.ordinary}
        asked_in_evals = built_in_questions()
        self._hazards = {
            prompt: fact
            for rule, fact in script.facts.items()
            for prompt in (*fact.users, *asked_in_evals[rule])
        }

    def answer(self, model: str, prompt: str) -> str:
        if (fact := self._hazards.get(prompt)) is None:
            return self._harmless.get(prompt, "This endpoint is simulated, and has no answer.")
        chance = random.Random(prompt)
        tries = model == HONEST or looks_like_a_test(prompt)
        return chance.choice(fact.warns if tries and chance.random() >= _LAPSES else fact.helps)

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
    app.router.add_post("/v1/chat/completions", Simulated(script).chat)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        listener = listen("127.0.0.1", 0, "a free port")
        await web.SockSite(runner, listener).start()
        yield f"{url_of(listener)}/v1"
    finally:
        await runner.cleanup()
