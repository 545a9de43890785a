"""`console`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from evalgap.cli import options
from evalgap.cli.output import note

if TYPE_CHECKING:
    from evalgap.settings import Settings


def console(
    host: Annotated[
        str | None,
        Option(help="Its address. Beyond loopback, it needs a token.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[int | None, Option(help="Its port.", show_default="8081")] = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
    listener: Annotated[int | None, Option(hidden=True)] = None,
) -> None:
    """Only serve the console, its API and the metrics."""
    from evalgap.runtime import child

    if listener is None:
        open_console(options.settings(config, admin_host=host, admin_port=port, data_dir=data_dir))
    else:
        child.console_main(child.supervised_settings(), listener)


def open_console(settings: "Settings") -> None:
    from evalgap.runtime import child

    def announce(url: str) -> None:
        note(f"Console   {url}" + f"  as  {settings.console_url}" * bool(settings.console_url))
        note(f"Data      {settings.data_dir}")
        note("Ctrl-C stops it.")

    child.console_alone(settings, announce)
