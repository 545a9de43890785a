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
    """The export function of a worker that has no collector."""


@contextmanager
def exporting(settings: Settings) -> Iterator[Export]:
    """Yield the export function. A bad variable is logged and turns off only its signal."""
    config = read_variables(settings)
    for problem in config.problems:
        log.warning(problem)
    emitter = None
    if config.targets:
        try:
            from evalgap.telemetry.otlp.emitter import Emitter

            emitter = Emitter(settings, config)
        except Exception as error:
            log.error("telemetry is off; check the OTEL_* variables", error=describe(error))
        else:
            endpoints = {signal: str(target) for signal, target in config.targets.items()}
            log.info("exporting telemetry", text=config.has_text, **endpoints)
    try:
        yield emitter.emit if emitter else no_export
    finally:
        if emitter:
            emitter.close()
