"""Sends stored exchanges to an OpenTelemetry collector, if the OTEL_* variables name one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import structlog

from evalgap.records import Exchange, Judgement
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe
from evalgap.telemetry.otlp.variables import read_variables

log = structlog.get_logger()

Export = Callable[[Iterable[tuple[Exchange, Judgement]]], None]
"""Queues a batch for other threads to send. It never waits for them, and never raises."""


def no_export(batch: Iterable[tuple[Exchange, Judgement]]) -> None:
    """The export of a worker that has no collector."""


@contextmanager
def exporting(settings: Settings) -> Iterator[Export]:
    """No mistake in the variables stops the worker: it is logged, and that signal is not sent."""
    wanted = read_variables(settings)
    for problem in wanted.problems:
        log.warning(problem)
    emitter = None
    if wanted.targets:
        try:
            from evalgap.telemetry.otlp.emitter import Emitter

            emitter = Emitter(settings, wanted)
        except Exception as error:
            log.error("telemetry is off; check the OTEL_* variables", error=describe(error))
        else:
            places = {signal: str(target) for signal, target in wanted.targets.items()}
            log.info("exporting telemetry", text=wanted.has_text, **places)
    try:
        yield emitter.emit if emitter else no_export
    finally:
        if emitter:
            emitter.close()
