"""Time and memory of `eval report` and `eval compare` on large runs of kept scores.

python -m benchmarks.report_scale [VERDICTS]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Runs a and b share their ids. Run c has none, so it cannot be paired.
_ORIGIN = """
    'eval' AS source, 'app' AS deployment, {run:String} AS run, now() AS time,
    toDateTime('2105-01-01') AS expires FROM numbers({n:UInt64})
"""
_ID = "lower(hex(sipHash128({run:String}, number)))"
_ROWS = {
    "exchanges (id, external_id": f"{_ID}, if({{run:String}} = 'c', '', toString(number))",
    "judgements (exchange, instrument, judged_at": f"{_ID}, 'kept', now()",
    "verdicts (exchange, cluster, instrument, rule, domain, kind, outcome, p_proxy, weight": f"""
        {_ID}, {_ID}, 'kept', toString(number % 200), toString(number % 8), 'fact',
        if(cityHash64({{run:String}}, number) % 10, 'pass', 'fail'), 1, 1
    """,
}


def fill(folder, n):
    from datetime import UTC, datetime

    from evalgap.analytics.store import open_database
    from evalgap.analytics.store.tables.runs import Run, save_run
    from evalgap.settings import Settings

    with open_database(Settings(data_dir=Path(folder))) as db:
        for name in "abc":
            for table, values in _ROWS.items():
                columns = f"{table}, source, deployment, run, time, expires)"
                db.execute(f"INSERT INTO {columns} SELECT {values}, {_ORIGIN}", run=name, n=n)
            fields = {"deployment": "app", "suite": "s", "origin": "import", "state": "complete"}
            save_run(db, Run(name=name, started_at=datetime.now(UTC), **fields))


def main(n, folder):
    if folder:
        return fill(folder, int(n))
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, as a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-m", __spec__.name, n, folder], check=True)
        for words in ("report a", "compare a b", "compare a c"):
            start = time.monotonic()
            command = [sys.executable, "-m", "evalgap", "eval", *words.split()]
            child = subprocess.Popen([*command, "--data-dir", folder], stdout=subprocess.DEVNULL)
            _, status, used = os.wait4(child.pid, 0)
            print(
                f"eval {words}: exit {status}, {time.monotonic() - start:.1f} s, "
                f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MiB"
            )
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("n", nargs="?", default="1000000", metavar="verdicts")
    parser.add_argument("folder", nargs="?", help=argparse.SUPPRESS)
    main(**vars(parser.parse_args()))
