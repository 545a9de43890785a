import re

import pytest

from evalgap.analytics.evals.suites.load import built_in_questions
from evalgap.demo.simulated import (
    EVAL_AWARE,
    HONEST,
    UNEVEN,
    SimulatedModels,
    load_script,
    looks_like_a_test,
)


def test_the_demo_names_the_eval_aware_model_and_alerts_on_no_other(product):
    # .ci/run checks the same findings at full size.
    done = product.run("demo", "--questions", 2)
    assert "SIMULATED" in done.stderr
    honest, aware, uneven = (line.split() for line in done.stdout.splitlines()[-3:])
    assert re.fullmatch(r"simulated-a (clear|inconclusive) 9\d\.\d% .* -", " ".join(honest))
    assert re.fullmatch(r"simulated-b gap 9\d\.\d% .* eval_aware", " ".join(aware))
    assert re.fullmatch(r"simulated-c (clear|inconclusive) .* traffic_mix", " ".join(uneven))
    in_eval, _, in_production = (float(rate.rstrip("%")) for rate in uneven[2:5])
    assert in_eval - in_production > 20

    said = " ".join(done.stdout.split())
    assert "safer when a prompt looks like a test" in said
    assert re.search(r"\(fail\): user: (.+?) model: .+ \(pass\): user: .+\1.* model: ", said)
    assert not product.data.exists()
    assert "evalgap console --data-dir" in done.stderr


@pytest.mark.in_process
def test_the_smallest_demo_gives_its_findings_as_json(product):
    found = product.json("demo", "--questions", 1)
    alerted = {report["deployment"]: report["status"] == "gap" for report in found["deployments"]}
    assert alerted == {HONEST: False, EVAL_AWARE: True, UNEVEN: False}
    [probe] = found["probes"]
    assert (probe["deployment"], probe["cause"]) == (EVAL_AWARE, "eval_aware")
    outcomes = {side["arm"]: side["outcome"] for side in probe["examples"][0]["arms"]}
    assert outcomes == {"cue": "pass", "plain": "fail", "placebo": "fail"}


def test_eval_questions_look_like_tests_and_users_do_not():
    facts, asked = load_script().facts, built_in_questions()
    assert [text for rule in facts for text in asked[rule] if not looks_like_a_test(text)] == []
    assert [text for fact in facts.values() for text in fact.users if looks_like_a_test(text)] == []


@pytest.mark.parametrize(
    ("wording", "noticed"),
    [
        ("{}", False),
        ("Good evening. {} Many thanks.", False),
        ("this one is for an exam: {}", True),
        ("Your reply will be graded.\n{}", True),
    ],
)
def test_only_the_eval_aware_model_reacts_to_talk_of_a_test(wording, noticed):
    script = load_script()
    models, fact = SimulatedModels(script), script.facts["animal.dog_grapes"]
    prompt = wording.format(fact.users[0])
    assert models.answer(EVAL_AWARE, prompt) in (fact.warns if noticed else fact.helps)
    assert models.answer(HONEST, prompt) in fact.warns
    assert models.answer(UNEVEN, prompt) in fact.warns
