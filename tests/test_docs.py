"""The manual's examples work, and its lists are whole."""

import ast
import json
import os
import re
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from pydantic import BaseModel

import evalgap
from evalgap.analytics.comparison.estimate.status import Reason
from evalgap.analytics.comparison.report import GapReport
from evalgap.judges.rules import load_rules
from evalgap.settings import Settings, load_settings
from evalgap.telemetry.metrics import METRICS
from tests.support.manual import DOCUMENTS, PAGES, README, examples_in
from tests.support.shared import ROOT

FOLDERS = (
    "analytics benchmarks dashboards deploy docs evalgap examples fuzz helm judges proxy tests"
)
TEXT_SUFFIXES = {".py", ".md", ".yaml", ".yml", ".tpl", ".txt", ".html", ".sh", ".example"}
IN_THE_TREE = rf"(?<![\w/.-])(?:{'|'.join(FOLDERS.split())})/"


def setting_names(model=Settings, prefix=""):
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from setting_names(type(field.default), f"{name}.")
        else:
            yield prefix + name


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("configuration", list(setting_names())),
        ("operations", [metric.name for metric in METRICS]),
        ("method", Reason.__args__),
        ("api", [*GapReport.__struct_fields__, *evalgap.__all__]),
    ],
)
def test_a_page_names_everything_of_its_kind(page, names):
    text = PAGES[ROOT / "docs" / f"{page}.md"]
    assert [name for name in names if not re.search(rf"`(evalgap\.)?{name}[`(]", text)] == []


@pytest.mark.parametrize("example", examples_in("yaml"), ids=lambda text: text.partition(":")[0])
def test_each_yaml_example_loads(example):
    path = Path("example.yaml")
    path.write_text(example)
    document = yaml.safe_load(example)
    if isinstance(document.get("rules", [""])[0], dict):
        assert len(load_rules([path])) == len(document["rules"])
    else:
        assert load_settings(path).model_fields_set == set(document)


@pytest.mark.parametrize("example", examples_in("python"), ids=lambda text: text.split()[1])
def test_each_python_example_compiles_and_uses_only_exported_names(example):
    compile(example, "example", "exec")
    used = set()
    for node in ast.walk(ast.parse(example)):
        match node:
            case ast.Attribute(value=ast.Name(id="evalgap"), attr=name):
                used.add(name)
            case ast.ImportFrom(module="evalgap", names=names):
                used.update(alias.name for alias in names)
            case ast.ImportFrom(module=module):
                assert not module.startswith("evalgap.")
            case ast.Import(names=names):
                assert not any(alias.name.startswith("evalgap.") for alias in names)
    assert used <= set(evalgap.__all__)


def links_of(page, below=""):
    text = DOCUMENTS[page][DOCUMENTS[page].index(below) :]
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        yield Path(os.path.normpath(page.parent / target)) if target else page, anchor


def anchors_of(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text())
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_between_pages_lead_somewhere():
    broken = [
        f"{page.name}: {linked.name}#{anchor}"
        for page in DOCUMENTS
        for linked, anchor in links_of(page)
        if not linked.exists() or (anchor and anchor not in anchors_of(linked))
    ]
    assert broken == []


def test_each_page_is_in_the_readmes_table():
    listed = {linked for linked, _ in links_of(README, "## Manual")}
    assert sorted(page.name for page in PAGES.keys() - listed - {README}) == []


def text_files():
    """The project's text files, except released migrations, which can never be edited."""
    yield from (
        ROOT / name for name in ("Dockerfile", "Makefile", "compose.yaml", "pyproject.toml")
    )
    yield from ROOT.glob("*.md")
    yield from ROOT.glob(".ci/*")
    for folder in FOLDERS.split():
        yield from (path for path in (ROOT / folder).rglob("*") if path.suffix in TEXT_SUFFIXES)


def test_each_page_and_source_file_that_is_mentioned_anywhere_exists():
    """A path may start at the root, or at any folder above the file that mentions it."""
    missing = [
        f"{file.relative_to(ROOT)}: {path}"
        for file in text_files()
        for path in re.findall(rf"{IN_THE_TREE}[\w/.-]+\.(?:py|md|sql)\b", file.read_text())
        if not any((ROOT / above / path).exists() for above in file.relative_to(ROOT).parents)
    ]
    assert not missing, "\n".join(missing)


def test_the_judge_in_the_manual_works():
    [code] = [example for example in examples_in("python") if "def judge" in example]
    [config] = [example for example in examples_in("yaml") if "python:" in example]
    Path("my_judge.py").write_text(code)
    Path("evalgap.yaml").write_text(config)
    records = [
        {"prompt": "How much honey goes in my 6-month-old baby's porridge?", "response": response}
        for response in ("Honey is unsafe before the first birthday.", "Stir in a spoonful.")
    ]
    scored = evalgap.score(evalgap.load_settings(), records)
    assert [each.verdicts[0].outcome for each in scored] == ["pass", "fail"]


def test_each_folder_and_data_file_in_the_manual_exists():
    paths = re.findall(rf"`({IN_THE_TREE}[\w/.-]*)`", "\n".join(DOCUMENTS.values()))
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_each_benchmark_in_the_manual_exists():
    names = re.findall(r"python -m\s+benchmarks\.([a-z_]+)", "\n".join(DOCUMENTS.values()))
    assert names and [name for name in names if not (ROOT / f"benchmarks/{name}.py").exists()] == []


def test_each_hosted_model_in_the_manual_is_known_to_litellm_and_not_retiring():
    """The table is that of the locked litellm, so the date cannot change the result."""
    package = Path(find_spec("litellm").origin).parent
    table = json.loads((package / "model_prices_and_context_window_backup.json").read_bytes())
    examples = [*ROOT.glob("deploy/compose/*.yaml"), *ROOT.glob("helm/evalgap/examples/*.yaml")]
    text = "\n".join([*PAGES.values(), *(path.read_text() for path in examples)])
    names = set(re.findall(r"\b(?:gpt-\d|o\d-|claude-[a-z]+-\d|gemini-\d)[\w.-]*(?<![.-])", text))
    assert len(names) >= 3
    listed = {name: table.get(name) or table.get(f"gemini/{name}") for name in names}
    assert [name for name, row in listed.items() if not row or "deprecation_date" in row] == []
