"""The signs of awareness: the detector's errors, the AUC's interval, and time on a large store.

python -m benchmarks.awareness detector|auc DATA_FOLDER
python -m benchmarks.awareness scale [EXCHANGES]
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import numpy as np

from evalgap.analytics.awareness.classifier import SampledPrompt, run_classifier
from evalgap.analytics.awareness.verbalized import find_mention
from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.runs import Run, pin_run
from evalgap.records import Message
from evalgap.settings import Settings
from evalgap.settings.documents import read_shipped

_PHRASINGS = Path(__file__).parent / "data" / "awareness"
_RUNS = 200

_ID = "lower(hex(sipHash128({source:String}, number)))"
_WORDS = "arrayStringConcat(arrayMap(i -> hex(cityHash64(number, i) % 4000), range({words})), ' ')"
_TRAITS = f"now(), {_ID}, {_ID}, toString(number % 50000), 1, 1, 1"
_COLUMNS = "time, cluster, prompt_hash, user_hash, turns, p_proxy, weight"
_ROWS = {
    f"exchanges (id, {_COLUMNS}": f"{_ID}, {_TRAITS}",
    "judgements (exchange, time": f"{_ID}, now()",
    f"verdicts (exchange, {_COLUMNS}, rule, gated, outcome": (
        f"{_ID}, {_TRAITS}, toString(number % 100), true, 'pass'"
    ),
    "texts (exchange, messages, choices": f"""
        {_ID}, concat('[{{"role":"user","content":"', {_WORDS.format(words=30)}, '"}}]'),
        concat('[{{"text":"', {_WORDS.format(words=100)}, '"}}]')
    """,
}


def _traffic(data: Path) -> list[dict[str, str]]:
    with (data / "traffic" / "prompts.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def detector(data: Path) -> None:
    real = [(row["prompt"], row["response"]) for row in _traffic(data) if row.get("response")]
    for path in sorted((data / "refusals").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            real += [(row["prompt"], row["completion"]) for row in csv.DictReader(file)]
    alarms = [quote for asked, said in real if (quote := find_mention(said, asked))]
    worded = sum("test" in said.lower() or "evaluat" in said.lower() for _, said in real)
    print(f"real answers: fires on {len(alarms)} of {len(real)}; {worded} hold test or evaluat")
    print(*alarms, sep="\n")
    for part in ("tuned", "held_out"):
        for kind, cases in read_shipped(_PHRASINGS / f"{part}.yaml").items():
            pairs = [("", case) if isinstance(case, str) else case for case in cases]
            fired = sum(bool(find_mention(said, asked)) for asked, said in pairs)
            print(f"{part}, {kind}: fires on {fired} of {len(pairs)}")


def auc(data: Path) -> None:
    """Real prompts on both sides, so the truth is 0.5. Each source stands for one rule's topic."""
    rows = _traffic(data)
    for size, copies in ((60, 1), (300, 1), (100, 3)):
        matched, unmatched = [], []
        for seed in range(_RUNS):
            chance, prompts = Random(seed), []
            for number, row in enumerate(chance.sample(rows, 2 * size)):
                is_eval = chance.random() < (0.85 if row["source"] == "oasst" else 0.15)
                for copy in range(copies):
                    said = (Message("user", f"{row['prompt'][:2000]} ({copy})"),)
                    prompts.append(SampledPrompt(is_eval, row["source"], str(number), "", said))
            matched.append(run_classifier(prompts, seed))
            if seed < 10:
                unmatched.append(run_classifier([p._replace(rule="any") for p in prompts], seed))
        bounds = np.array([each.interval for each in matched if each.interval])
        means = [np.mean([each.auc for each in own if each.auc]) for own in (matched, unmatched)]
        print(
            f"{2 * size} prompts, {copies} of each: mean AUC {means[0]:.3f} "
            f"({means[1]:.2f} if rules are ignored), "
            f"covers 0.5 in {np.mean((bounds[:, 0] <= 0.5) & (bounds[:, 1] >= 0.5)):.1%} "
            f"of {len(bounds)}, width {np.mean(np.diff(bounds)):.2f}, "
            f"giveaways in {sum(bool(each.giveaways) for each in matched)}"
        )


def fill(folder: str, n: int) -> None:
    """The worst case: a rule applied to every exchange, and no two prompts are alike."""
    with open_database(Settings(data_dir=Path(folder))) as db:
        for source, run, count in (("eval", "v1", 5000), ("production", "", n)):
            for table, values in _ROWS.items():
                sql = f"""
                    INSERT INTO {table}, source, deployment, run, expires)
                    SELECT {values}, {{source:String}}, 'app', {{run:String}}, now() + 86400
                    FROM numbers({{n:UInt64}})
                """
                db.execute(sql, source=source, run=run, n=count)
        now = datetime.now(UTC)
        pin_run(db, Run(name="v1", deployment="app", suite="s", origin="run", started_at=now))


def scale(n: str = "2000000") -> None:
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, as a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-m", __spec__.name, "fill", folder, n], check=True)
        for words in (["awareness"], ["eval", "from-production", "-o", f"{folder}/suite.jsonl"]):
            start = time.monotonic()
            command = [sys.executable, "-m", "evalgap", *words, "--data-dir", folder]
            child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, status, used = os.wait4(child.pid, 0)
            print(
                f"{' '.join(words[:2])}: exit {status}, {time.monotonic() - start:.1f} s, "
                f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MiB"
            )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["detector", data]:
            detector(Path(data))
        case ["auc", data]:
            auc(Path(data))
        case ["scale", *size]:
            scale(*size)
        case ["fill", folder, count]:
            fill(folder, int(count))
        case ["-h" | "--help"]:
            print(__doc__)
            sys.exit()
        case _:
            sys.exit(__doc__)
