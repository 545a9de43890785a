"""Results go to stdout, and everything else to stderr."""

import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal

import msgspec

_PLAIN_PROGRESS_SECONDS = 15


def print_json(value: object) -> None:
    """One line. Line and paragraph separators are escaped, as many readers split on them."""
    line = msgspec.json.encode(value)
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator.encode(), b"\\u%04x" % ord(separator))
    sys.stdout.buffer.write(line + b"\n")


def show(text: str = "") -> None:
    print(_harmless(text), flush=True)


def note(text: str = "") -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def complain(text: str) -> None:
    note(f"evalgap: {text}")


def show_wrapped(text: str, indent: int = 0, hanging: int = 2) -> None:
    """A flag or a command is not broken at its hyphens."""
    first, rest = " " * indent, " " * (indent + hanging)
    show(textwrap.TextWrapper(88, first, rest, break_on_hyphens=False).fill(text))


def show_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], styles: Mapping[str, str] | None = None
) -> None:
    """A heading that starts with `>` is aligned right. `styles` colours cells by their text."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in header:
        justify: Literal["left", "right"] = "right" if heading.startswith(">") else "left"
        table.add_column(heading.lstrip(">"), justify=justify, no_wrap=True)
    for row in rows:
        # As Text, a name that a client chose cannot be read as markup.
        cells = (_harmless(cell).replace("\n", " ") for cell in row)
        table.add_row(*(Text(cell, (styles or {}).get(cell, "")) for cell in cells))
    # A narrow terminal wraps lines, which loses less than cutting figures short would.
    Console(width=1000).print(table)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal; elsewhere, a line now and then."""
    if not sys.stderr.isatty():
        yield _plain_progress(label, total)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(elapsed_when_finished=True),
    )
    with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(_harmless(label), total=total)
        yield lambda steps: bar.advance(task, steps)


def _plain_progress(label: str, total: int) -> Callable[[int], None]:
    done, shown_at = 0, time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done, shown_at
        done += steps
        if steps and (done == total or time.monotonic() - shown_at > _PLAIN_PROGRESS_SECONDS):
            note(f"{label}: {done}/{total}")
            shown_at = time.monotonic()

    return advance


def _harmless(text: str) -> str:
    """Names come from clients and files, and must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
