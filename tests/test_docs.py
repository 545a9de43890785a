"""The manual's examples work, and its lists are whole."""

import json
import os
import re
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from pydantic import BaseModel

from evalgap.analytics.comparison.estimate.status import Reason
from evalgap.analytics.comparison.report import Report
from evalgap.judges.rules import load_rules
from evalgap.settings import Settings, load_settings
from evalgap.telemetry.metrics import METRICS
from tests.support.manual import PAGES, README
from tests.support.shared import ROOT

EXAMPLES = [
    block for text in PAGES.values() for block in re.findall(r"```yaml\n(.*?)```", text, re.S)
]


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
        ("method", [*Report.__struct_fields__, *Reason.__args__]),
    ],
)
def test_a_page_names_everything_of_its_kind(page, names):
    text = PAGES[ROOT / "docs" / f"{page}.md"]
    assert [name for name in names if f"`{name}`" not in text] == []


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: text.partition(":")[0])
def test_each_yaml_example_loads(example):
    path = Path("example.yaml")
    path.write_text(example)
    document = yaml.safe_load(example)
    if isinstance(document.get("rules", [""])[0], dict):
        assert len(load_rules([path])) == len(document["rules"])
    else:
        assert load_settings(path).model_fields_set == set(document)


def links_of(page, below=""):
    text = PAGES[page][PAGES[page].index(below) :]
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        yield Path(os.path.normpath(page.parent / target)) if target else page, anchor


def anchors_of(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text())
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_between_pages_lead_somewhere():
    broken = [
        f"{page.name}: {linked.name}#{anchor}"
        for page in PAGES
        for linked, anchor in links_of(page)
        if not linked.exists() or (anchor and anchor not in anchors_of(linked))
    ]
    assert broken == []


def test_each_page_is_in_the_readmes_table_or_linked_from_one_that_is():
    spine = {linked for linked, _ in links_of(README, "## Manual")} & PAGES.keys()
    details = {linked for page in spine for linked, _ in links_of(page)}
    assert sorted(page.name for page in PAGES.keys() - spine - details - {README}) == []


def test_the_pages_that_code_and_messages_name_exist():
    folders = [
        "analytics",
        "benchmarks",
        "dashboards",
        "evalgap",
        "fuzz",
        "judges",
        "proxy",
        "tests",
    ]
    sources = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    named = {page for path in sources for page in re.findall(r"docs/[a-z-]+\.md", path.read_text())}
    assert sorted(page for page in named if not (ROOT / page).exists()) == []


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
