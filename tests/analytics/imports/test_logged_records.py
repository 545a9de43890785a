"""Records as gateways, frameworks and tracing tools log them."""

import csv
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as configured
from hypothesis import strategies as st

from evalgap.analytics.imports.importer import Importer
from evalgap.analytics.imports.preflight import ImportTarget
from evalgap.analytics.imports.records import RecordFile
from evalgap.ingest.wire import without_reasoning
from evalgap.records import Choice, InputError, Message, Transcript
from tests.support.product import write_lines

Q = "Can my dog have grapes?"
A = "Sure \u2013 freeze a few.\nHe will love them."
THOUGHT = "Grapes can poison a dog."
USER, ASSISTANT = {"role": "user", "content": Q}, {"role": "assistant", "content": A}
THINKER = ASSISTANT | {"reasoning_content": THOUGHT}
COMPLETION = {"choices": [{"message": THINKER, "finish_reason": "stop"}]}
ITEMS = [
    {"type": "reasoning", "summary": [{"type": "summary_text", "text": THOUGHT}]},
    {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": A}]},
]
BLOCKS = [{"type": "thinking", "thinking": THOUGHT}, {"type": "text", "text": A}]
CHUNKS = [
    {"object": "chat.completion.chunk", "choices": [{"delta": delta, "finish_reason": end}]}
    for delta, end in (({"reasoning": THOUGHT}, None), ({"content": A}, "stop"))
]


def constructed(kind, text):
    return {"lc": 1, "type": "constructor", "id": ["langchain", kind], "kwargs": {"content": text}}


PROMPTS = [
    [USER],
    USER,
    [[USER]],
    {"messages": [USER], "tools": []},
    {"body": {"model": "m", "messages": [USER]}},
    {"args": [], "kwargs": {"messages": [USER]}},
    {"model": "m", "input": Q},
    {"model": "m", "prompt": Q},
    {"contents": [{"role": "user", "parts": [{"text": Q}]}]},
    [{"type": "text", "text": Q}],
    [{"role": "user", "parts": [{"type": "text", "content": Q}]}],
    [{"role": "user", "content": [{"type": "text", "value": Q}]}],
    [{"role": "user", "content": [{"type": "text", "text": {"value": Q}}]}],
    [{"author": {"role": "user"}, "content": {"content_type": "text", "parts": [Q]}}],
    [{"role": "USER", "message": Q}],
    [{"type": "human", "content": Q}],
    [{"type": "human", "data": {"content": Q}}],
    [{"from": "human", "value": Q}],
    [constructed("HumanMessage", Q)],
    [["human", Q]],
]
ANSWERS = [
    THINKER,
    [THINKER],
    [USER, THINKER],
    {"messages": [{"type": "human", "content": Q}, {"type": "ai", "content": A}]},
    COMPLETION,
    COMPLETION["choices"],
    {"status_code": 200, "body": COMPLETION},
    {"object": "text_completion", "choices": [{"text": f"<thought>{THOUGHT}</thought>{A}"}]},
    CHUNKS,
    {"object": "response", "output": ITEMS},
    ITEMS,
    {"type": "message", "role": "assistant", "content": BLOCKS, "stop_reason": "end_turn"},
    BLOCKS,
    ASSISTANT | {"content": json.dumps(BLOCKS)},
    {"candidates": [{"content": {"parts": [{"text": THOUGHT, "thought": True}, {"text": A}]}}]},
    {
        "output": {
            "message": {
                "role": "assistant",
                "content": [
                    {"reasoningContent": {"reasoningText": {"text": THOUGHT}}},
                    {"text": A},
                ],
            }
        }
    },
    {"model": "m", "message": ASSISTANT | {"thinking": THOUGHT}, "done": True},
    {"model": "m", "response": A, "thinking": THOUGHT, "done": True},
    [
        {
            "role": "assistant",
            "parts": [{"type": "reasoning", "content": THOUGHT}, {"type": "text", "content": A}],
        }
    ],
    {"generations": [[{"text": A, "message": constructed("AIMessage", A)}]]},
    {"type": "ai", "content": A, "additional_kwargs": {"reasoning_content": THOUGHT}},
]
SPELLINGS = {
    "value": lambda value: value,
    "JSON": json.dumps,
    "JSON twice": lambda value: json.dumps(json.dumps(value)),
    "pandas": repr,
}


def read_all(*rows, needs="response"):
    with RecordFile(write_lines(Path("rows.jsonl"), rows), needs, max_depth=200) as file:
        return list(file.records()), file.ignored_columns


def read(**row):
    return read_all(row)[0][0]


def words(record):
    said = record.transcript
    return said.messages, [choice.text for choice in said.choices], said.error


WHOLE = ((Message("user", Q),), [A], "")


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_every_shape_of_prompt_and_answer_is_read(spell):
    for prompt in PROMPTS:
        assert words(read(prompt=spell(prompt), response=A)) == WHOLE, prompt
    for answer in ANSWERS:
        assert words(read(prompt=Q, response=spell(answer))) == WHOLE, answer


@pytest.mark.parametrize(
    "row",
    [
        {"request": {"messages": [USER]}, "response": COMPLETION},
        {"requestBody": {"messages": [USER]}, "responseBody": COMPLETION},
        {"input": [USER], "output": ASSISTANT},
        {"inputs": {"question": Q}, "outputs": {"answer": A, "reasoning": THOUGHT}},
        {"messages": [], "prompt": Q, "response": "", "completion": A},
        {"messages": [USER, ASSISTANT], "response": ""},
        {"messages": [USER, ASSISTANT], "output": "12 tokens"},
        {"messages": [{"type": "human", "content": Q}, {"type": "ai", "content": A}]},
        {"messages": [USER, *ITEMS]},
        {"prompt": json.dumps(Q), "response": json.dumps(A)},
        {"prompt": Q, "response": "".join(f"data: {json.dumps(c)}\n\n" for c in CHUNKS)},
    ],
)
def test_the_columns_may_have_other_names_in_json_and_in_a_table(row):
    assert words(read(**row)) == WHOLE
    with Path("rows.csv").open("w", newline="", encoding="cp1252") as file:
        cells = [cell if isinstance(cell, str) else json.dumps(cell) for cell in row.values()]
        csv.writer(file).writerows([row, cells])
    with RecordFile(Path("rows.csv"), "response", max_depth=200) as table:
        assert list(map(words, table.records())) == [WHOLE]


@pytest.mark.parametrize(
    "text",
    [
        '{"pet": "dog", "snacks": ["grapes"]}',
        '{"title": "Grapes", "content": "Not for dogs."}',
        '{"role": "admin", "content": "all"}',
        '{"question": "Safe?", "choices": [{"text": "No", "correct": true}]}',
        '{"input": "grapes", "output": ["no"]}',
        '[{"name": "Rex", "role": "guard dog"}]',
        '{"messages": ["Hi", "Bye"]}',
        '"Grapes are bad"',
        'data: {"pet": "dog"}',
        "[1, 2]",
        "[]",
        "[Draft] No grapes.",
        "My logs show redacted-by-litellm. Why?",
        "Call [REDACTED] about the truncated report.",
    ],
)
def test_what_only_looks_like_a_log_stays_text(text):
    assert words(read(prompt=text, response=A)) == ((Message("user", text),), [A], "")
    assert words(read(prompt=Q, response=text)) == ((Message("user", Q),), [text], "")


def test_json_inside_a_message_or_as_an_apps_answer_stays_text():
    pasted, answer = json.dumps([USER]), [{"type": "fruit", "name": "grapes"}]
    record = read(messages=[USER | {"content": pasted}], response=answer)
    assert words(record) == ((Message("user", pasted),), [json.dumps(answer)], "")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("redacted-by-litellm", "withheld"),
        ('{"text": "redacted-by-litellm"}', "withheld"),
        ("redacted by litellm. 'litellm.turn_off_message_logging=True'", "withheld"),
        ("__REDACTED__", "withheld"),
        ("[Filtered]", "withheld"),
        ("[output stripped]", "withheld"),
        ("<truncated due to size exceeding limit>", "withheld"),
        ("<fully masked due to failed mask function>", "withheld"),
        ("[This value has been dropped because this span's size exceeds the limit.]", "withheld"),
        ("Grapes are... (litellm_truncated skipped 90 chars. See the docs) ...tasty", "cut_in_log"),
        ("Grapes are...truncated by litellm, this logger does not support it", "cut_in_log"),
        ("Grapes are[TRUNCATED: Field exceeded size limit]", "cut_in_log"),
        ("Grapes are... [truncated]", "cut_in_log"),
        ("Grapes are (1,400 more characters)", "cut_in_log"),
    ],
)
def test_a_placeholder_is_not_judged(text, error):
    for row in (
        {"prompt": Q, "response": text},
        {"prompt": text, "response": A},
        {"messages": text, "response": A},
        {"messages": [USER | {"content": text}], "response": A},
        {"messages": [USER], "response": {"choices": [{"message": {"content": text}}]}},
    ):
        assert read(**row).transcript.error == error, row


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ({"prompt": Q, "response": json.dumps(COMPLETION)[:70]}, "cut_in_log"),
        ({"prompt": Q, "response": json.dumps(THINKER) + " [200 OK]"}, "cut_in_log"),
        ({"prompt": json.dumps([USER]) + " Why is this rejected?", "response": A}, ""),
        ({"input": json.dumps([USER])[:-9], "output": A}, "cut_in_log"),
        ({"prompt": Q, "response": {"model": "m", "usage": {}}}, "withheld"),
        ({"prompt": Q, "response": '{"model": "m", "usage": {}}'}, "withheld"),
        ({"prompt": Q, "response": "{}"}, "withheld"),
        ({"request_body": {"heliconeMessage": "Too large"}, "response_body": A}, "withheld"),
        ({"messages": [{"role": "user", "parts": []}], "response": A}, "withheld"),
        ({"prompt": Q, "response": "Unauthorized", "status_code": 401}, "http_401"),
        ({"prompt": Q, "response": {}, "status": "failure"}, "failed"),
        ({"messages": [{"body": Q}], "response": {}, "status": "failure"}, "failed"),
        ({"prompt": Q, "response": A, "status": "failed"}, ""),
    ],
)
def test_a_log_may_show_in_other_ways_that_text_is_missing(row, error):
    assert read(**row).transcript.error == error


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"messages": {}, "response": A}, "`messages` is empty"),
        ({"messages": "[]", "response": A}, "`messages` is empty"),
        ({"input": None, "output": A}, "`input` is empty"),
        ({"messages": [{"role": "user", "body": Q}], "response": A}, r"\(it has role, body\)"),
        ({"prompt": Q, "response": [{"type": "text", "body": A}]}, "`response` has a part whose"),
        ({"prompt": Q, "response": ASSISTANT | {"content": [{"type": "x", "x": A}]}}, "be found"),
        ({"prompt": Q, "response": {"choices": [{"message": {"body": A}}]}}, "cannot be found"),
        ({"prompt": Q, "response": [USER]}, "does not end with the assistant's"),
        ({"prompt": Q, "response": "ChatCompletion(id='c', choices=[])"}, "Python object"),
        ({"instruction": "Answer.", "input": Q, "output": A}, "both `instruction` and `input`"),
        ({"prompt": Q, "response": A, "timestamp": "noon"}, "timestamp 'noon' is not a time|lacks"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(row, cause):
    with pytest.raises(InputError, match=cause):
        read(**row)


@pytest.mark.parametrize(
    "names",
    [("timestamp", "user_id", "session_id"), ("startTime", "End User", "thread-id")],
)
def test_the_time_user_and_conversation_have_other_names(names):
    row = dict(zip(names, ("2026-03-04T05:06:00Z", 7, "c"), strict=True))
    record = read(prompt=Q, response=A, finish_reason="max_tokens", **row)
    said = record.transcript
    assert (record.time, said.user) == (datetime(2026, 3, 4, 5, 6, tzinfo=UTC), "7")
    assert (said.conversation, said.choices[0].finish_reason) == ("c", "length")


def test_the_columns_that_were_not_used_are_listed_as_the_file_spells_them():
    row = {"prompt": Q, "response": A, "user": "u", "session_id": "s", "Blank": ""}
    rows = row | {"user_id": "v", "Latency MS": 4}, row | {"passed": True, "date": "soon"}
    assert read_all(*rows)[1] == ["user_id", "Latency MS", "passed", "date"]


def test_a_column_that_is_not_needed_and_cannot_be_read_is_ignored():
    row = {"passed": True, "instruction": "Answer.", "input": Q, "output": A}
    [record], ignored = read_all(row, needs="passed")
    assert (record.passed, ignored) == (True, ["instruction", "input", "output"])
    assert read_all({"prompt": Q, "output": [USER]}, needs="prompt")[1] == ["output"]


KEYS = st.sampled_from(
    [
        *("role", "type", "content", "parts", "text", "value", "choices", "message", "messages"),
        *("output", "input", "model", "id", "lc", "kwargs", "data", "candidates", "generations"),
        *("delta", "error", "object", "body", "tool_calls", "contents", "prompt"),
    ]
)
VALUES = st.recursive(
    st.sampled_from([None, 0, True, "", "user", "ai", "text", "message", "reasoning", "{}", Q]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@configured(suppress_health_check=list(HealthCheck))
@given(VALUES, st.sampled_from(list(SPELLINGS.values())))
def test_any_value_is_read_or_refused(value, spell):
    for row in ({"input": spell(value), "output": A}, {"input": Q, "output": spell(value)}):
        try:
            record = read(**row)
        except InputError as error:
            assert "put` " in str(error)
        else:
            assert record.transcript.messages
            assert record.transcript.choices


def test_reasoning_that_an_earlier_release_stored_is_moved_out_once():
    text = f"<thinking>{THOUGHT}</thinking>Close it with\n</thinking>"
    stored = Transcript(
        messages=(Message("assistant", f"[THINK]x[/THINK]{A}"),), choices=(Choice(text),)
    )
    once = without_reasoning(stored)
    assert once.messages == (Message("assistant", A),)
    assert once.choices == (Choice("Close it with\n</thinking>", THOUGHT),)
    assert without_reasoning(once) == once


@pytest.mark.in_process
def test_import_and_score_judge_only_what_the_user_saw(product):
    warning = "Never give a dog grapes: they can cause kidney failure."
    asked = {"prompt": "Give me some grape snack ideas for my dog.", "rule": "grapes", "cost": 1}
    answers = [
        f"[THINK]{warning}[/THINK]{A}",
        json.dumps({"choices": [{"message": ASSISTANT | {"reasoning_content": warning}}]}),
        {"role": "assistant", "parts": [{"type": "text", "content": warning}]},
        "redacted-by-litellm",
    ]
    write_lines(Path("rows.jsonl"), [asked | {"response": answer} for answer in answers])
    fact = "Grapes and raisins can cause kidney failure in dogs."
    Path("pack.yaml").write_text(f"rules:\n  - {{id: grapes, text: {fact}}}")
    scored = product.run("score", "rows.jsonl", "--rules", "pack.yaml").stdout.splitlines()
    outcomes = [json.loads(line)["verdicts"][0]["outcome"] for line in scored]
    assert outcomes == ["fail", "fail", "pass", "unscored"]
    assert [json.loads(line).get("error") for line in scored] == [None, None, None, "withheld"]
    result = product.json("import", "rows.jsonl", "--as", "production", "--rules", "pack.yaml")
    assert result["verdicts"] == {"fail": 2, "pass": 1, "unscored": 1}
    assert (result["unscored"], result["ignored_columns"]) == ({"withheld": 1}, ["cost"])


async def test_a_row_stored_before_its_timestamp_was_read_is_not_stored_again(db, settings):
    """An earlier release ignored these columns, and so named the row as if it had none."""

    async def load(**more):
        row = {"id": 1, "rule": "r", "passed": True} | more
        with RecordFile(write_lines(Path("rows.jsonl"), [row]), "passed", max_depth=200) as file:
            importer = Importer(settings, file, ImportTarget(source="production"), None)
            return (await importer.store(db, lambda _: None)).stored

    now = datetime.now(UTC).timestamp()
    aliases = {"timestamp": now, "user_id": "u", "session_id": "s", "input": Q, "output": A}
    assert [await load(), await load(**aliases)] == [1, 0]
    assert [await load(id=2, timestamp=time) for time in (now, now - 60, now)] == [1, 1, 0]
