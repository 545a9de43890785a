"""Compares a deployment's production traffic with a reference, and decides when to alert.

The reference is the eval baseline, or a fixed floor. Start reading at `report.gap_reports`.

- `estimate`: the gap over a window of time, with its interval.
- `sequential`: the test that fires and resolves the alert as verdicts arrive.
- `report`: both of these, with the cause, as one `GapReport`. `text` puts it in words.
- `auto_rejudge`: judges stored exchanges again after the judges or rules change.

The engine does not depend on where the reference comes from. A comparison with another reference,
such as other live traffic, should reuse it:

- Strata and expected rates: `estimate.expected` and `estimate.compare`. They take the reference as
  per-cluster totals (`BaselinePart`), whatever produced those.
- Clusters and capping: `estimate.queries` and `estimate.aggregates` in SQL, and
  `sequential.windows` in memory.
- The sequential test: `sequential.windows`, `test` and `episodes`. They take a `Stream` of verdicts
  and do no I/O.
- Alert states: `sequential.evaluate`, from `update_state` down.

The rest is particular to the eval baseline:

- Finding and loading the pinned runs: `estimate.deployments` and `estimate.inputs`.
- Allowing for judge errors that only production has: `estimate.judge_error`.
- Explaining the result: `estimate.status`, `decomposition` and `diagnostics`, `report`, `text`.

The two meet in `sequential.evaluate.sequential_tests`, which builds a test for each reference.
"""
