"""The proxy beside its peers: `make bench`, or `python -m benchmarks.proxy --help`."""

import argparse
import gc
import os
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import uvloop

from benchmarks.proxy import memory, peers, report
from benchmarks.proxy.load import NotRelayed
from benchmarks.proxy.model import Model
from benchmarks.proxy.subjects import SUBJECTS, Subject
from benchmarks.proxy.timing import CASES, Timing, take_turn, warm_up


class Run:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.subjects: list[Subject] = []
        self.absent: dict[str, str] = {}
        self.idle: dict[str, tuple[float, float]] = {}

    async def add(self, subject: Subject, cores: set[int]) -> None:
        with self._attempt(subject, "starting"):
            await subject.start(cores)
            self.idle[subject.name] = subject.memory()
            await warm_up(subject)
            self.subjects.append(subject)

    async def time(self, name: str, rounds: int) -> None:
        results = {subject.name: Timing() for subject in self.subjects}
        for seed in range(rounds):
            # Subjects take turns, in a changing order, so that a noisy neighbour hits all alike.
            for subject in self.subjects[:: -1 if seed % 2 else 1]:
                if subject.name in results:
                    timing = results.pop(subject.name)
                    with self._attempt(subject, name):
                        await take_turn(subject, self.model, CASES[name], seed, timing)
                        results[subject.name] = timing
                    gc.collect()
        report.timings(CASES[name], {name: results[name] for name in SUBJECTS if name in results})

    async def weigh(self) -> None:
        rows = {}
        for subject in self.subjects:
            if subject.process:
                figures = [*self.idle[subject.name], *subject.memory()]
                with self._attempt(subject, "memory"):
                    # The others are too slow to open so many streams within a short run.
                    if subject.name in ("nginx", "bare", "evalgap", "evalgap-all"):
                        figures.append(await memory.open_streams(subject))
                        figures += await memory.slow_readers(subject)
                rows[subject.name] = [f"{mib:,.0f}" for mib in figures] + [""] * (7 - len(figures))
        columns = ["Idle", "Idle, all processes", "Warm", "Warm, all processes"]
        columns += [f"{memory.OPEN_STREAMS:,} open streams"]
        columns += [f"{memory.SLOW_READERS} stalled readers, 3 s", "8 s"]
        report.table("Resident memory, MiB.", columns, rows)

    async def soak(self, minutes: int) -> None:
        rows = {}
        for subject in self.subjects:
            if subject.process:
                with self._attempt(subject, "soak"):
                    relay, whole = zip(*await memory.soak(subject, minutes), strict=True)
                    rows[subject.name] = [f"{mib:.1f}" for mib in relay]
                    rows[f"{subject.name}, all processes"] = [f"{mib:,.0f}" for mib in whole]
        report.table("Resident MiB after each minute.", map(str, range(1, minutes + 1)), rows)

    @contextmanager
    def _attempt(self, subject: Subject, step: str) -> Iterator[None]:
        print(f"{time.strftime('%X')} {step}: {subject.name}", file=sys.stderr)
        try:
            yield
        except (peers.Missing, NotRelayed) as error:
            self.absent[f"{subject.name} ({step})"] = str(error)


async def measure(options: argparse.Namespace, isolated: bool) -> None:
    # The clients and the model have one core, and the subject whose turn it is has the others.
    own, *others = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {own})
    run = Run(Model())
    model_port = await run.model.start()
    with ExitStack() as stack:
        stack.callback(run.model.stop)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="evalgap-bench-")))
        for name in options.subjects:
            if SUBJECTS[name].calls_out and not isolated and not options.shared_network:
                run.absent[name] = "`unshare --net` is refused here; see --shared-network"
                continue
            subject = SUBJECTS[name](model_port, folder / name)
            stack.callback(subject.stop)
            await run.add(subject, {own, *others} if subject.every_core else set(others or [own]))
        gc.freeze()
        gc.disable()
        for name in options.cases:
            if name == "memory":
                await run.weigh()
            elif name == "soak":
                await run.soak(options.minutes)
            else:
                await run.time(name, options.rounds)
    for name, reason in run.absent.items():
        print(f"\nNot measured: {name}: {reason}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proxy", description=__doc__)
    usual = [*CASES, "memory"]
    pinned = [name for name, kind in SUBJECTS.items() if not kind.every_core]
    parser.add_argument("--subjects", nargs="+", choices=SUBJECTS, default=pinned)
    parser.add_argument("--cases", nargs="+", choices=[*usual, "soak"], default=usual)
    parser.add_argument("--rounds", type=int, choices=range(1, 21), default=3, metavar="N")
    parser.add_argument("--minutes", type=int, default=15, help="of each subject's soak")
    parser.add_argument(
        "--shared-network",
        action="store_true",
        help="run Portkey, which listens on every interface, and LiteLLM without a namespace",
    )
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark needs Linux")
    options.subjects = [name for name in SUBJECTS if name in ("direct", *options.subjects)]
    if peers.INSIDE not in os.environ:
        for install in {SUBJECTS[name].install for name in options.subjects}:
            with suppress(peers.Missing):
                install()
    isolated = peers.leave_the_network()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # Frozen subjects must be killed, however this ends.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvloop.run(measure(options, isolated))


main()
