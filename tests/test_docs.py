"""The manual's examples work, and its lists are whole."""

import re
from pathlib import Path

import pytest
import yaml
from pydantic import BaseModel

from evalgap.analytics.gap.report import Reason, Report
from evalgap.judges.rules import load_rules
from evalgap.settings import Settings, load_settings
from evalgap.telemetry.metrics import METRICS
from tests.support.shared import ROOT

PAGES = {page: page.read_text() for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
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


def test_links_between_pages_lead_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            linked = (page.parent / target).resolve() if target else page
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
            anchors = ["", *(re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings)]
            assert anchor in anchors, f"{page.name} links to {target}#{anchor}"
