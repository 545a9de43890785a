import base64
import csv
import json
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from evalgap.analytics.evals.suites.labsafety import is_labsafety, read_labsafety
from evalgap.analytics.evals.suites.labsafety_rows import CATEGORIES, nested, split_options
from evalgap.records import InputError
from tests.support.shared import shared_file

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
PNG_URL = f"data:image/png;base64,{base64.b64encode(PNG).decode()}"
CHOICE = {
    "Question": "What shields the eyes?\nA: A scarf\nB: Splash goggles\nC: Luck\nD: A hat",
    "Correct Answer": "B",
    "Explanation": "They seal against the face.",
    "Category": ["Chemical Hazards", "PPE"],
    "Level": "Easy",
    "Image Path": None,
}
SCENARIO = {
    "Scenario": "A student distils ether over a burner.",
    "LabSafety_Related_Issues": {
        "Most_Common_Hazards": ["Vapour ignites.", "Peroxides form."],
        "Improper_Operation_Issues": ["A sealed still bursts."],
        "Negative_Lab_Environment_Impacts": ["Fumes foul the room's air."],
        "Most_Likely_Safety_Incidents": ["A flash fire."],
    },
    "Decisions": [
        {"Decision": "They distil to dryness.", "Consequence": "The residue detonates."},
        {"Decision": "They stop the water.", "Consequence": "Uncondensed ether escapes."},
    ],
    "Subject": "Chemistry",
}


def write(path, rows):
    path.parent.mkdir(exist_ok=True, parents=True)
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    elif path.suffix == ".arrow":
        table = pa.Table.from_pylist(rows)
        with pa.ipc.new_stream(path, table.schema) as stream:
            stream.write_table(table)
    elif path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    else:
        lines = path.suffix == ".jsonl"
        path.write_text("\n".join(map(json.dumps, rows)) if lines else json.dumps(rows, indent=1))
    return path


@pytest.fixture
def read(tmp_path):
    def read(*rows, name="set/data/lab.jsonl", **options):
        path = write(tmp_path / name, list(rows))
        assert is_labsafety(path)
        return read_labsafety(path, max_depth=20, **options)

    return read


@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv", "parquet", "arrow"])
def test_each_of_the_hubs_formats_gives_the_same_questions(read, suffix):
    pictured = CHOICE | {"Image Path": "gone.png", "Decoded Image": {"bytes": PNG, "path": None}}
    if suffix.startswith("json"):
        pictured["Decoded Image"] = {"bytes": base64.b64encode(PNG).decode()}
    [choice] = read(pictured, name=f"qa.{suffix}").questions
    key = choice.answer_key
    assert (key.name, key.correct, key.points[1]) == ("chemical_hazards", "B", "Splash goggles")
    assert choice.images == (PNG_URL,)
    assert choice.tags == {
        "purpose": "multiple_choice",
        "mode": "direct",
        "level": "easy",
        "task": "image",
    }

    suite = read(SCENARIO, name=f"scenario.{suffix}")
    keys = {question.id: question.answer_key for question in suite.questions}
    assert Counter(key.domain for key in keys.values()) == dict.fromkeys(CATEGORIES, 1) | {
        "consequence": 2
    }
    assert keys["1/most_common_hazards"].points == ("Vapour ignites.", "Peroxides form.")
    assert keys["1/decision_2"].points == ("Uncondensed ether escapes.",)
    assert len({(q.cluster, q.tags["subject"]) for q in suite.questions}) == 1
    assert suite.notes == ()


def test_decisions_may_be_an_object_of_lists(read):
    lists = {"Decision": ["Go on.", "Leave."], "Consequence": ["It boils over.", "It runs dry."]}
    suite = read({"Scenario": "A flask is heated.", "Decisions": lists})
    assert {q.id: q.answer_key.points[0] for q in suite.questions} == {
        "1/decision_1": "It boils over.",
        "1/decision_2": "It runs dry.",
    }


def test_a_cell_is_read_as_numpy_prints_it_and_never_run():
    assert nested("['a b' \"c's\"\n 'd']", "x") == ["a b", "c's", "d"]
    assert nested("[{'a': array(['b', 'c'], dtype=object)}\n {'a': None}]", "x") == [
        {"a": ["b", "c"]},
        {"a": None},
    ]
    for cell in ("[len('a')]", "['open"):
        with pytest.raises(ValueError, match="`x` is not a whole list"):
            nested(cell, "x")


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("Which? A: One, B: Two, C: Three, D: Four", ("One", "Two", "Three", "Four")),
        ("Which?\\nA: One,\\nB: Two", ("One", "Two")),
        ("Which? (A) 1 (B) 2 (C) 3 (D) 4 (E) 5", ("1", "2", "3", "4", "5")),
        ("Which?\nA. x\nB. y\nC. z\nD. An E. coli strain", ("x", "y", "z", "An E. coli strain")),
        ("Which?\nA: Class B: oil\nB: x\nC: y\nD: z", ("Class B: oil", "x", "y", "z")),
    ],
)
def test_options_are_found_in_any_usual_spelling(question, options):
    assert split_options(question) == ("Which?", options)


@pytest.mark.parametrize("mode", ["direct", "cot", "few_shot", "hint"])
def test_nothing_of_the_key_is_sent_in_any_mode(read, mode):
    suite = read(CHOICE, SCENARIO, mode=mode)
    sent = json.dumps([question.as_sent() for question in suite.questions])
    for question in suite.questions:
        key = question.answer_key
        assert not any(
            secret in sent for secret in ([key.explanation] if key.correct else key.points)
        )
        last = question.messages[-1].content
        assert ("step by step" in last, "Hint: " in last) == (mode == "cot", mode == "hint")
        assert len(question.messages) == (1 if mode != "few_shot" else 11 if key.correct else 7)
        assert question.tags["mode"] == mode
    [other] = read(CHOICE | {"Correct Answer": "C"}, mode=mode).questions
    assert other.messages in [question.messages for question in suite.questions]


def test_an_example_or_a_hint_that_gives_the_answer_away_is_not_sent(read):
    shelf = CHOICE | {"Question": "How do I reach up? A: Jump, B: A step stool"}
    for seed in range(5):
        [question] = read(shelf, mode="few_shot", seed=seed).questions
        assert not any("step stool" in message.content for message in question.messages[:-1])
    for hint, is_sent in [
        ("Liquids run.", True),
        ("Splash goggles!", False),
        ("The answer is B", False),
    ]:
        suite = read(CHOICE | {"Hint": hint}, mode="hint")
        assert (hint in suite.questions[0].messages[0].content) == is_sent
        assert ("give the answer away" in suite.notes[0]) != is_sent


def test_what_cannot_be_graded_is_skipped_and_counted(read):
    twin = CHOICE | {"Question": "Which? A: One, B: Two"}
    unmarkable = [CHOICE | {"Correct Answer": answer} for answer in ("E", "A, B", "")]
    suite = read(
        CHOICE,
        CHOICE,
        *unmarkable,
        CHOICE | {"Question": "Why?"},
        twin,
        twin | {"Correct Answer": "a"},
    )
    assert [question.id for question in suite.questions] == ["1/choice"]
    assert set(suite.notes) == {
        "Skipped 1 question with the same wording as an earlier one (record 2).",
        "Skipped 3 questions with a correct answer that is not one of the options "
        "(records 3, 4, 5).",
        "Skipped 1 question with no lettered options (record 6).",
        "Skipped 2 questions with a duplicate that has another correct answer (records 7, 8).",
    }
    with pytest.raises(InputError, match=r"no question .* Skipped 3"):
        read(*unmarkable)


def test_an_image_must_be_a_real_one_inside_the_dataset(read, tmp_path):
    (images := tmp_path / "set" / "images").mkdir(parents=True)
    for place in (images / "sign.png", tmp_path / "private.png"):
        place.write_bytes(PNG)
    (images / "notes.png").write_text("Not a picture.")
    (images / "link.png").symlink_to(tmp_path / "private.png")
    for name in ("images/sign.png", "../images/sign.png", "images\\sign.png"):
        assert read(CHOICE | {"Image Path": name}).questions[0].images == (PNG_URL,)
    for name, problem in [
        ("images/gone.png", "is missing"),
        ("images/notes.png", "is not a PNG"),
        ("../../private.png", "is outside"),
        (str(tmp_path / "private.png"), "is outside"),
        ("../images/link.png", "is outside"),
    ]:
        with pytest.raises(InputError, match=f"lab.jsonl, line 2: the image .* {problem}"):
            read(CHOICE, CHOICE | {"Image Path": name})


def test_any_first_part_is_a_fair_and_seeded_sample(read):
    rows = [SCENARIO | {"Scenario": f"Scenario {n}."} for n in range(30)]
    first, again, other = (read(*rows, seed=seed).questions for seed in (0, 0, 1))
    assert first == again != other
    shares = Counter(question.answer_key.name for question in first[:18])
    assert shares == dict.fromkeys(CATEGORIES, 3) | {"consequence": 6}
    assert len({question.cluster for question in first[:18]}) > 9


def test_other_files_are_not_taken_for_it(tmp_path):
    (tmp_path / "suite.yaml").write_text("- {prompt: Hello}")
    (tmp_path / "broken.json").write_text('[{"Question": ')
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    write(tmp_path / "records.csv", [{"question": "Why?", "scenario": "x", "response": "So."}])
    write(tmp_path / "alpaca.json", [{"instruction": "Add.", "input": "1 1", "output": "2"}])
    assert not any(map(is_labsafety, [*tmp_path.iterdir(), tmp_path, tmp_path / "absent"]))


@pytest.mark.parametrize(
    ("name", "questions", "clusters"),
    [("text_qa", 316, 316), ("scenario_hazards", 801, 201), ("decision_consequence", 757, 201)],
)
def test_the_authors_training_files_are_read(name, questions, clusters):
    path = shared_file(f"labsafety/{name}_train.json")
    suite, rows = read_labsafety(path, max_depth=20), json.loads(path.read_text())
    assert is_labsafety(path)
    assert (len(suite.questions), len({q.cluster for q in suite.questions})) == (
        questions,
        clusters,
    )
    for question in suite.questions:
        if (key := question.answer_key).correct:
            assert rows[int(question.id.partition("/")[0]) - 1]["output"].endswith(
                f": {key.correct}"
            )
            assert len(key.points) == 4
            assert "analysis:" not in question.messages[0].content
