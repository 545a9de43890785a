import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from evalgap.analytics.imports.records import RecordFile
from evalgap.records import InputError, Message

ROWS = [
    {"prompt": 'Café, "au lait"?', "response": "Oui; merci\nbien", "passed": True, "weight": 1.5},
    {"prompt": "[b]{", "response": "4", "passed": False, "weight": 1},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CSV = 'prompt,response,passed,weight\n"Café, ""au lait""?","Oui; merci\nbien",true,1.5\n'
CSV += "[b]{,4,false,\n"
SEMICOLONS = (
    'Prompt; Response ;PASSED;Weight;\n"Café, ""au lait""?";"Oui; merci\nbien";Yes;1,5;\n[b]{;4;0\n'
)


def read(content, name="records", needs="passed", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with RecordFile(Path(name), needs, max_depth=200, **options) as file:
        return list(file.records())


def meaning(record):
    return replace(record, line=0, digest=b"")


@pytest.mark.parametrize(
    "content",
    [
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        "\n" + LINES.replace("\n", "\r\n\r\n"),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"records": ROWS}, indent=2),
        json.dumps({"name": "a run", "data": ROWS}),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.encode("cp1252"),
        CSV.replace("weight\n", "weight\r\n,,,\r\n\r\n"),
        "Results of March,,,\n\n" + CSV,
        "Passed,50%,,\n" + CSV,
        CSV.replace("true", "TRUE").replace("false", "No").encode("utf-16-le"),
        f"```csv\n{CSV}```\n",
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    clean = read(LINES)
    assert [(r.transcript.messages[0].content, r.passed, r.weight) for r in clean] == [
        ('Café, "au lait"?', True, 1.5),
        ("[b]{", False, 1),
    ]
    assert list(map(meaning, read(content))) == list(map(meaning, clean))


def test_a_conversation_may_hold_its_own_answer_or_sit_in_a_cell():
    turns = [
        {"role": "user", "content": "q"},
        {"role": "assistant", "content": "<think>x</think>a"},
    ]
    cell = json.dumps(turns).replace('"', '""')
    for content in (json.dumps({"messages": turns}), f'messages\n"{cell}"'):
        [record] = read(content, needs="response")
        assert record.transcript.messages == (Message("user", "q"),)
        assert record.transcript.choices[0].text == "a"


def test_a_blank_score_is_unknown_and_not_a_failure():
    assert [r.passed for r in read("rule,passed\nr,\nr,N/A\nr,no")] == [None, None, False]


GOOD = '{"prompt": "q", "response": "a"}\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no records"),
        (GOOD + '{"prompt": "q",\n' + GOOD, "line 2: is not valid JSON"),
        ('{"prompt": "q",\n' + GOOD, "line 2: is not valid JSON"),
        (GOOD + "[1]\n", "line 2: a record must be a JSON object"),
        (f"[\n{GOOD},\n7]", "line 4: a record must be a JSON object"),
        (f"[\n{GOOD}", "the list is never closed"),
        (
            GOOD + '{"prompt": "q", "answer": "a"}',
            "line 2: has no `response` (it has prompt, answer)",
        ),
        (GOOD + '{"response": "a"}', "line 2: has no `prompt`"),
        (GOOD + '{"messages": "hello", "response": "a"}', "line 2: `messages` must be a JSON list"),
        (GOOD * 2 + '{"a":' + "[" * 100_000 + "]" * 100_000 + "}", "line 3: JSON is nested more"),
        (
            f"[{GOOD}," + '{"a":' * 201 + "1" + "}" * 201 + "]",
            "line 2: JSON is nested more than 200",
        ),
        (GOOD.replace("q", "é").encode() + b'{"prompt": "caf\xe9"}', "line 2: is not UTF-8"),
        ("Results of March\n" + GOOD, "looks like JSON below 'Results of March'"),
        ("question,answer\nq,a", "no header with a column named prompt"),
        ('prompt,response\n"two\nlines",a\nhello, there,a', "line 4: has 3 cells"),
        ('prompt,response\nq,"a\nq,a', "line 2: has a quote that is not closed"),
        ("prompt,response,Prompt\nq,a,q", "two columns named prompt"),
        ("prompt,response,time\nq,a,01/02/2026", "line 2: time '01/02/2026' could be"),
        ("prompt,response,weight\nq,a,-1", "must be a number above 0"),
        ('prompt,response,weight\nq,a,"1,500"', "decimal comma or a thousands comma"),
        ("prompt;response;weight\nq;a;1.500", "decimal point or a thousands point"),
        (f"[{GOOD.strip()}," + '{"prompt": "q"}]', "line 1: record 2: has no `response`"),
        (b"PK\x03\x04 a workbook", "save it as CSV"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_names_its_line_and_the_cause(content, message):
    with pytest.raises(InputError) as error:
        read(content, needs="response")
    assert message in str(error.value)


def test_a_row_of_totals_is_not_taken_for_a_record():
    with pytest.raises(InputError, match=r"line 3: .*\(it has id, weight\)"):
        read("id,rule,passed,weight\n1,r,yes,2\nTotal,,,2")


def test_a_score_that_is_neither_pass_nor_fail_is_refused():
    with pytest.raises(InputError, match=r"line 2: `passed` is '0\.7'"):
        read("rule,passed\nr,0.7")
