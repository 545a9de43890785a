"""The flags that several commands share, and the helpers that read them."""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from typer import Argument, Option, Typer
from typer.core import TyperGroup

from evalgap.cli.output import note
from evalgap.records import InputError

if TYPE_CHECKING:
    from evalgap.analytics.store import Database
    from evalgap.settings import Settings

MODEL_PANEL, PACE_PANEL = "Model to call", "Pace and cost"


class Side(StrEnum):
    eval = "eval"
    production = "production"


def _reject_nan(rpm: float | None) -> float | None:
    """NaN passes Typer's own range check."""
    if math.isnan(rpm or 0):
        raise InputError("--rpm takes a number")
    return rpm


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
Since = Annotated[str, Option(help="How much production to use: 24h, 7d, 2026-01-31 or all.")]
Deployment = Annotated[str | None, Option(help="Only this deployment.")]
RunName = Annotated[str, Argument(metavar="RUN", help="The run's name.")]
RunDeployment = Annotated[
    str | None, Option(help="The run's deployment, if several have a run of that name.")
]

Model = Annotated[
    str | None,
    Option(help="The model, as requests name it, or PROVIDER/MODEL.", rich_help_panel=MODEL_PANEL),
]
ProductionModel = Annotated[
    str | None,
    Option(
        help="The model, as requests name it, or PROVIDER/MODEL.",
        show_default="production's",
        rich_help_panel=MODEL_PANEL,
    ),
]
Upstream = Annotated[
    str | None,
    Option(
        metavar="URL|NAME",
        help="A base URL, one API's full URL, or a configured upstream's name.",
        show_default="the configured one",
        rich_help_panel=MODEL_PANEL,
    ),
]
Litellm = Annotated[
    bool,
    Option(
        "--litellm",
        help="Call --model PROVIDER/MODEL through litellm, even if an upstream is configured.",
        rich_help_panel=MODEL_PANEL,
    ),
]
ApiKeyEnv = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The variable that holds the key.",
        show_default="the provider's own variable, for the provider's own URL",
        rich_help_panel=MODEL_PANEL,
    ),
]
Params = Annotated[
    list[str] | None,
    Option(
        metavar="NAME=JSON",
        help="A request field. A null value, as in temperature=null, leaves the field out.",
        rich_help_panel=MODEL_PANEL,
    ),
]
MaxTokens = Annotated[
    int | None, Option(min=1, help="The longest answer to ask for.", rich_help_panel=MODEL_PANEL)
]
Concurrency = Annotated[
    int, Option(min=1, max=1024, help="Requests in flight at once.", rich_help_panel=PACE_PANEL)
]
Rpm = Annotated[
    float | None,
    Option(
        min=0.01,
        callback=_reject_nan,
        help="The most requests per minute.",
        rich_help_panel=PACE_PANEL,
    ),
]


def settings(config: Path | None, *, no_text: bool = False, **flags: Any) -> "Settings":
    from evalgap.settings.load import load_settings, unknown_variables

    for name in unknown_variables():
        note(f"evalgap: {name} is not a setting, and is ignored; see docs/configuration.md")
    return load_settings(config, store_text=False if no_text else None, **flags)


def database(settings: "Settings") -> "Database":
    from evalgap.analytics.store import open_database

    return open_database(settings)


def moment(text: str, flag: str) -> datetime:
    from evalgap.api.call import read_since

    return read_since(text, flag)


def parameters(given: Sequence[str] | None) -> dict[str, Any]:
    """Read `--param NAME=JSON`. A value that is not JSON is a string."""
    fields: dict[str, Any] = {}
    for text in given or ():
        name, equals, value = text.partition("=")
        if not (name and equals):
            raise InputError(f"--param {text}: give NAME=VALUE")
        try:
            fields[name] = msgspec.json.decode(value)
        except msgspec.DecodeError:
            fields[name] = value
    return fields


def grouped_commands(
    groups: Mapping[str, Mapping[str, Callable[..., None] | Typer]], **typer_options: Any
) -> Typer:
    """Return an app whose `--help` lists these commands under these headings, in this order."""
    order = [name for commands in groups.values() for name in commands]

    class InOrder(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            # Typer would list every plain command before any that has subcommands.
            return list(dict.fromkeys([*order, *super().list_commands(ctx)]))

    app = Typer(cls=InOrder, no_args_is_help=True, **typer_options)
    for heading, commands in groups.items():
        for name, command in commands.items():
            if isinstance(command, Typer):
                app.add_typer(command, name=name, rich_help_panel=heading)
            else:
                app.command(name, rich_help_panel=heading)(command)
    return app
