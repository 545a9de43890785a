"""Estimates a gap and its interval from stratified, clustered verdicts.

In the order in which a report uses them:

1. `deployments` lists what there is to compare, with each instrument and baseline.
2. `queries` batches the deployments, and has the SQL that selects and clusters verdicts.
3. `inputs` loads each baseline and its labels.
4. `aggregates` sums the verdicts in ClickHouse, with large clusters capped.
5. `expected` reweights the baseline to production's mix of strata.
6. `compare` gives the gap, for the whole deployment and for each slice.
7. `judge_error` corrects it with labels, or allows for the judges' error.
8. `status` says why a result is inconclusive, and `decomposition` splits it by cause.

`diagnostics` has the figures that are shown beside the gap. Steps 2 and 4 to 6 are the engine,
which any reference can use. The others are particular to the eval baseline.
"""
