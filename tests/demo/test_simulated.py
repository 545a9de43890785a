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
