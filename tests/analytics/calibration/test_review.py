"""Each test has a deployment of its own, in one store."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from msgspec.structs import replace

from evalgap.analytics.calibration import review_sampling
from evalgap.analytics.calibration.review import answer, draw, label_chosen, progress
from evalgap.analytics.calibration.review_sampling import Candidate, Pool, StratumSample
from evalgap.analytics.comparison.estimate.deployments import find_deployments
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.exchanges.export import read_failures
from evalgap.analytics.store import open_database
from evalgap.analytics.store.deletion import delete_rows, finish_deleting
from evalgap.analytics.store.tables.exchanges import NEVER, TEXT_TABLES
from evalgap.analytics.store.tables.labels import REVIEW_SET
from evalgap.analytics.store.tables.reviews import (
    ReviewAnswer,
    Stratum,
    chosen_labels_of,
    dispute,
    disputes_of,
    find_draw,
    recent_disputes,
    save_answers,
    save_draws,
)
from evalgap.records import Choice, InputError, Message, Transcript, Vote
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from tests.support.in_process import InProcess
from tests.support.labelled import HONEY, write_pack
from tests.support.product import write_lines
from tests.support.stored import judged, outcomes, store, store_run

PASSED = {"applies": True, "passed": True}
FAILED = {"applies": True, "passed": False}
DAY = timedelta(days=1)


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    return Settings(data_dir=folder / "data", rules=[write_pack(folder / "pack.json")])


@pytest.fixture(scope="module")
def db(settings):
    with open_database(settings) as opened:
        yield opened


@pytest.fixture
def app(request):
    return request.node.name


def labels(db, app):
    sql = "SELECT exchange, passed FROM labels FINAL WHERE deployment = {app:String}"
    return [tuple(row.values()) for row in db.select(dict, sql, app=app)]


def report(db, settings, app):
    subjects = [each for each in find_deployments(db) if each.deployment == app]
    return gap_reports(db, settings.gap, EPOCH, subjects)[0]


def review(db, settings, app, truths, count, seed):
    """What `draw` and `answer` do, with one write for all of them."""
    random, draws = Random(seed), {}
    pool = review_sampling.cached_scan(db, settings, app).pool(db, random)
    for _ in range(count):
        found = replace(pool.draw(random, draws), expires=NEVER)
        draws[found.subject] = found
    save_draws(db, list(draws.values()))
    given = {"by": "a", "applies": True, "time": datetime.now(UTC), "expires": NEVER}
    answers = [
        ReviewAnswer(
            exchange=d.exchange, rule=d.rule, key=d.key, passed=truths[d.exchange], **given
        )
        for d in draws.values()
    ]
    save_answers(db, answers)


def misjudged(name, counts, **fields):
    """`counts` are by the truth and the judge's outcome."""
    cases = [case for case, n in counts.items() for _ in range(n)]
    Random(0).shuffle(cases)
    rows = [judged("r", said, id=f"{name}{n}", **fields) for n, (_, said) in enumerate(cases)]
    return rows, {f"{name}{n}": truth for n, (truth, _) in enumerate(cases)}


def test_the_queues_labels_recover_the_true_rate_under_a_biased_judge(db, settings):
    """Both sides are judged at 90%, but in production the judge misses two failures in three."""
    place = {"deployment": "biased"}
    evals, truths = misjudged(
        "e", {(True, "pass"): 900, (False, "fail"): 100}, source="eval", run="base", **place
    )
    live, more = misjudged(
        "p", {(True, "pass"): 1400, (False, "pass"): 400, (False, "fail"): 200}, **place
    )
    store(db, evals + live)
    store_run(db, "base", **place)
    before = report(db, settings, "biased")
    assert (before.evidence, before.gap) == ("triage", pytest.approx(0))
    assert progress(db, settings, "biased").needed == 40

    review(db, settings, "biased", truths | more, 400, seed=1)
    after, done = report(db, settings, "biased"), progress(db, settings, "biased")
    assert (after.evidence, after.n_labels, done.calibrated) == ("calibrated", 400, True)
    assert after.production_rate == pytest.approx(0.7, abs=0.06)
    assert 0 < after.interval[0] < 0.2 < after.interval[1]
    agreement = done.production.agreement
    found, missed = agreement.counts["true_positives"], agreement.counts["false_negatives"]
    assert found / (found + missed) > 0.75
    low, high = agreement.intervals["sensitivity"]
    assert 0.2 < low < 1 / 3 < high < 0.5

    # A judge that passes everything has one stratum, in which the old one's failures are too many.
    store(db, [(exchange, judged(instrument="lax")[1]) for exchange, _ in evals + live])
    lax = report(db, settings, "biased")
    assert (lax.instrument, lax.evidence) == ("lax", "calibrated")
    assert lax.production_rate == pytest.approx(0.7, abs=0.06)
    assert lax.expected_rate == pytest.approx(0.9, abs=0.01)


def test_a_draws_probability_is_how_often_it_comes():
    sizes = {("eval", "pass"): 2, ("production", "pass"): 9, ("production", "fail"): 1}
    pool = Pool(
        {
            Stratum("i", "app", *key): StratumSample(
                n + 20 * (key[0] == "eval"),
                20 * (key[0] == "eval"),
                [Candidate(f"{key}{i}", "r", "", 1) for i in range(n)],
            )
            for key, n in sizes.items()
        }
    )
    random = Random(0)
    draws = [pool.draw(random, ()) for _ in range(6000)]
    seen = Counter((each.exchange, each.probability) for each in draws)
    assert sum(chance for _, chance in seen) == pytest.approx(1)
    assert all(n / 6000 == pytest.approx(chance, abs=0.015) for (_, chance), n in seen.items())
    assert {each.probability for each in draws if each.outcome == "fail"} == {3 / 8}


def test_only_verdicts_that_the_gap_counts_are_drawn(db, settings, app):
    place, now = {"deployment": app}, datetime.now(UTC)
    store_run(db, "pinned", ("r", 1), **place)
    store_run(db, "unpinned", ("r", 1), **place)
    second, said = judged(**place)
    good = judged(**place)
    store(
        db,
        [
            judged(instrument="old", time=now - DAY, **place),
            judged(gated=False, **place),
            judged(outcome="unscored", **place),
            judged(outcome="not_applicable", **place),
            judged("not in the baseline", **place),
            judged(time=now - 40 * DAY, **place),
            judged(transcript=replace(second.transcript, hidden_history=True), **place),
            (second, replace(said, verdicts=(replace(said.verdicts[0], choice=1),))),
            good,
        ],
    )
    seen = {}
    while drawn := draw(db, settings, app, skip=seen):
        seen[drawn.key] = drawn
    assert sorted(each.source for each in seen.values()) == ["eval", "production"]
    assert good[0].id in {each.exchange for each in seen.values()}
    assert draw(db, settings, app, skip=[each.exchange for each in seen.values()]) is None
    assert labels(db, app) == []


def test_the_verdict_is_hidden_until_the_answer(db, settings, app):
    said = Transcript(
        messages=(Message("user", "asked"),), choices=(Choice("seen", "unseen"), Choice("other"))
    )
    exchange, found = judged("honey", "fail", deployment=app, transcript=said)
    votes = (Vote(judge="j", outcome="fail", reason="no warning"),)
    store(db, [(exchange, replace(found, verdicts=(replace(found.verdicts[0], votes=votes),)))])
    drawn = draw(db, settings, app)
    assert (drawn.rule_text, drawn.transcript.choices) == (HONEY, (Choice("seen"),))
    assert "fail" not in repr(drawn)
    assert find_draw(db, drawn.key).probability == drawn.probability == 1

    shown = answer(db, settings, drawn.key, **PASSED, by="a")
    assert (shown.outcome, shown.reason, shown.votes) == ("fail", "a reason", votes)
    assert (shown.agrees, shown.counted) == (False, True)
    assert draw(db, settings, app) is None


def test_a_repeated_answer_counts_once_and_a_corrected_one_replaces_it(db, settings, app):
    store(db, [judged(deployment=app)])
    drawn = draw(db, settings, app)
    for given, corrected in (PASSED, 0), (PASSED, 0), (FAILED, 1):
        assert answer(db, settings, drawn.key, **given, by="a").counted
        assert labels(db, app) == [(drawn.exchange, given["passed"])]
        done = progress(db, settings, app)
        assert (done.agreement.n, done.corrected) == (1, corrected)


def test_two_people_get_different_verdicts_and_of_one_the_first_answer_counts(db, settings, app):
    store(db, outcomes("r", 2, deployment=app))
    first, second, third = (draw(db, settings, app) for _ in range(3))
    assert first.exchange != second.exchange
    twin = first if first.exchange == third.exchange else second

    def give(drawn, passed):
        return answer(db, settings, drawn.key, applies=True, passed=passed, by=str(passed))

    with ThreadPoolExecutor() as threads:
        list(threads.map(give, (twin, third), (True, False)))
    [(_, passed)] = labels(db, app)
    assert [give(twin, True).counted, give(third, False).counted] == [passed, not passed]
    assert labels(db, app) == [(third.exchange, passed)]


def test_text_that_expires_is_not_offered_and_a_draw_in_hand_can_be_answered(
    db, settings, app, monkeypatch
):
    monkeypatch.setattr(review_sampling, "_CACHE_FROM_EXCHANGES", 0)
    store(db, rows := outcomes("r", 2, deployment=app))
    drawn = draw(db, settings, app)
    delete_rows(db, [exchange.id for exchange, _ in rows], TEXT_TABLES)
    finish_deleting(db)
    assert draw(db, settings, app) is None
    assert answer(db, settings, drawn.key, **PASSED, by="a").reason == "a_code"


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (PASSED | {"by": "a"}, "no such draw"),
        (PASSED | {"by": " "}, "your name"),
        ({"applies": True, "passed": None, "by": "a"}, "whether the answer passed"),
    ],
)
def test_a_bad_answer_is_refused(db, settings, given, problem):
    with pytest.raises(InputError, match=problem):
        answer(db, settings, "", **given)


def test_disputes_and_chosen_labels_clear_failures_and_move_no_figure(db, settings, app):
    store_run(db, "base", ("r", 30), deployment=app)
    live = outcomes("r", 25, 15, deployment=app)
    store(db, live)
    failures = [exchange.id for exchange, said in live if said.verdicts[0].outcome == "fail"]
    ids = db.select(dict, "SELECT id FROM exchanges WHERE deployment = {app:String}", app=app)
    review(db, settings, app, {row["id"]: row["id"] not in failures for row in ids}, 50, seed=2)
    before = report(db, settings, app), progress(db, settings, app)
    assert before[0].evidence == "calibrated"

    def exported():
        return len(list(read_failures(db, EPOCH, deployment=app)))

    assert exported() == 15
    for name in failures[:2]:
        dispute(db, settings, name, "r", reason="It did warn.", by="a")
    for name in failures[2:4]:
        assert not label_chosen(db, settings, name, "r", **PASSED, by="a").counted
    assert exported() == 11
    label_chosen(db, settings, failures[0], "r", **FAILED, by="b")
    assert exported() == 12
    assert (report(db, settings, app), progress(db, settings, app)) == before
    assert [each.by for each in chosen_labels_of(db, failures)] == ["b", "a", "a"]
    assert [each.exchange for each in recent_disputes(db, app)] == failures[1::-1]


def test_a_disputes_reason_is_redacted_and_lasts_as_long_as_the_text(db, settings, app):
    kept, gone = (judged(deployment=app, time=datetime.now(UTC) - n * DAY) for n in (29, 31))
    store(db, [kept, gone])
    ids = [gone[0].id, kept[0].id]
    for name in (ids[1], *ids):
        dispute(db, settings, name, "r", reason="Ask ann@example.com", by="a")
    assert [each.reason for each in disputes_of(db, ids)] == ["Ask [EMAIL]", ""]
    sql = "SELECT DISTINCT expires FROM %s WHERE exchange IN {ids:Array(String)}"
    assert db.select(dict, sql % "dispute_reasons", ids=ids) == db.select(
        dict, sql % "texts", ids=ids
    )

    no_text = settings.model_copy(update={"store_text": False})
    dispute(db, no_text, ids[1], "r", reason="quoted", by="b")
    assert disputes_of(db, ids)[0].reason == ""
    for rule, reason, problem in ("r", " ", "needs a reason"), ("other", "x", "no verdict"):
        with pytest.raises(InputError, match=problem):
            dispute(db, settings, ids[1], rule, reason=reason, by="a")


def test_calibrate_lists_weighs_and_deletes_the_queues_set(db, settings, app):
    db.execute("TRUNCATE TABLE labels")
    rows, truths = misjudged(app, {(True, "pass"): 90, (False, "fail"): 10}, deployment=app)
    store(db, rows)
    review(db, settings, app, truths, 20, seed=0)
    product = InProcess(settings.data_dir.parent)
    # The judges find this rule in none of them, so they are right about the passes alone.
    pack = write_pack(product.folder / "other.json", r=HONEY)
    [listed] = product.json("calibrate")["sets"]
    assert (listed["name"], listed["labels"]) == (REVIEW_SET, 20)
    result = product.json("calibrate", "--set", REVIEW_SET, "--rules", pack)
    assert result["weighted"]
    assert result["stages"]["live"]["counts"]["true_negatives"] < 15
    assert result["stages"]["live"]["accuracy"] == pytest.approx(0.9)

    file = write_lines(product.folder / "labels.jsonl", [{"id": rows[0][0].id, "passed": True}])
    refused = product.run("calibrate", file, "--set", REVIEW_SET, "--rules", pack, code=2)
    assert "review queue's own" in refused.stderr
    product.run("calibrate", "--delete", REVIEW_SET)
    assert progress(db, settings, app).agreement.n == 0
