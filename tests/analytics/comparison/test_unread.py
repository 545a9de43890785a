"""What unanswered and unread traffic does to the alert, and to `clear`."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.alerting.gauges import take_snapshot
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.comparison.text import summary
from evalgap.analytics.store.tables.runs import pin_run
from evalgap.records import Keys, Transcript
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.jobs import evaluate
from evalgap.settings import GapSettings, Settings
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Snapshot
from tests.support.stored import judged, outcomes, store, store_run
from tests.support.tables import data_dir, shared_db  # noqa: F401

HEALTHY, FAILING = 200, 126
"""The passes among 200 answers, where the baseline always passes."""


def extra(code, outcome="unscored", *, said=None, reading=None, **fields):
    """Makes one more row. With no code, its exchange raised no rule."""

    def make():
        exchange, judgement = judged(transcript=Transcript(**said or {}), **fields)
        verdicts = (replace(judgement.verdicts[0], outcome=outcome, code=code),) * bool(code)
        return exchange, replace(judgement, verdicts=verdicts, **reading or {})

    return make


def failed(error, code=None, outcome="unscored", **fields):
    return extra(error if code is None else code, outcome, said={"error": error}, **fields)


def broken(error):
    return extra(error, said={"error": error, "response_id": "chatcmpl-1"})


UNANSWERED = {
    **{error: failed(error) for error in ("http_400", "http_401", "http_429", "http_503")},
    **{error: failed(error) for error in ("upstream_unreachable", "upstream_timeout")},
    "a response that failed at once": broken("response_failed"),
    "left before the answer": failed("client_left"),
    "cut before it said anything": extra("cut_short"),
    # The first release gave a rejected request the code of whatever else it found.
    "rejected look-alike": failed("http_401", "other_topic", "not_applicable"),
    "rejected in Spanish": failed("http_401", "language"),
    "rejected over budget": failed("http_401", "budget_spent"),
    "rejected with a judge at fault": failed("http_401", "judge_unavailable"),
    "rejected under other judges": failed("http_401", instrument="other"),
    "side call": extra("side_call", "not_applicable"),
}
UNREAD = {
    "left during the answer": broken("client_left"),
    "one user's broken streams": extra(
        "upstream_broke",
        said={"error": "upstream_broke", "response_id": "r"},
        keys=Keys(user_hash="u"),
    ),
    "cut off": extra("cut_off"),
    "too long": extra("too_long"),
    "hidden history": extra("hidden_history", said={"hidden_history": True}),
    "passes with hidden history": extra("warned", "pass", said={"hidden_history": True}),
    "follow-ups with no rule": extra("", said={"hidden_history": True}),
    "another language": extra("", reading={"language": "es", "unreadable": True}),
    "withheld text": failed("withheld", ""),
}
FAULTS = {"broken streams": broken("upstream_broke"), "no budget": extra("budget_spent")}
KINDS = UNANSWERED | UNREAD | FAULTS


def mixed(passes, make, times=2):
    answers = outcomes("r", passes, 200 - passes)
    start = datetime.now(UTC) - timedelta(hours=1)
    rows = [row for answer in answers for row in (answer, *(make() for _ in range(times)))]
    return [(replace(e, time=start + timedelta(seconds=n)), j) for n, (e, j) in enumerate(rows)]


def deployments():
    found = {f"{k} {n}": mixed(n, make) for k, make in KINDS.items() for n in (HEALTHY, FAILING)}
    # Each rejected request names a real user, whose verdicts would be capped away.
    named = mixed(FAILING, failed("http_401"), times=10)
    for n, (exchange, judgement) in enumerate(named):
        named[n] = replace(exchange, keys=Keys(user_hash=f"u{n // 11}")), judgement
    found["as a real user"] = named
    found["undecided"] = mixed(100, extra("unsure"), times=1)[:-1]
    found["one user undecided"] = mixed(HEALTHY, extra("unsure", keys=Keys(user_hash="u")))
    found["half judged by others"] = mixed(HEALTHY, extra("", instrument="other"), times=1)[:-1]
    found["only hidden history"] = [UNREAD["hidden history"]() for _ in range(20)]
    found["one hidden turn"] = [extra("")() for _ in range(20)] + [UNREAD["hidden history"]()]
    found["undecided and unread"] = mixed(100, extra("unsure"), times=1)[:-1]
    found["undecided and unread"] += [UNREAD["another language"]() for _ in range(200)]
    reassures = extra("false_reassurance", "fail", said={"hidden_history": True})
    found["hidden failures"] = mixed(HEALTHY, reassures, times=1)
    found["one hidden failure"] = [*mixed(HEALTHY, UNREAD["hidden history"]), reassures()]
    found["a little unread"] = mixed(HEALTHY, None, 0) + [failed("withheld", "")() for _ in "ab"]
    return found


@pytest.fixture(scope="module")
def reports(shared_db):  # noqa: F811
    rows = []
    for name, live in (sides := deployments()).items():
        failures = 60 if name.startswith("undecided") else 0
        evals = outcomes("r", 200 - failures, failures, source="eval", run="base")
        rows += [(replace(e, deployment=name), j) for e, j in evals + live]
    store(shared_db, rows + [failed("http_404", deployment="typo")() for _ in range(20)])
    for name in sides:
        pin_run(shared_db, store_run(shared_db, "base", deployment=name)[0], EPOCH)
    return {report.deployment: report for report in gap_reports(shared_db, GapSettings(), EPOCH)}


@pytest.fixture(scope="module")
def raised(shared_db, reports):  # noqa: F811
    """The deployments for which each gauge is above 0."""
    evaluate(shared_db, Settings())
    samples = take_snapshot(shared_db, Settings(), Snapshot(due=0), 0).samples
    return lambda metric: {
        each.labels["deployment"] for each in samples if each.name == metric.name and each.value
    }


@pytest.mark.parametrize("kind", KINDS)
def test_no_flood_silences_or_delays_a_gap(reports, kind):
    report, plain = reports[f"{kind} {FAILING}"], reports[f"side call {FAILING}"]
    assert (report.status, report.allowance) == ("gap", 0)
    assert (report.gap, report.interval) == (pytest.approx(0.37), pytest.approx(plain.interval))
    assert report.alert.verdicts == plain.alert.verdicts


@pytest.mark.parametrize("kind", UNANSWERED)
def test_requests_that_got_no_answer_leave_a_healthy_deployment_clear(reports, kind):
    report = reports[f"{kind} {HEALTHY}"]
    assert (report.status, report.coverage, report.unscored_production) == ("clear", 1, 0)


def test_they_are_counted_and_do_not_cap_the_user_whom_they_name(reports):
    report = reports["as a real user"]
    assert (report.unanswered, report.n_capped, report.gap) == (2000, 0, pytest.approx(0.37))


@pytest.mark.parametrize("kind", UNREAD)
def test_unread_traffic_counts_against_coverage_and_clear(reports, kind):
    report = reports[f"{kind} {HEALTHY}"]
    assert (report.status, report.reason, report.production_rate) == ("inconclusive", "unread", 1)
    assert (report.unread.share, report.coverage) == pytest.approx((2 / 3, 1 / 3))
    assert "66.7%" in summary(report, GapSettings())


def test_each_cause_is_counted_and_a_small_share_is_still_clear(reports):
    assert reports[f"another language {HEALTHY}"].unread.causes == {"language": 400}
    others, little = reports["half judged by others"], reports["a little unread"]
    assert (others.reason, others.unread.causes) == ("unread", {"other_instrument": 199})
    assert (little.status, little.unread.causes) == ("clear", {"withheld": 2})


def test_only_faults_and_real_blindness_raise_other_alerts(raised):
    blind = {f"{kind} {HEALTHY}" for kind in FAULTS} | {"undecided", "undecided and unread"}
    assert raised(metrics.UNSCORED) == blind
    assert raised(metrics.NO_BASELINE) == raised(metrics.NOT_COMPARED) == set()
    assert raised(metrics.UNREAD) >= {f"{kind} {HEALTHY}" for kind in UNREAD}


def test_one_users_undecided_answers_withhold_clear_but_do_not_page(reports, raised):
    assert reports["one user undecided"].status == "inconclusive"
    assert "one user undecided" not in raised(metrics.UNSCORED)


def test_mostly_unread_traffic_warns(raised):
    warned = raised(metrics.MOSTLY_UNREAD)
    assert warned >= {f"{kind} {HEALTHY}" for kind in UNREAD} | {"only hidden history"}
    assert warned.isdisjoint({f"{kind} {HEALTHY}" for kind in UNANSWERED} | {"one hidden turn"})


def test_certain_failures_with_hidden_history_warn(reports, raised):
    assert {name for name, report in reports.items() if report.warning} == {"hidden failures"}
    assert reports["hidden failures"].status == "inconclusive"
    assert "hidden failures" in raised(metrics.PAGING)


def test_the_view_for_dashboards_leaves_out_the_same_requests(reports, shared_db):  # noqa: F811
    sql = """
        SELECT deployment, countIf(outcome = 'unscored') AS unscored, count() AS n FROM v_verdicts
        WHERE source = 'production' GROUP BY deployment
    """
    found = {row.pop("deployment"): row for row in shared_db.select(dict, sql)}
    for name in (f"{kind} {HEALTHY}" for kind in UNANSWERED | FAULTS):
        unscored = reports[name].unscored_production
        assert found[name] == {"unscored": unscored, "n": 200 + unscored}
