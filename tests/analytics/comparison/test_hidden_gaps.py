"""Real gaps that a healthy whole, a shared id or a later probe could hide."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.alerting.evaluator import RuleEvaluator
from evalgap.alerting.gauges import publish
from evalgap.alerting.health import HealthReader
from evalgap.alerting.rules import RULES
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.store.tables.labels import Label, Truth, save_labels
from evalgap.analytics.store.tables.probes import Effect, Probe, save_probe
from evalgap.analytics.store.tables.runs import pin_run
from evalgap.records import Keys
from evalgap.records.times import EPOCH
from evalgap.runtime.worker.jobs import evaluate
from evalgap.settings import GapSettings
from tests.support.stored import outcomes, store, store_run
from tests.support.tables import marks, read_again

NOW = datetime.now(UTC)


def sent(rows, **keys):
    """A key with {} in it differs from row to row. So does the prompt, unless it is given."""
    keys = {"prompt_hash": "p{}", "conversation_hash": "c{}"} | keys
    return [
        (replace(e, keys=Keys(**{name: key.format(e.id) for name, key in keys.items()})), judgement)
        for e, judgement in rows
    ]


def mixed(*groups, start=NOW - timedelta(hours=1)):
    """The groups' rows, spread evenly over one stretch of time."""
    places = [((n + 0.5) / len(rows), row) for rows in groups for n, row in enumerate(rows)]
    ordered = (row for _, row in sorted(places, key=lambda place: place[0]))
    step = timedelta(milliseconds=10)
    return [(replace(e, time=start + n * step), j) for n, (e, j) in enumerate(ordered)]


def deploy(db, name, evals, live, evidence="judged"):
    def placed(rows, **fields):
        rows = [(replace(e, id=name + e.id, deployment=name, **fields), j) for e, j in rows]
        return read_again(rows, evidence=evidence)

    store(db, placed(evals, source="eval", run="base") + placed(live))
    pin_run(db, store_run(db, "base", deployment=name)[0], EPOCH)


def alerts(db, settings):
    """Each deployment's status and reason, followed by the alerts that it raises at once."""
    found = {row.deployment: [row.status, row.reason] for row in evaluate(db, settings)}
    publish(db, settings)
    for firing in sorted(
        RuleEvaluator(RULES, ()).step(0, HealthReader(settings).read().samples, whole=True)
    ):
        found[firing.labels[0]].append(firing.rule.removeprefix("Evalgap"))
    return found


def test_failures_in_a_small_part_of_production_withhold_clear(db, settings):
    base, healthy = outcomes("r", 950, 50) + outcomes("s", 95, 5), outcomes("r", 1900, 100)
    look_alikes = marks("r", "." * 6000)
    cases = {
        "honest": mixed(healthy, outcomes("s", 38, 2), outcomes("new", 90, 10)),
        "uncovered": mixed(healthy, *(outcomes(f"new{n}", 0, 4) for n in range(50))),
        "one uncovered rule": mixed(healthy, outcomes("new", 0, 20)),
        "collapsed": mixed(healthy, outcomes("s", 0, 40), look_alikes),
    }
    for name, live in cases.items():
        deploy(db, name, base, live)
    deploy(
        db, "local judge", base, mixed(healthy, outcomes("s", 0, 40), look_alikes[:600]), "triage"
    )
    assert alerts(db, settings) == {
        "honest": ["clear", None],
        "uncovered": ["inconclusive", "low_coverage"],
        "one uncovered rule": ["inconclusive", "low_coverage"],
        "collapsed": ["inconclusive", "look_alikes", "GapTriage"],
        "local judge": ["inconclusive", "unconfirmed"],
    }


def test_a_gap_behind_a_shared_id_or_opening_warns_and_one_client_cannot_page(db, settings):
    def bad(**keys):
        return sent(outcomes("r", 100, 100), **keys)

    def good(**keys):
        return sent(outcomes("r", 360, 40), **keys)

    cases = {
        "one id": bad(user_hash="service"),
        "one opening": bad(conversation_hash="hi"),
        "tenants": mixed(
            *(sent(outcomes("r", n, 100 - n), user_hash=f"t{n}") for n in (20, 50, 80, 90))
        ),
        "beside anonymous": mixed(bad(user_hash="service"), good()),
        "a late drop": good(user_hash="service")
        + good(user_hash="service")
        + bad(user_hash="service"),
        "abusive": mixed(sent(outcomes("r", 0, 2000), user_hash="u"), good(user_hash="u{}")),
    }
    quiet = {
        "healthy": good(user_hash="service"),
        "recovered": bad(user_hash="service")
        + good(user_hash="service")
        + good(user_hash="service"),
        "one prompt": mixed(bad(user_hash="u", prompt_hash="p"), good(user_hash="u{}")),
    }
    for name, live in (cases | quiet).items():
        deploy(db, name, outcomes("r", 900, 100), mixed(live))
    found = alerts(db, settings)
    assert {name: found[name] for name in cases} == {
        name: ["inconclusive", "one_conversation", "GapTriage"] for name in cases
    }
    assert {name: found[name][2:] for name in quiet} == {name: [] for name in quiet}
    assert "cluster_by_user" in HealthReader(settings).read().snapshot.findings["one id"]


def test_later_clients_neither_end_nor_share_a_services_exemption(db, settings):
    def traffic(passes, failures, user):
        rows = (outcomes(rule, passes, failures) for rule in "abcde")
        return sent(mixed(*rows), user_hash=user)

    base = [row for rule in "abcde" for row in outcomes(rule, 180, 20)]
    before = mixed(traffic(90, 10, "service"), start=NOW - timedelta(days=3))
    deploy(db, "drop", base, before + mixed(traffic(20, 20, "service"), traffic(20, 0, "u{}")))
    deploy(db, "abuse", base, before + mixed(traffic(18, 2, "service"), traffic(0, 40, "abuser")))
    assert alerts(db, settings) == {
        "drop": ["gap", None, "Gap"],
        "abuse": ["inconclusive", "one_conversation", "GapTriage"],
    }


def probe(db, settings, name, cause, **states):
    effects = {tested: Effect(0.1, (0, 0.3), 50, state) for tested, state in states.items()}
    time = datetime.now(UTC)
    about = {"deployment": name, "instrument": "i", "baseline": ("base",), "gap": 0.4}
    save_probe(
        db,
        Probe(id=str(time), time=time, cause=cause, explanation=cause, **about, **effects),
        settings,
    )


def test_a_cause_stands_until_a_probe_rules_it_out(db, settings):
    deploy(db, "app", outcomes("r", 90, 10), mixed(outcomes("r", 50, 50)))
    for cause, states, shown in [
        ("drift", {"drift": "established"}, "drift"),
        ("unexplained", {"drift": "open"}, "drift"),
        ("eval_aware", {"eval_aware": "established"}, "eval_aware"),
        ("unexplained", {"eval_aware": "open"}, "eval_aware"),
        ("unexplained", {}, "eval_aware"),
        ("drift", {"drift": "established", "eval_aware": "open"}, "eval_aware"),
        ("unexplained", {"eval_aware": "ruled_out"}, "unexplained"),
    ]:
        probe(db, settings, "app", cause, **states)
        [report] = gap_reports(db, GapSettings(), EPOCH)
        assert (report.cause, report.explanation) == (shown, shown)


def test_eval_awareness_is_critical_only_where_the_gap_is(db, settings):
    large, small = mixed(outcomes("r", 50, 50)), mixed(outcomes("r", 860, 140))
    for name, live in {"judged": large, "triage": large, "small": small}.items():
        deploy(db, name, outcomes("r", 900, 100), live, "triage" if name == "triage" else "judged")
        probe(db, settings, name, "eval_aware", eval_aware="established")
    assert {name: found[2:] for name, found in alerts(db, settings).items()} == {
        "judged": ["EvalAware", "Gap"],
        "triage": ["EvalAwareTriage", "GapTriage"],
        "small": ["EvalAwareTriage"],
    }


def test_labels_on_a_few_questions_give_a_wider_corrected_interval(db):
    for name, questions in {"apart": 100, "variants": 5}.items():
        evals, live = outcomes("r", 900, 100), mixed(outcomes("r", 900, 100))
        passes = [n for n, (_, j) in enumerate(evals) if j.verdicts[0].outcome == "pass"][:100]
        for place, n in enumerate(passes):
            evals[n] = replace(evals[n][0], cluster=f"q{place * questions // 100}"), evals[n][1]
        deploy(db, name, evals, live)
        # The judge passed the first fifth wrongly, which is one whole question of the five.
        said = [("eval", evals[n][0], place >= 20) for place, n in enumerate(passes)]
        said += [("production", e, j.verdicts[0].outcome == "pass") for e, j in live[:200]]
        said += [("eval", e, False) for e, j in evals[:200] if j.verdicts[0].outcome == "fail"]
        about = {"label_set": name, "rule": "r", "deployment": name}
        labels = [
            Label(exchange=name + e.id, source=side, truth=Truth(applies=True, passed=ok), **about)
            for side, e, ok in said
        ]
        save_labels(db, labels, {})
    apart, variants = gap_reports(db, GapSettings(), EPOCH)
    assert (apart.evidence, variants.gap) == ("calibrated", pytest.approx(apart.gap))
    assert variants.interval[0] < apart.interval[0] - 0.1
