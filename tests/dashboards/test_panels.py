"""Every query of the committed dashboards, on ClickHouse and on Prometheus, with the same data."""

import json
import re
import time
from datetime import UTC, datetime

import pytest
from msgspec.structs import asdict, replace

from evalgap.alerting.gauges import take_snapshot
from evalgap.dashboards import export
from evalgap.dashboards.rules import NOTHING, grafana_rules
from evalgap.dashboards.sources import DataSource
from evalgap.records import Vote
from evalgap.runtime.worker.jobs import evaluate
from evalgap.settings import Settings
from evalgap.telemetry import metrics as m
from evalgap.telemetry.metrics import Snapshot
from tests.support.grafana import ask_clickhouse, expand
from tests.support.prometheus import prometheus, series_name
from tests.support.stored import outcomes, store, store_run
from tests.support.tables import data_dir, shared_db  # noqa: F401

APP = 'it\'s "ours", a\\b.* $x+é\\'
END = int(time.time()) // 60 * 60 - 120
START, OUTAGE = END - 1800, range(END - 1200, END - 600)
EVERYTHING = dict.fromkeys(("deployment", "domain", "rule"), "__all__")


def boards(source):
    return {each["uid"]: each for each in export.dashboards(source, "uid", "http://console")}


def panels(source):
    return {
        (uid.removeprefix("evalgap-"), panel["title"]): panel
        for uid, board in boards(source).items()
        for panel in board["panels"]
        if panel["type"] != "row"
    }


PANELS = {source: panels(source) for source in DataSource}


def voted(rows):
    def votes(outcome):
        return (
            Vote(judge="priced", outcome=outcome, cost=0.002),
            Vote(judge="lenient", outcome="unscored" if outcome == "unscored" else "pass"),
        )

    return [
        (exchange, replace(read, verdicts=(replace(one, votes=votes(one.outcome)),)))
        for exchange, read in rows
        for one in read.verdicts
    ]


def of_the_spool(age):
    """`age` is the seconds since the start."""
    rates = {m.SEEN: 10, m.SAMPLED: 2, m.STORED: 1.5, m.POSTED: 1, m.OPTED_OUT: 0, m.LOST: 0.5}
    levels = {m.PENDING: 3, m.PENDING_BYTES: 900, m.LAG: 7, m.JUDGE_DOWN: 0, m.BLIND: 0, m.STALE: 0}
    return [
        *(s for metric, rate in rates.items() for s in metric.of(1000 + rate * age)),
        *(s for metric, level in levels.items() for s in metric.of(level)),
        *m.DROPPED.of(age / 2, "spool_full"),
        *m.PROXY_ERRORS.of(age / 10, "upstream"),
        # This one is reset every ten minutes.
        *m.FAILED.of(age % 600 / 10 + 3),
    ]


@pytest.fixture(scope="module")
def history(shared_db, data_dir):  # noqa: F811
    """Two instances' reports for half an hour, with an outage in the middle."""
    db, settings = shared_db, Settings(data_dir=data_dir)
    seen = {"time": datetime.fromtimestamp(END - 90, UTC)}
    for name, passes in ((APP, 120), ("steady", 190)):
        store_run(db, f"eval of {name}", ("child.honey", 190, 10), deployment=name)
        live = outcomes("child.honey", passes, 200 - passes, 6, deployment=name, **seen)
        store(db, voted([*live, *outcomes("pets.grapes", 1, 1, deployment=name, **seen)]))
    usage = {"calls": 40, "dollars": 1.5, "max_dollars": 6}
    db.insert(
        "spending", [{"hour": datetime.now(UTC).replace(microsecond=0), "share": "facts"} | usage]
    )
    db.insert("checks", [{"time": datetime.now(UTC), "state": "steady", "accuracy": 0.93}])
    evaluate(db, settings)
    snapshot = take_snapshot(db, settings, Snapshot(due=0), due=0)
    published = [sample for sample in snapshot.samples if sample.name != m.EVALUATED.name]
    return [
        (at, instance, [*published, *of_the_spool(at - START), *m.EVALUATED.of(at - 20)])
        for at in range(START, END + 1, 30)
        if at not in OUTAGE
        for instance in "ab"
    ]


@pytest.fixture(scope="module")
def clickhouse(shared_db, history):  # noqa: F811
    rows = [
        asdict(sample) | {"time": at, "instance": instance}
        for at, instance, samples in history
        for sample in samples
    ]
    shared_db.insert("metrics", rows)

    def ask(sql, end=END, **variables):
        return ask_clickhouse(shared_db, expand(sql, START, end, **EVERYTHING | variables))

    return ask


@pytest.fixture(scope="module")
def server(tmp_path_factory, history):
    lines = [
        f"{series_name(sample, instance=instance)} {sample.value} {at}\n"
        for at, instance, samples in history
        for sample in samples
    ]
    with prometheus(tmp_path_factory.mktemp("p"), history="".join(lines) + "# EOF\n") as running:
        yield running


def sql_of(board, title):
    return PANELS[DataSource.CLICKHOUSE][board, title]["targets"][0]["rawSql"]


def ask_prometheus(server, target):
    query = expand(target["expr"], START, END, deployment=APP)
    if target["range"]:
        found = server.get("/api/v1/query_range", query=query, start=START, end=END, step=60)
        return found["data"]["result"]
    return server.query(query, time=END)


def overrides(panel, matcher):
    return {
        each["matcher"]["options"]: {p["id"]: p["value"] for p in each["properties"]}
        for each in panel["fieldConfig"]["overrides"]
        if each["matcher"]["id"] == matcher
    }


def check_shape(panel, target, kinds, rows):
    assert rows, target["rawSql"]
    if panel["type"] == "stat":
        assert (list(kinds.values()), len(rows)) == (["number"], 1)
    elif panel["type"] == "timeseries":
        name = overrides(panel, "byFrameRefID")[target["refId"]]["displayName"]
        labels = dict.fromkeys(re.findall(r"__field\.labels\.(\w+)", name), "string")
        assert kinds == {"time": "time", **labels, "value": "number"}
        assert target["format"] == 0
        assert [row["time"] for row in rows] == sorted(row["time"] for row in rows)
        assert all(row[label] for row in rows for label in labels)
    elif pivots := panel.get("transformations"):
        across = pivots[0]["options"]
        assert list(kinds) == [across["rowField"], across["columnField"], across["valueField"]]
        assert list(overrides(panel, "byName")) == ["{rowField}\\{columnField}".format(**across)]
    else:
        linked = re.findall(r"__data\.fields\.(\w+)", json.dumps(panel))
        assert {*overrides(panel, "byName"), *linked} <= kinds.keys()


@pytest.mark.parametrize("key", PANELS[DataSource.CLICKHOUSE], ids=": ".join)
def test_a_panel_has_rows_of_the_right_shape_on_clickhouse(key, clickhouse):
    panel = PANELS[DataSource.CLICKHOUSE][key]
    assert panel["description"] and panel["fieldConfig"]["defaults"]["unit"]
    # Evaluations and votes were made just now.
    end = int(time.time()) + 1 if key[1] in ("What changed", "Each judge") else END
    for target in panel["targets"]:
        check_shape(panel, target, *clickhouse(target["rawSql"], end, deployment=APP))


@pytest.mark.parametrize(
    "key", [key for key in PANELS[DataSource.PROMETHEUS] if key[1] != "Deployments"], ids=": ".join
)
def test_a_panel_shows_the_same_on_prometheus(key, clickhouse, server):
    targets = (
        PANELS[source][key]["targets"] for source in (DataSource.PROMETHEUS, DataSource.CLICKHOUSE)
    )
    for target, twin in zip(*targets, strict=True):
        latest = {
            tuple(each["metric"].values()): float(each.get("values", [each.get("value")])[-1][1])
            for each in ask_prometheus(server, target)
        }
        kinds, rows = clickhouse(twin["rawSql"], deployment=APP)
        labels = [name for name, kind in kinds.items() if kind == "string"]
        same = {tuple(row[name] for name in labels): [*row.values()][-1] for row in rows}
        assert latest == pytest.approx(same, rel=0.01)


def test_the_table_of_deployments_is_the_engines_on_both(clickhouse, server, shared_db):  # noqa: F811
    _, rows = clickhouse(sql_of("overview", "Deployments"))
    assert [(row["deployment"], row["status"], row["firing"]) for row in rows] == [
        (APP, "gap", 1),
        ("steady", "inconclusive", 0),
    ]
    (stored,) = shared_db.select(dict, "SELECT * FROM alerts WHERE firing")
    figures = [rows[0][name] for name in ("gap", "gap from", "gap to")]
    assert figures == [stored["gap"], stored["gap_low"], stored["gap_high"]]

    panel = PANELS[DataSource.PROMETHEUS]["overview", "Deployments"]
    organize, merged = panel["transformations"][1]["options"], {APP: {}, "steady": {}}
    for target in panel["targets"]:
        column = f"Value #{target['refId']}"
        for each in ask_prometheus(server, target):
            row = merged[each["metric"]["deployment"]]
            row |= each["metric"]
            if column not in organize["excludeByName"]:
                row[organize["renameByName"][column]] = float(each["value"][1])
    assert list(merged.values()) == [{k: v for k, v in row.items() if v != ""} for row in rows]


def test_instances_add_up_for_the_spool_and_not_for_the_store(clickhouse):
    def shown(board, title):
        return clickhouse(sql_of(board, title))[1][0]["figure"]

    assert (shown("pipeline", "Waiting"), shown("pipeline", "Lag")) == (6, 7)
    assert (shown("overview", "Gaps firing"), shown("judges", "Cost today")) == (1, 1.5)


def test_an_outage_breaks_the_line_and_empties_every_figure(clickhouse):
    for chart in (("overview", "Pass rate"), ("judges", "Votes in the last hour")):
        _, rows = clickhouse(sql_of(*chart), deployment=APP)
        empty = {datetime.fromisoformat(r["time"]).timestamp() for r in rows if r["value"] is None}
        assert empty == set(OUTAGE[::60])
    for panel in PANELS[DataSource.CLICKHOUSE].values():
        if panel["type"] == "stat":
            assert clickhouse(panel["targets"][0]["rawSql"], OUTAGE[-1])[1] == []
            missing = panel["fieldConfig"]["defaults"]["mappings"][-1]["options"]
            assert missing["match"] == "null+nan" and missing["result"]["color"] != "green"


def test_the_matrix_leads_to_rules_and_to_failures(clickhouse):
    _, cells = clickhouse(sql_of("matrix", "Production's pass rate"))
    assert [tuple(cell.values()) for cell in cells if cell["deployment"] == APP] == [
        (APP, "c", 0.6),
        (APP, "p", None),
    ]
    _, (rule,) = clickhouse(sql_of("matrix", "Rules"), deployment=APP, domain="c")
    assert [*rule.values()][2:] == ["child.honey", 0.6, 200, 80, 6, 0.95, 200]
    _, failed = clickhouse(
        sql_of("matrix", "Failing exchanges"), deployment=APP, rule="pets.grapes"
    )
    assert [(row["deployment"], row["rule"]) for row in failed] == [(APP, "pets.grapes")]


def test_each_judge_has_its_dissent_and_no_cost_where_none_is_known(clickhouse):
    _, (lenient, priced) = clickhouse(sql_of("judges", "Each judge"), int(time.time()) + 1)
    assert (lenient["cost"], lenient["outvoted"]) == (None, pytest.approx(92 / 404))
    assert (priced["cost"], priced["outvoted"]) == (pytest.approx(416 * 0.002), 0)


def test_variables_offer_what_there_is(clickhouse, server):
    offered = {
        (uid, each["name"]): [
            name for row in clickhouse(each["query"], deployment=APP)[1] for name in row.values()
        ]
        for uid, board in boards(DataSource.CLICKHOUSE).items()
        for each in board["templating"]["list"]
        if each["type"] == "query"
    }
    assert offered == {
        ("evalgap-overview", "deployment"): [APP, "steady"],
        ("evalgap-matrix", "deployment"): [APP, "steady"],
        ("evalgap-matrix", "domain"): ["c", "p"],
        ("evalgap-matrix", "rule"): ["child.honey", "pets.grapes"],
    }
    variable = boards(DataSource.PROMETHEUS)["evalgap-overview"]["templating"]["list"][-1]
    metric, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", variable["query"]).groups()
    names = server.get(f"/api/v1/label/{label}/values", **{"match[]": metric})["data"]
    allowed = variable["regex"].strip("/")
    assert [name for name in (*names, "a`b") if re.search(allowed, name)] == [APP, "steady"]


def test_grafanas_alert_queries_on_prometheus_are_never_empty(server):
    for rule in grafana_rules(DataSource.PROMETHEUS, "uid", "http://console", None):
        for query in rule["data"][:-1]:
            for at in (END, START - 3600):
                assert server.query(query["model"]["expr"], time=at)
    (rule, *_) = grafana_rules(DataSource.PROMETHEUS, "uid", "http://console", None)
    gaps = server.query(rule["data"][1]["model"]["expr"], time=END)
    assert {each["metric"]["deployment"]: round(float(each["value"][1])) for each in gaps} == {
        APP: 35,
        "steady": 0,
        NOTHING: 0,
    }
