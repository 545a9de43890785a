"""The dashboard of pass rates by deployment, domain and rule. ClickHouse only."""

from grafana_foundation_sdk.builders.dashboard import DashboardLink, QueryVariable
from grafana_foundation_sdk.models.common import (
    TableCellBackgroundDisplayMode,
    TableColoredBackgroundCellOptions,
)
from grafana_foundation_sdk.models.dashboard import DashboardLinkType, VariableOption

from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.dashboards.design import panels
from evalgap.dashboards.design.measures import chosen, over_time
from evalgap.dashboards.design.panels import CONSOLE, Panel, cell, link
from evalgap.dashboards.sources import DataSource, Json

_SOURCE = DataSource.CLICKHOUSE
_ALL = "__all__"
_RATES: panels.Steps = ((None, "red"), (0.7, "orange"), (0.9, "green"))
_LIVE = "source = 'production' AND $__timeFilter_ms(time)"
_BASELINE = "source = 'eval'"
_DOMAIN = "if(domain = '', '(none)', domain)"
_COLUMNS = {"deployment": "deployment", "domain": _DOMAIN, "rule": "rule"}
_RULE_PARENTS = ("deployment", "domain")
_SCORED = "outcome IN ('pass', 'fail')"


def matrix() -> Json:
    board = panels.board(
        _SOURCE,
        "matrix",
        "evalgap: models by domain",
        "Where each deployment fails: by domain, by rule, and in single exchanges.",
        "7d",
        [
            _grid(
                "Production's pass rate",
                "The verdicts that a gap counts, weighted by their chance of being sampled.",
                _LIVE,
            ),
            _grid(
                "The baseline's pass rate",
                "The pinned evals, whenever they ran. They ask another mix of questions, so the "
                "difference from production is not the gap.",
                _BASELINE,
            ),
            _rules(),
            _trend(),
            _failures(),
        ],
        [
            _variable("deployment"),
            _variable("domain", "deployment"),
            _variable("rule", *_RULE_PARENTS),
        ],
    )
    # Each panel scans the verdicts, so refresh seldom.
    return board | {"refresh": "15m"}


def _within(*variables: str) -> str:
    return "".join(
        f"\n  AND ({chosen(name)} = '{_ALL}' OR {_COLUMNS[name]} = {chosen(name)})"
        for name in variables
    )


def _rate(side: str = "1") -> str:
    scored = f"{_SCORED} AND {side}"
    passed = f"sumIf(full_weight, outcome = 'pass' AND {side})"
    return (
        f"if(countIf({scored}) < {MIN_VERDICTS}, NULL,"
        f" {passed} / nullIf(sumIf(full_weight, {scored}), 0))"
    )


def _narrowed(deployment: str, domain: str, rule: str = _ALL) -> str:
    return (
        "/d/evalgap-matrix?${__url_time_range}&var-source=${source:percentencode}"
        f"&var-deployment={deployment}&var-domain={domain}&var-rule={rule}"
    )


def _variable(name: str, *within: str) -> QueryVariable:
    query = (
        f"SELECT DISTINCT {_COLUMNS[name]} AS name FROM v_verdicts"
        f"\nWHERE ({_LIVE} OR {_BASELINE}){_within(*within)}\nORDER BY name LIMIT 1000"
    )
    return (
        panels.variable(_SOURCE, name, query)
        .include_all(True)
        .all_value(_ALL)
        .current(VariableOption(text="All", value="$__all"))
    )


def _grid(title: str, about: str, side: str) -> Panel:
    query = (
        f"SELECT deployment, {_DOMAIN} AS area, {_rate()} AS rate\n"
        f"FROM v_verdicts WHERE {side} GROUP BY deployment, area ORDER BY area, deployment"
    )
    pivot = panels.transform(
        "groupingToMatrix",
        rowField="deployment",
        columnField="area",
        valueField="rate",
        emptyValue="null",
    )
    target = _narrowed("${__data.fields[0]:percentencode}", "${__field.name:percentencode}")
    names = {"displayName": "deployment", "custom.cellOptions": {"type": "auto"}, "links": []}
    return (
        panels.listing(
            _SOURCE,
            title,
            f"{about} A cell with under {MIN_VERDICTS} verdicts has no rate. Click a cell for "
            "its rules and failures.",
            [query],
            {"deployment\\area": names | {"custom.minWidth": 180}},
        )
        .with_transformation(pivot)
        .unit("percentunit")
        .decimals(0)
        .min_width(80)
        .thresholds(panels.thresholds(_RATES))
        .cell_options(TableColoredBackgroundCellOptions(TableCellBackgroundDisplayMode.BASIC))
        .data_links([DashboardLink("Its rules").type(DashboardLinkType.LINK).url(target)])
        .height(7)
    )


def _rules() -> Panel:
    live = "source = 'production'"
    query = f"""SELECT deployment, {_DOMAIN} AS area, rule,
  {_rate(live)} AS production,
  countIf({_SCORED} AND {live}) AS verdicts, countIf(outcome = 'fail' AND {live}) AS failures,
  countIf(outcome = 'unscored' AND code != 'thinned' AND {live}) AS unscored,
  {_rate(_BASELINE)} AS baseline,
  countIf({_SCORED} AND {_BASELINE}) AS "baseline verdicts"
FROM v_verdicts WHERE ({_LIVE} OR {_BASELINE}){_within(*_RULE_PARENTS)}
GROUP BY deployment, area, rule ORDER BY failures DESC, production, deployment, rule LIMIT 500"""
    evidence = f"{CONSOLE}/deployment?name={cell('deployment')}"
    failures = _narrowed(cell("deployment"), cell("area"), cell("rule"))
    return panels.listing(
        _SOURCE,
        "Rules",
        "Those with most failures first. These rates have no interval: the console shows "
        "whether a difference is significant.",
        [query],
        {
            "deployment": {"links": [link("Open in the console", evidence)]},
            "area": {"displayName": "domain"},
            "rule": {"links": [link("Its failures", failures)]},
            "production": panels.coloured(_RATES),
            "baseline": panels.coloured(_RATES),
        },
    ).span(16)


def _trend() -> Panel:
    rows = (
        f"SELECT $__timeInterval(time) AS at, {_rate()} AS figure FROM v_verdicts"
        f"\nWHERE {_LIVE}{_within(*_COLUMNS)} GROUP BY at"
    )
    return (
        panels.chart(
            _SOURCE,
            "Production's pass rate over time",
            f"For the chosen deployment, domain and rule. A step with under {MIN_VERDICTS} "
            "verdicts has no point.",
            [panels.Line(over_time(rows), "pass rate", {"custom.showPoints": "always"})],
            "percentunit",
        )
        .axis_soft_max(1)
        .max_data_points(30)
        .span(8)
    )


def _failures() -> Panel:
    query = f"""SELECT time, exchange, deployment, rule, severity, code AS how,
  stage AS "judged by", model_version AS model
FROM v_verdicts WHERE {_LIVE} AND outcome = 'fail'{_within(*_COLUMNS)}
ORDER BY time DESC LIMIT 200"""
    opens = link("Read it in the console", f"{CONSOLE}/exchange?id={cell('exchange')}")
    return panels.listing(
        _SOURCE,
        "Failing exchanges",
        "The latest 200. Their text and the judges' reasons are in the console.",
        [query],
        {"exchange": {"links": [opens | {"targetBlank": True}]}},
    ).height(12)
