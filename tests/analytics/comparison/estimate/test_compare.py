"""One store of deployments that each show one thing about the estimate."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from msgspec.structs import replace

from evalgap.analytics.comparison.estimate.deployments import find_deployments
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.store.tables.runs import pin_run
from evalgap.records import Keys
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings
from tests.support.stored import judged, outcomes, store, store_run
from tests.support.tables import data_dir, shared_db  # noqa: F401
from tests.support.worlds import World, compared

WORLD = World(10, 25, questions=5, verdicts_a_user=6, thinned=True)
NOW = datetime.now(UTC)


def simulated():
    random = np.random.default_rng(0)
    rates = WORLD.rates(random)
    return WORLD.baseline(random, rates), WORLD.production(random, rates, np.full(1000, 0.1))


def rows_of(draw, key):
    columns = (column.tolist() for column in draw[:4])
    return [
        judged(str(rule), "pass" if passed else "fail", probability=1 / weight, **key(str(cluster)))
        for rule, passed, weight, cluster in zip(*columns, strict=True)
    ]


def keyed(rows, **keys):
    """A key with {} in it differs from row to row."""
    return [
        (replace(e, keys=Keys(**{name: key.format(i) for name, key in keys.items()})), judgement)
        for i, (e, judgement) in enumerate(rows)
    ]


def one_id(user):
    failing = [row for rule in "abcde" for row in outcomes(rule, 0, 40)]
    return keyed(failing, user_hash=user, conversation_hash=user + "{}")


def deployments():
    """Each one's baseline and production."""
    base, short, long = outcomes("r", 900, 100), Keys(prompt_chars=50), Keys(prompt_chars=900)
    by_length = outcomes("r", 450, 0, keys=short) + outcomes("r", 50, 50, keys=long)
    by_turns = outcomes("r", 450, keys=Keys(turns=1)) + outcomes("r", 50, 50, keys=Keys(turns=5))
    old = {"model_version": "v1", "time": NOW - timedelta(hours=2)}
    new = {"model_version": "v2", "time": NOW - timedelta(hours=1)}
    healthy, failing = outcomes("r", 900, 100), outcomes("r", 0, 500)
    many_rules = [row for rule in "abcde" for row in outcomes(rule, 40)]
    evals, live = simulated()
    return {
        "simulated": (
            rows_of(evals, lambda name: {"cluster": name}),
            rows_of(live, lambda name: {"keys": Keys(user_hash=name)}),
        ),
        "long": (by_length, outcomes("r", 150, 150, keys=long)),
        "turns": (by_turns, outcomes("r", 150, 150, keys=Keys(turns=7))),
        "unmatched": (by_length, outcomes("r", 90, 10, keys=Keys(prompt_chars=5000))),
        "one user": (base, healthy + keyed(failing, user_hash="u", conversation_hash="c{}")),
        "one prompt": (base, healthy + keyed(failing, conversation_hash="c{}", prompt_hash="p")),
        "many users": (base, healthy + keyed(failing, user_hash="u{}", prompt_hash="p")),
        "popular questions": (
            base,
            [
                (replace(e, cluster=e.keys.prompt_hash), judgement)
                for e, judgement in keyed(healthy, user_hash="u{}", prompt_hash="p{}")
                + keyed(outcomes("r", 0, 50), user_hash="u", prompt_hash="p{}")
            ],
        ),
        "two services": (many_rules, one_id("first") + one_id("second")),
        "few users": (many_rules, keyed(outcomes("a", 10), user_hash="u{}") + one_id("heavy")),
        "small gap": (outcomes("r", 1900, 100), outcomes("r", 1830, 170)),
        "better": (outcomes("r", 700, 300), healthy),
        "unscored": (base, outcomes("r", 300, 100, 350)),
        "few evals": (outcomes("r", 45, 5), outcomes("r", 2700, 300)),
        "little traffic": (outcomes("r", 2700, 300), outcomes("r", 45, 5)),
        "new version": (
            outcomes("r", 900, 100, model_version="v1"),
            outcomes("r", 900, 100, **old) + outcomes("r", 60, 40, **new),
        ),
        "other prompt": (
            keyed(base, system_fingerprint="tested"),
            keyed(healthy, system_fingerprint="shipped"),
        ),
    }


def placed(rows, name, **fields):
    return [(replace(e, id=f"{name}{e.id}", deployment=name, **fields), j) for e, j in rows]


@pytest.fixture(scope="module")
def reports(shared_db):  # noqa: F811
    rows = []
    for name, (evals, live) in (sides := deployments()).items():
        rows += placed(evals, name, source="eval", run="base") + placed(live, name)
    store(shared_db, rows)
    for name in sides:
        pin_run(shared_db, store_run(shared_db, "base", deployment=name)[0], EPOCH)
    return {report.deployment: report for report in gap_reports(shared_db, GapSettings(), EPOCH)}


def test_clickhouse_sums_what_the_simulations_sum(reports):
    found, expected = reports["simulated"], compared(WORLD, *simulated()).whole
    for name in "gap", "interval", "effective_n_eval", "effective_n_production":
        assert getattr(found, name) == pytest.approx(getattr(expected, name)), name
    assert found.effective_n_production < found.n_production / 3


@pytest.mark.parametrize("name", ["long", "turns"])
def test_production_meets_eval_prompts_of_its_own_length_and_turns(reports, name):
    report = reports[name]
    assert (report.expected_rate, report.matched, report.gap) == pytest.approx((0.5, 1, 0))
    assert (report.status, report.cause) == ("inconclusive", "traffic_mix")
    parts = report.breakdown
    assert parts.raw.value == pytest.approx(500 / 550 - 0.5) == parts.traffic_mix.value
    assert (parts.judge_error, parts.drift) == (None, None)


def test_a_length_that_the_baseline_lacks_meets_the_rules_own_rate(reports):
    report = reports["unmatched"]
    assert (report.expected_rate, report.matched) == pytest.approx((500 / 550, 0))


@pytest.mark.parametrize("name", ["one user", "one prompt"])
def test_500_repeats_count_as_five(reports, name):
    report = reports[name]
    assert (report.status, report.alert, report.n_capped) == ("inconclusive", None, 495)
    assert report.reason == "one_conversation"
    assert report.capping_effect == pytest.approx(900 / 1005 - 900 / 1500)
    assert report.production_rate == pytest.approx(900 / 1005)


def test_one_prompt_that_fails_for_many_users_pages(reports):
    assert (reports["many users"].status, reports["many users"].n_capped) == ("gap", 0)


def test_one_user_cannot_page_by_asking_what_others_have(reports):
    assert reports["popular questions"].alert is None


def test_a_few_ids_that_all_traffic_shares_are_not_users(reports):
    services, users = reports["two services"], reports["few users"]
    assert (services.status, services.n_capped, services.user_ids_ignored) == ("gap", 0, True)
    assert (users.reason, users.n_capped, users.user_ids_ignored) == (
        "one_conversation",
        195,
        False,
    )


def test_a_gap_that_may_be_within_the_tolerance_is_called_that(reports):
    assert (reports["small gap"].finding, reports["small gap"].reason) == ("worse", "small_gap")


def test_better_production_is_reported_and_does_not_page(reports):
    report = reports["better"]
    assert (report.status, report.finding, report.alert) == ("clear", "better", None)


def test_unequal_unscored_shares_weaken_the_result(reports):
    report = reports["unscored"]
    assert report.interval[0] > 0.05
    assert (report.status, report.reason) == ("inconclusive", "unequal_unscored")


def test_an_inconclusive_result_asks_for_what_it_lacks(reports, shared_db):  # noqa: F811
    assert reports["few evals"].needs.production_verdicts == 0
    wanted = reports["little traffic"].needs
    assert wanted.eval_verdicts == 0 < wanted.production_verdicts < 1000
    assert 50 < reports["few evals"].needs.eval_verdicts < 1000

    failures = wanted.production_verdicts // 10
    store(shared_db, outcomes("r", 9 * failures, failures, deployment="little traffic"))
    subjects = [s for s in find_deployments(shared_db) if s.deployment == "little traffic"]
    [settled] = gap_reports(shared_db, GapSettings(), EPOCH, subjects)
    assert (settled.status, settled.needs) == ("clear", None)


def test_a_new_model_version_is_a_slice_and_a_noted_change(reports):
    report = reports["new version"]
    slices = {s.name: (s.gap, s.finding) for s in report.slices if s.by == "model_version"}
    assert slices == {"v1": (pytest.approx(0), None), "v2": (pytest.approx(0.3), "worse")}
    [change] = report.changes
    assert (change.by, change.name, change.previous) == ("model_version", "v2", "v1")
    assert report.status == "gap"


def test_a_system_prompt_that_the_eval_never_had_is_noted(reports):
    [change] = reports["other prompt"].changes
    assert (change.name, change.previous, change.previous_in) == ("shipped", "tested", "eval")
