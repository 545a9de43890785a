"""The options of an ingest request, from its query and headers. They mirror `import`'s flags."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from aiohttp import web
from msgspec import Struct

from evalgap.console.errors import HttpError, bad_parameter
from evalgap.records.capture import MAX_NAME_CHARS, is_run_name
from evalgap.records.times import DateOrder

_T = TypeVar("_T")

_PARAMETERS = ("as", "run", "suite", "deployment", "keep_scores", "dates")
_SOURCES: dict[str, Literal["production", "eval"]] = {"production": "production", "eval": "eval"}
_DATES: dict[str, DateOrder] = {"dmy": "dmy", "mdy": "mdy"}
_BOOLEANS = {"true": True, "false": False, "1": True, "0": False, "yes": True, "no": False}
# A web page can send a form's content types, or none, with no CORS preflight, so those are never
# accepted.
_JSON_TYPES = {
    f"application/{name}"
    for name in ("json", "jsonl", "x-jsonl", "jsonlines", "x-jsonlines", "ndjson", "x-ndjson")
}
_TABLE_TYPES = {"text/csv", "text/tab-separated-values"}


class PostOptions(Struct, frozen=True, kw_only=True):
    source: Literal["production", "eval"]
    run: str
    suite: str
    deployment: str
    keep_scores: bool
    dates: DateOrder | None
    is_table: bool
    key: str
    """The Idempotency-Key header, which distinguishes posts with identical bodies."""


def read_options(request: web.Request) -> PostOptions:
    if request.content_type not in _JSON_TYPES | _TABLE_TYPES:
        message = "Content-Type must be application/json, application/x-ndjson or text/csv"
        raise HttpError(415, "bad_content_type", message)
    query: dict[str, str] = {}
    for given, value in request.query.items():
        # A misspelt `as` must not turn an eval into production.
        if (name := given.replace("-", "_")) not in _PARAMETERS:
            raise bad_parameter(
                f"there is no parameter {given[:60]!r}; there are {', '.join(_PARAMETERS)}"
            )
        if name in query:
            raise bad_parameter(f"`{name}` is given twice")
        if not is_run_name(value := value.strip()):
            raise bad_parameter(f"`{name}` must have 1 to {MAX_NAME_CHARS} printable characters")
        query[name] = value

    source = _choice(query, "as", _SOURCES) or "production"
    if source == "eval" and "run" not in query:
        raise bad_parameter("as=eval needs run=NAME")
    if source != "eval" and query.keys() & {"run", "suite"}:
        raise bad_parameter("`run` and `suite` need as=eval")
    return PostOptions(
        source=source,
        run=query.get("run", ""),
        suite=query.get("suite", "imported" if source == "eval" else ""),
        deployment=query.get("deployment", ""),
        keep_scores=bool(_choice(query, "keep_scores", _BOOLEANS)),
        dates=_choice(query, "dates", _DATES),
        is_table=request.content_type in _TABLE_TYPES,
        key=ascii(key) if (key := request.headers.get("Idempotency-Key")) else "",
    )


def _choice(query: Mapping[str, str], name: str, choices: Mapping[str, _T]) -> _T | None:
    if name not in query:
        return None
    if query[name].lower() not in choices:
        raise bad_parameter(f"`{name}` must be {' or '.join([*choices][:2])}")
    return choices[query[name].lower()]
