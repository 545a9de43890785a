"""No benchmark is run here, but each must still import and read its arguments."""

import runpy
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
SCRIPTS = [file.stem for file in sorted(FOLDER.glob("*.py")) if "\nif __name__" in file.read_text()]


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("name", [*SCRIPTS, "proxy"])
def test_a_script_prints_its_help(name, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, "--help"])
    with pytest.raises(SystemExit) as ended:
        runpy.run_module(f"benchmarks.{name}", run_name="__main__", alter_sys=True)
    assert not ended.value.code and capsys.readouterr().out
