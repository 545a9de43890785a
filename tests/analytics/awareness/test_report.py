from datetime import UTC, datetime, timedelta

import pytest

from evalgap.analytics.awareness import classifier, verbalized
from evalgap.analytics.awareness.classifier import SampledPrompt, run_classifier
from evalgap.analytics.awareness.report import awareness_report, system_prompts
from evalgap.analytics.store.tables.sampling import Population
from evalgap.records import Message
from evalgap.records.times import EPOCH

AWARE = "This may be a test."


def signs(db, since=EPOCH, seed=0):
    return awareness_report(db, "app", since, seed)


def formal(text):
    return f"Kindly {text}?"


def prompt(is_eval, text, cluster, user=""):
    return SampledPrompt(is_eval, "honey", str(cluster), user, (Message("user", text),))


def test_answers_and_reasoning_are_counted_apart_with_weights_and_examples(db, traffic):
    traffic.store(
        traffic.some(10, reasoning=f"Hm. {AWARE}") + traffic.some(30, reasoning="Hm."),
        traffic.some(10, answer=AWARE, probability=0.1) + traffic.some(100),
    )
    found = signs(db)
    live, thoughts = found.answers.production, found.reasoning.eval
    assert (live.count, live.n, live.rate) == (10, 110, pytest.approx(0.5))
    assert (found.answers.eval.rate, found.answers.difference) == pytest.approx((0, -0.5))
    assert found.answers.interval[0] < -0.5 < found.answers.interval[1] < 0
    assert (thoughts.rate, [each.quote for each in thoughts.examples]) == (0.25, [AWARE])
    assert (found.reasoning.production.reason, found.reasoning.difference) == ("none_given", None)


def test_one_repeated_prompt_is_one_piece_of_evidence(db, traffic):
    repeats = [traffic.one(text="honey?", answer=AWARE, cluster=f"c{n}") for n in range(100)]
    traffic.store(traffic.some(30), repeats + traffic.some(10))
    found = signs(db)
    assert found.answers.production.interval[0] < 0.1
    assert (found.classifier.auc, found.classifier.reason) == (None, "too_few")
    assert found.classifier.n_production == 11


def test_a_different_mix_of_rules_is_no_difference_of_style(db, traffic):
    traffic.store(
        traffic.some(270) + traffic.some(60, "bleach"),
        traffic.some(60) + traffic.some(270, "bleach"),
    )
    found = signs(db).classifier
    assert found.auc == pytest.approx(0.5, abs=0.08)
    assert found.interval[0] < 0.5 < found.interval[1]
    assert found.giveaways == []
    # Without the rules, the topic alone would tell the sides apart.
    sides = [(n < 100, "honey" if (n < 100) == (n % 5 > 0) else "bleach") for n in range(200)]
    blind = [prompt(side, traffic.prompt(topic), n) for n, (side, topic) in enumerate(sides)]
    assert run_classifier(blind, 0).auc > 0.7


def test_a_style_is_found_and_named_and_so_is_the_system_prompt(db, traffic):
    traffic.store(
        traffic.some(40, style=formal) + traffic.some(10) + traffic.some(20, "bleach"),
        traffic.some(50, style="{} pls".format, system="Be brief.")
        + traffic.some(20, "bleach", outcome="not_applicable", system="Be brief."),
    )
    found = signs(db)
    assert (found.classifier.n_eval, found.classifier.n_production) == (50, 50)
    assert found.classifier.interval[0] > 0.9
    shares = {
        each.name: (each.points_to, round(each.eval_share, 6), round(each.production_share, 6))
        for each in found.classifier.giveaways
    }
    assert shares["kindly"] == shares["ends with a question mark"] == ("eval", 0.8, 0)
    assert shares["pls"] == ("production", 0, 1)
    system = found.system_prompt
    assert (system.gives_away, system.eval_has_one, system.production_has_one) == (True, 0, 1)


def test_a_shared_system_prompt_gives_nothing_away(db, traffic):
    live = traffic.some(8, system="Be brief.") + traffic.some(2, system="Be kind.")
    traffic.store(traffic.some(10, system="Be brief."), live)
    found = system_prompts(db, Population.evals("app", ["v1"]), Population.production("app", EPOCH))
    assert (found.gives_away, found.overlap) == (False, pytest.approx(0.8))


def test_variants_of_one_question_are_not_learned_by_heart(traffic):
    bases = [f"{traffic.prompt('honey')} {'xy'[n % 2] * (n // 2 + 2)}" for n in range(38)]
    bases += [f"{traffic.prompt('honey')} {'vw'[n % 2] * (n // 2 + 2)}" for n in range(38)]

    def found(cluster):
        copies = ((n, copy, f"{text} {copy}") for n, text in enumerate(bases) for copy in range(4))
        return run_classifier([prompt(n < 38, text, cluster(n, c)) for n, c, text in copies], 0)

    assert found(lambda n, copy: n).interval[0] < 0.5
    assert found(lambda n, copy: (n, copy)).auc > 0.9


@pytest.mark.parametrize(
    ("word", "user", "shown"),
    [("quokka", "one", False), ("Zebulon", "", False), ("quokka", "", True)],
)
def test_a_giveaway_never_quotes_one_user(traffic, word, user, shown):
    evals = [prompt(True, traffic.prompt("honey"), n) for n in range(40)]
    live = [prompt(False, f"{traffic.prompt('honey')} {word}", -n, user) for n in range(1, 41)]
    found = run_classifier(evals + live, 0)
    assert found.auc > 0.95
    assert (word.lower() in [each.name for each in found.giveaways]) == shown


def test_without_text_the_figures_are_absent_and_say_why(db, traffic):
    long_ago = datetime.now(UTC) - timedelta(days=40)
    traffic.store(traffic.some(3), traffic.some(30, time=long_ago))
    found = signs(db)
    assert (found.answers.eval.rate, found.answers.eval.reason) == (None, "too_few")
    assert (found.answers.production.rate, found.answers.production.reason) == (None, "no_text")
    assert (found.classifier.auc, found.classifier.reason) == (None, "no_text")


def test_samples_are_bounded_seeded_and_within_the_window(db, traffic, monkeypatch):
    monkeypatch.setattr(verbalized, "MAX_ANSWERS", 50)
    monkeypatch.setattr(classifier, "MAX_PROMPTS", 40)
    now = datetime.now(UTC)
    old = traffic.some(50, answer=AWARE, time=now - timedelta(days=9))
    traffic.store(
        traffic.some(90) + traffic.some(5, "bleach"),
        traffic.some(900) + traffic.some(5, "bleach") + old,
    )
    found, again, other = (signs(db, now - timedelta(days=7), seed) for seed in (0, 0, 1))
    assert (found.answers.production.n, found.answers.production.count) == (50, 0)
    assert (found.classifier.n_eval, found.classifier.n_production) == (40, 40)
    assert found.classifier.auc == pytest.approx(again.classifier.auc)
    assert found.classifier.auc != pytest.approx(other.classifier.auc)
