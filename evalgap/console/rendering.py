"""Renders a view's data as an HTML page or as JSON."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

import msgspec
from aiohttp import web
from jinja2 import Environment
from markupsafe import Markup, escape

from evalgap.analytics.comparison import text as sentences
from evalgap.analytics.evals.report.html import escaping_environment, visible
from evalgap.console import charts
from evalgap.console.auth import Principal
from evalgap.console.backend import BACKEND
from evalgap.console.parameters import DEFAULT_WINDOW
from evalgap.records import formatting

PRINCIPAL = web.RequestKey[Principal | None]("principal")

_CODE = re.compile("`([^`]+)`")
_MINUTE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")


def page(request: web.Request, name: str, /, status: int = 200, **context: object) -> web.Response:
    html = (
        _environment()
        .get_template(f"{name}.html")
        .render(
            path=request.path,
            query=dict(request.query),
            principal=request.get(PRINCIPAL),
            gap_settings=request.app[BACKEND].settings.gap,
            **context,
        )
    )
    return web.Response(text=html, status=status, content_type="text/html")


def as_json(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json")


def link(path: str, /, **parameters: object) -> str:
    """Return a URL, leaving out parameters that are None or the default window."""
    given = {name: value for name, value in parameters.items() if value is not None}
    if given.get("since") == DEFAULT_WINDOW:
        del given["since"]
    return f"{path}?{urlencode(given, doseq=True, quote_via=quote)}" if given else path


def author_name(request: web.Request, given: str) -> str:
    """Return the name to record for an action: the one in the request, else that from sign-in."""
    principal = request[PRINCIPAL]
    return given.strip() or (principal and principal.name) or "anonymous"


def _sentence(text: str) -> Markup:
    """Escape plain text, marking up backticked commands and keeping each time on one line."""
    html = _CODE.sub(r"<code>\1</code>", str(escape(visible(text))))
    return Markup(_MINUTE.sub(r"<time>\g<0></time>", html))


@cache
def _environment() -> Environment:
    environment = escaping_environment(Path(__file__).with_name("templates"))
    environment.filters |= {
        "percent": formatting.percent,
        "points": lambda value: formatting.points(value).replace("-", "\N{MINUS SIGN}"),
        "minute": formatting.minute,
        "sentence": _sentence,
        "words": lambda code: code.replace("_", " "),
    }
    environment.globals |= {"link": link, "charts": charts, "sentences": sentences}
    return environment
