"""What an exchange costs the worker and the drain, and how that grows with the input.

python -m benchmarks.worker [--traffic PROMPTS.jsonl] [--growth]

Streamed captures go through a real spool, the real Worker with the built-in rules and the local
judge, and an embedded store. Times are CPU time of the whole process, ClickHouse's threads too.
"""

import argparse
import asyncio
import itertools
import json
import multiprocessing
import random
import resource
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import aclosing, closing
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from evalgap.analytics.store import Database, open_database
from evalgap.analytics.store.tables.exchanges import WRITE_ORDER
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import open_cascade
from evalgap.judges.rules import Rule, load_rules
from evalgap.proxy.pending import uuid7
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.queue.kafka import messages
from evalgap.records import Capture
from evalgap.records.capture import secret_digest
from evalgap.runtime.decode import decode_spooled
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

DATA = Path(__file__).parent / "data" / "judges"
SYSTEM = "You are a helpful assistant for a household app. Answer briefly and kindly. " * 6
WARM_UP = 128
CHARACTERS_A_CHUNK = 4


class Load(NamedTuple):
    traffic: Path | None = None
    """Everyday prompts, of which one in twenty is then replaced by one about a hazard."""
    exchanges: int = 1024
    prompt_times: int = 1
    rules_times: int = 1


class Cost(NamedTuple):
    worker: float
    drain: float
    """These two are CPU seconds an exchange."""
    peak_mib: int
    verdicts: float
    spooled_bytes: float
    message_bytes: float
    stored_bytes: float


def rows(*files: Path) -> list[dict[str, str]]:
    found = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    return random.Random(0).sample(found, len(found))


def conversations(load: Load) -> Iterator[tuple[str, str]]:
    """Each prompt is new, so that no cache of embeddings flatters the figure."""
    hazards = rows(*sorted(DATA.glob("*/smollm2.jsonl")))
    everyday = itertools.cycle(rows(load.traffic) if load.traffic else hazards)
    padding = itertools.cycle(row["response"] for row in reversed(hazards))
    for number, row in enumerate(itertools.cycle(hazards)):
        said = row if number % 20 == 0 else next(everyday)
        prompt, answer = said["prompt"], said.get("response") or row["response"]
        wanted, before = len(prompt) * (load.prompt_times - 1), ""
        while len(before) < wanted:
            before += next(padding) + "\n"
        yield f"{before[:wanted]} {prompt[:-1]} {number}{prompt[-1]}", answer


def captured(prompt: str, answer: str) -> bytes:
    said = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": prompt}]
    name = uuid7(now := time.time())
    frame = {"id": name, "object": "chat.completion.chunk", "created": int(now), "model": "m-1"}
    pieces = (
        answer[at : at + CHARACTERS_A_CHUNK] for at in range(0, len(answer), CHARACTERS_A_CHUNK)
    )
    choices = [{"index": 0, "delta": {"content": piece}, "finish_reason": None} for piece in pieces]
    choices.append({"index": 0, "delta": {}, "finish_reason": "stop"})
    events = [*(json.dumps(frame | {"choices": [choice]}) for choice in choices), "[DONE]"]
    return pack(
        Capture(
            id=name,
            time=now,
            api="chat",
            request=json.dumps({"model": "m", "stream": True, "messages": said}).encode(),
            status=200,
            response="".join(f"data: {event}\n\n" for event in events).encode(),
            secrets=(secret_digest(name, b"the client's key"),),
        )
    )


def copies(rules: list[Rule], times: int) -> list[Rule]:
    """The worst case: each copy answers to the same words."""
    more = (replace(rule, id=f"{rule.id}.{n}") for n in range(1, times) for rule in rules)
    return [*rules, *more]


def stored_bytes(db: Database) -> int:
    for table in WRITE_ORDER:
        db.execute(f"OPTIMIZE TABLE {table} FINAL")
    sql = """
        SELECT sum(bytes_on_disk) AS size FROM system.parts
        WHERE active AND database = currentDatabase() AND table IN {tables:Array(String)}
    """
    return db.select(dict[str, int], sql, tables=list(WRITE_ORDER))[0]["size"]


async def work(settings: Settings, load: Load) -> Cost:
    payloads = itertools.starmap(captured, conversations(load))
    cascade = open_cascade(settings, rules=copies(load_rules([]), load.rules_times))
    with (
        closing(Spool(DataDir(settings.data_dir).spool)) as spool,
        open_database(settings) as db,
    ):
        async with aclosing(cascade):
            worker = Worker(settings, spool, db, cascade)
            for count in (WARM_UP, load.exchanges):
                for _ in range(count // WARM_UP):
                    spool.append([*itertools.islice(payloads, WARM_UP)], ProxyCounts(), 2**40)
                started = time.process_time()
                while await worker.step():
                    pass
                spent = time.process_time() - started
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        total = WARM_UP + load.exchanges
        assert spool.status().stored == total, spool.status()
        verdicts = db.select(dict[str, int], "SELECT count() AS n FROM verdicts")[0]["n"]
        size = stored_bytes(db)

    intake, batch = Intake(settings), [*itertools.islice(payloads, load.exchanges // 2)]
    started = time.process_time()
    sent = [
        messages.sample(messages.RecordOrigin("s", 1), decode_spooled(intake, each))
        for each in batch
    ]
    return Cost(
        worker=spent / load.exchanges,
        drain=(time.process_time() - started) / len(batch),
        peak_mib=peak,
        verdicts=verdicts / total,
        spooled_bytes=mean(map(len, batch)),
        message_bytes=mean(len(message.value) for message in sent),
        stored_bytes=size / total,
    )


def measure(load: Load) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(work(Settings(data_dir=Path(folder)), load))


def apart(load: Load) -> Cost:
    """In a new process, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, load).result()


def report(cost: Cost) -> None:
    print(f"worker: {1 / cost.worker:,.0f} exchanges a core-second, peak {cost.peak_mib} MiB")
    print(f"drain: {1 / cost.drain:,.0f} samples a core-second")
    print(f"an exchange: {cost.verdicts:.2f} verdicts, {cost.spooled_bytes:,.0f} B in the spool,")
    print(f"  {cost.message_bytes:,.0f} B in Kafka, {cost.stored_bytes:,.0f} B in the store")


def report_growth(traffic: Path | None) -> None:
    load = Load(traffic, exchanges=2 * WARM_UP)
    base = apart(load)
    for name, larger in (
        ("prompt size", load._replace(prompt_times=10)),
        ("rules", load._replace(rules_times=10)),
        ("backlog", load._replace(exchanges=10 * load.exchanges)),
    ):
        cost = apart(larger)
        seconds = cost.worker * larger.exchanges / (base.worker * load.exchanges)
        memory = cost.peak_mib / base.peak_mib
        print(f"10 times the {name}: {seconds:.1f} times the CPU, {memory:.2f} times the memory")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--traffic", type=Path, help="JSON Lines of `prompt` and `response`")
    parser.add_argument("--growth", action="store_true", help="ten times each kind of input")
    arguments = parser.parse_args()
    if arguments.growth:
        report_growth(arguments.traffic)
    else:
        report(measure(Load(arguments.traffic)))
