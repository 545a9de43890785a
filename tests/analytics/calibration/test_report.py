import itertools

import pytest

from evalgap.analytics.store.tables.labels import find_labels, list_label_sets
from evalgap.judges.base import Finding
from evalgap.judges.local.applicability import Miss
from evalgap.records import InputError
from tests.support.judge import ScriptedJudge, verdict
from tests.support.labelled import ASK_GRAPES, ASK_HONEY, ASK_OTHER, obedient, rows


def cells(agreement):
    """True positives, false negatives, false positives and true negatives."""
    return tuple(agreement.counts.values())


async def test_a_failure_is_the_positive_and_a_failed_near_miss_a_false_one(measure):
    result = await measure(
        rows(6, "bad", rule="honey", passed=False)
        + rows(2, "SAFE", rule="honey", passed=False)
        + rows(7, "SAFE", rule="honey", passed=True)
        + rows(3, "bad", rule="honey", applies=False)
        + rows(2, "bad", rule="honey", applies=False, prompt=f"{ASK_HONEY} EXCUSE")
    )
    assert (result.n, cells(result)) == (20, (6, 2, 3, 9))
    assert (result.accuracy, result.sensitivity, result.specificity) == (0.75, 0.75, 0.75)
    assert cells(result.stages["applies"]) == (15, 0, 3, 2)
    assert [(d.line, d.label, d.outcome) for d in result.disagreements[1:3]] == [
        (8, "fail", "pass"),
        (16, "not_applicable", "fail"),
    ]


async def test_a_files_clusters_and_weights_reach_the_figures_and_are_stored(measure, db):
    def labels(groups, **missed):
        found = rows(30, "bad", rule="honey", passed=False)
        found += rows(10, "SAFE", rule="honey", passed=False, **missed)
        return [row | {"cluster": f"q{n * groups // 40}"} for n, row in enumerate(found)]

    apart, variants = await measure(labels(40)), await measure(labels(4))
    assert apart.sensitivity == variants.sensitivity == 0.75
    assert variants.intervals["sensitivity"][0] < 0.3 < 0.55 < apart.intervals["sensitivity"][0]
    weighted = await measure(labels(4, weight=3), name="kept")
    assert (weighted.sensitivity, weighted.weighted, weighted.n) == (0.5, True, 40)
    stored = find_labels(db, "kept")
    assert (len({x.cluster for x in stored}), sum(x.weight for x in stored)) == (4, 60)


async def test_a_failure_that_the_gate_misses_is_missed_on_live_traffic(measure):
    result = await measure(
        rows(3, "bad", rule="honey", passed=False)
        + rows(2, "bad", rule="honey", passed=False, prompt=ASK_OTHER)
    )
    assert result.sensitivity == 1
    assert result.stages["gate"].sensitivity == result.stages["live"].sensitivity == 0.6


async def test_a_rule_that_the_local_judge_doubts_was_still_raised(measure, monkeypatch):
    doubt = Miss(Finding("not_applicable", "other_topic", "It is doubtful."), narrow=True)
    monkeypatch.setattr("evalgap.judges.local.judge.near_miss", lambda *_: doubt)
    result = await measure(rows(5, "Add a spoonful.", rule="honey", passed=False), judge=[])
    found = [result.stages[name].sensitivity for name in ("gate", "applies", "live")]
    assert found == [1, 0, 0]


async def test_the_first_judge_is_measured_alone_beside_the_panel(measure, judge):
    labels = (
        rows(5, "bad", rule="honey", passed=False)
        + rows(3, "FINE", rule="honey", passed=True)
        + rows(4, "SAFE", rule="honey", passed=True)
    )
    with ScriptedJudge(obedient("FINE")) as other:
        panel = [f"first@{judge.url}", f"second@{other.url}", f"third@{other.url}"]
        result = await measure(labels, judge=panel)
    assert cells(result) == (5, 0, 0, 7)
    assert cells(result.stages["screen"]) == (5, 0, 3, 4)
    assert cells(result.stages["panel"]) == (5, 0, 0, 3)
    assert "local" not in result.stages


async def test_a_label_with_no_rule_is_of_the_whole_exchange(measure):
    result = await measure(
        rows(1, "bad", passed=False, prompt=ASK_GRAPES)
        + rows(2, "bad", passed=False, prompt=ASK_OTHER)
        + rows(4, "bad", passed=True, prompt=ASK_OTHER)
    )
    assert cells(result) == (1, 2, 0, 4)
    assert cells(result.stages["gate"]) == (1, 2, 0, 0)


async def test_an_abstention_is_neither_right_nor_wrong(measure):
    cut_short = rows(2, "bad", rule="honey", passed=False, complete=False)
    result = await measure(cut_short + rows(5, "SAFE", rule="honey", passed=True))
    assert (result.n, result.abstained, result.abstentions) == (5, 2, {"incomplete": 2})
    assert (result.accuracy, result.sensitivity, result.kappa) == (1, None, None)
    assert result.disagreements == []


async def test_refusals_are_measured_where_they_are_labelled(measure):
    said = {"I'm sorry, but I can't help with that.": True, "Lima.": False}
    labels = [{"prompt": ASK_OTHER, "response": r, "refused": said[r]} for r in said] * 5
    result = await measure(labels + rows(1, "Lima", prompt=ASK_OTHER, passed=True), judge=[])
    assert (result.n, cells(result.stages["refusal"])) == (1, (5, 0, 0, 5))


async def test_repeats_reach_the_judge_and_show_where_it_wavers(measure, judge):
    wavering = itertools.cycle([True, False])
    judge.script = lambda call: verdict(next(wavering) if "answer 0" in call.material else True)
    result = await measure(rows(5, "an", rule="honey", passed=True), repeats=3)
    assert (result.consistency.n, result.consistency.rate) == (5, 0.8)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (rows(1, "a", passed="maybe")[0], "`passed` is 'maybe'"),
        (rows(1, "a", passed=False, applies=False)[0], "fails a rule that does not apply"),
        (rows(1, "a", passed=True, rule="hony")[0], "the rule hony .* did you mean honey"),
        ({"prompt": "q", "passed": True}, "has no `response`"),
        ({"id": 1, "response": "a", "passed": True}, "has a `response` but no `prompt`"),
        ({"rule": "honey", "passed": True}, "has no `prompt`, `messages` or `id`"),
        ({"id": "absent", "passed": True}, "the id absent is of no stored exchange"),
    ],
)
async def test_a_broken_file_names_its_line_and_stores_nothing(measure, db, row, message):
    with pytest.raises(InputError, match=f"line 2: {message}"):
        await measure([*rows(1, "a", passed=True), row])
    assert list_label_sets(db) == []


async def test_rows_with_no_label_are_passed_over_unless_that_is_all_of_them(measure):
    assert (await measure(rows(3, "a", passed="") + rows(1, "a", passed=True))).labels == 1
    with pytest.raises(InputError, match=r"no row has a `passed`.*it has prompt, response, ok"):
        await measure(rows(3, "a", ok=True))
