"""Resident memory: with many streams open, with readers that stall, and over a long time."""

import asyncio
from contextlib import ExitStack
from time import perf_counter

from benchmarks.proxy.load import Caller
from benchmarks.proxy.subjects import Subject
from benchmarks.proxy.timing import LARGE, SMALL

OPEN_STREAMS = 2000
SLOW_READERS = 100
_SOAK_RATES = ((SMALL, "whole", 30), (LARGE, "whole", 1), (SMALL, "paced", 1))


async def open_streams(subject: Subject) -> float:
    """With each stream half way through its answer."""
    async with subject.turn():
        with subject.crowd(SMALL, "held") as crowd:
            started: list[Caller] = []
            crowd.on_token = started.append
            while crowd.asked < OPEN_STREAMS:
                for _ in range(100):
                    crowd.ask()
                await crowd.until(lambda: len(started) == crowd.asked)
            await asyncio.sleep(1)
            used = subject.memory()[0]
        await asyncio.sleep(0.5)
    return used


async def slow_readers(subject: Subject) -> tuple[float, float]:
    """After 3 and 8 seconds in which the model never stops, and the clients read nothing."""
    async with subject.turn():
        with subject.crowd(SMALL, "endless") as crowd:
            stalled: list[None] = []
            crowd.on_token = lambda caller: stalled.append(caller.wire.pause_reading())
            for _ in range(SLOW_READERS):
                crowd.ask()
            await crowd.until(lambda: len(stalled) == SLOW_READERS)
            await asyncio.sleep(3)
            early = subject.memory()[0]
            await asyncio.sleep(5)
            late = subject.memory()[0]
        await asyncio.sleep(0.5)
    return early, late


async def soak(subject: Subject, minutes: int) -> list[tuple[float, float]]:
    """After each minute of mixed traffic, in which some clients leave half way or stall."""
    readings = []
    async with subject.turn():
        end = perf_counter()
        for minute in range(minutes):
            end += 60
            with ExitStack() as stack:
                staying = {
                    stack.enter_context(subject.crowd(size, manner)): rate
                    for size, manner, rate in _SOAK_RATES
                }
                leaving = stack.enter_context(subject.crowd(SMALL, "held"))
                stalling = stack.enter_context(subject.crowd(SMALL, "endless"))
                stalling.on_token = lambda caller: caller.wire.pause_reading()
                stalling.ask()
                await asyncio.gather(
                    *(
                        crowd.arrive(rate, end - perf_counter(), minute, spin=False)
                        for crowd, rate in (staying | {leaving: 1}).items()
                    )
                )
                for crowd in staying:
                    await crowd.finish()
            readings.append(subject.memory())
    return readings
