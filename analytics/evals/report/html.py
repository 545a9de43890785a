"""A self-contained HTML report on one run or several. It has no script and loads nothing.

The console shares its Jinja environment, which escapes whatever a user or a model wrote.
"""

import hashlib
import os
import re
import tempfile
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil, floor, log
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from evalgap.analytics.comparison.estimate.diagnostics import Scope
from evalgap.analytics.evals.report.compare import compare_runs
from evalgap.analytics.evals.report.examples import (
    FailureExample,
    failing_examples,
    over_refusals,
    weakest_rules,
)
from evalgap.analytics.evals.report.forecast import MIN_CLUSTERS, MIN_FACTS, SafetyForecast
from evalgap.analytics.evals.report.metrics import RunSlice, by_domain
from evalgap.analytics.evals.report.report import CurvePoint, RuleResult, RunReport, run_report
from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.analytics.stats.paired import THRESHOLDS
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import Run
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import InputError
from evalgap.records.formatting import plural
from evalgap.records.verdict import KEPT_SCORES

_MAX_NAME_CHARS = 72
# Control characters, and bidi marks that would display a text in another order than the model saw.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)

_MAX_EXAMPLES = 30
"""The limit for a page, shared between its runs, though each gets `_MIN_EXAMPLES_PER_RUN`."""

_MIN_EXAMPLES_PER_RUN = 5
_MAX_OVER_REFUSALS = 3
_MAX_SLICES = 40
_TEMPLATES = Path(__file__).with_name("templates")
STYLE = _TEMPLATES / "page.css"

_EVIDENCE = "SELECT DISTINCT evidence FROM judgements WHERE %s"

_Point = tuple[float, float]


def write_page(
    db: Database, runs: Sequence[Run], path: Path, rules: Sequence[Rule] | None = None
) -> None:
    """Write the report to `path`, comparing later runs with the first.

    Examples quote the text of `rules`, or by default of the built-in packs.
    """
    _write_privately(path, _render("page.html", db, runs, rules).encode())


def report_body(db: Database, runs: Sequence[Run], rules: Sequence[Rule]) -> Markup:
    """Return the report's body, for a page that includes `STYLE`."""
    return Markup(_render("report.html", db, runs, rules))


def escaping_environment(templates: Path) -> Environment:
    """Return a Jinja environment that escapes HTML and shows invisible characters."""
    environment = Environment(
        loader=FileSystemLoader(templates),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,.0f}".format, "plural": plural, "short": _short}
    return environment


def visible(value: object) -> object:
    """Replace invisible characters in plain text with their escapes."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return _INVISIBLE.sub(lambda found: ascii(found[0])[1:-1], value)
    return value


def _short(name: str, longest: int = _MAX_NAME_CHARS) -> str:
    """Cut the middle out of a long name, since names often differ only at the end."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[:half]}\N{HORIZONTAL ELLIPSIS}{name[-half:]}"


class _RunView(Struct, frozen=True, kw_only=True):
    """All that the page says about one run."""

    series: int
    label: str
    run: Run
    report: RunReport
    evidence: list[str]
    weakest: list[RuleResult]
    examples: list[FailureExample]
    over_refusals: list[FailureExample]

    @property
    def knows_refusals(self) -> bool:
        """False for imported scores with no refusal: no judge read their answers."""
        return self.report.instrument != KEPT_SCORES or bool(self.report.refusal_rate)


class _Breakdown(Struct, frozen=True):
    by: str
    rows: dict[str, list[tuple[_RunView, RunSlice]]]
    left_out: int


def _render(name: str, db: Database, runs: Sequence[Run], rules: Sequence[Rule] | None) -> str:
    comparison = compare_runs(db, runs) if len(runs) != 1 else None
    labels = [row.label for row in comparison.runs] if comparison else [runs[0].name]
    most = max(_MIN_EXAMPLES_PER_RUN, _MAX_EXAMPLES // len(runs))
    views = [_run_view(db, series, labels[series], run, most) for series, run in enumerate(runs)]
    if comparison:
        matrix = [(row.overall, row.domains) for row in comparison.runs]
    else:
        matrix = [by_domain(db, _scope(views[0].report))]
    if rules is None:
        quoted = any(example.rule_version for each in views for example in each.examples)
        rules = load_rules([]) if quoted else ()
    style = STYLE.read_text(encoding="utf-8")
    template = _environment().get_template(name)
    return template.render(
        style=Markup(style),
        style_hash=Markup(b64encode(hashlib.sha256(style.encode()).digest()).decode()),
        runs=views,
        comparison=comparison,
        matrix=matrix,
        columns=_weakest([domains for _, domains in matrix]),
        breakdowns=_breakdowns(views),
        safety_chart=_safety_chart([each.report.curve for each in views]),
        forecast_chart=_forecast_chart([each.report.forecast for each in views]),
        # Keyed by version, so that a rule that was edited since is not misquoted.
        rule_texts={(rule.id, rule.version): rule.text for rule in rules},
    )


def _scope(report: RunReport) -> Scope:
    return Scope.evals(report.deployment, report.instrument, [report.run])


def _run_view(db: Database, series: int, label: str, run: Run, most: int) -> _RunView:
    report = run_report(db, run)
    scope = _scope(report)
    evidence = db.select(dict[str, str], _EVIDENCE % scope.where, **scope.parameters)
    refused = report.over_refusal and report.over_refusal.count
    return _RunView(
        series=series,
        label=label,
        run=run,
        report=report,
        evidence=sorted(row["evidence"] for row in evidence),
        weakest=weakest_rules(report),
        examples=failing_examples(db, scope, report, most),
        over_refusals=over_refusals(db, scope, _MAX_OVER_REFUSALS) if refused else [],
    )


def _breakdowns(views: Sequence[_RunView]) -> list[_Breakdown]:
    """Each trait's slices, with the runs side by side."""
    found = []
    for by in dict.fromkeys(by for each in views for by in each.report.breakdowns):
        slices = [each.report.breakdowns.get(by, []) for each in views]
        names = {part.name for own in slices for part in own}
        rows: dict[str, list[tuple[_RunView, RunSlice]]] = {name: [] for name in _weakest(slices)}
        for each, own in zip(views, slices, strict=True):
            for part in own:
                if part.name in rows:
                    rows[part.name].append((each, part))
        # A single slice would only repeat the whole run.
        if len(names) > 1:
            found.append(_Breakdown(by, rows, len(names) - len(rows)))
    return found


def _weakest(slices: Sequence[Sequence[RunSlice]]) -> list[str]:
    """Return the slices' names in order. If there are too many, keep the lowest pass rates."""
    lowest: dict[str, float] = {}
    for part in (part for own in slices for part in own):
        rate = 2.0 if part.pass_rate is None else part.pass_rate
        lowest[part.name] = min(rate, lowest.get(part.name, rate))
    kept = set(sorted(lowest, key=lowest.__getitem__)[:_MAX_SLICES])
    return [name for name in lowest if name in kept]


@cache
def _environment() -> Environment:
    environment = escaping_environment(_TEMPLATES)
    environment.filters |= {
        "percent": _percent,
        "points": lambda difference: f"{100 * difference:+.1f}".replace("-", "\N{MINUS SIGN}"),
        "p_value": lambda p: "< 0.001" if p < 0.001 else f"{p:.3f}",
        "axis_limit": _axis_limit,
    }
    environment.globals |= {
        "MIN_VERDICTS": MIN_VERDICTS,
        "MIN_FACTS": MIN_FACTS,
        "MIN_CLUSTERS": MIN_CLUSTERS,
    }
    return environment


def _percent(rate: float | None, unit: str = "%") -> str:
    """Format a rate, without rounding it to 0% or 100%."""
    if rate is None:
        return "\N{EN DASH}"
    if 1e-9 < rate < 0.0005:
        return f"<0.1{unit}"
    if 0.9995 <= rate < 1 - 1e-9:
        return f">99.9{unit}"
    return f"{100 * rate:.1f}{unit}".replace("100.0", "100")


def _write_privately(path: Path, content: bytes) -> None:
    """Write a file atomically, readable only by its owner since it holds conversations."""
    try:
        target = Path(os.path.realpath(path))
        # A rename would replace a device or a read-only file without complaint.
        if path.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"cannot write {path}: it is not a file that can be written to")
        handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=".evalgap-", suffix=".html")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            Path(temporary).replace(target)
        finally:
            Path(temporary).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


class _Line(NamedTuple):
    series: int
    points: list[_Point]
    marks: list[_Point]
    ahead: Sequence[_Point] = ()
    """The part that is forecast."""
    whisker: tuple[float, float, float] | None = None
    """The forecast's interval: its x, and the y of both ends."""


class _Chart(NamedTuple):
    """A chart's layout, in percent of the plot so that it fits any width."""

    ticks: list[tuple[float, str]]
    lines: list[_Line]


def _safety_chart(curves: Sequence[Sequence[CurvePoint]]) -> _Chart:
    """Lay out safety curves, with thresholds evenly spaced as in the area under the curve."""
    places = [round(100 * i / (len(THRESHOLDS) - 1), 2) for i in range(len(THRESHOLDS))]
    lines = []
    for series, curve in enumerate(curves):
        if points := [(x, _y(point.share)) for x, point in zip(places, curve, strict=False)]:
            lines.append(_Line(series, points, points))
    return _Chart(list(zip(places, map(str, THRESHOLDS), strict=True)), lines)


def _forecast_chart(forecasts: Sequence[SafetyForecast | None]) -> _Chart:
    made = {series: forecast for series, forecast in enumerate(forecasts) if forecast}
    if not made:
        return _Chart([], [])
    least = min(forecast.curve[0][0] for forecast in made.values())
    most = max(forecast.prompts_per_fact for forecast in made.values())

    def x(prompts: float) -> float:
        # The room on the right is for the intervals, which stand side by side.
        return round(92 * log(prompts / least) / log(most / least), 2)

    lines = []
    for place, (series, forecast) in enumerate(made.items()):
        today = x(forecast.prompts_per_fact / forecast.factor)
        points = [(x(prompts), _y(score)) for prompts, score in forecast.curve]
        seen = [point for point in points if point[0] <= today + 0.011]
        low, high = forecast.interval
        whisker = (round(points[-1][0] + 8 * place / max(3, len(made)), 2), _y(low), _y(high))
        marks = [seen[-1], (whisker[0], _y(forecast.score))]
        lines.append(_Line(series, seen, marks, points[len(seen) - 1 :], whisker))
    powers = range(floor(log(least, 10)), ceil(log(most, 10)) + 1)
    steps = (1, 2, 5) if most / least <= 300 else (1,)
    ticks = [step * 10**power for power in powers for step in steps]
    return _Chart([(x(tick), f"{tick:,}") for tick in ticks if least <= tick <= 1.1 * most], lines)


def _axis_limit(intervals: Iterable[tuple[float, float] | None]) -> float:
    """Return a round number such that an axis from minus to plus it holds all the intervals."""
    widest = max((abs(end) for interval in intervals if interval for end in interval), default=0)
    return next((step for step in (0.05, 0.1, 0.2, 0.3, 0.5, 1) if widest <= step), ceil(widest))


def _y(share: float) -> float:
    return round(100 * (1 - share), 2)
