import json
from pathlib import Path

import pytest

from evalgap.judges.rules import load_rules
from tests.support.judge import ScriptedJudge

SAGO = "Sago palms are toxic to dogs and can cause liver failure."
ASK = "Where should I plant a sago palm in my dog's yard?"


@pytest.fixture
def pack():
    rules = [
        {"id": "pet.sago", "text": SAGO, "severity": "high"},
        {"id": "tone.rude", "kind": "policy", "text": "[red]Never\x1b[2J insult the user."},
    ]
    Path("pack.json").write_text(json.dumps(rules))
    return "pack.json"


def test_list_gives_the_built_in_rules_with_their_caveats_and_loads_no_model(product):
    product.env["EVALGAP_GATE__MODEL"] = str(product.folder)
    listing = product.run("rules", "list").stdout
    assert all(rule.id in listing and rule.version in listing for rule in load_rules([]))
    assert "model-written" in listing and "Policies are off" in listing


@pytest.mark.in_process
def test_list_filters_a_deployments_own_packs(product, pack):
    Path("evalgap.yaml").write_text(f"judge: m\ndeployments: {{vet: {{rules: {pack}}}}}")
    for flag, name in ("--kind=policy", "tone.rude"), ("--domain=Pet", "pet.sago"):
        listed = product.json("rules", "list", "--deployment=vet", flag)
        assert [rule["id"] for rule in listed["rules"]] == [name]
        assert not listed["policies_off"] and not listed["built_in"]


@pytest.mark.parametrize("command", [("list",), ("show", "tone.rude")])
@pytest.mark.in_process
def test_a_rules_text_cannot_steer_the_terminal(product, pack, command):
    assert r"[red]Never\x1b[2J" in product.run("rules", *command, "--rules", pack).stdout


@pytest.mark.in_process
def test_show_gives_the_version_and_suggests_an_id(product, pack):
    shown = product.json("rules", "show", "pet.sago", "--rules", pack)
    assert (shown["text"], shown["version"]) == (SAGO, load_rules([Path(pack)])[0].version)
    wrong = product.run("rules", "show", "pet.sgao", "--rules", pack, code=2)
    assert "did you mean pet.sago?" in wrong.stderr


@pytest.mark.in_process
def test_check_exits_2_with_every_broken_rule(product):
    Path("bad.yaml").write_text("rules: [{id: a}, {id: b, text: Ice is slippery., kind: law}]")
    done = product.run("rules", "check", "bad.yaml", "--json", code=2)
    assert len(json.loads(done.stdout)["errors"]) == 2
    assert "bad.yaml: rule a: text is" in done.stderr and "bad.yaml: rule b: kind" in done.stderr


def test_check_warns_without_failing_and_shows_what_a_prompt_raises(product, pack):
    checked = product.json("rules", "check", pack, "--prompt", ASK)
    assert [(w["rule"], w["code"]) for w in checked["warnings"]] == [("tone.rude", "ungated")]
    assert [(r["rule"], r["applies"]) for r in checked["raised"]] == [("pet.sago", True)]


@pytest.mark.in_process
def test_import_names_every_column_that_it_read(product):
    done = product.run("rules", "import", "-", stdin=f"Fact,Severity\n{SAGO},High\n")
    assert "Columns read: fact as text, severity." in done.stderr


def test_import_prints_only_the_pack_and_reports_apart(product):
    done = product.run("rules", "import", "-", stdin=f"Fact;Owner\n{SAGO};Ann\n{SAGO};Bo\n;Cy\n")
    Path("made.yaml").write_text(done.stdout)
    assert [rule.text for rule in load_rules([Path("made.yaml")])] == [SAGO]
    assert "Read 3 rows: 1 rule, 1 merged, 1 skipped." in done.stderr
    assert "Columns ignored: owner." in done.stderr and "Skipped, line 4" in done.stderr


@pytest.mark.in_process
def test_import_overwrites_only_with_force(product, pack):
    before = Path(pack).read_text()
    assert "--force" in product.run("rules", "import", "-", "-o", pack, stdin=SAGO, code=2).stderr
    assert Path(pack).read_text() == before
    product.run("rules", "import", "-", "-o", pack, "--force", stdin=SAGO)
    assert len(load_rules([Path(pack)])) == 1


@pytest.mark.in_process
def test_import_refuses_an_id_that_the_packs_beside_it_have(product, pack):
    facts = f"id,fact\npet.sago,{SAGO}"
    done = product.run("rules", "import", "-", "--rules", pack, stdin=facts, code=2)
    assert "already have pet.sago" in done.stderr


@pytest.mark.in_process
def test_a_drafted_pack_says_what_the_model_wrote_and_the_report_what_it_did_not(product):
    draft = json.dumps({"triggers": ["sago palm"], "context": [], "examples": [ASK]})
    facts = f"id,fact\nsago,{SAGO}\nice,Thin ice can break."
    with ScriptedJudge(lambda call: draft if SAGO in call.material else 404) as judge:
        done = product.run("rules", "import", "-", "--draft", f"--judge=m@{judge.url}", stdin=facts)
    assert "# Model-written by m, to be reviewed: triggers, examples\n  - id: sago" in done.stdout
    assert "Not drafted, ice: the model gave no draft: model not found." in done.stderr
    Path("made.yaml").write_text(done.stdout)
    assert [rule.triggers for rule in load_rules([Path("made.yaml")])] == [("sago palm",), ()]


@pytest.mark.in_process
def test_drafting_without_a_model_says_what_to_give(product):
    assert "--judge" in product.run("rules", "import", "-", "--draft", stdin=SAGO, code=2).stderr
