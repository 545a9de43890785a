"""The short spellings that flags and variables use, expanded to the config file's long form."""

import json
import re
from typing import Any

DEFAULT = "default"
_NAMED = re.compile(r"([\w.-]+)=(.*)", re.DOTALL)


def as_list(value: Any) -> Any:
    """Read `a,b`, `["a", "b"]` or a lone item as a list."""
    value = _from_json(value)
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return [value] if isinstance(value, dict) else value


def as_named(value: Any) -> Any:
    """Read `x`, `a=x,b=y` or a list of those as a mapping. A bare item is named `default`."""
    value = _from_json(value)
    if isinstance(value, dict):
        return {DEFAULT: value} if isinstance(value.get("url"), str) else value
    items = as_list(value)
    named: dict[str, Any] = {}
    for item in items if isinstance(items, list | tuple) else [items]:
        match = _NAMED.fullmatch(item) if isinstance(item, str) else None
        name, item = match.groups() if match else (DEFAULT, item)
        if name in named:
            raise ValueError(
                "give each a name, as in NAME=VALUE" if name == DEFAULT else f"{name} is set twice"
            )
        named[name] = item
    return named


def as_upstream(value: Any) -> Any:
    return {"url": value} if isinstance(value, str) else value


def as_judge(value: Any) -> Any:
    """Read `MODEL` or `MODEL@URL`. Some models have an @ of their own, so the scheme decides."""
    if not isinstance(value, str):
        return value
    model, *url = re.split(r"@(?=https?://)", value, maxsplit=1)
    return {"model": model, "url": url[0] if url else None}


def _from_json(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        return json.loads(value)
    return value
