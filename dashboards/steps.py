"""A step of `grafana push`, and the comparison that decides whether it writes anything."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

Action = Literal["create", "update", "resend", "delete", "keep"]
"""Grafana never shows a secret again, so what holds one is resent though it may be the same."""


class Step(NamedTuple):
    action: Action
    what: str
    write: Callable[[], object] | None = None


def change(what: str, write: Callable[[], object], same: bool, *, secret: bool = False) -> Step:
    """Return the step for something that Grafana already has."""
    if not same:
        return Step("update", what, write)
    return Step("resend", what, write) if secret else Step("keep", what)


def covers(existing: Any, wanted: Any) -> bool:
    """Return whether they are equal, but for fields that Grafana adds and zeros that it omits."""
    if isinstance(wanted, dict) and isinstance(existing, dict):
        return all(covers(existing.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(existing, list):
        return len(existing) == len(wanted) and all(map(covers, existing, wanted))
    return bool(existing == wanted or (existing is None and not wanted))
