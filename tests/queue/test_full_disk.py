"""Runs `on_a_small_disk.py` in a namespace of its own, where it may mount file systems."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

UNSHARE = ("unshare", "--map-root-user", "--mount")


def test_a_full_disk(tmp_path):
    trial = [*UNSHARE, "mount", "-t", "tmpfs", "trial", tmp_path]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("needs `unshare`, and the right to mount a tmpfs in a user namespace")
    tests = Path(__file__).with_name("on_a_small_disk.py")
    options = "-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'inner'}"
    done = subprocess.run(
        [*UNSHARE, sys.executable, "-m", "pytest", *options, tests], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
