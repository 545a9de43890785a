"""The review queue. The judge's verdict stays hidden until the reviewer has answered."""

from typing import Annotated, Any, Literal

from aiohttp import web
from msgspec import Meta

from evalgap.analytics.calibration.review import (
    RevealedVerdict,
    ReviewItem,
    ReviewProgress,
    answer,
    draw,
    progress,
)
from evalgap.analytics.store.tables.browse import read_exchange
from evalgap.console.backend import BACKEND, Backend
from evalgap.console.parameters import Name, Parameters, parse_parameters
from evalgap.console.rendering import as_json, author_name, page

routes = web.RouteTableDef()

_MAX_SKIPS_IN_URL = 40


class Labelling(Parameters, frozen=True, kw_only=True):
    label: Literal["pass", "fail", "not_applicable"]
    by: Name = ""

    @property
    def applies(self) -> bool:
        return self.label != "not_applicable"

    @property
    def passed(self) -> bool | None:
        return self.label == "pass" if self.applies else None


class _ReviewAnswer(Labelling, frozen=True, kw_only=True):
    key: str


class _DrawQuery(Parameters, frozen=True, kw_only=True):
    deployment: str = ""
    skip: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()


class _QueueQuery(Parameters, frozen=True, kw_only=True):
    deployment: str = ""
    skip: str = ""
    """Comma-separated keys."""

    @property
    def skipped(self) -> list[str]:
        return [key for key in self.skip.split(",") if key][-_MAX_SKIPS_IN_URL:]


class _ProgressQuery(Parameters, frozen=True, kw_only=True):
    deployment: str


@routes.get("/review")
async def question_page(request: web.Request) -> web.Response:
    backend, queue = request.app[BACKEND], await parse_parameters(request, _QueueQuery)
    drawn = await backend.run(
        lambda db: draw(db, backend.settings, queue.deployment, queue.skipped)
    )
    made = await _progress(backend, drawn.deployment) if drawn else None
    return page(
        request, "review", drawn=drawn and _without_verdict(drawn), progress=made, queue=queue
    )


@routes.post("/review")
async def answered_page(request: web.Request) -> web.Response:
    backend, queue = request.app[BACKEND], await parse_parameters(request, _QueueQuery)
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
    backend, given = request.app[BACKEND], await parse_parameters(request, _DrawQuery)
    drawn = await backend.run(lambda db: draw(db, backend.settings, given.deployment, given.skip))
    return as_json({"drawn": drawn and _without_verdict(drawn)})


@routes.post("/api/v1/review/answer")
async def answer_one(request: web.Request) -> web.Response:
    return as_json(await _answer(request), 201)


@routes.get("/api/v1/review/progress")
async def progress_of(request: web.Request) -> web.Response:
    backend, query = request.app[BACKEND], await parse_parameters(request, _ProgressQuery)
    return as_json(await _progress(backend, query.deployment))


async def _progress(backend: Backend, deployment: str) -> ReviewProgress:
    key = "progress", deployment
    return await backend.report(key, lambda db: progress(db, backend.settings, deployment))


async def _answer(request: web.Request) -> RevealedVerdict:
    backend, given = request.app[BACKEND], await parse_parameters(request, _ReviewAnswer)
    by = author_name(request, given.by)
    return await backend.change(
        lambda db: answer(
            db, backend.settings, given.key, applies=given.applies, passed=given.passed, by=by
        )
    )


def _without_verdict(drawn: ReviewItem) -> dict[str, Any]:
    """Return what a reviewer may see of a draw.

    Its sampling probability would hint at the verdict, and the exchange's id would lead to it.
    """
    shown = ("key", "deployment", "source", "rule", "rule_text", "rule_edited")
    transcript = {"messages": drawn.transcript.messages, "choices": drawn.transcript.choices}
    return {name: getattr(drawn, name) for name in shown} | transcript
