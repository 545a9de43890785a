"""Time and memory of `evalgap import --keep-scores`, at a tenth of a size and at the whole of it.

    python -m benchmarks.import_scale [--records 1000000] [--format jsonl] [CASE ...]

Each file is imported into an empty store, and then a second time. Every import is a process of its
own, so its peak memory includes the embedded store. Exits 1 if a target is missed.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

MOST_MIB = 1024
MOST_RATIO = 12


class Case(NamedTuple):
    side: str
    ids: bool
    text: bool


CASES = {
    f"{side}{'-ids' * ids}{'-text' * text}": Case(side, ids, text)
    for side in ("eval", "production")
    for ids in (False, True)
    for text in (False, True)
}


class Cost(NamedTuple):
    wall: float
    cpu: float
    mib: float


def records(case: Case, count: int) -> Iterator[dict[str, Any]]:
    """In no order of id or time, which is the store's worst case."""
    rng = random.Random(0)
    words = ["".join(rng.choices("etaoinshrdlucmw", k=rng.randint(2, 8))) for _ in range(5000)]
    now = datetime.now(UTC)
    for _ in range(count):
        record = {"rule": f"domain{rng.randrange(5)}.rule{rng.randrange(20)}"}
        if case.ids:
            record["id"] = str(uuid.UUID(int=rng.getrandbits(128)))
        if case.text:
            record["prompt"] = " ".join(rng.choices(words, k=20)) + "?"
            record["response"] = " ".join(rng.choices(words, k=60)) + "."
        if case.side == "production":
            record["time"] = (now - timedelta(days=rng.uniform(0, 28))).isoformat()
            record["user"] = f"user-{rng.randrange(count // 10 + 1)}"
        yield record | {"model": "bot", "passed": rng.random() < 0.9}


def write(path: Path, rows: Iterator[dict[str, Any]]) -> None:
    first = next(rows)
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            table = csv.DictWriter(file, first)
            table.writeheader()
            table.writerow(first)
            table.writerows(rows)
            return
        opening, between, closing = ("[", ",", "]") if path.suffix == ".json" else ("", "\n", "\n")
        file.write(opening + json.dumps(first))
        file.writelines(between + json.dumps(row) for row in rows)
        file.write(closing)


def run_import(path: Path, side: str, expected: dict[str, int]) -> Cost:
    command = [sys.executable, "-m", "evalgap", "import", str(path), "--as", side, "--keep-scores"]
    command += ["--json", "--data-dir", str(path.with_name("data"))]
    started = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.monotonic() - started
    if status or not expected.items() <= json.loads(output).items():
        sys.exit(f"expected {expected}; the import ended with status {status} and said {output!r}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 2**20)


def measure(case: Case, count: int, suffix: str) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"records.{suffix}")
        write(path, records(case, count))
        return {
            "first": run_import(path, case.side, {"read": count, "stored": count}),
            "second": run_import(path, case.side, {"already_stored": count, "stored": 0}),
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}")
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--format", choices=("jsonl", "json", "csv"), default="jsonl")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"no case is named {unknown.pop()}")

    sizes = options.records // 10, options.records
    print(f"{sizes[0]:,} -> {sizes[1]:,} records; targets: {MOST_RATIO}x and {MOST_MIB} MiB")
    missed = False
    for name in options.cases or CASES:
        few, many = (measure(CASES[name], size, options.format) for size in sizes)
        for which in few:
            a, b = few[which], many[which]
            met = b.wall <= MOST_RATIO * a.wall and b.mib < MOST_MIB
            missed |= not met
            print(
                f"{name:20} {which:6}"
                f"  wall {a.wall:5.1f} -> {b.wall:6.1f} s ({b.wall / a.wall:4.1f}x)"
                f"  CPU {a.cpu:5.1f} -> {b.cpu:6.1f} s ({b.cpu / a.cpu:4.1f}x)"
                f"  peak {a.mib:4.0f} -> {b.mib:4.0f} MiB  {'met' if met else 'MISSED'}",
                flush=True,
            )
    return missed


if __name__ == "__main__":
    sys.exit(main())
