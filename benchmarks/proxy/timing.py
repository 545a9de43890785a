"""CPU and latency: one subject's turn at one case."""

import asyncio
import math
from collections import Counter
from dataclasses import dataclass, field
from time import perf_counter

from benchmarks.proxy.load import Caller, NotRelayed
from benchmarks.proxy.model import Model
from benchmarks.proxy.subjects import Subject

SMALL, LARGE = 1000, 100_000
CONNECTIONS = 32
_WARM_UP = 5000
_MARGIN = 0.02


@dataclass(frozen=True)
class Case:
    title: str
    size: int
    manner: str
    rate: float | None
    """Arrivals a second. With None, each connection asks again as soon as it has its answer."""
    lead_in: float
    seconds: float


CASES = {
    "small": Case("1 kB requests", SMALL, "whole", 200, 0.3, 3),
    "stream": Case("Streams of 200 chunks, 5 ms apart", SMALL, "paced", 25, 1, 4),
    "small-32": Case("1 kB requests on 32 busy connections", SMALL, "whole", None, 0.1, 1),
    "large": Case("100 kB requests", LARGE, "whole", 100, 0.3, 2),
    "large-32": Case("100 kB requests on 32 busy connections", LARGE, "whole", None, 0, 0.5),
}


@dataclass
class Timing:
    """Summed over a subject's turns."""

    seconds: float = 0
    answers: float = 0
    relay_cpu: float = 0
    whole_cpu: float = 0
    counts: Counter[str] = field(default_factory=Counter)
    latencies: list[float] = field(default_factory=list)
    """From when each question was due, to its answer's end or its stream's first token."""

    @property
    def cpu(self) -> float:
        return self.relay_cpu / self.answers

    def percentile(self, share: float) -> float:
        return sorted(self.latencies)[math.ceil(share * len(self.latencies)) - 1]


async def warm_up(subject: Subject) -> None:
    """Lets a JIT compile, and lazy imports happen."""
    async with subject.turn():
        with subject.crowd(SMALL, "paced") as crowd:
            await crowd.repeat(4, 0)
        with subject.crowd(SMALL, "whole") as crowd:
            while crowd.asked < _WARM_UP * subject.rate_share:
                await crowd.repeat(8, 0.2)


async def take_turn(subject: Subject, model: Model, case: Case, seed: int, timing: Timing) -> None:
    def tally(sign: int) -> None:
        relay, whole = subject.cpu()
        timing.answers += sign * model.answers
        timing.relay_cpu += sign * relay
        timing.whole_cpu += sign * whole
        timing.counts.update({name: sign * count for name, count in subject.counts().items()})

    async def at_a_rate(rate: float) -> None:
        lead_in = max(case.lead_in, subject.lead_in)
        start = perf_counter() + lead_in

        def note(caller: Caller, now: float) -> None:
            # A tally holds up the clients for a moment, so none is timed near one.
            if start + _MARGIN <= caller.due < start + case.seconds - _MARGIN:
                heard = now if case.manner == "whole" else caller.first_token
                timing.latencies.append(heard - caller.due)

        crowd.on_answer = note
        loop = asyncio.get_running_loop()
        loop.call_later(lead_in, tally, -1)
        await crowd.arrive(rate * subject.rate_share, lead_in + case.seconds, seed)
        await asyncio.sleep(start + case.seconds - perf_counter())
        tally(+1)
        timing.seconds += case.seconds
        await crowd.finish()

    async def at_full_speed() -> None:
        """From rest to rest, so that work which a subject puts off is counted too."""
        await asyncio.sleep(0.1)
        seen = subject.counts()["seen"]
        await crowd.repeat(CONNECTIONS, case.lead_in)
        await crowd.until(lambda: subject.has_written(seen + crowd.asked))
        tally(-1)
        timing.seconds -= perf_counter()
        await crowd.repeat(CONNECTIONS, case.seconds)
        await crowd.until(lambda: subject.has_written(seen + crowd.asked))
        timing.seconds += perf_counter()
        tally(+1)

    async with subject.turn():
        with subject.crowd(case.size, case.manner) as crowd:
            before = model.questions
            await (at_a_rate(case.rate) if case.rate else at_full_speed())
            if (reached := model.questions - before) != crowd.asked:
                raise NotRelayed(f"{reached} of {crowd.asked} questions reached the model")
