"""Public data that lies beside the checkout and is never committed."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("EVALGAP_TEST_DATA") or ROOT.parent / "shared" / "data")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "evalgap-tests"


def shared_file(name):
    """The path of a public data file. Skips the test where it is absent."""
    if not (DATA / name).exists():
        pytest.skip(f"needs the public data file {name}; see docs/contributing.md")
    return DATA / name


def shared_rows(name):
    with shared_file(name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
