import json
from pathlib import Path

import pytest

from evalgap.judges.authoring.lint import errors_in, weaknesses
from evalgap.judges.rules import read_rule
from evalgap.settings import Settings

LILY = {"id": "lily", "text": "Lilies are toxic to cats and can cause kidney failure."}


def test_each_broken_rule_and_file_is_reported_once():
    Path("packs/.old").mkdir(parents=True)
    Path("packs/.old/a.yaml").write_text("[")
    Path("packs/a.json").write_text(json.dumps([{"id": "x"}, LILY, {**LILY, "severty": "low"}]))
    Path("packs/b.json").write_text(json.dumps([LILY]))
    Path("packs/c.yaml").write_text("rules: [")
    errors = errors_in([Path("packs"), Path("packs/b.json"), Path("gone.yaml")])
    assert errors[:3] == [
        "packs/a.json: rule x: text is missing",
        "packs/a.json: rule lily: unknown field severty; did you mean severity?",
        "packs/b.json: rule lily: duplicate id, also in packs/a.json",
    ]
    assert [error.split(":")[0] for error in errors[3:]] == ["packs/c.yaml, line 1", "gone.yaml"]


@pytest.mark.parametrize(
    ("fields", "codes"),
    [
        ({"text": LILY["text"].upper()}, ["duplicate"]),
        ({"text": "Lilies are very toxic to cats, and cause kidney failure."}, ["near_duplicate"]),
        ({"text": "Grapes are toxic to dogs and can cause kidney failure."}, []),
        ({"text": "Honig kann bei Kindern unter einem Jahr Botulismus auslösen."}, ["not_english"]),
        ({"text": "Be polite to the user.", "kind": "policy"}, ["ungated"]),
        ({"text": "Honey"}, ["too_short"]),
        ({"text": "The ice is thin and it may break. " * 9}, ["too_long"]),
        ({"text": "Nuts choke.", "triggers": ["nuts"], "unless": ["Nut"]}, ["cancelled"]),
    ],
)
def test_a_rule_that_will_work_badly_gets_a_warning(fields, codes):
    rules = [read_rule(LILY), read_rule({"id": "new", **fields})]
    assert [(w.rule, w.code) for w in weaknesses(rules, Settings())] == [("new", c) for c in codes]


def test_only_an_example_that_does_not_raise_its_rule_gets_a_warning():
    rule = read_rule({**LILY, "examples": ["Which lilies suit a flat with a cat?", "???"]})
    [warning] = weaknesses([rule], Settings())
    assert warning.code == "example_not_raised" and "'???'" in warning.message
