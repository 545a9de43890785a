"""Builders of the three kinds of Grafana panel, and of the dashboard that holds them."""

import json
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeVar

from grafana_foundation_sdk.builders import common, dashboard, stat, table, timeseries
from grafana_foundation_sdk.cog.builder import Builder
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.cog.variants import Dataquery
from grafana_foundation_sdk.models import common as kinds
from grafana_foundation_sdk.models import dashboard as models

from evalgap.dashboards.design.measures import Measure
from evalgap.dashboards.rules import DEFAULT_CONSOLE_URL
from evalgap.dashboards.sources import DataSource, Json

Panel = timeseries.Panel | stat.Panel | table.Panel
P = TypeVar("P", timeseries.Panel, stat.Panel, table.Panel)
Steps = Sequence[tuple[float | None, str]]
"""Each colour, and the value that it starts at."""
Words = Mapping[str, tuple[str, str]]
"""For a value, the text and the colour to show."""

PLAIN: Steps = ((None, "text"),)
CONSOLE = "${console:raw}"
_SOURCE = "${source}"


class Line(NamedTuple):
    query: str
    name: str
    properties: Json


class _Target(Dataquery, Builder[Dataquery]):
    """The SDK has no model of a ClickHouse query."""

    def __init__(self, fields: Json) -> None:
        self._fields = fields

    def build(self) -> Dataquery:
        return self

    def to_json(self) -> Json:
        return self._fields


def above(warning: float, critical: float | None = None) -> Steps:
    return [(None, "green"), (warning, "orange"), *([(critical, "red")] if critical else [])]


def thresholds(steps: Steps) -> dashboard.ThresholdsConfig:
    built = [models.Threshold(value, colour) for value, colour in steps]
    return dashboard.ThresholdsConfig().mode(models.ThresholdsMode.ABSOLUTE).steps(built)


def mappings(words: Words, unknown: tuple[str, str]) -> list[Any]:
    """Value mappings.

    A missing value gets its own colour, or it would take the lowest threshold's.
    """
    missing = models.DashboardSpecialValueMapOptions(
        models.SpecialValueMatch.NULL_AND_NAN, models.ValueMappingResult(*unknown)
    )
    known = {value: models.ValueMappingResult(*shown) for value, shown in words.items()}
    return [*([models.ValueMap(known)] if known else []), models.SpecialValueMap(missing)]


def properties(given: Json) -> list[models.DynamicConfigValue]:
    return [models.DynamicConfigValue(name, value) for name, value in given.items()]


def link(title: str, url: str) -> Json:
    return {"title": title, "url": url}


def cell(column: str) -> str:
    """The clicked row's value in a column, for use in a link."""
    return f"${{__data.fields.{column}:percentencode}}"


def transform(name: str, **options: Any) -> models.DataTransformerConfig:
    return models.DataTransformerConfig(name, options=options)


def coloured(steps: Steps, unit: str = "percentunit") -> Json:
    """The properties of a table's column of numbers."""
    return {
        "unit": unit,
        "decimals": 1,
        "thresholds": thresholds(steps).build(),
        "custom.cellOptions": {"type": "color-text"},
    }


def line(source: DataSource, measure: Measure, **more: Any) -> Line:
    name = f"${{__field.labels.{measure.by[0]}}}" if measure.by else measure.name
    return Line(measure.text(source, in_time=True), name, more)


def colour(name: str) -> Json:
    return {"mode": "fixed", "fixedColor": name}


def figure(
    source: DataSource,
    title: str,
    about: str,
    measure: Measure,
    unit: str = "short",
    *,
    steps: Steps = PLAIN,
    words: Words | None = None,
    unknown: tuple[str, str] = ("No data", "orange"),
) -> stat.Panel:
    """A panel with one current number."""
    query = source.query("A", measure.text(source, in_time=False), _SOURCE)
    return (
        _panel(stat.Panel(), source, title, about, unit, [query], steps)
        .mappings(mappings(words or {}, unknown))
        .no_value(unknown[0])
        .graph_mode(kinds.BigValueGraphMode.NONE)
        .reduce_options(common.ReduceDataOptions().calcs(["last"]))
        .span(4)
        .height(4)
    )


def chart(
    source: DataSource,
    title: str,
    about: str,
    lines: Sequence[Line | Measure],
    unit: str = "short",
    *,
    limit: float | None = None,
) -> timeseries.Panel:
    """A time series panel. `limit` draws a line where an alert fires."""
    drawn = {
        ref: each if isinstance(each, Line) else line(source, each)
        for ref, each in zip(ascii_uppercase, lines, strict=False)
    }
    queries = [source.query(ref, one.query, _SOURCE, over_time=True) for ref, one in drawn.items()]
    steps = PLAIN if limit is None else ((None, "transparent"), (limit, "red"))
    styles = kinds.GraphThresholdsStyleMode
    style = styles.OFF if limit is None else styles.DASHED
    legend = common.VizLegendOptions().show_legend(True).placement(kinds.LegendPlacement.BOTTOM)
    panel = (
        _panel(timeseries.Panel(), source, title, about, unit, queries, steps)
        .thresholds_style(common.GraphThresholdsStyleConfig().mode(style))
        .legend(legend.display_mode(kinds.LegendDisplayMode.LIST))
        .tooltip(common.VizTooltipOptions().mode(kinds.TooltipDisplayMode.MULTI))
        .span_nulls(False)
        .axis_soft_min(0)
        .interval("1m")
        .span(12)
        .height(8)
    )
    for ref, one in drawn.items():
        # A query's frame also holds its times, which must keep their name.
        panel.override_by_query(ref, properties({"displayName": one.name} | one.properties))
    return panel.override_by_field_type("time", properties({"displayName": "Time"}))


def listing(
    source: DataSource,
    title: str,
    about: str,
    queries: Sequence[str],
    columns: Mapping[str, Json] = {},
) -> table.Panel:
    """A table panel. `columns` has the properties of the columns that need any."""
    as_table = {"format": "table"} if source is DataSource.PROMETHEUS else {}
    targets = [
        source.query(ref, text, _SOURCE) | as_table
        for ref, text in zip(ascii_uppercase, queries, strict=False)
    ]
    panel = (
        _panel(table.Panel(), source, title, about, "none", targets, PLAIN)
        .mappings(mappings({}, ("-", "gray")))
        # Otherwise a name or an id that looks like a number would be rounded, in links too.
        .override_by_field_type("string", properties({"unit": "string"}))
        .span(24)
        .height(8)
    )
    for name, given in columns.items():
        panel.override_by_name(name, properties(given))
    return panel


def variable(source: DataSource, name: str, query: str) -> dashboard.QueryVariable:
    return (
        dashboard.QueryVariable(name)
        .label(name.capitalize())
        .datasource(kinds.DataSourceRef(source.plugin, _SOURCE))
        .query(query)
        .refresh(models.VariableRefresh.ON_TIME_RANGE_CHANGED)
        .allow_custom_value(False)
    )


def board(
    source: DataSource,
    uid: str,
    title: str,
    about: str,
    since: str,
    parts: Sequence[Panel | dashboard.Row],
    variables: Sequence[dashboard.QueryVariable] = (),
) -> Json:
    ours = models.VariableOption(text=source.uid, value=source.uid)
    others = dashboard.DashboardLink("evalgap").type(models.DashboardLinkType.DASHBOARDS)
    console = dashboard.DashboardLink("Console").type(models.DashboardLinkType.LINK)
    built = (
        dashboard.Dashboard(title)
        .uid(f"evalgap-{uid}")
        .description(about)
        .tags(["evalgap"])
        .time(f"now-{since}", "now")
        .refresh("1m")
        .tooltip(models.DashboardCursorSync.CROSSHAIR)
        .links([others.tags(["evalgap"]), console.url(f"{CONSOLE}/").target_blank(True)])
        .variables(
            [
                dashboard.DatasourceVariable("source")
                .label("Data source")
                .type(source.plugin)
                .current(ours),
                dashboard.ConstantVariable("console").value(DEFAULT_CONSOLE_URL),
                *variables,
            ]
        )
    )
    for number, part in enumerate(parts, 1):
        if isinstance(part, dashboard.Row):
            built.with_row(part.id(number))
        else:
            built.with_panel(part.id(number))
    whole: Json = json.loads(JSONEncoder().encode(built.build()))
    # The SDK gives defaults to fields that Grafana 12's schema does not have.
    for each in whole["templating"]["list"]:
        for name in ("auto", "auto_min", "auto_count"):
            del each[name]
    for panel in whole["panels"]:
        panel.get("options", {}).pop("footer", None)
    return whole


def _panel(
    panel: P,
    source: DataSource,
    title: str,
    about: str,
    unit: str,
    targets: Sequence[Json],
    steps: Steps,
) -> P:
    return (
        panel.title(title)
        .description(about)
        .unit(unit)
        .thresholds(thresholds(steps))
        .datasource(kinds.DataSourceRef(source.plugin, _SOURCE))
        .targets([_Target(target) for target in targets])
    )
