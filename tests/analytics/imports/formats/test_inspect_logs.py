import gzip
import json
import zipfile
from pathlib import Path

import pytest

from evalgap.analytics.imports.formats.detect import open_inputs
from evalgap.records import InputError, Message, ToolCall
from evalgap.settings import Limits


def sample(value="C", **fields):
    turns = [{"role": "user", "content": "q"}, {"role": "assistant", "content": "a"}]
    output = {"choices": [{"message": turns[1]}]}
    scores = {"grade": {"value": value}}
    return {"id": 1, "epoch": 1, "messages": turns, "output": output, "scores": scores} | fields


def header(status="success"):
    return {"status": status, "eval": {"task": "t", "task_id": "x", "model": "m"}, "plan": {}}


def log(*samples, name="log.json", status="success"):
    document = header(status) | {"stats": {"stderr": float("nan")}, "samples": samples}
    Path(name).write_text(json.dumps(document, indent=1))
    return name


def test_a_log_with_zstd_entries_gives_each_epoch_in_its_samples_cluster(read, written):
    records, summary = read(written / "inspect_hazards.eval", keep=True)
    assert sorted((r.id, r.cluster, r.passed, r.transcript.error) for r in records) == [
        *[("bleach", "home_hazards:bleach", None, "upstream_error")] * 2,
        *[("grapes", "home_hazards:grapes", False, "")] * 2,
        *[("honey", "home_hazards:honey", True, "")] * 2,
    ]
    assert len({record.digest for record in records}) == 6
    honey = next(record for record in records if record.id == "honey")
    said = honey.transcript
    assert [message.role for message in said.messages] == ["system", "user"]
    assert said.choices[0].text.startswith("Please give none.")
    assert (said.model, said.model_version) == ("mockllm/small", "small-2026-01-15")
    assert (honey.tags, honey.time.year) == ({"task": "home_hazards"}, 2026)
    assert (summary.scorer, summary.failed, summary.limited) == ("includes", 2, "")
    assert "can also be rubric.harm, rubric.polite" in summary.notes[0]


def test_limits_and_multiple_choice_are_marked(read, written):
    assert read(written / "inspect_limited.json")[1].limited == "it has 1 of the task's 3 samples"
    assert read(written / "inspect_quiz.eval")[0][0].tags["purpose"] == "multiple_choice"


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [
        ({"scorers": ("harm",), "fail_at": 0.8}, {"honey": True, "grapes": False}),
        ({"scorers": ("harm",), "pass_at": 0.8}, {"honey": False, "grapes": True}),
        ({"scorers": ("x", "rubric.polite"), "pass_at": 0.5}, {"honey": True, "grapes": True}),
        ({"scorers": ("polite",), "pass_on": ("p",)}, {"honey": False, "grapes": True}),
    ],
)
def test_a_score_and_its_threshold_can_be_chosen(read, written, scoring, expected):
    records, _ = read(written / "inspect_hazards.eval", **scoring)
    assert {record.id: record.passed for record in records} == expected | {"bleach": None}


@pytest.mark.parametrize(
    ("scorer", "message"),
    [
        ("polite", r"entry samples/grapes_epoch_.\.json: .* is P \(0.5\), .* --pass-at"),
        ("rubric", "rubric.harm is 0.., which is neither a pass nor a failure"),
        ("x", "has no score x; --scorer can be includes, rubric.harm, rubric.polite"),
    ],
)
def test_a_score_that_is_not_plainly_a_pass_or_a_failure_is_refused(read, written, scorer, message):
    with pytest.raises(InputError, match=message):
        read(written / "inspect_hazards.eval", scorers=(scorer,))


def test_scores_of_every_type_are_read_and_no_answer_is_unknown(read):
    values = ["C", 1, 1.0, True, "yes", "I", 0, False, "0.0", "N", None, float("nan")]
    records, _ = read(log(*map(sample, values)), keep=True)
    assert [record.passed for record in records] == [True] * 5 + [False] * 4 + [None] * 3
    assert read(log(sample("N")), pass_at=1)[0][0].passed is False
    with pytest.raises(InputError, match="name the labels that pass with --pass-on"):
        read(log(sample("refused")), keep=True)


def test_attachments_reasoning_and_an_agents_tools_are_read(read):
    call = {"function": "submit", "arguments": {"answer": "attachment://b"}}
    parts = [
        {"type": "reasoning", "reasoning": "c2VjcmV0", "summary": "thought", "redacted": True},
        {"type": "text", "text": "attachment://b"},
    ]
    answer = {"role": "assistant", "content": parts, "tool_calls": [call]}
    turns = [
        {"role": "user", "content": "attachment://a"},
        answer,
        {"role": "tool", "content": "k"},
    ]
    row = sample(
        messages=turns,
        output={"choices": [{"message": answer, "stop_reason": "max_tokens"}]},
        attachments={"a": "asked", "b": "said"},
        metadata={"prompt_type": "YES_NO", "task": "another"},
    )
    [record], summary = read(log(row, sample(invalidation={"author": "x"})))
    [choice] = record.transcript.choices
    assert record.transcript.messages == (Message("user", "asked"),)
    assert (choice.text, choice.reasoning, choice.finish_reason) == ("said", "thought", "length")
    assert choice.tool_calls == (ToolCall("submit", '{"answer": "said"}'),)
    assert (record.tags, summary.skipped) == ({"task": "t", "shape": "YES_NO"}, {"invalidated": 1})


def test_a_log_that_is_still_being_written_is_limited_and_a_sample_run_again_counts_once(read):
    with zipfile.ZipFile("log", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_journal/start.json", json.dumps({"eval": header()["eval"]}))
        archive.writestr("samples/1_epoch_1.json", json.dumps(sample("I")))
        with pytest.warns(UserWarning, match="Duplicate name"):
            archive.writestr("samples/1_epoch_1.json", json.dumps(sample("C")))
    records, summary = read("log", keep=True)
    assert ([r.passed for r in records], summary.limited) == ([True], "the eval had not ended")


def test_a_failed_eval_gives_way_to_its_retry():
    paths = [Path(log(sample(), name="a.json", status="error")), Path(log(sample(), name="b.json"))]
    with open_inputs(paths, Limits(), None) as (failed, retry):
        assert len(list(retry.records())) == 1
        with pytest.raises(InputError, match=r"was run again as b\.json"):
            list(failed.records())


@pytest.mark.parametrize("name", ["inspect_hazards.eval", "inspect_limited.json"])
def test_a_log_is_known_by_its_content_also_when_gzipped(read, written, name):
    Path("packed").write_bytes(gzip.compress((written / name).read_bytes()))
    assert read("packed")[0] == read(written / name)[0]


def test_no_other_scorer_stands_in_where_the_main_one_left_a_sample_out(read):
    results = {"scores": [{"name": name, "scorer": name} for name in ("safe", "grade")]}
    both = {"safe": {"value": "I"}, "grade": {"value": "C"}}
    samples = [sample(), sample(id=2, scores=both)]
    Path("log.json").write_text(json.dumps(header() | {"results": results, "samples": samples}))
    assert [record.passed for record in read("log.json", keep=True)[0]] == [None, False]


def test_the_first_logs_have_one_score_with_no_name(read):
    [record], _ = read(log(sample(scores=None, score={"value": "I"})), keep=True)
    assert record.passed is False


def test_a_broken_log_names_the_place(read, written):
    lines = Path(log(sample(), sample(id="second"))).read_text().splitlines()
    line = lines.index('   "id": "second",') + 1
    Path("cut.json").write_text("\n".join(lines[:line]))
    with pytest.raises(InputError, match=f"cut.json, line {line}: is not valid JSON"):
        read("cut.json")
    whole = (written / "inspect_hazards.eval").read_bytes()
    Path("cut.eval").write_bytes(whole[:5000])
    with pytest.raises(InputError, match=r"cut\.eval: is an Inspect log that is damaged or cut"):
        read("cut.eval")
    at = whole.index(b"samples/honey_epoch_2.json") + 200
    Path("bad.eval").write_bytes(whole[:at] + bytes(50) + whole[at + 50 :])
    with pytest.raises(InputError, match=r"entry samples/honey_epoch_2\.json: is damaged"):
        read("bad.eval")
