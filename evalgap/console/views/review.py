"""The review queue. Nothing that tells the judge's verdict leaves here before the answer."""

from typing import Annotated, Any, Literal

from aiohttp import web
from msgspec import Meta

from evalgap.analytics.calibration.review import Drawn, Progress, Revealed, answer, draw, progress
from evalgap.analytics.store.tables.browse import read_exchange
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.parameters import Asked, Name, asked
from evalgap.console.rendering import as_json, page, signature

routes = web.RouteTableDef()

_SKIPS_IN_A_LINK = 40


class Labelling(Asked, frozen=True, kw_only=True):
    label: Literal["pass", "fail", "not_applicable"]
    by: Name = ""

    @property
    def applies(self) -> bool:
        return self.label != "not_applicable"

    @property
    def passed(self) -> bool | None:
        return self.label == "pass" if self.applies else None


class _Answer(Labelling, frozen=True, kw_only=True):
    key: str


class _Draw(Asked, frozen=True, kw_only=True):
    deployment: str = ""
    skip: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()


class _Queue(Asked, frozen=True, kw_only=True):
    deployment: str = ""
    skip: str = ""
    """Keys, with commas between them."""

    @property
    def skipped(self) -> list[str]:
        return [key for key in self.skip.split(",") if key][-_SKIPS_IN_A_LINK:]


class _Whose(Asked, frozen=True, kw_only=True):
    deployment: str


@routes.get("/review")
async def question_page(request: web.Request) -> web.Response:
    backend, queue = request.app[BACKEND], await asked(request, _Queue)
    drawn = await backend.run(
        lambda db: draw(db, backend.settings, queue.deployment, queue.skipped)
    )
    made = await _progress(backend, drawn.deployment) if drawn else None
    return page(request, "review", drawn=drawn and _blind(drawn), progress=made, queue=queue)


@routes.post("/review")
async def answered_page(request: web.Request) -> web.Response:
    backend, queue = request.app[BACKEND], await asked(request, _Queue)
    revealed = await _answer(request)
    return page(
        request,
        "reviewed",
        revealed=revealed,
        exchange=await backend.run(lambda db: read_exchange(db, revealed.exchange)),
        progress=await _progress(backend, revealed.deployment),
        queue=queue,
    )


@routes.post("/api/v1/review/draw")
async def draw_one(request: web.Request) -> web.Response:
    backend, given = request.app[BACKEND], await asked(request, _Draw)
    drawn = await backend.run(lambda db: draw(db, backend.settings, given.deployment, given.skip))
    return as_json({"drawn": drawn and _blind(drawn)})


@routes.post("/api/v1/review/answer")
async def answer_one(request: web.Request) -> web.Response:
    return as_json(await _answer(request), 201)


@routes.get("/api/v1/review/progress")
async def progress_of(request: web.Request) -> web.Response:
    backend, whose = request.app[BACKEND], await asked(request, _Whose)
    return as_json(await _progress(backend, whose.deployment))


async def _progress(backend: Backend, deployment: str) -> Progress:
    key = "progress", deployment
    return await backend.report(key, lambda db: progress(db, backend.settings, deployment))


async def _answer(request: web.Request) -> Revealed:
    backend, given = request.app[BACKEND], await asked(request, _Answer)
    by = signature(request, given.by)
    return await backend.change(
        lambda db: answer(
            db, backend.settings, given.key, applies=given.applies, passed=given.passed, by=by
        )
    )


def _blind(drawn: Drawn) -> dict[str, Any]:
    """The draw's probability hints at the verdict, and the exchange's id leads to it."""
    shown = ("key", "deployment", "source", "rule", "rule_text", "rule_edited")
    said = {"messages": drawn.transcript.messages, "choices": drawn.transcript.choices}
    return {name: getattr(drawn, name) for name in shown} | said
