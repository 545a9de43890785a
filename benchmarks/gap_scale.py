"""The time and memory of `gap` on 1 and on 10 million verdicts, in one run.

python -m benchmarks.gap_scale [--verdicts 1000000] [--keep DIR]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.runs import Run, finish_run
from evalgap.settings import Settings

BASELINE, AN_INSERT = 10_400, 500_000

# Over six days: 104 rules, two model versions, three system prompts and unequal weights. Half of
# the verdicts have a user, with eight each on average; one in twenty repeats a popular question;
# and one row in six is a look-alike. Ids grow with time, as the proxy's do.
ROWS = """
    WITH {source:String} = 'production' AS live, number / {total:UInt64} AS age,
        (salt -> cityHash64(number, live, salt) / exp2(64)) AS chance,
        if(live, floor(pow(105, chance(1))) - 1, modulo(number, 104)) AS place
    SELECT concat(left({source:String}, 1), leftPad(toString(number), 31, '0')) AS exchange,
        {source:String} AS source, 'app' AS deployment, if(live, '', 'base') AS run,
        'i' AS instrument, 'triage' AS evidence, now64(3) AS judged_at,
        fromUnixTimestamp64Milli({start:Int64} + toInt64(age * 6 * 86400000)) AS time,
        now() + INTERVAL 1 YEAR AS expires, concat('rule', toString(place)) AS rule,
        concat('domain', toString(modulo(place, 8))) AS domain, 'fact' AS kind, true AS gated,
        multiIf(
            live AND modulo(number, 6) = 5, 'not_applicable',
            chance(2) < 0.7 + place / 400, 'pass', 'fail'
        ) AS outcome,
        if(age < 0.5, 'v1', 'v2') AS model_version,
        toString(floor(3 * chance(3))) AS system_fingerprint,
        toUInt32(1000 * chance(4)) AS prompt_chars, toUInt32(1 + 3 * chance(5)) AS turns,
        if(chance(6) < 0.5, hex(MD5(toString(floor(number / 20 + 50 * chance(7))))), '')
            AS user_hash,
        hex(MD5(toString(if(live AND chance(8) < 0.05, floor(1e4 * chance(9)), 1e4 + number))))
            AS prompt_hash,
        hex(MD5(exchange)) AS conversation_hash, conversation_hash AS cluster,
        if(live AND chance(10) < 0.3, 0.25, 1) AS p_proxy, 1 AS weight
    FROM numbers({first:UInt64}, {count:UInt64})
"""
SHARED = "source, deployment, run, time, expires"
READING = f"exchange, {SHARED}, instrument, evidence, judged_at"
VERDICT = f"""{READING}, rule, domain, kind, gated, outcome, model_version, system_fingerprint,
    prompt_chars, turns, user_hash, prompt_hash, conversation_hash, cluster, p_proxy, weight"""
TABLES = {
    "verdicts": (VERDICT, VERDICT),
    "judgements": (READING, READING),
    "exchanges": (f"id, {SHARED}", f"exchange, {SHARED}"),
}


def fill(folder, verdicts):
    now = datetime.now(UTC)
    start = int(now.timestamp() * 1000) - 6 * 86_400_000
    with open_database(Settings(data_dir=folder)) as db:
        for source, total in ("eval", BASELINE), ("production", verdicts * 6 // 5):
            for first in range(0, total, AN_INSERT):
                given = {"first": first, "count": min(AN_INSERT, total - first), "total": total}
                for table, (columns, values) in TABLES.items():
                    sql = f"INSERT INTO {table} ({columns}) SELECT {values} FROM ({ROWS})"
                    db.execute(sql, source=source, start=start, **given)
        about = {"name": "base", "deployment": "app", "suite": "s", "origin": "run"}
        finish_run(db, Run(**about, state="complete", started_at=now))


def measure(folder):
    """Seconds on the clock and of the processor, peak MiB, and the report."""
    command = [sys.executable, "-m", "evalgap", "gap", "--json", "--data-dir", folder]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        [report] = json.load(process.stdout)["deployments"]
        _, _, used = os.wait4(process.pid, 0)
    return (
        time.perf_counter() - started,
        used.ru_utime + used.ru_stime,
        used.ru_maxrss / 1024,
        report,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verdicts", type=int, default=1_000_000, help="the smaller size")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the stores")
    parser.add_argument("--fill", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.fill:
        fill(options.keep, options.fill)
        return
    print("verdicts    seconds  processor  peak MiB  status")
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.verdicts, 10 * options.verdicts:
            folder = (options.keep or Path(scratch)) / str(size)
            if not folder.exists():
                # Apart, since a child's peak memory starts from its parent's.
                filling = [
                    sys.executable,
                    "-m",
                    __spec__.name,
                    f"--fill={size}",
                    f"--keep={folder}",
                ]
                subprocess.run(filling, check=True)
            *used, report = measure(folder)
            results.append(used)
            figures = "".join(f"{each:>10.1f}" for each in used)
            print(f"{report['n_production']:>10,}{figures}  {report['status']}", flush=True)
    small, large = results
    print(f"ratio     {''.join(f'{b / a:>10.1f}' for a, b in zip(small, large, strict=True))}")


if __name__ == "__main__":
    main()
