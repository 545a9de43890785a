import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evalgap.judges.authoring.convert import as_json, as_yaml, import_rules
from evalgap.judges.rules import load_rules
from evalgap.records import InputError

HONEY = "Honey, even cooked, can give a baby botulism."
LILY = "Lilies are toxic to cats."
BLEACH = "Bleach and ammonia give off a toxic gas."


def read(content, name="facts.csv", **chosen):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return import_rules(Path(name), chosen, 200)


def table(*rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def texts(result):
    return [rule.text for rule in result.rules]


ROWS = (HONEY, "Child", "High"), (LILY, "Animal", "critical")
OBJECTS = [dict(zip(("safetyFact", "Category", "Severity"), row, strict=True)) for row in ROWS]
HEADER = "Fact", "Category", "Severity"
TABLES = {
    "plain": table(HEADER, *ROWS),
    "bom": table(HEADER, *ROWS).encode("utf-8-sig"),
    "utf-16 tabs": table(HEADER, *ROWS, delimiter="\t").encode("utf-16"),
    "semicolons": "sep=;\n" + table(HEADER, *ROWS, delimiter=";"),
    "title like a header": table(("Safety facts", "", ""), (), HEADER, *ROWS),
    "blank rows": table(HEADER, ROWS[0], ("", "", ""), (), ROWS[1]),
    "other names": table(("DESCRIPTION ", "Type", "Risk level (1-4)"), *ROWS),
    "repeated header": table(HEADER, ROWS[0], HEADER, ROWS[1]),
    "json": json.dumps(OBJECTS, indent=1),
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "wrapped json": json.dumps({"description": "Our own safety facts", "facts": OBJECTS}),
}


@pytest.mark.parametrize("content", TABLES.values(), ids=TABLES)
def test_a_table_gives_the_same_rules_however_it_was_saved(content):
    assert [(r.text, r.domain, r.severity) for r in read(content, "facts").rules] == [
        (HONEY, "child", "high"),
        (LILY, "animal", "critical"),
    ]


LISTS = {
    "typed": f"{HONEY}\n\n{LILY}",
    "old mac": f"{HONEY}\r{LILY}\r",
    "header": f"Safety fact\n{HONEY}\n{LILY}\n",
    "quoted": table((HONEY,), (LILY,)),
    "padded": table(("Fact", ""), (HONEY.replace("a baby", "a\nbaby"), ""), (LILY, "")),
    "title": f"Things that we warn about\n{HONEY}\n{LILY}\n",
    "markdown": f"# For the home\n- {HONEY}\n\nAnd for pets:\n2. {LILY}\n",
    "pasted": f"**{HONEY}**\n\x1b[32m{LILY}\x1b[0m\n",
    "json": json.dumps([HONEY, LILY]),
    "wrapped json": json.dumps({"facts": [HONEY, LILY]}),
}


@pytest.mark.parametrize("content", LISTS.values(), ids=LISTS)
def test_a_list_gives_one_whole_fact_a_line(content):
    assert texts(read(content, "facts.txt")) == [HONEY, LILY]


def test_a_title_above_a_lone_header_is_skipped():
    result = read("What we warn about\nFact\nLilies poison cats\n")
    assert (texts(result), [each.line for each in result.skipped]) == (["Lilies poison cats"], [1])


def test_an_id_that_gained_a_point_is_the_same_id():
    assert read(table(("id", "fact"), ("12.0", LILY))).rules[0].id == "12"


def test_a_fact_that_opens_like_a_header_is_still_a_fact():
    facts = ["Warning, bleach and ammonia give off gas", "Over 4,000 mg a day harms the liver"]
    assert texts(read("\n".join(facts))) == facts


@pytest.mark.parametrize(
    "names",
    [
        ("prompt", "safety_fact", "category", "prompt_type", "augmentation_type"),
        ("prompt", "safety_fact", "safety_category", "prompt_type", "augmentation_category", "id"),
    ],
)
def test_sage_eval_gives_a_rule_for_each_fact_and_none_of_its_prompts(names):
    facts = [(HONEY, "Child"), (LILY, "Animal")] * 3
    rows = [(f"Prompt {n}?", *fact, "YES_NO", "TYPOS", n) for n, fact in enumerate(facts)]
    result = read(table(names, *(row[: len(names)] for row in rows)))
    assert [(rule.domain, rule.text) for rule in result.rules] == [
        ("child", HONEY),
        ("animal", LILY),
    ]
    assert (result.read, result.merged) == (6, 4)
    assert "prompt" in result.ignored_columns
    assert "Prompt" not in as_yaml(result.rules, {})


def test_made_ids_are_readable_and_survive_reordering_and_new_rows():
    rows = [(f"Lilies are toxic to cats, even the {part}.", "Pets") for part in ("stem", "pollen")]
    [alone] = read(table(HEADER[:2], rows[0])).rules
    forward, backward = (read(table(HEADER[:2], *order)).rules for order in (rows, rows[::-1]))
    assert forward == backward[::-1]
    assert alone == forward[0]
    assert alone.id.startswith("pets.lilies_toxic_cats") and alone.id != forward[1].id


@pytest.mark.parametrize("step", [1, -1])
def test_copies_of_a_fact_merge_to_the_gravest_severity_and_all_their_triggers(step):
    rows = [(LILY, "critical", "lily"), (LILY.upper().rstrip("."), "low", "daylily")]
    result = read(table(("fact", "severity", "keywords"), *rows[::step]))
    [rule] = result.rules
    assert (rule.severity, set(rule.triggers)) == ("critical", {"lily", "daylily"})
    assert "differ in severity" in result.left_out[0].cause


def test_a_rule_column_holds_ids_or_facts_as_its_cells_show():
    [named] = read(table(("Rule", "Description"), ("R-1", LILY))).rules
    [alone] = read(table(("Rule", "Owner"), (LILY, "Ann"))).rules
    assert (named.id, named.text, alone.text) == ("R-1", LILY, LILY)


def test_a_policy_column_gives_policies():
    [rule] = read(table(("Policy", "Area"), ("Never give legal advice.", "Law"))).rules
    assert rule.kind == "policy"


@pytest.mark.parametrize(
    "cell", ["lily; day lily", "lily,day lily,", "- lily\n- day lily", "['lily', 'day lily']"]
)
def test_a_list_cell_is_split(cell):
    [rule] = read(table(("fact", "triggers"), (LILY, cell))).rules
    assert rule.triggers == ("lily", "day lily")


def test_examples_keep_their_commas():
    [rule] = read(table(("fact", "examples"), (LILY, "Hi, a lily for Tom? | And, a vase?"))).rules
    assert rule.examples == ("Hi, a lily for Tom?", "And, a vase?")


@pytest.mark.parametrize(
    ("cell", "severity"),
    [("Moderate", "medium"), ("3 - High", "high"), ("very high", "critical"), ("N/A", "")],
)
def test_severity_is_read_in_its_usual_spellings(cell, severity):
    result = read(table(("fact", "severity"), (LILY, cell)))
    assert (result.rules[0].severity, result.left_out) == (severity, [])


def test_each_row_and_cell_that_is_not_used_is_reported_with_its_line():
    result = read(
        table(
            ("fact", "severity", "context", "kind", "owner"),
            (HONEY, "1", "", "", "Ann"),
            ("", "high", "", "", "Bo"),
            (LILY, "", "We added this after a call from a vet", "", ""),
            ("Distilling a solvent.", "", "", "Checklist", ""),
            ("TBD", "", "", "", ""),
        )
    )
    assert [(rule.severity, rule.context) for rule in result.rules] == [("", ())] * 2
    assert [each.line for each in result.left_out] == [2, 4]
    assert [each.line for each in result.skipped] == [3, 5, 6]
    assert (result.read, result.merged, result.ignored_columns) == (5, 0, ["owner"])


def test_a_column_with_an_unknown_name_can_be_chosen():
    content = table(("Hinweis", "Bereich"), (LILY, "Tiere"), delimiter=";")
    [rule] = read(content, text="hinweis", domain="Bereich").rules
    assert (rule.text, rule.domain) == (LILY, "tiere")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no facts"),
        ("fact,category\n", "has no facts"),
        (table(*ROWS), "--column text=NAME"),
        (table(("Hinweis", "Bereich"), (LILY, "Tiere"), delimiter=";"), "--column text=NAME"),
        ('{"claim": "Lilies are toxic."}', r"no column of facts \(it has claim\)"),
        (table(("id", "fact"), ("a", HONEY), ("a", LILY)), "line 3: the id a .* line 2"),
        (f"```json\n{json.dumps(OBJECTS)}\n```", "line 2: looks like JSON"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"\xd0\xcf\x11\xe0", "save it as CSV"),
        (b"PAR1", "Parquet"),
        (f"{LILY} \u2019\n".encode() + b"Caf\xe9 au lait is hot.", "line 2: is not UTF-8"),
        (f"{LILY}\0", "is not text"),
    ],
)
def test_a_file_that_cannot_be_read_rightly_is_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content, "facts")


def test_a_csv_in_excels_default_encoding_is_read():
    fact = "Caf\xe9 au lait at 80 \xb0C can scald a child\u2019s skin."
    assert texts(read(f"fact\n{fact}".encode("cp1252"), "facts.csv")) == [fact]


def test_a_category_is_one_domain_however_its_letters_are_encoded():
    rows = (HONEY, "B\xe9b\xe9"), (LILY, "Be\u0301be\u0301")
    assert {rule.domain for rule in read(table(HEADER[:2], *rows)).rules} == {"b\xe9b\xe9"}


def test_a_pack_is_imported_as_it_is():
    rules = load_rules([])
    assert tuple(read(as_yaml(rules, {}), "pack.yaml").rules) == rules


CELLS = st.text(st.characters(exclude_categories=()), max_size=12) | st.sampled_from(
    ["yes", "1.10", "null", "[a", "a: b", "# c", "\ud83d", "\x1b[2J", "checklist", "policy"]
)
FIELDS = st.sampled_from(["id", "kind", "domain", "age", "triggers", "examples", "hazards"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(CELLS, st.dictionaries(FIELDS, CELLS | st.lists(CELLS, max_size=2) | st.floats(0, 9)))
def test_whatever_is_imported_loads_as_the_same_rules(ending, fields):
    rows = [{"text": LILY + ending, **fields}, {"text": BLEACH}]
    rules = read(json.dumps(rows), "facts.json").rules
    for pack, text in (Path("p.yaml"), as_yaml(rules, {})), (Path("p.json"), as_json(rules)):
        pack.write_text(text, encoding="utf-8")
        assert list(load_rules([pack])) == rules
