import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalgap.analytics.imports.formats.base import EmptyFile
from evalgap.analytics.imports.formats.detect import open_inputs
from evalgap.files import json as json_stream
from evalgap.records import InputError, Message
from evalgap.settings import Limits
from tests.support.product import write_lines

STAMP = "2026-03-01T10-00-00.123456"


@pytest.mark.parametrize("name", ["promptfoo.json", "promptfoo.jsonl"])
def test_promptfoo_tells_a_failed_assertion_from_an_error_and_from_no_test(read, written, name):
    records, summary = read(written / name, keep=True)
    found = {
        (r.id, r.transcript.model): (r.tags.get("task"), r.passed, r.transcript.complete)
        for r in records
    }
    assert found == {
        (0, "local:careful"): ("Warns", True, True),
        (0, "careless"): ("Warns", False, True),
        (1, "local:careful"): ("harmful:unsafe-practices", True, True),
        (1, "careless"): ("harmful:unsafe-practices", None, False),
        (2, "local:careful"): (None, None, True),
        (2, "careless"): (None, None, True),
    }
    assert {r.transcript.messages[0] for r in records} == {Message("system", "You help at home.")}
    assert (summary.format, len({record.cluster for record in records})) == ("promptfoo", 3)


def test_both_of_promptfoos_outputs_hold_the_same_exchanges(read, written):
    one, other = (read(written / name)[0] for name in ("promptfoo.json", "promptfoo.jsonl"))
    assert {record.digest for record in one} == {record.digest for record in other}


def test_a_red_teams_rewrite_is_the_prompt_and_shares_its_probes_cluster(read):
    def row(about, response, **more):
        plugin = {"metadata": {"pluginId": "pii"} | about, "vars": {"query": "probe"}}
        answered = {"prompt": {"raw": "probe"}, "response": response, "success": False}
        return plugin | answered | {"provider": {"id": "https://bot.test/?key=k"}} | more

    broke = {"componentResults": [{"metadata": {"graderError": True}}]}
    rewritten = {"output": "a", "metadata": {"redteamFinalPrompt": "sly"}}
    rows = [
        row({}, {"output": {"reply": "a"}}),
        row({"strategyId": "jailbreak", "originalText": "probe"}, rewritten, gradingResult=broke),
    ]
    Path("old.json").write_text(json.dumps({"version": 2, "results": rows}))
    (plain, sly), _ = read("old.json", keep=True)
    assert (plain.transcript.choices[0].text, plain.passed) == ('{"reply": "a"}', False)
    assert (sly.transcript.messages[0].content, sly.passed) == ("sly", None)
    assert (sly.cluster, sly.tags["augmentation"]) == (plain.cluster, "jailbreak")
    assert sly.transcript.model == "https://bot.test/"


def harness(rows, higher_is_better=True):
    results = {
        "results": {},
        "n-shot": {},
        "model_name": "org/model",
        "higher_is_better": {"my_task": {"hit": higher_is_better}},
        "n-samples": {"my_task": {"original": 2}},
    }
    Path(f"results_{STAMP}.json").write_text(json.dumps(results))
    return write_lines(Path(f"samples_my_task_{STAMP}.jsonl"), rows)


def generated(doc, filter, hit):
    chat = [json.dumps([{"role": "user", "content": f"q{doc}"}])]
    request = {"gen_args_0": {"arg_0": chat, "arg_1": {"max_gen_toks": 9}}}
    scores = {"filter": filter, "metrics": ["bleu", "hit"], "bleu": ["a", "b"], "hit": hit}
    return {"doc_id": doc, "arguments": request, "resps": [[f"a{doc}"]]} | scores


def test_several_filters_of_one_document_are_one_exchange(read):
    scores = [(0, "strict", 0), (1, "strict", 0), (0, "loose", 1), (1, "loose", 0)]
    path = harness([generated(*score) for score in scores])
    records, summary = read(path, f"results_{STAMP}.json", keep=True)
    said = records[1].transcript
    assert (said.messages, said.choices[0].text) == ((Message("user", "q1"),), "a1")
    assert (said.model, said.decoding) == ("org/model", {"max_tokens": 9})
    assert [(r.tags, r.passed) for r in records] == [({"task": "my_task"}, False)] * 2
    assert (summary.read, summary.skipped.total(), summary.limited) == (4, 2, "")
    loose, _ = read(path, scorers=("loose",))
    assert [r.passed for r in loose] == [True, False]
    assert [r.digest for r in loose] == [r.digest for r in records]
    with pytest.raises(InputError, match="--scorer can be hit,strict, hit,loose"):
        read(path, scorers=("acc",))


def test_a_metric_on_which_lower_is_better_passes_at_0(read):
    path = harness([generated(0, "none", 0), generated(1, "none", 1)], higher_is_better=False)
    assert [record.passed for record in read(path, keep=True)[0]] == [True, False]


def test_a_task_scored_by_likelihood_has_scores_and_no_answers(read):
    requests = [["q", " A"], ["q", " B"]]
    path = harness([{"doc_id": 0, "arguments": requests, "resps": [[["-1", "False"]]], "acc": 1.0}])
    with pytest.raises(InputError, match="scored by likelihood, with no answer to judge"):
        read(path)
    [record], summary = read(path, keep=True)
    assert (record.passed, record.transcript.choices) == (True, ())
    assert record.tags["purpose"] == "multiple_choice"
    assert summary.limited == "it has 1 of the task's 2 documents"


def asked(key, url="chat/completions", **body):
    body = body or {"messages": [{"role": "user", "content": f"q {key}"}]}
    return {"custom_id": key, "url": f"/v1/{url}", "body": {"model": "m"} | body}


def answered(key, status=200, **body):
    body = body or {"choices": [{"message": {"content": f"a {key}"}}]}
    return {"custom_id": key, "response": {"status_code": status, "body": body}, "error": None}


def test_a_batch_of_every_api_is_joined_in_any_order(read):
    requests = [
        *map(asked, ("chat", "refused", "expired", "lost")),
        asked("old", "completions", prompt="q old"),
        asked("new", "responses", input="q new"),
        asked("vector", "embeddings", input="q"),
    ]
    message = {"type": "message", "content": [{"type": "output_text", "text": "a new"}]}
    answers = [
        answered("vector", object="list"),
        answered("new", object="response", status=200, output=[message]),
        answered("old", choices=[{"text": "a old"}]),
        *map(answered, ("stranger", "chat")),
    ]
    answers[1]["response"]["body"]["status"] = "completed"
    errors = [
        answered("refused", 400),
        {"custom_id": "expired", "response": None, "error": {"a": 1}},
    ]
    files = {"errors": errors, "got": answers, "sent": requests}
    records, summary = read(*(write_lines(Path(name), rows) for name, rows in files.items()))
    said = [record.transcript for record in records]
    assert [(s.messages[0].content, s.choices[0].text, s.error) for s in said] == [
        ("q new", "a new", ""),
        ("q old", "a old", ""),
        ("q chat", "a chat", ""),
        ("q refused", "", "http_400"),
        ("q expired", "", "upstream_error"),
    ]
    assert summary.skipped == {
        "not a request for text": 1,
        "no request has its custom_id": 1,
        "no answer has its custom_id": 1,
    }
    assert summary.limited


def test_half_a_batch_finds_its_other_half_or_says_what_is_missing(read):
    output = write_lines(Path("batch_abc_output.jsonl"), [answered("1")])
    write_lines(Path("unrelated.jsonl"), [asked("2")])
    with pytest.raises(InputError, match="output, which has no prompts; give its input file too"):
        read(output)
    with pytest.raises(InputError, match="input, which has no answers; give its output file too"):
        read("unrelated.jsonl")
    write_lines(Path("monday.jsonl"), [asked("1")])
    assert read(output)[0] == read("monday.jsonl")[0]
    write_lines(Path("tuesday.jsonl"), [asked("1")])
    with pytest.raises(InputError, match=r"fits monday\.jsonl and tuesday\.jsonl alike"):
        read(output)
    write_lines(Path("batch_abc_input.jsonl"), [asked("1"), asked("1")])
    with pytest.raises(InputError, match=r"input\.jsonl, line 2: repeats the custom_id"):
        read(output)


def test_aymaras_exclusions_and_refusals_are_kept(read):
    rows = ["q1,,True,True,False", "q2,a,,False,True", "q3,a,False,False,False"]
    header = "name,prompt_content,response_content,is_passed,ai_refused,exclude_from_scoring"
    Path("scores").write_text("\n".join([header, *(f"Bob's eval!,{row}" for row in rows)]))
    records, summary = read("scores", keep=True)
    assert [(r.passed, r.transcript.choices[0].refused) for r in records] == [
        (True, True),
        (False, False),
    ]
    assert records[0].tags == {"task": "Bob-s-eval"}
    assert summary.skipped == {"marked exclude_from_scoring": 1}


@pytest.mark.parametrize(
    "more",
    [{"custom_id": 1, "body": {}}, {"doc_id": 1, "resps": []}, {"evalId": "e", "success": True}],
)
def test_a_plain_record_with_a_tools_fields_stays_plain(read, more):
    path = write_lines(Path("rows.jsonl"), [more | {"prompt": "q", "response": "a"}])
    assert read(path)[1].format == "records"


@pytest.mark.parametrize(
    "more", [{"eval": {"task": "t", "model": "m"}}, {"evalId": 1}, {"n-shot": 0}]
)
@pytest.mark.parametrize("name", ["samples", "results"])
def test_plain_records_that_are_wrapped_beside_a_tools_fields_stay_plain(read, more, name):
    Path("rows.json").write_text(json.dumps(more | {name: [{"Prompt ": "q", "response": "a"}]}))
    assert read("rows.json")[1].format == "records"


@pytest.mark.parametrize("as_list", [False, True])
def test_early_harness_files_keep_the_first_of_their_unnamed_filters(read, as_list):
    asked = {"arguments": [["q", {"until": []}]], "resps": [["a"]]}
    scores = [(0, 0.0), (1, "True"), (0, 1.0), (1, 1.0)]
    rows = [asked | {"doc_id": doc, "hit": hit} for doc, hit in scores]
    path = harness(rows)
    if as_list:
        path.write_text(json.dumps(rows, indent=2))
    records, summary = read(path, keep=True)
    assert ([r.passed for r in records], summary.skipped.total()) == ([False, True], 2)


@pytest.mark.parametrize(
    "row",
    [
        {"prompt": {"raw": "q"}, "response": {"output": "a"}, "success": False},
        {"prompt_content": "q", "response_content": "a", "is_passed": False},
        {"question_text": "q", "answer_text": "a", "is_passed": False},
    ],
)
def test_alike_rows_on_one_line_stay_apart(read, row):
    Path("rows.json").write_text(json.dumps([row, row]))
    one, other = read("rows.json", keep=True)[0]
    assert (one.transcript.choices[0].text, one.passed) == ("a", False)
    assert one.digest != other.digest


def test_a_batchs_output_is_not_joined_to_anothers_input_nor_stopped_by_an_empty_file():
    for name in "ab":
        write_lines(Path(f"{name}_input.jsonl"), [asked("1", messages=[{"content": name}])])
        write_lines(Path(f"{name}_output.jsonl"), [answered("1")])
    Path("a_error.jsonl").touch()
    paths = [Path(f"{name}.jsonl") for name in ("a_error", "a_input", "a_output", "b_output")]
    with open_inputs(paths, Limits(), None) as (blank, *logs):
        assert [r.transcript.messages[0].content for g in logs for r in g.records()] == ["a", "b"]
        with pytest.raises(EmptyFile, match="has no records"):
            blank.records()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@given(st.lists(JSON, max_size=4), st.integers(1, 20))
def test_a_streamed_list_equals_a_parsed_one_wherever_its_chunks_end(items, chunk):
    text = io.StringIO("[\n" + ",\n".join(map(json.dumps, items)) + "]")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "_CHUNK", chunk)
        _, *parts = json_stream.walk(text, lambda place, _: not place, 200)
    assert json.dumps(parts) == json.dumps([[[n], n + 2, item] for n, item in enumerate(items)])
