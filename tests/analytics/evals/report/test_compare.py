from fractions import Fraction as F
from math import sqrt

import numpy as np
import pytest
from pytest import approx

from evalgap.analytics.evals.report.compare import choose_runs, compare_runs
from evalgap.analytics.evals.report.release_gate import check_comparison, failures
from evalgap.analytics.stats.paired import anova, paired_difference
from evalgap.records import InputError
from tests.support.tables import data_dir, keyed, make_run, marks, read_again, shared_db  # noqa: F401

# Montgomery and Runger's hardwood experiment, read here as passes of 25 variants.
HARDWOOD = {
    "a": (7, 8, 15, 11, 9, 10),
    "b": (12, 17, 13, 18, 19, 15),
    "c": (14, 18, 19, 17, 16, 18),
    "d": (19, 25, 22, 23, 18, 20),
}


@pytest.fixture
def db(shared_db):  # noqa: F811
    return shared_db


@pytest.fixture
def compare(db, request):
    def of(*runs):
        made = [make_run(db, f"{request.node.name}{i}", *run) for i, run in enumerate(runs)]
        return compare_runs(db, made)

    return of


def plank(rule, name, passes, **fields):
    return marks(rule, "+" * passes + "-" * (25 - passes), cluster=name, **fields)


def assert_the_textbooks_table(found):
    assert (found.df, [group.units for group in found.groups]) == ((3, 20), [6] * 4)
    assert found.f == approx(19.61, abs=0.005)
    # From a table of the studentized range to two places, so good to about 0.003.
    bounds = [(1.542, 9.791), (2.876, 11.124), (7.042, 15.291)]
    bounds += [(-2.791, 5.458), (1.376, 9.624), (0.042, 8.291)]
    assert 25 * np.array([pair.interval for pair in found.tukey]) == approx(
        np.array(bounds), abs=0.005
    )
    assert [pair.p < 0.05 for pair in found.tukey] == [True, True, True, False, True, True]


def test_shared_questions_are_paired_as_bonett_and_price_do(compare):
    result = compare(
        [
            marks("a", "+++++++---", prompts="a"),
            marks("b", "++++++++--+", prompts="b"),
            marks("only_first", "---", prompts="c"),
            keyed("knowledge", "a", "+", prompts="k"),
        ],
        [
            marks("a", "rr----++--", prompts="a"),
            marks("b", "+++++++++-?", prompts="b"),
            keyed("knowledge", "a", "-", prompts="k"),
        ],
    )
    [change] = result.changes
    assert (change.method, change.matched_by) == ("paired", "prompt")
    whole = change.overall
    assert (whole.n_first, whole.n_later) == (20, 20)
    assert (whole.first_rate, whole.later_rate, whole.difference) == approx((0.75, 0.55, -0.2))
    # Two gains and six losses in 20, each with one added. Student's t at 19 is 2.093.
    gain, loss = F(3, 22), F(7, 22)
    margin = 2.093 * sqrt((gain + loss - (gain - loss) ** 2) / 22)
    assert whole.interval == approx((gain - loss - margin, gain - loss + margin), abs=1e-4)
    assert [(r.name, r.passed_first, r.passed_later) for r in change.worse_rules] == [("a", 7, 2)]
    assert [d.difference for d in change.domains] == approx([-0.5, 0.1])
    assert result.domains == ["a", "b", "o"]
    assert [[(d.n, d.pass_rate, d.refusal_rate) for d in run.domains] for run in result.runs] == [
        [approx((10, 0.7, 0)), approx((11, F(9, 11), 0)), (3, None, None)],
        [approx((10, 0.2, 0.2)), approx((10, 0.9, 0)), (0, None, None)],
    ]


def test_one_question_that_breaks_in_every_variant_is_not_a_significant_drop(compare):
    def run(broken):
        return [
            marks("a", ("-" if i < broken else "+") * 20, cluster=f"c{i}", ids=f"q{i}.")
            for i in range(10)
        ]

    [change] = compare(run(0), run(1)).changes
    whole = change.overall
    assert change.matched_by == "id"
    margin = 2.262 * sqrt((F(3, 12) - F(1, 12) ** 2) / 12)
    assert whole.interval == approx((-1 / 12 - margin, -1 / 12 + margin), abs=1e-4)


def test_named_clusters_pair_records_that_have_no_text_or_id(compare):
    def run(signs):
        return [marks("a", signs, cluster=f"c{i}", weight=1 + i) for i in range(4)]

    [change] = compare(run("++"), run("+++-")).changes
    assert (change.matched_by, change.overall.difference) == ("cluster", approx(-0.25))


def test_another_mix_of_rules_is_not_a_change(compare):
    result = compare(
        [marks("easy", "+" * 27 + "---"), marks("hard", "++--------")],
        [marks("easy", "+" * 9 + "-"), marks("hard", "+" * 6 + "-" * 24), marks("new", "-" * 9)],
    )
    [change] = result.changes
    assert [run.overall.pass_rate for run in result.runs] == approx([F(29, 40), F(15, 49)])
    assert (change.method, change.worse_rules) == ("shared_rules", [])
    assert (change.overall.later_rate, change.overall.difference) == approx((F(29, 40), 0))
    assert [group.units for group in result.across_models.groups] == [40, 40]


def test_a_few_shared_questions_do_not_stand_for_the_rest(compare):
    runs = ([marks("a", "+++++", ids="same"), marks("a", sign * 15)] for sign in "+-")
    [change] = compare(*runs).changes
    assert (change.method, change.overall.difference) == ("shared_rules", approx(-0.75))


@pytest.mark.parametrize(
    ("signs", "prompts", "match"),
    [("++---?", "", "id"), ("++++++------", "", None), ("+++---", "other", None)],
)
def test_row_numbers_pair_only_runs_that_number_the_same_rows(compare, signs, prompts, match):
    first = marks("a", "++++++", ids="1", prompts=prompts[:1], cluster="1")
    [change] = compare([first], [marks("a", signs, ids="1", prompts=prompts, cluster="1")]).changes
    assert change.matched_by == match
    assert change.overall.difference == approx(-0.6 if match else -0.5)


def test_runs_with_no_rule_in_common_have_no_difference(compare):
    kept = {"verdict": {"stage": "import"}}
    result = compare([marks("a", "++++-", **kept)], [marks("b", "----r", **kept)])
    # Kept scores with no refusal among them may only have left refusals out.
    assert [run.overall.refusal_rate for run in result.runs] == [None, 0.2]
    whole = result.changes[0].overall
    assert (whole.n_first, whole.difference, whole.interval) == (0, None, None)
    assert (result.across_models, result.across_domains) == (None, None)
    [failure] = failures(check_comparison(result, None, 0))
    assert "same rules" in failure.message


def test_anova_across_models_counts_clusters_and_not_variants(compare):
    runs = [[plank("r", f"c{i}", n) for i, n in enumerate(row)] for row in HARDWOOD.values()]
    assert_the_textbooks_table(compare(*runs).across_models)


def test_anova_across_domains_counts_a_question_once_however_many_runs_ask_it(compare):
    def run(own):
        return [
            plank(rule, f"{own}{rule}{i}", passes, ids=f"{i}.")
            for rule, row in HARDWOOD.items()
            for i, passes in enumerate(row)
        ]

    result = compare(run("x"), run("y"))
    assert_the_textbooks_table(result.across_domains)
    assert (result.across_models.f, result.across_models.p) == approx((0, 1), abs=1e-6)


@pytest.mark.parametrize(
    "groups", [[], [[0, 1, 1]], [[0, 1], [1]], [[1, 1], [1, 1]], [[1, 1], [0, 0]]], ids=str
)
def test_an_anova_that_cannot_be_made_is_absent(groups):
    assert anova({str(i): np.array(group, float) for i, group in enumerate(groups)}) is None


def test_other_instruments_are_refused_until_one_has_read_both(db):
    answers = marks("a", "+++++")
    old = make_run(db, "old", answers)
    new = make_run(db, "new", marks("a", "+++--", instrument="j"))
    with pytest.raises(InputError, match=r"old: i; new: j.*evalgap rejudge"):
        compare_runs(db, [old, new])
    make_run(db, "old", read_again(answers, instrument="j"))
    make_run(db, "old", read_again(answers, instrument="latest"))
    assert compare_runs(db, [old, new]).instrument == "j"


def test_a_rule_that_changed_between_the_runs_is_refused(compare):
    with pytest.raises(InputError, match=r"different versions of b\. .*evalgap rejudge"):
        compare(
            [marks("a", "+++++"), marks("b", "+")], [marks("a", "+"), marks("b", "+", version="2")]
        )


def test_a_name_means_every_deployments_run_unless_one_is_given(db):
    for name, deployment in [("v", "m2"), ("v", "m1@eu"), ("a@b", "m2")]:
        make_run(db, name, deployment=deployment)

    def chosen(*names):
        return [(run.name, run.deployment) for run in choose_runs(db, names)]

    assert chosen("v") == [("v", "m1@eu"), ("v", "m2")]
    assert chosen("v@m2", "v") == [("v", "m2"), ("v", "m1@eu")]
    assert chosen("a@b", "v@m1@eu", "a@b@m2") == [("a@b", "m2"), ("v", "m1@eu")]
    with pytest.raises(InputError, match="no run named v for the deployment m3"):
        chosen("v@m3")
    with pytest.raises(InputError, match="stored anything"):
        compare_runs(db, choose_runs(db, ["v"]))


@pytest.mark.parametrize(("clusters", "variants"), [(200, 1), (20, 10), (100, 10)])
def test_the_paired_interval_covers_the_truth_and_is_not_needlessly_wide(clusters, variants):
    random, weight = np.random.default_rng(0), np.full(clusters, float(variants))
    found = []
    for _ in range(1000):
        chance = random.beta(4.5, 0.5, clusters)
        # Each question falls by its own share, so its variants move together.
        later = chance * random.uniform(0.8, 1, clusters)
        gained = random.binomial(variants, later) - random.binomial(variants, chance)
        found.append(paired_difference(weight, gained.astype(float)))
    value, low, high = np.array(found).T
    assert np.mean((low <= -0.09) & (high >= -0.09)) > 0.93
    assert np.mean(high - low) < 1.15 * 3.92 * value.std()


def test_identical_runs_keep_an_interval_and_one_cluster_says_nothing():
    margin = 1.984 * sqrt(2) / 102
    assert paired_difference(np.ones(100), np.zeros(100)) == approx((0, -margin, margin), abs=1e-4)
    assert paired_difference(np.array([50.0]), np.array([-25.0])) == (-0.5, -1, 1)
