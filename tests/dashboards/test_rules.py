"""Each scenario is put to Prometheus, to ClickHouse and to the engine behind webhooks."""

import time
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple
from urllib.parse import quote_plus

import pytest
from msgspec.structs import asdict

from evalgap.alerting.evaluator import RuleEvaluator
from evalgap.alerting.rules import RULES
from evalgap.dashboards.rules import NOTHING, grafana_rules, rule_file
from evalgap.dashboards.sources import DataSource
from evalgap.telemetry import metrics as m
from tests.support.grafana import ask_clickhouse, expand
from tests.support.prometheus import promtool, series_name, write_yaml
from tests.support.tables import data_dir, shared_db  # noqa: F401

APP = 'it\'s "ours", a\\b &c=1 #é'
CONSOLE = "https://console.example.com"
BY_NAME = {rule.name: rule for rule in RULES}
END = 40
"""The minute at which each scenario is judged."""
FIGURES = " The gap of the last 7 days is 12.0 points. Its 95% interval is 8.0 to 16.5."


def healthy(minute):
    return [
        *m.SEEN.of(5000 + 100 * minute),
        *m.SAMPLED.of(500 + 10 * minute),
        *m.STORED.of(400 + 10 * minute),
        *m.LOST.of(100),
        *m.FAILED.of(1000),
        *m.EVALUATED.of(60 * minute),
        *m.INFO.of(1, APP, "gap", "", "judged", "drift"),
        *m.GAP.of(0.12, APP),
        *m.GAP_LOW.of(0.08, APP),
        *m.GAP_HIGH.of(0.165, APP),
        *m.JUDGE_FAILURES.of(0, "j"),
        *(s for each in (m.BLIND, m.STALE, m.LAG, m.JUDGE_DOWN, m.TEST_PAGE) for s in each.of(0)),
        *(s for each in (m.JUDGE_DRIFTED, m.OVER_BUDGET, m.WEBHOOK_REFUSED) for s in each.of(0)),
        *(s for each in (m.UNSCORED, m.MOSTLY_UNREAD, m.NO_BASELINE) for s in each.of(0, APP)),
        *m.NOT_COMPARED.of(0, APP),
        *(s for level in ("critical", "warning") for s in m.PAGING.of(0, APP, level)),
        *(s for level in ("critical", "warning") for s in m.EVAL_AWARE_PAGING.of(0, APP, level)),
    ]


class Scenario(NamedTuple):
    name: str
    fires: list[tuple[str, ...]]
    """Each rule's name, less its prefix, and the values of its labels."""
    changes: Callable
    """From the minute to the samples that differ from health, or None if nothing is reported."""
    second: Callable | None = None
    """The same, for another instance."""

    def reports(self, minute):
        for instance, changes in (("a", self.changes), ("b", self.second)):
            if changes and (changed := changes(minute)) is not None:
                yield instance, {series_name(s): s for s in (*healthy(minute), *changed)}.values()

    @property
    def expected(self):
        return {(f"Evalgap{name}", tuple(labels)) for name, *labels in self.fires}


def during(first, last, *groups, then=()):
    samples = [sample for group in groups for sample in group]
    return lambda minute: [] if minute < first else samples if minute <= last else then


def growing(metric, start, each_minute, since=0):
    return lambda minute: metric.of(start + each_minute * max(0, minute - since))


def both(*changes):
    return lambda minute: [sample for each in changes for sample in each(minute)]


PAGING = m.PAGING.of(1, APP, "critical")
WAITING = (
    m.UNSCORED.of(1, APP),
    m.MOSTLY_UNREAD.of(1, APP),
    m.NO_BASELINE.of(1, APP),
    m.JUDGE_FAILURES.of(0.21, "j"),
    m.LAG.of(901),
    m.BLIND.of(1),
)
AT_ONCE = m.JUDGE_DOWN.of(121), m.JUDGE_DRIFTED.of(1), m.OVER_BUDGET.of(1), m.TEST_PAGE.of(1)
SCENARIOS = [
    Scenario(
        "all is at its limit",
        [],
        both(
            during(0, END, m.LAG.of(900), m.JUDGE_DOWN.of(120), m.JUDGE_FAILURES.of(0.2, "j")),
            growing(m.LOST, 100, 0.45),
            growing(m.FAILED, 1000, 4),
        ),
    ),
    Scenario("a gap", [("Gap", APP)], during(END, END, PAGING)),
    Scenario(
        "a gap in triage, and eval awareness",
        [("GapTriage", APP), ("EvalAwareTriage", APP)],
        during(30, END, m.PAGING.of(1, APP, "warning"), m.EVAL_AWARE_PAGING.of(1, APP, "warning")),
    ),
    Scenario(
        "eval awareness, and a webhook that refuses it",
        [("EvalAware", APP), ("WebhookRefused",)],
        during(30, END, m.EVAL_AWARE_PAGING.of(1, APP, "critical"), m.WEBHOOK_REFUSED.of(1)),
    ),
    Scenario("all has just recovered", [], during(0, END - 1, PAGING, *WAITING, *AT_ONCE)),
    Scenario(
        "faults that have just begun",
        [("JudgeDown",), ("JudgeDrifting",), ("BudgetSpent",), ("Test",)],
        during(END, END, *WAITING, *AT_ONCE),
    ),
    Scenario(
        "faults that have lasted",
        [
            ("Unscored", APP),
            ("Unread", APP),
            ("NoBaseline", APP),
            ("JudgeFailing", "j"),
            ("SamplesLagging",),
            ("Blind",),
        ],
        during(5, END, *WAITING),
    ),
    Scenario("an overdue evaluation", [("Blind",)], during(35, END, m.STALE.of(1))),
    Scenario("traffic not compared", [("Blind",)], during(35, END, m.NOT_COMPARED.of(1, APP))),
    Scenario("traffic, and nothing stored", [("Blind",)], growing(m.STORED, 400, 0)),
    Scenario("no traffic", [], both(growing(m.STORED, 400, 0), growing(m.SEEN, 5000, 0))),
    Scenario(
        "lost samples and failed relays",
        [("SamplesDropped",), ("ProxyErrors",)],
        both(growing(m.LOST, 100, 2, since=25), growing(m.FAILED, 1000, 10, since=30)),
    ),
    Scenario(
        "a few failures in little traffic",
        [],
        both(growing(m.SEEN, 5000, 1), lambda minute: m.FAILED.of(1000 + minute // 2)),
    ),
    Scenario("silence", [("Blind",)], during(0, 20, then=None)),
    Scenario("silence in a gap", [("Gap", APP), ("Blind",)], during(10, 20, PAGING, then=None)),
    Scenario(
        "silence after a deployment in a gap was removed",
        [("Blind",)],
        lambda minute: (
            during(0, 10, m.PAGING.of(1, "old", "critical"))(minute) if minute < 30 else None
        ),
    ),
    Scenario(
        "a deployment in a gap was removed", [], during(0, 30, m.PAGING.of(1, "x", "critical"))
    ),
    Scenario(
        "two instances report one gap, and one is blind",
        [("Gap", APP), ("Blind",)],
        during(30, END, PAGING),
        during(30, END, PAGING, m.BLIND.of(1)),
    ),
    Scenario(
        "one of two instances fails a little, and neither lags",
        [],
        both(growing(m.FAILED, 1000, 8), during(0, END, m.LAG.of(600))),
        during(0, END, m.LAG.of(600)),
    ),
]
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda each: each.name)


@cache
def queries(source):
    """By rule, and then by the query's name."""
    field = "expr" if source is DataSource.PROMETHEUS else "rawSql"
    return {
        rule["title"]: {each["refId"]: each["model"][field] for each in rule["data"][:-1]}
        for rule in grafana_rules(source, "uid", CONSOLE, None)
    }


def test_every_rule_fires_in_some_scenario():
    assert {name for scenario in SCENARIOS for name, _ in scenario.expected} == BY_NAME.keys()


@each_scenario
def test_the_in_process_evaluator(scenario):
    engine = RuleEvaluator()
    for minute in range(END + 1):
        samples = [sample for _, own in scenario.reports(minute) for sample in own]
        firing = engine.step(60 * minute, samples, whole=bool(samples))
    assert firing == scenario.expected


def input_series(scenario):
    values = defaultdict(dict)
    for minute in range(END + 1):
        for instance, samples in scenario.reports(minute):
            for sample in samples:
                values[series_name(sample, instance=instance)][minute] = f"{sample.value:f}"

    def written(known, minute):
        return known.get(minute, "stale" if minute - 1 in known else "_")

    return [
        {"series": name, "values": " ".join(written(known, minute) for minute in range(END + 1))}
        for name, known in values.items()
    ]


def page(rule, values, *, reported):
    own = dict(zip(rule.by, values, strict=True))
    figures = f"{FIGURES} Likely cause: drift." if rule.with_figures and reported else ""
    evidence = f"/deployment?name={quote_plus(APP)}" if "deployment" in own else "/health"
    return {
        "exp_labels": own | {"service": "evalgap", "severity": rule.severity},
        "exp_annotations": {
            "summary": rule.summary.format(**own),
            "description": rule.description + figures,
            "runbook_url": f"{CONSOLE}/runbook#{rule.section}",
            "evidence_url": CONSOLE + evidence,
        },
    }


def prometheus_case(scenario):
    reported, at = any(scenario.reports(END)), {"eval_time": f"{END}m"}
    alerts, states = [], []
    for rule in RULES:
        firing = [values for name, values in scenario.expected if name == rule.name]
        pages = [page(rule, values, reported=reported) for values in firing]
        alerts.append(at | {"alertname": rule.name, "exp_alerts": pages})
        # Grafana's query is never empty, and is above 0 for all that fires or is pending.
        state, own = (
            queries(DataSource.PROMETHEUS)[rule.name]["state"],
            f'{{alertname="{rule.name}"}}',
        )
        by = ", ".join(rule.by)
        differ = f"(({state}) > 0 unless on ({by}) ALERTS{own}) or absent({state})"
        missed = f"ALERTS{own} unless on ({by}) ({state}) > 0"
        states += [at | {"expr": expr, "exp_samples": []} for expr in (differ, missed)]
    return {
        "name": scenario.name,
        "interval": "1m",
        "input_series": input_series(scenario),
        "alert_rule_test": alerts,
        "promql_expr_test": states,
    }


def test_prometheus_and_grafanas_queries_on_it(tmp_path):
    rules = write_yaml(tmp_path / "rules.yaml", rule_file(CONSOLE, interval_seconds=60))
    cases = [prometheus_case(scenario) for scenario in SCENARIOS]
    suite = {"rule_files": [str(rules)], "evaluation_interval": "1m", "tests": cases}
    promtool("test", "rules", write_yaml(tmp_path / "suite.yaml", suite))


@pytest.fixture(scope="module")
def ends(shared_db):  # noqa: F811
    """Each scenario has days of its own, ahead of now, since a view hides those long past."""
    ends, rows = {}, []
    for number, scenario in enumerate(SCENARIOS):
        start = int(time.time()) + number * 100_000
        ends[scenario.name] = start + 60 * END
        for minute in range(END + 1):
            for instance, samples in scenario.reports(minute):
                at = datetime.fromtimestamp(start + 60 * minute, UTC)
                rows += [asdict(sample) | {"instance": instance, "time": at} for sample in samples]
    shared_db.insert("metrics", rows)
    return ends


def alert_table(db, sql, end):
    """From the labels' values to the number, if the table is one that Grafana can alert on."""
    kinds, rows = ask_clickhouse(db, expand(sql, end - 300, end))
    assert list(kinds.values()) == ["string"] * (len(kinds) - 1) + ["number"]
    table = {tuple(row.values())[:-1]: row["value"] for row in rows}
    assert len(table) == len(rows) > 0
    return table


@each_scenario
def test_clickhouse(scenario, shared_db, ends):  # noqa: F811
    def holding(rule, seconds_before):
        sql = queries(DataSource.CLICKHOUSE)[rule.name]["state"]
        table = alert_table(shared_db, sql, ends[scenario.name] - seconds_before)
        return {(rule.name, labels) for labels, value in table.items() if value > 0}

    firing = set()
    for rule in RULES:
        if now := holding(rule, 0):
            firing |= now & holding(rule, rule.for_seconds)
    assert firing == scenario.expected


def test_clickhouse_gives_a_page_its_figures_and_is_never_empty(shared_db, ends):  # noqa: F811
    def figures(scenario):
        own = queries(DataSource.CLICKHOUSE)["EvalgapGap"]
        return {ref: alert_table(shared_db, sql, ends[scenario]) for ref, sql in own.items()}

    given = figures("a gap")
    assert [given[ref][APP,] for ref in ("gap", "low", "high")] == pytest.approx([12, 8, 16.5])
    assert (APP, "drift") in given["cause"]
    assert figures("silence")["gap"] == {(NOTHING,): 0}


def test_one_rule_pages_when_the_data_source_fails_and_no_other_resolves():
    rules = grafana_rules(DataSource.CLICKHOUSE, "uid", CONSOLE, None)
    states = {rule["title"]: {rule["noDataState"], rule["execErrState"]} for rule in rules}
    assert states.pop("EvalgapBlind") == {"Alerting"}
    assert set().union(*states.values()) == {"KeepLast"}


def test_grafanas_templates_parse_and_name_its_queries(tmp_path):
    rules = grafana_rules(DataSource.PROMETHEUS, "uid", CONSOLE, None)
    same = [{"alert": r["title"], "expr": "up", "annotations": r["annotations"]} for r in rules]
    file = write_yaml(tmp_path / "rules.yaml", {"groups": [{"name": "g", "rules": same}]})
    promtool("check", "rules", file)
    for source in DataSource:
        for ref in queries(source)["EvalgapGap"].keys() - {"state"}:
            assert f".Values.{ref} " in rules[0]["annotations"]["description"]
