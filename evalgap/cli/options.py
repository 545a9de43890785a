"""Flags that several commands share."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from evalgap.cli.output import note
from evalgap.records import InputError

if TYPE_CHECKING:
    from evalgap.settings import Settings

Config = Annotated[
    Path | None, Option(metavar="FILE", help="The config file.", show_default="evalgap.yaml")
]
DataDir = Annotated[
    Path | None,
    Option(metavar="DIR", help="Where state is kept.", show_default="~/.local/share/evalgap"),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Rules = Annotated[
    list[Path] | None,
    Option(
        metavar="PATH",
        help="A pack, or a folder of them, in place of the built-in ones. "
        "Add --rules built-in to keep those too.",
    ),
]
Judges = Annotated[
    list[str] | None,
    Option(
        metavar="MODEL[@URL]",
        help="An LLM judge, by its litellm name. Repeat it for a panel.",
        show_default="the local judge",
    ),
]
NoText = Annotated[bool, Option("--no-text", help="Store verdicts, and no conversation text.")]
CaFile = Annotated[Path | None, Option(metavar="FILE", help="Extra CA certificates to trust.")]
ApiKeyEnv = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The variable that holds the key.",
        show_default="the provider's own, at its own address",
    ),
]
RunName = Annotated[str, Argument(metavar="RUN", help="The run's name.")]
WhoseRun = Annotated[str | None, Option(help="Which deployment's run, if several share the name.")]
MaxTokens = Annotated[int | None, Option(min=1, help="The longest answer to ask for.")]
Concurrency = Annotated[int, Option(min=1, max=1024, help="Requests in flight at once.")]


def settings(config: Path | None, *, no_text: bool = False, **flags: Any) -> "Settings":
    from evalgap.settings.load import load_settings, unknown_variables

    for name in unknown_variables():
        note(f"evalgap: {name} is not a setting, and is ignored; see docs/configuration.md")
    return load_settings(config, store_text=False if no_text else None, **flags)


def moment(text: str, flag: str) -> datetime:
    from evalgap.records.times import read_moment

    try:
        return read_moment(text, datetime.now(UTC))
    except ValueError as error:
        raise InputError(f"{flag} {text!r} {error}, or give 90m, 24h, 7d or all") from None
