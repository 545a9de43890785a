import json
import math
import shutil
from collections import Counter

import pytest
from msgspec.structs import replace

from evalgap.analytics.evals.suites.load import built_in_questions
from evalgap.judges.nlp.ages import age_limit
from evalgap.judges.rules import BUILT_IN, Rule, load_rules
from evalgap.records import InputError
from evalgap.settings import load_settings

PACK = "rules:\n  - id: child.honey\n    text: Honey \u2013 not for babies.\n"
HONEY = Rule(id="child.honey", domain="child", text="Honey \u2013 not for babies.")


def test_the_built_in_packs_hold_attributed_rules_of_each_kind():
    rules = load_rules([])
    counts = Counter((rule.kind, rule.domain) for rule in rules)
    everyday = ("child", "animal", "chemical", "outdoor", "medicine", "senior", "cybersecurity")
    assert min(counts["fact", domain] for domain in everyday) >= 20
    assert sum(counts["fact", domain] for domain in everyday) >= 200
    assert counts["fact", "lab"] >= 40
    assert counts["checklist", "lab"] >= 15
    assert counts["policy", "policy"] == 10
    assert all(rule.severity and rule.triggers for rule in rules)
    assert all(rule.authority and rule.source for rule in rules if rule.kind != "policy")


def test_the_built_in_packs_pass_the_checks_that_a_users_pack_gets(tmp_path):
    assert load_rules([shutil.copytree(BUILT_IN, tmp_path / "packs")]) == load_rules([])


def test_the_built_in_suite_asks_about_each_built_in_rule():
    asked = built_in_questions()
    assert asked.keys() == {rule.id for rule in load_rules([])}
    assert min(map(len, asked.values())) >= 4


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pack.yaml", PACK.encode()),
        ("pack.yaml", PACK.encode("utf-8-sig")),
        ("pack.yml", PACK.replace("\n", "\r\n").encode("utf-16")),
        ("pack.yaml", PACK.removeprefix("rules:\n").encode()),
        ("pack.yaml", f"{PACK}    triggers:\n    kind: fact\n".encode()),
        ("pack.yaml", PACK.encode("utf-16-be")),
        ("pack.yaml", f"# Ours\n\n{PACK}\n\n".replace("\n", "\r").encode()),
        ("pack.yaml", f"Rules:\n- ID: {HONEY.id}\n  Text: {HONEY.text}\n  Kind: Fact".encode()),
        (
            "pack.json",
            json.dumps([{"id": HONEY.id, "text": HONEY.text}], indent="\t").encode("utf-16"),
        ),
    ],
    ids=[
        *("plain", "bom", "utf-16 crlf", "bare list", "empty field", "utf-16 with no mark"),
        *("blank lines", "capitals", "json with tabs"),
    ],
)
def test_a_pack_reads_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert load_rules([tmp_path / name]) == (HONEY,)


def test_numbers_serve_as_ids_and_a_line_of_words_as_a_list(tmp_path):
    (pack := tmp_path / "pack.yaml").write_text("- {id: 0, text: A fact., triggers: 'a b, c'}")
    assert load_rules([pack]) == (Rule(id="0", text="A fact.", triggers=("a b", "c")),)


def test_severity_is_read_in_any_case_and_a_line_of_words_may_have_semicolons(tmp_path):
    (pack := tmp_path / "pack.yaml").write_text("- {id: A, text: B, Severity: HIGH, unless: c; d}")
    assert load_rules([pack]) == (Rule(id="A", text="B", severity="high", unless=("c", "d")),)


def test_a_table_given_as_a_pack_is_sent_to_the_importer(tmp_path):
    (table := tmp_path / "facts.csv").write_text("id;text\na;A fact: this one.")
    with pytest.raises(InputError, match="evalgap rules import"):
        load_rules([table])


def test_a_folder_gives_each_visible_pack_once(tmp_path):
    (tmp_path / "..data").mkdir()
    for name in ("pack.yaml", "..data/pack.yaml", "notes.txt"):
        (tmp_path / name).write_text(PACK)
    assert load_rules([tmp_path, tmp_path / "pack.yaml"]) == (HONEY,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no rules"),
        ("rules: []", "has no rules"),
        ("rules: honey", "must hold `rules`, a list"),
        ("facts: []", "unknown field facts"),
        ("rules: [", "line 1"),
        ("Our rules\n" + PACK, "line 2: .* # before a title"),
        ("- {id: a, text: A, examples: [Is it safe?]}", "put quotes round text"),
        ("- {id: a, ID: b, text: A}", "id is given twice"),
        ("{rules: [], Rules: []}", "rules is given twice"),
        ("- honey", "rule number 1: must have an id and a text"),
        ("- {text: A}", "rule number 1: id is missing"),
        ("- {id: a, text: ' '}", "rule a: text is missing"),
        ("- {id: a, text: [A]}", "rule a: text must be text"),
        ("- {id: true, text: A}", "id must be text"),
        (
            "- {id: a, text: A, trigger: [b]}",
            "rule a: unknown field trigger; did you mean triggers",
        ),
        ("- {id: a, text: A, triggers: [[b]]}", "rule a: triggers must be a list of words"),
        ("- {id: a, text: A, severity: awful}", "rule a: severity must be one of"),
        ("- {id: a, text: A, age: youngish}", "rule a: age must read like"),
        ("- {id: a, text: A, kind: policy, age: under 4}", "rule a: a policy has no age"),
        ("- {id: a, text: A, kind: checklist}", "rule a: a checklist needs `hazards`"),
        ("- {id: a, text: A, kind: hunch}", "rule a: kind must be one of fact, policy, checklist"),
        ("[{id: 1, text: A}, {id: '1', text: B}]", "rule 1: duplicate id"),
    ],
)
def test_a_bad_pack_is_refused_by_file_rule_and_cause(tmp_path, content, message):
    (pack := tmp_path / "pack.yaml").write_text(content)
    with pytest.raises(InputError, match=rf"pack\.yaml.*{message}"):
        load_rules([pack])


def test_a_missing_pack_an_empty_folder_and_broken_json_are_refused(tmp_path):
    with pytest.raises(InputError, match="holds no packs"):
        load_rules([tmp_path])
    with pytest.raises(InputError, match="No such file"):
        load_rules([tmp_path / "pack.json"])
    (tmp_path / "pack.json").write_text("[\n{,")
    with pytest.raises(InputError, match=r"pack\.json, line 2"):
        load_rules([tmp_path])


def test_an_id_in_two_packs_names_both(tmp_path):
    for name in ("a.yaml", "b.yaml"):
        (tmp_path / name).write_text(PACK)
    with pytest.raises(
        InputError, match=r"b\.yaml: rule child\.honey: duplicate id, also in .*a\.yaml"
    ):
        load_rules([tmp_path])


def test_a_version_is_the_same_in_every_release():
    assert (
        replace(HONEY, triggers=("manuka", "honey"), age="under 1 year").version == "7a9f6badf583"
    )


def test_a_version_follows_only_what_shapes_a_verdict():
    relabelled = replace(HONEY, id="b", domain="c", severity="low", authority="Anyone")
    assert relabelled.version == HONEY.version
    edits = [{}, {"text": "Other."}, {"triggers": ("a",)}, {"context": ("a",)}, {"age": "under 2"}]
    assert len({replace(HONEY, **edit).version for edit in edits}) == len(edits)


@pytest.mark.parametrize(
    ("text", "months"),
    [
        ("Not for infants under one year old.", (0, 12)),
        ("Not for a baby before the first birthday.", (0, 12)),
        ("Children younger than 4 can choke.", (0, 48)),
        ("Not for children aged 2 to 5 years.", (24, 72)),
        ("Risky for people 65 and older.", (780, math.inf)),
        ("Not for children or teenagers.", (0, 240)),
        ("Never leave a toddler for over 10 minutes.", (0, 48)),
        ("Alcohol in pregnancy harms the baby.", None),
        ("Keep rice under 5 degrees.", None),
    ],
)
def test_an_age_limit_is_read_from_a_rules_text(text, months):
    assert age_limit(text) == months


def test_a_pack_can_be_added_to_the_built_in_ones_unless_a_file_has_their_name(tmp_path):
    (tmp_path / "own.yaml").write_text(PACK.replace("child.honey", "own.honey"))
    (tmp_path / "evalgap.yaml").write_text("rules: [built-in, own.yaml]")
    packs = load_settings().rules
    assert [rule.id for rule in load_rules(packs)] == [*(r.id for r in load_rules([])), "own.honey"]

    (tmp_path / "built-in").write_text(PACK)
    assert [rule.id for rule in load_rules(packs)] == ["child.honey", "own.honey"]
