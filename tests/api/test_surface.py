"""The public names. They are promised for good, so change this list with care."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import evalgap
from evalgap.api.evals import _Options
from evalgap.cli import _app

FUNCTIONS = {"load_settings", "score", "run_eval", "import_records", "gap", "probe", "to_dict"}
TYPES = {"Judge", "Case", "Finding", "KeyedAnswer", "Rule", "Transcript", "Verdict"}
TYPES |= {"GapReport", "Settings", "EvalgapError", "InputError", "Unavailable"}

SETTINGS_FLAGS = {"config", "data_dir", "judge", "rules", "no_text", "ca_file"}
OUTPUT_FLAGS = {"json", "slices", "fail_on_gap", "fail_under", "junit", "html"}


def test_the_public_names_are_pinned():
    assert set(evalgap.__all__) == set(dir(evalgap)) == FUNCTIONS | TYPES | {"__version__"}
    assert all(inspect.isfunction(getattr(evalgap, name)) for name in FUNCTIONS)
    assert all(inspect.isclass(getattr(evalgap, name)) for name in TYPES)
    assert not hasattr(evalgap, "absent")


def test_type_checkers_see_the_same_objects():
    stub = ast.parse(Path(evalgap.__file__).with_suffix(".pyi").read_text())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    homes = {alias.asname: node.module for node in imports for alias in node.names}
    assert homes.keys() == FUNCTIONS | TYPES
    for name, module in homes.items():
        assert getattr(evalgap, name) is getattr(sys.modules[module], name)


def test_importing_it_loads_nothing_else_and_a_plug_in_judge_needs_nothing_heavy():
    def loaded(code):
        code = f"import sys; before = set(sys.modules); {code}; print(*set(sys.modules) - before)"
        names = subprocess.check_output([sys.executable, "-c", code], text=True).split()
        return {name for name in names if name.split(".")[0] not in sys.stdlib_module_names}

    assert loaded("import evalgap") == {"evalgap"}
    heavy = {"numpy", "onnxruntime", "chdb", "litellm"}
    assert not heavy & loaded("from evalgap import Case, Finding, Judge, load_settings")


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("run_eval", "eval run"),
        ("import_records", "import"),
        ("gap", "gap"),
        ("probe", "probe"),
        ("score", "score"),
    ],
)
def test_keywords_are_named_as_the_commands_flags(function, words):
    command = typer.main.get_command(_app)
    for word in words.split():
        command = command.commands[word]
    flags = {p.opts[0][2:].replace("-", "_") for p in command.params if p.opts[0].startswith("--")}
    parameters = inspect.signature(getattr(evalgap, function)).parameters.values()
    keywords = {p.name.rstrip("_") for p in parameters if p.kind is p.KEYWORD_ONLY}
    assert keywords - {"rules"} == flags - SETTINGS_FLAGS - OUTPUT_FLAGS | {"progress"}


def test_the_overloads_of_run_eval_have_all_its_options():
    parameters = inspect.signature(evalgap.run_eval).parameters
    assert _Options.__annotations__.keys() == parameters.keys() - {"settings", "dry_run"}
