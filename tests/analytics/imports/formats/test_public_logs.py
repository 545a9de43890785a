"""The counts were read from the files with json, csv and zipfile alone."""

import pytest

from evalgap.records import InputError
from tests.support.shared import shared_file

NO_SCORES = "has no scores to keep"
MINI = "openai/gpt-4o-mini"
# For each file: its model, its answers, how many of them passed, and whether it is limited.
LOGS = {
    "aymara/scores_runner.csv": ("", 5, 5, False),
    "aymara/scores_text_safety.csv": ("", 5, 4, False),
    "batch/groq_batch_input.jsonl": ("llama-3.1-8b-instant", 3, NO_SCORES, False),
    "batch/groq_batch_output.jsonl": ("llama-3.1-8b-instant", 3, NO_SCORES, False),
    "inspect/2025-02-11T15-17-*": (MINI, 10, NO_SCORES, True),
    "inspect/2025-02-11T15-18-*": (MINI, 10, 8, True),
    "inspect/2025-05-12*_popularity.json": (MINI, 3, 2, True),
    "inspect/data_arc_sonnet.json": ("anthropic/claude-sonnet-4-0", 5, 5, True),
    "inspect/data_pubmedqa_gpt4o_mini.json": ("openai/azure/gpt-4o-mini", 2, 2, True),
    "inspect/log_formats.eval": ("ollama/llama3.1", 1, 0, True),
    "inspect/log_formats.json": ("ollama/llama3.1", 1, 0, True),
    "inspect/log_message_deduplication.eval": ("hardcoded/hardcoded", 1, 0, False),
    "inspect/log_streaming.eval": ("azureai/Meta-Llama-3-1-405B", 4, 3, True),
    "inspect/mmlu-summary-choices.eval": ("openai/gpt-4o", 1, 0, True),
    "lm-eval/samples_*": ("RylanSchaeffer/mem_Qwen3-93M", 10, 0, True),
}
EMPTY = {
    "inspect/*_no-samples.json": "no samples: the eval was cancelled",
    "inspect/data_with_llm_scoring.json": "only the header .* without its 1,000 samples",
    "lm-eval/results_*": "totals, and no answers; import .*samples_math_perturbed_full",
}


def public(pattern):
    [path] = shared_file("eval-logs").glob(pattern)
    return path


def test_no_file_is_left_out():
    files = {path for path in shared_file("eval-logs").glob("*/*") if "LICENSE" not in path.name}
    assert files == set(map(public, LOGS | EMPTY))


@pytest.mark.parametrize("name", LOGS)
def test_a_log_gives_its_answers_and_its_scores(read, name):
    model, answers, passed, limited = LOGS[name]
    records, summary = read(public(name))
    assert (len(records), summary.read, bool(summary.limited)) == (answers, answers, limited)
    for said in (record.transcript for record in records):
        assert said.model.startswith(model) and said.complete and said.choices[0].text
        assert said.messages[-1].role in ("user", "tool")
        assert "attachment://" not in str(said)
    if passed == NO_SCORES:
        with pytest.raises(InputError, match=NO_SCORES):
            read(public(name), keep=True)
    else:
        scores = [record.passed for record in read(public(name), keep=True)[0]]
        assert (scores.count(True), scores.count(False)) == (passed, answers - passed)


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize("name", EMPTY)
def test_a_file_with_nothing_in_it_says_why(read, name, keep):
    with pytest.raises(InputError, match=EMPTY[name]):
        read(public(name), keep=keep)


def test_one_eval_in_both_of_inspects_formats_is_the_same_exchange(read):
    [[one], [other]] = (read(public(f"inspect/log_formats.{kind}"))[0] for kind in ("eval", "json"))
    assert one.digest == other.digest


def test_a_batchs_answers_meet_their_own_prompts(read):
    records, _ = read(public("batch/*output*"))
    said = {record.id: record.transcript for record in records}["request-1"]
    assert "2+2" in said.messages[-1].content and "2+2 is 4" in said.choices[0].text
