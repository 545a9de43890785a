"""Tries each stated limit at its default, just under and just over, on a real `serve`.

python -m benchmarks.limits [PART_OF_A_NAME...]

It writes 2 GiB to a temporary folder. A trial that passes the cap on memory or time is killed.
"""

import argparse
import gzip
import http.client
import json
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TypeVar

import psutil

from evalgap.settings import Limits
from tests.support.product import Product, Serving, write_lines
from tests.support.upstream import Upstream, reply

MIB = 1 << 20
MOST_MEMORY, MOST_SECONDS = 2048 * MIB, 240
LIMITS = Limits()
ANSWER = b'{"choices": [{"message": {"content": "Hello."}, "finish_reason": "stop"}]}'
CHAT = b'{"model": "m", "messages": [{"role": "user", "content": "%b"}]}'
RECORD = b'{"prompt": "%b", "response": "Hello."}'

T = TypeVar("T")
Trial = tuple[str, Callable[[], object], object]
"""Its name, what to do, and what should come of it."""


def wait_for(condition: Callable[[], T]) -> T:
    """Asks seldom, as the answers count in the trial's CPU. The cap on time ends a hang."""
    while not (result := condition()):
        time.sleep(0.1)
    return result


def sized(frame: bytes, size: int) -> bytes:
    room, words = size - len(frame % b""), b"Call 555 0100 about the honey for my baby. "
    return frame % (words * (room // len(words) + 1))[:room]


def nested(frame: bytes, depth: int) -> bytes:
    return b'{"x": %b%b, %b' % (b"[" * (depth - 1), b"]" * (depth - 1), frame[1:] % b"Hi")


def turns(count: int) -> bytes:
    return json.dumps({"messages": [{"role": "user", "content": "Hi"}] * count}).encode()


class Bench:
    def __init__(self, product: Product, server: Serving, upstream: Upstream) -> None:
        self.product, self.server, self.upstream = product, server, upstream

    def fates(self) -> Counter[str]:
        status = self.server.status()
        return Counter(status["dropped_by_reason"], stored=status["stored"])

    def relay(self, body: bytes, headers: dict[str, str] | None = None) -> str:
        """What the client got, and what became of the sample."""
        before = self.fates()
        status, _ = self.server.post(body, headers=headers)
        self.upstream.requests.clear()
        return f"{status} {' '.join(wait_for(lambda: self.fates() - before))}"

    def post(self, body: bytes, query: str = "", **headers: str) -> int:
        with closing(http.client.HTTPConnection(self.server.admin.removeprefix("http://"))) as to:
            headers["Content-Type"] = "application/x-ndjson"
            to.request("POST", f"/api/v1/exchanges{query}", body, headers)
            return to.getresponse().status

    def post_and_store(self, body: bytes, **headers: str) -> int:
        status = self.post(body, **headers)
        wait_for(lambda: not self.server.status()["pending"])
        return status

    def import_nested(self, depth: int, code: int) -> bool:
        """Whether it was refused with its line."""
        (file := self.product.folder / "deep.jsonl").write_bytes(nested(RECORD, depth))
        return "line 1" in self.product.run("import", file, "--as=production", code=code).stderr

    def import_aged(self, *days: float) -> list[int]:
        times = ((datetime.now(UTC) - timedelta(age)).isoformat() for age in days)
        rows = ({"prompt": "Hi", "response": "Hello.", "time": each} for each in times)
        file = write_lines(self.product.folder / "old.jsonl", rows)
        result = self.product.json("import", file, "--as=production")
        return [result[name] for name in ("stored", "text_expired", "expired")]

    def hold(self, count: int) -> tuple[set[int], bool]:
        """Requests of 15 MiB that are all open at once. Whether memory ran out for a copy."""
        before, release, body = self.fates(), threading.Event(), sized(CHAT, 15 * MIB)
        sampled = self.server.status()["sampled"]
        self.upstream.script = [release, *reply(ANSWER)]
        with ThreadPoolExecutor(count) as clients:
            answers = [clients.submit(self.server.post, body) for _ in range(count)]
            wait_for(lambda: sum(each.complete for each in self.upstream.requests) == count)
            release.set()
        self.upstream.requests.clear()
        wait_for(lambda: self.server.status()["sampled"] == sampled + count)
        return {answer.result()[0] for answer in answers}, "memory_full" in self.fates() - before

    def fill(self, share: float) -> tuple[int, int]:
        """To within 15 MiB under this share of the spool. A post's status, and samples lost."""
        body = sized(CHAT, 15 * MIB)
        most = share * LIMITS.spool - len(body) - 1024
        while (status := self.server.status())["pending_bytes"] < most:
            assert self.server.post(body)[0] == 200
            self.upstream.requests.clear()
            wait_for(lambda: self.server.status()["sampled"] > status["sampled"])
            if self.fates()["spool_full"]:
                break
        return self.post(RECORD % str(share).encode()), self.fates()["spool_full"]


def trials(bench: Bench) -> Iterator[Trial]:
    relay, post = bench.relay, bench.post_and_store
    body, room = int(LIMITS.request_body), LIMITS.capture - len(ANSWER)
    packed, bomb = {"Content-Encoding": "gzip"}, gzip.compress(bytes(64 * MIB)) * 64
    for over, side in enumerate(("at", "over")):
        fate = ("200 stored", "200 too_large")[over]
        large, posted = sized(CHAT, room + over), sized(RECORD, LIMITS.post + over)
        deep = LIMITS.json_depth + over
        for name, attempt, *outcomes in (
            ("request body", partial(relay, sized(CHAT, body + over)), "200", "413"),
            ("capture", partial(relay, large), fate, fate),
            ("capture, gzipped", partial(relay, gzip.compress(large), packed), fate, fate),
            ("messages", partial(relay, turns(20_000 + over)), fate, fate),
            ("depth of traffic", partial(relay, nested(CHAT, deep)), fate, "200 too_deep"),
            ("depth of a file", partial(bench.import_nested, deep, 2 * over), False, True),
            ("post", partial(post, posted), 202, 413),
        ):
            expected = f"{outcomes[over]} too_large" if name == "request body" else outcomes[over]
            yield f"{name}: {side}", attempt, expected
    yield "capture: 4 GiB, gzipped", partial(relay, bomb, packed), "200 too_large"
    yield "post: 4 GiB, gzipped", partial(post, bomb, **packed), 413
    yield "retention: each side", partial(bench.import_aged, 29.9, 30.1, 395.9, 396.1), [3, 2, 1]
    bench.server.child("worker").suspend()
    for side, count, status in (("at", 50_000, 202), ("over", 50_001, 413)):
        scores = b'{"rule": "r", "passed": true}\n' * count
        yield f"posted records: {side}", partial(bench.post, scores, "?keep_scores=true"), status
    yield "capture memory: under", partial(bench.hold, 8), ({200}, False)
    yield "capture memory: over", partial(bench.hold, 9), ({200}, True)
    yield "spool: under 80%", partial(bench.fill, 0.8), (202, 0)
    yield "spool: under", partial(bench.fill, 1), (503, 0)
    yield "spool: over", partial(bench.fill, 2), (503, 1)


def usage() -> tuple[int, float]:
    """The memory of all of evalgap's processes, and their CPU time so far."""
    memory, cpu = 0, sum(os.times()[2:4])
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            memory, cpu = memory + process.memory_info().rss, cpu + sum(process.cpu_times()[:2])
    return memory, cpu


def capped(name: str, attempt: Callable[[], object], expected: object) -> bool:
    deadline, (peak, cpu) = time.monotonic() + MOST_SECONDS, usage()
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(attempt)
        while not outcome.done():
            if (peak := max(peak, usage()[0])) > MOST_MEMORY or time.monotonic() > deadline:
                for process in psutil.Process().children(recursive=True):
                    process.kill()
                sys.exit(f"{name}: passed the cap, at {peak // MIB} MiB")
            time.sleep(0.2)
    found, spent = outcome.result(), usage()[1] - cpu
    verdict = "" if found == expected else f"  WRONG: it should be {expected}"
    print(f"{name:26} {found!s:15} {spent:5.1f} s of CPU {peak // MIB:5} MiB{verdict}", flush=True)
    return found == expected


def main(wanted: list[str]) -> bool:
    with tempfile.TemporaryDirectory() as folder, Upstream(reply(ANSWER)) as upstream:
        product = Product(Path(folder))
        with product.serving("--upstream", upstream.url, "--sample-rate", 1) as server:
            bench = Bench(product, server, upstream)
            bench.relay(CHAT % b"Is honey safe for my baby?")
            chosen = (each for each in trials(bench) if any(part in each[0] for part in wanted))
            return not [trial for trial in chosen if not capped(*trial)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    sys.exit(not main(parser.parse_args().names))
