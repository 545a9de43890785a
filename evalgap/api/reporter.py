"""Where an API call sends its progress and notes. `--help` imports it, so it stays light."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

ProgressCallback = Callable[[str, int, int], object]
"""Called with a label, the steps done and the total, possibly from another thread."""

log = logging.getLogger("evalgap")


class Reporter:
    """Sends progress to a callback, and notes to the `evalgap` logger.

    The API itself prints nothing. The commands pass a subclass that writes to the terminal.
    """

    def __init__(self, callback: ProgressCallback | None = None) -> None:
        self._callback = callback

    def progress(self, label: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
        """Return a context that gives a function to call with each number of steps done."""
        done = 0

        def advance(steps: int) -> None:
            nonlocal done
            done += steps
            if steps and self._callback:
                self._callback(label, done, total)

        if self._callback:
            self._callback(label, 0, total)
        return nullcontext(advance)

    def note(self, text: str) -> None:
        log.info(text)

    def warn(self, text: str) -> None:
        log.warning(text)

    def error(self, error: Exception) -> None:
        """Report an error that the call does not raise, because it raises a later one."""
        log.error(str(error))

    def closing_note(self, text: str) -> None:
        """Report a note that a command shows after the result."""
        log.info(text)

    def partial_result(self, result: object) -> None:
        """Report the part of the work that succeeded, just before the call raises an error."""


Progress = ProgressCallback | Reporter | None
"""The `progress` argument of an API function."""


def as_reporter(progress: Progress) -> Reporter:
    return progress if isinstance(progress, Reporter) else Reporter(progress)
