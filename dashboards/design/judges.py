"""The dashboard of judge health and cost."""

from evalgap.analytics.stats.intervals import MIN_VERDICTS
from evalgap.dashboards.design import panels
from evalgap.dashboards.design.measures import Measure
from evalgap.dashboards.design.panels import Panel, above, chart, coloured, figure
from evalgap.dashboards.design.pipeline import limit_of, monitoring_status
from evalgap.dashboards.sources import DataSource, Json
from evalgap.telemetry import metrics

_NO_JUDGE = ("No LLM judge, or no data", "gray")
_EACH_JUDGE = f"""WITH vote != 'unscored' AS answered,
  answered AND voters > 1 AND outcome != 'unscored' AS on_panel
SELECT judge, count() AS votes,
  if(votes < {MIN_VERDICTS}, NULL, avg(NOT answered)) AS "no answer",
  if(countIf(answered) < {MIN_VERDICTS}, NULL, avgIf(vote = 'fail', answered))
    AS "votes to fail",
  if(countIf(on_panel) < {MIN_VERDICTS}, NULL, avgIf(vote != outcome, on_panel)) AS outvoted,
  sum(dollars) AS cost, 1000 * avg(dollars) AS "cost of 1,000"
FROM v_votes WHERE $__timeFilter_ms(judged_at) AND code != 'budget_spent'
GROUP BY judge ORDER BY judge"""
_UNSCORED = """SELECT deployment, code AS cause, count() AS verdicts FROM v_verdicts
WHERE source = 'production' AND outcome = 'unscored' AND code != 'thinned'
  AND $__timeFilter_ms(time)
GROUP BY ALL ORDER BY verdicts DESC LIMIT 100"""


def judges(source: DataSource) -> Json:
    return panels.board(
        source,
        "judges",
        "evalgap: judge health and cost",
        "Are the judges answering, have they drifted, and what do they cost?",
        "24h",
        [
            *monitoring_status(source),
            *_figures(source),
            *_charts(source),
            *(_tables(source) if source is DataSource.CLICKHOUSE else []),
        ],
    )


def _figures(source: DataSource) -> list[Panel]:
    return [
        figure(
            source,
            "Worst failure rate",
            "The largest share of the last hour's questions that one judge did not answer.",
            Measure(metrics.JUDGE_FAILURES),
            "percentunit",
            steps=above(0.05, limit_of(metrics.JUDGE_FAILURES)),
            unknown=("Too few votes", "gray"),
        ),
        figure(
            source,
            "Drift",
            "Whether the judges' verdicts on the fixed labelled set have changed.",
            Measure(metrics.JUDGE_DRIFTED),
            words={"0": ("Steady", "green"), "1": ("Changed", "red")},
            unknown=("Not checked", "gray"),
        ),
        figure(
            source,
            "Cost today",
            "The judges' cost on live traffic in this UTC day, where a model's price is known.",
            Measure(metrics.JUDGE_DOLLARS, total=True),
            "currencyUSD",
            unknown=_NO_JUDGE,
        ),
        figure(
            source,
            "Budget used",
            "How much is used of the part of today's budget that is nearest to its limit.",
            Measure(metrics.BUDGET_USED),
            "percentunit",
            steps=above(0.9, 1),
            unknown=_NO_JUDGE,
        ),
    ]


def _charts(source: DataSource) -> list[Panel]:
    judge, share = ("judge",), ("share",)
    return [
        chart(
            source,
            "Verdicts in the last hour",
            "Production verdicts by outcome, unweighted. Unscored is neither pass nor fail.",
            [
                Measure(metrics.VERDICTS, by=("outcome",)),
                Measure(metrics.OVER_BUDGET, "unscored: out of budget"),
            ],
        ),
        chart(
            source,
            "Votes in the last hour",
            "The questions that each LLM judge was asked. The local judge does not vote.",
            [Measure(metrics.VOTES, by=judge)],
        ),
        chart(
            source,
            "Questions with no answer",
            "The share of each judge's questions in the last hour. The alert fires above the line.",
            [Measure(metrics.JUDGE_FAILURES, by=judge)],
            "percentunit",
            limit=limit_of(metrics.JUDGE_FAILURES),
        ).span(8),
        chart(
            source,
            "Outage",
            "How long a judge has been down. Samples that need it wait in the spool.",
            [Measure(metrics.JUDGE_DOWN, "down for")],
            "s",
            limit=limit_of(metrics.JUDGE_DOWN),
        ).span(8),
        chart(
            source,
            "Accuracy on the fixed set",
            "At the latest scheduled check. It is absent until a labelled set is checked.",
            [Measure(metrics.JUDGE_ACCURACY, "accuracy")],
            "percentunit",
        )
        .axis_soft_max(1)
        .span(8),
        chart(
            source,
            "Cost so far that day",
            "By share of the budget. It starts again at midnight UTC.",
            [Measure(metrics.JUDGE_DOLLARS, by=share)],
            "currencyUSD",
        ).span(8),
        chart(
            source,
            "Calls so far that day",
            "By share of the budget, including calls whose price is not known.",
            [Measure(metrics.JUDGE_CALLS, by=share)],
        ).span(8),
        chart(
            source,
            "Budget used that day",
            "At the line, verdicts that need an LLM judge are left unscored.",
            [Measure(metrics.BUDGET_USED, by=share)],
            "percentunit",
            limit=1,
        ).span(8),
    ]


def _tables(source: DataSource) -> list[Panel]:
    dollars = {"unit": "currencyUSD", "decimals": 2}
    return [
        panels.listing(
            source,
            "Each judge",
            "Its votes in the period, on evals and probes too. Outvoted is how often the panel's "
            "verdict differed from its vote.",
            [_EACH_JUDGE],
            {
                "no answer": coloured(above(0.05, limit_of(metrics.JUDGE_FAILURES))),
                "votes to fail": coloured(panels.PLAIN),
                "outvoted": coloured(panels.PLAIN),
                "cost": dollars,
                "cost of 1,000": dollars,
            },
        ).span(14),
        panels.listing(
            source,
            "Why verdicts are unscored",
            "Production verdicts in the period. Those skipped to fit the budget are left out, "
            "since the others are weighted to make up for them.",
            [_UNSCORED],
        ).span(10),
    ]
