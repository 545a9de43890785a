"""What every API call shares: its settings, and checks on its arguments."""

import math
import os
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, overload

import msgspec

from evalgap.api.reporter import log
from evalgap.records import InputError
from evalgap.records.times import read_moment
from evalgap.settings import Settings, load

StrPath = str | os.PathLike[str]
Since = str | datetime | timedelta


def load_settings(config: StrPath | None = None, **overrides: Any) -> Settings:
    """Read the config file and the `EVALGAP_*` variables, as the commands do.

    `overrides` are settings by name and win over both, as in `data_dir="data"`,
    `judge="openai/gpt-6-luna"` or `gap={"tolerance": 0.1}`. Raises InputError for a bad setting.
    """
    for name in load.unknown_variables():
        log.warning("%s is not a setting, and is ignored; see docs/configuration.md", name)
    judges = overrides.get("judge")
    for judge in judges if isinstance(judges, list | tuple) else [judges]:
        if callable(judge) or callable(getattr(judge, "judge", None)):
            raise InputError(
                'name your own judge by its path, as in judge={"python": "my_judge:MyJudge"}; '
                "the module of a class in a script or notebook is __main__"
            )
    if isinstance(overrides.get("rules"), os.PathLike):
        overrides["rules"] = [overrides["rules"]]
    return load.load_settings(None if config is None else Path(config), **overrides)


@overload
def to_dict(result: msgspec.Struct) -> dict[str, Any]: ...
@overload
def to_dict(result: Sequence[msgspec.Struct]) -> list[dict[str, Any]]: ...
def to_dict(result: object) -> Any:
    """Return a result as plain dicts and lists, equal to the JSON that its command prints."""
    return msgspec.json.decode(msgspec.json.encode(result))


def read_since(since: Since, flag: str = "--since") -> datetime:
    """Return the time that `7d`, `all`, a date or a duration means. With no zone, it is UTC."""
    if isinstance(since, timedelta):
        return datetime.now(UTC) - abs(since)
    if isinstance(since, datetime):
        return since.astimezone(UTC) if since.tzinfo else since.replace(tzinfo=UTC)
    try:
        return read_moment(str(since), datetime.now(UTC))
    except ValueError as error:
        raise InputError(f"{flag} {since!r} {error}, or give 90m, 24h, 7d or all") from None


def check_settings(settings: object) -> None:
    if not isinstance(settings, Settings):
        raise InputError(
            "the first argument must be the settings that evalgap.load_settings() returns, "
            f"and not {type(settings).__name__}"
        )


def check_number(
    flag: str, value: float | None, low: float, high: float = math.inf, *, whole: bool = False
) -> None:
    kind = int if whole else int | float
    if value is not None and not (isinstance(value, kind) and low <= value <= high):
        limits = f"of {low} or more" if high == math.inf else f"from {low} to {high}"
        raise InputError(f"{flag} takes a {'whole ' * whole}number {limits}")


def check_choice(flag: str, value: str | None, choices: Collection[str | None]) -> None:
    if value not in choices:
        raise InputError(f"{flag} takes one of: {', '.join(filter(None, choices))}")


def as_tuple(values: str | Sequence[str]) -> tuple[str, ...]:
    """Return the values of a repeatable flag. A lone string is one value, not its characters."""
    return (values,) if isinstance(values, str) else tuple(values)
