"""Writing to the terminal. Results go to stdout, and everything else to stderr."""

import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Literal

import msgspec

from evalgap.api.reporter import Reporter

_PLAIN_PROGRESS_SECONDS = 15


def print_json(value: object) -> None:
    """Print one line of JSON. Unicode line separators are escaped, as readers split on them."""
    line = msgspec.json.encode(value)
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator.encode(), b"\\u%04x" % ord(separator))
    sys.stdout.buffer.write(line + b"\n")


def print_file(text: str) -> None:
    """Print a file's content as it is, in UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def show(text: str = "") -> None:
    print(escaped(text), flush=True)


def note(text: str = "") -> None:
    print(escaped(text), file=sys.stderr, flush=True)


def complain(text: str) -> None:
    note(f"evalgap: {text}")


def show_wrapped(text: str, indent: int = 0, hanging: int = 2) -> None:
    """Show a paragraph, without breaking a flag or a command at its hyphens."""
    first, rest = " " * indent, " " * (indent + hanging)
    show(textwrap.TextWrapper(88, first, rest, break_on_hyphens=False).fill(text))


def show_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], styles: Mapping[str, str] | None = None
) -> None:
    """Show a table. `>` before a heading aligns it right. `styles` colours cells by text."""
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
        cells = (escaped(cell).replace("\n", " ") for cell in row)
        table.add_row(*(Text(cell, (styles or {}).get(cell, "")) for cell in cells))
    # A narrow terminal wraps lines, which loses less than cutting figures short would.
    Console(width=1000).print(table)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a progress bar on a terminal, and otherwise a line now and then."""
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
        task = bar.add_task(escaped(label), total=total)
        yield lambda steps: bar.advance(task, steps)


class Terminal(Reporter):
    """Shows an API call's progress and notes, and keeps what belongs after its result."""

    def __init__(self) -> None:
        super().__init__()
        self.closing_notes: list[str] = []
        self.partial: object = None

    def progress(self, label: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
        return progress(label, total)

    def note(self, text: str) -> None:
        note(text)

    def warn(self, text: str) -> None:
        note(text)

    def error(self, error: Exception) -> None:
        complain(str(error))

    def closing_note(self, text: str) -> None:
        self.closing_notes.append(text)

    def partial_result(self, result: object) -> None:
        self.partial = result


def _plain_progress(label: str, total: int) -> Callable[[int], None]:
    done, shown_at = 0, time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done, shown_at
        done += steps
        if steps and (done == total or time.monotonic() - shown_at > _PLAIN_PROGRESS_SECONDS):
            note(f"{label}: {done}/{total}")
            shown_at = time.monotonic()

    return advance


def escaped(text: str) -> str:
    """Escape control characters: names come from clients, and must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
