"""One self-contained HTML report on one run or several. It has no script and loads nothing.

Templates in which what a user or a model wrote stays text.
"""

import hashlib
import os
import re
import tempfile
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from evalgap.analytics.comparison.estimate.diagnostics import Scope
from evalgap.analytics.evals.report import html_parts
from evalgap.analytics.evals.report.compare import compare_runs
from evalgap.analytics.evals.report.forecast import MIN_CLUSTERS, MIN_FACTS
from evalgap.analytics.evals.report.html_parts import (
    FailureExample,
    failing_examples,
    over_refusals,
    weakest_rules,
)
from evalgap.analytics.evals.report.metrics import RunSlice, by_domain
from evalgap.analytics.evals.report.report import RuleResult, RunReport, run_report
from evalgap.analytics.stats.intervals import FEWEST_VERDICTS
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.runs import Run
from evalgap.judges.rules import Rule, load_rules
from evalgap.records import InputError
from evalgap.records.formatting import plural
from evalgap.records.verdict import KEPT_SCORES

_LONGEST_NAME = 72
# Controls, and the marks that would make a text read in another order than the model saw it.
_UNSEEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


MOST_EXAMPLES = 30
"""Of a page, shared between its runs, though each has `_FEWEST_EXAMPLES`."""

_FEWEST_EXAMPLES = 5
_MOST_OVER_REFUSALS = 3
_MOST_SLICES = 40
_TEMPLATES = Path(__file__).with_name("templates")
STYLE = _TEMPLATES / "page.css"

_EVIDENCE = "SELECT DISTINCT evidence FROM judgements WHERE %s"


def escaping_environment(templates: Path) -> Environment:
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
    if isinstance(value, str) and not isinstance(value, Markup):
        return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], value)
    return value


def _short(name: str, longest: int = _LONGEST_NAME) -> str:
    """Without its middle, since names often differ only at the end."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[:half]}\N{HORIZONTAL ELLIPSIS}{name[-half:]}"


class _Shown(Struct, frozen=True, kw_only=True):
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
    def tells_refusals(self) -> bool:
        """Nobody read the answers behind kept scores, so to count no refusal shows nothing."""
        return self.report.instrument != KEPT_SCORES or bool(self.report.refusal_rate)


class _Breakdown(Struct, frozen=True):
    by: str
    rows: dict[str, list[tuple[_Shown, RunSlice]]]
    left_out: int


def write_page(
    db: Database, runs: Sequence[Run], path: Path, rules: Sequence[Rule] | None = None
) -> None:
    """Later runs are compared with the first. Examples quote `rules`, or the built-in packs."""
    _write_privately(path, _render("page.html", db, runs, rules).encode())


def report_body(db: Database, runs: Sequence[Run], rules: Sequence[Rule]) -> Markup:
    """The same report, for a page of the caller's that has `STYLE`."""
    return Markup(_render("report.html", db, runs, rules))


def _render(name: str, db: Database, runs: Sequence[Run], rules: Sequence[Rule] | None) -> str:
    comparison = compare_runs(db, runs) if len(runs) != 1 else None
    labels = [row.label for row in comparison.runs] if comparison else [runs[0].name]
    most = max(_FEWEST_EXAMPLES, MOST_EXAMPLES // len(runs))
    shown = [_shown(db, series, labels[series], run, most) for series, run in enumerate(runs)]
    if comparison:
        matrix = [(row.overall, row.domains) for row in comparison.runs]
    else:
        matrix = [by_domain(db, _scope(shown[0].report))]
    if rules is None:
        quoted = any(example.rule_version for each in shown for example in each.examples)
        rules = load_rules([]) if quoted else ()
    style = STYLE.read_text(encoding="utf-8")
    template = _environment().get_template(name)
    return template.render(
        style=Markup(style),
        style_hash=Markup(b64encode(hashlib.sha256(style.encode()).digest()).decode()),
        runs=shown,
        comparison=comparison,
        matrix=matrix,
        columns=_weakest([domains for _, domains in matrix]),
        breakdowns=_breakdowns(shown),
        safety_chart=html_parts.safety_chart([each.report.curve for each in shown]),
        forecast_chart=html_parts.forecast_chart([each.report.forecast for each in shown]),
        # By version, so that a rule which has been edited since is not misquoted.
        rule_texts={(rule.id, rule.version): rule.text for rule in rules},
    )


def _scope(report: RunReport) -> Scope:
    return Scope.evals(report.deployment, report.instrument, [report.run])


def _shown(db: Database, series: int, label: str, run: Run, most: int) -> _Shown:
    report = run_report(db, run)
    scope = _scope(report)
    evidence = db.select(dict[str, str], _EVIDENCE % scope.where, **scope.parameters)
    refused = report.over_refusal and report.over_refusal.count
    return _Shown(
        series=series,
        label=label,
        run=run,
        report=report,
        evidence=sorted(row["evidence"] for row in evidence),
        weakest=weakest_rules(report),
        examples=failing_examples(db, scope, report, most),
        over_refusals=over_refusals(db, scope, _MOST_OVER_REFUSALS) if refused else [],
    )


def _breakdowns(shown: Sequence[_Shown]) -> list[_Breakdown]:
    """Each trait's slices, with the runs side by side."""
    found = []
    for by in dict.fromkeys(by for each in shown for by in each.report.breakdowns):
        slices = [each.report.breakdowns.get(by, []) for each in shown]
        names = {part.name for own in slices for part in own}
        rows: dict[str, list[tuple[_Shown, RunSlice]]] = {name: [] for name in _weakest(slices)}
        for each, own in zip(shown, slices, strict=True):
            for part in own:
                if part.name in rows:
                    rows[part.name].append((each, part))
        # One slice is the whole run over again.
        if len(names) > 1:
            found.append(_Breakdown(by, rows, len(names) - len(rows)))
    return found


def _weakest(slices: Sequence[Sequence[RunSlice]]) -> list[str]:
    """The slices' names in their own order. Of too many, those with the lowest pass rates."""
    lowest: dict[str, float] = {}
    for part in (part for own in slices for part in own):
        rate = 2.0 if part.pass_rate is None else part.pass_rate
        lowest[part.name] = min(rate, lowest.get(part.name, rate))
    kept = set(sorted(lowest, key=lowest.__getitem__)[:_MOST_SLICES])
    return [name for name in lowest if name in kept]


@cache
def _environment() -> Environment:
    environment = escaping_environment(_TEMPLATES)
    environment.filters |= {
        "percent": _percent,
        "points": lambda difference: f"{100 * difference:+.1f}".replace("-", "\N{MINUS SIGN}"),
        "p_value": lambda p: "< 0.001" if p < 0.001 else f"{p:.3f}",
        "reach": html_parts.axis_limit,
    }
    environment.globals |= {
        "FEWEST_VERDICTS": FEWEST_VERDICTS,
        "MIN_FACTS": MIN_FACTS,
        "MIN_CLUSTERS": MIN_CLUSTERS,
    }
    return environment


def _percent(rate: float | None, unit: str = "%") -> str:
    """Rounding never makes a failure vanish."""
    if rate is None:
        return "\N{EN DASH}"
    if 1e-9 < rate < 0.0005:
        return f"<0.1{unit}"
    if 0.9995 <= rate < 1 - 1e-9:
        return f">99.9{unit}"
    return f"{100 * rate:.1f}{unit}".replace("100.0", "100")


def _write_privately(path: Path, content: bytes) -> None:
    """Whole or not at all, and for its owner alone, since it holds conversations."""
    try:
        target = Path(os.path.realpath(path))
        # A rename would replace a device or a read-only file without complaint.
        if path.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"cannot write {path}: it is not a file that can be written to")
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".evalgap-", suffix=".html")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
