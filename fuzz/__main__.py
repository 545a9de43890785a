"""python -m fuzz TARGET CORPUS_FOLDER [libFuzzer's flags, such as -max_total_time=60]"""

import sys
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["evalgap"], enable_loader_override=False):
    from fuzz.mutation import mutate
    from fuzz.seeds import SEEDS
    from fuzz.targets import TARGETS


def either(data: bytes, max_size: int, seed: int) -> bytes:
    """libFuzzer's own changes learn from comparisons, and ours keep the input well-formed."""
    return mutate(data, Random(seed))[:max_size] if seed % 2 else atheris.Mutate(data, max_size)


if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nTARGET is one of {', '.join(TARGETS)}")
_, name, corpus, *flags = sys.argv
Path(corpus).mkdir(parents=True, exist_ok=True)
for number, content in enumerate(SEEDS[name]):
    Path(corpus, f"seed-{number}").write_bytes(content)
bounds = ["-timeout=10", "-rss_limit_mb=1024", "-max_len=32768", f"-artifact_prefix={corpus}/"]
atheris.Setup([name, *bounds, *flags, corpus], TARGETS[name], custom_mutator=either)
atheris.Fuzz()
