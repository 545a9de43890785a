"""What a post's query and headers say about its records. The names are the flags of `import`."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from aiohttp import web
from msgspec import Struct

from evalgap.console.auth import Refusal
from evalgap.records.capture import LONGEST_NAME, is_run_name
from evalgap.records.times import DateOrder

_T = TypeVar("_T")

_NAMES = ("as", "run", "suite", "deployment", "keep_scores", "dates")
_SIDES: dict[str, Literal["production", "eval"]] = {"production": "production", "eval": "eval"}
_DATES: dict[str, DateOrder] = {"dmy": "dmy", "mdy": "mdy"}
_FLAG = {"true": True, "false": False, "1": True, "0": False, "yes": True, "no": False}
# A page can send the types of a form, or none, without asking the server first. It is never let.
_JSON = {
    f"application/{name}"
    for name in ("json", "jsonl", "x-jsonl", "jsonlines", "x-jsonlines", "ndjson", "x-ndjson")
}
_TABLES = {"text/csv", "text/tab-separated-values"}


class PostOptions(Struct, frozen=True, kw_only=True):
    source: Literal["production", "eval"]
    run: str
    suite: str
    deployment: str
    keep_scores: bool
    dates: DateOrder | None
    is_table: bool
    key: str
    """Tells apart posts whose bodies are the same."""


def read_options(request: web.Request) -> PostOptions:
    if request.content_type not in _JSON | _TABLES:
        message = "Content-Type must be application/json, application/x-ndjson or text/csv"
        raise Refusal(415, "bad_content_type", message)
    query: dict[str, str] = {}
    for given, value in request.query.items():
        # A misspelt `as` must not turn an eval into production.
        if (name := given.replace("-", "_")) not in _NAMES:
            raise _bad(f"there is no parameter {given[:60]!r}; there are {', '.join(_NAMES)}")
        if name in query:
            raise _bad(f"`{name}` is given twice")
        if not is_run_name(value := value.strip()):
            raise _bad(f"`{name}` must have 1 to {LONGEST_NAME} printable characters")
        query[name] = value

    source = _choice(query, "as", _SIDES) or "production"
    if source == "eval" and "run" not in query:
        raise _bad("as=eval needs run=NAME")
    if source != "eval" and query.keys() & {"run", "suite"}:
        raise _bad("`run` and `suite` need as=eval")
    return PostOptions(
        source=source,
        run=query.get("run", ""),
        suite=query.get("suite", "imported" if source == "eval" else ""),
        deployment=query.get("deployment", ""),
        keep_scores=bool(_choice(query, "keep_scores", _FLAG)),
        dates=_choice(query, "dates", _DATES),
        is_table=request.content_type in _TABLES,
        key=ascii(key) if (key := request.headers.get("Idempotency-Key")) else "",
    )


def _choice(query: Mapping[str, str], name: str, choices: Mapping[str, _T]) -> _T | None:
    if name not in query:
        return None
    if query[name].lower() not in choices:
        raise _bad(f"`{name}` must be {' or '.join([*choices][:2])}")
    return choices[query[name].lower()]


def _bad(message: str) -> Refusal:
    return Refusal(400, "bad_parameter", message)
