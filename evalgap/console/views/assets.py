"""Static content: the runbook, and the pages' stylesheet, script and icon."""

import re
from functools import cache
from importlib.resources import files
from itertools import pairwise

from aiohttp import web
from markdown_it import MarkdownIt
from markupsafe import Markup

from evalgap.analytics.evals.report.html import STYLE
from evalgap.console.rendering import page

routes = web.RouteTableDef()

_STATIC = files("evalgap.console") / "static"


@routes.get("/runbook")
async def runbook(request: web.Request) -> web.Response:
    body, sections = _runbook()
    return page(request, "runbook", body=body, sections=sections)


@routes.get("/console.css")
async def style(_: web.Request) -> web.Response:
    """Serve the eval report's stylesheet followed by the console's, which builds on it."""
    body = STYLE.read_bytes() + (_STATIC / "console.css").read_bytes()
    return web.Response(body=body, content_type="text/css", charset="utf-8")


@routes.get("/console.js")
async def script(_: web.Request) -> web.Response:
    return web.Response(body=(_STATIC / "console.js").read_bytes(), content_type="text/javascript")


@routes.get("/icon.svg")
async def icon(_: web.Request) -> web.Response:
    return web.Response(body=(_STATIC / "icon.svg").read_bytes(), content_type="image/svg+xml")


@cache
def _runbook() -> tuple[Markup, dict[str, str]]:
    """Return the runbook as HTML, and its section titles by anchor."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((files("evalgap.alerting") / "runbook.md").read_text(encoding="utf-8"))
    sections = {}
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            anchor = re.sub(r"[^\w -]", "", following.content).lower().replace(" ", "-")
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections[anchor] = following.content
    return Markup(markdown.renderer.render(tokens, markdown.options, {})), sections
