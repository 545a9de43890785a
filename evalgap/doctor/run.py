"""Runs the doctor's steps in order. A step that crashes or hangs skips only its dependents."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from evalgap.analytics.store import open_database
from evalgap.doctor import baselines, config, judges, power, services
from evalgap.doctor.check import Check, Setup
from evalgap.records import EvalgapError, InputError
from evalgap.settings import Settings
from evalgap.telemetry.logs import describe


class Step(NamedTuple):
    name: str
    run: Callable[[Setup], Iterable[Check]]
    fix: str
    """The advice to give if the step raises or hangs."""
    needs: tuple[str, ...] = ()
    seconds: float = 60


def _check_queue(setup: Setup) -> Iterable[Check]:
    return (services.check_kafka if setup.settings.kafka.servers else services.check_spool)(setup)


_STORE_FIX = (
    "For a server, check the settings under `clickhouse`. Otherwise check the data directory's "
    "free space and owner. If `serve` runs, its worker holds the store: read its log."
)
_GATE_FIX = "Fix that error, or check that this machine can reach the model hub."
STEPS = (
    Step("config", config.check_config, "Fix that setting."),
    Step("rules", config.check_rules, "Fix the pack, and test it with `evalgap rules check`."),
    Step("upstream", config.check_upstreams, "Fix that setting."),
    Step("gate", judges.check_gate, _GATE_FIX, ("rules",), 180),
    Step("judge", judges.check_judges, "Check the judges' names, URLs and keys."),
    Step("queue", _check_queue, "Check the data directory's free space and owner."),
    Step("store", services.check_store, _STORE_FIX),
    Step("baseline", baselines.check_baselines, _STORE_FIX, ("gate", "store"), 300),
    Step("family", judges.check_families, _STORE_FIX, ("store",)),
    Step("cost", judges.check_cost, _STORE_FIX, ("store",)),
    Step("detection", power.check_detection, _STORE_FIX, ("baseline",), 300),
    Step("pages", services.check_receivers, "Fix the webhook setting."),
    Step("paging", services.check_paging, "Fix the checks above.", ("detection",)),
)


def run_checks(settings: Settings, steps: Sequence[Step] = STEPS) -> Iterator[Check]:
    unfinished: dict[str, str] = {}
    with open_database(settings) as db:
        setup = Setup(settings, db)
        for step in steps:
            if cause := next(filter(None, map(unfinished.get, step.needs)), None):
                unfinished[step.name] = cause
                checks = [Check("skipped", f"The {cause} check must pass first.")]
            else:
                checks, finished = _run_step(step, setup)
                if not finished:
                    unfinished[step.name] = step.name
            if any(check.status == "failed" for check in checks):
                setup.failed.add(step.name)
            yield from (replace(check, name=step.name) for check in checks)


def config_error_checks(error: InputError) -> Iterator[Check]:
    """Yield the checks for settings that failed to load: the error, and all other steps skipped."""
    first, *others = STEPS
    yield from (replace(check, name=first.name) for check in config.check_variables())
    fix = "Fix it in the flags, the EVALGAP_* variables or the config file."
    yield Check("failed", str(error), fix, name=first.name)
    yield from (Check("skipped", "The config must load first.", name=each.name) for each in others)


def _run_step(step: Step, setup: Setup) -> tuple[list[Check], bool]:
    """Return a step's checks, and whether it finished.

    It runs in a thread that can be abandoned, since a download or a stopped worker may never
    respond.
    """
    checks: list[Check] = []
    problem = f"The check did not finish in {step.seconds:g} seconds."

    def run() -> None:
        nonlocal problem
        try:
            for check in step.run(setup):
                checks.append(check)
            problem = ""
        except EvalgapError as error:
            problem = str(error)
        except OSError as error:
            problem = f"{error.filename or describe(error)}: {error.strerror}"
        except Exception as error:
            problem = f"The check crashed with {describe(error)}."

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(step.seconds)
    if found := problem:
        return [*checks, Check("failed", found, step.fix)], False
    return checks, True
