"""Turns evaluations and health into alerts, and sends them to webhooks.

In the order of the flow:

1. `gauges`: the worker publishes each deployment's latest evaluation as metrics.
2. `health`: reads those and the queue's metrics, without depending on the worker.
3. `rules`: every alert, as conditions on metrics.
4. `evaluator`: decides which rules fire, as Prometheus would.
5. `notifier` and `webhooks`: deliver each firing and resolution.

`acceptances` silences a known gap. Whether a gap is real is decided before all this, in
`analytics/comparison/sequential`.

To add an alert:

1. If no metric shows the condition, declare one in `telemetry/metrics.py`. If it comes from the
   store, emit it in `gauges.take_snapshot`, or in `gauges._flags` if it is per deployment. List it
   in docs/operations.md.
2. Add an `AlertRule` to `rules.RULES`. Webhooks, Prometheus and Grafana all read that list.
3. Give the rule a row in runbook.md, and a section with the anchor that its `section` names.
4. Run `make dashboards` to regenerate the committed rule files.
5. Add a scenario in which it fires to `tests/dashboards/test_rules.py`.
"""
