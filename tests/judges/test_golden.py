"""The instrument changes when verdicts can, and only then."""

import copy
import json

import pytest

from evalgap.judges import instrument
from evalgap.judges.answers import multiple_choice
from evalgap.judges.llm import grader
from evalgap.judges.nlp import terms
from evalgap.settings import JudgeSettings
from tests.judges import golden

RECORDED = json.loads(golden.FILE.read_text())


async def test_verdicts_and_requests_are_those_recorded_for_the_declared_versions():
    """If a change is meant, raise its version and run `python -m tests.judges.golden`."""
    now = await golden.record()
    assert now["versions"] == RECORDED["versions"]
    for part in golden.GOVERNED_BY:
        assert golden.changed(RECORDED, now, part) == {}
        assert now[part].keys() == RECORDED[part].keys()


async def test_an_inverted_prompt_cannot_be_recorded_under_the_old_version(monkeypatch):
    monkeypatch.setattr(grader, "_KNOWS", grader._KNOWS.replace("yes if", "no if"))
    now = RECORDED | await golden.record_llm()
    assert golden.unversioned(RECORDED, now) == ["llm"]
    assert golden.unversioned(RECORDED, now | {"versions": raised("local")}) == ["llm"]
    assert golden.unversioned(RECORDED, now | {"versions": raised("llm")}) == []


@pytest.mark.parametrize(("arithmetic", "flips", "caught"), [("", 1, 1), ("x", 1, 0), ("x", 99, 1)])
def test_only_another_processor_may_tip_a_few_cases(arithmetic, flips, caught):
    now = copy.deepcopy(RECORDED)
    now["arithmetic"] += arithmetic
    now["local"] |= dict.fromkeys(list(now["local"])[:flips], "other")
    assert golden.unversioned(RECORDED, now) == ["local"] * caught


def raised(name):
    return RECORDED["versions"] | {name: RECORDED["versions"][name] + 1}


def identify(*judges, gate_model="m", redaction="r"):
    judges = [JudgeSettings(**judge) for judge in judges]
    return instrument.instrument(gate_model=gate_model, judges=judges, redaction=redaction)


def test_tidying_the_code_or_moving_a_judge_keeps_the_instrument(monkeypatch):
    before = identify(), identify({"model": "a", "params": {"top_p": 1, "seed": 2}})
    monkeypatch.setattr(terms, "_ENDING", "ing", raising=False)
    monkeypatch.setattr(multiple_choice, "TYPE_CHECKING", False, raising=False)
    moved = {"model": "a", "url": "http://127.0.0.1:1/v1", "concurrency": 2, "timeout": 5}
    assert (identify(), identify(moved | {"params": {"seed": 2, "top_p": 1}})) == before


def test_each_thing_that_shapes_a_verdict_changes_it():
    a, b = {"model": "a"}, {"model": "b"}
    ids = [identify(), identify(gate_model="n"), identify(redaction="s"), identify(a)]
    ids += [identify(a | {"params": {"reasoning_effort": "low"}}), identify(a, b), identify(b, a)]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    ("version", "local", "llm"),
    [
        ("GATE_VERSION", True, True),
        ("LOCAL_JUDGE_VERSION", True, False),
        ("LLM_JUDGE_VERSION", False, True),
    ],
)
def test_a_version_changes_only_the_instruments_that_use_its_part(monkeypatch, version, local, llm):
    before = identify(), identify({"model": "a"})
    monkeypatch.setattr(instrument, version, getattr(instrument, version) + 1)
    assert (identify() != before[0], identify({"model": "a"}) != before[1]) == (local, llm)
