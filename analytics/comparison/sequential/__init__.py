"""The sequential test that decides when an alert fires and resolves.

The alert is checked again and again as verdicts arrive, so a fixed 95% interval would raise false
alarms. docs/method.md explains the test. These modules are the engine. They do no I/O, and work for
any reference:

- `windows`: which windows of verdicts are tested, at what level, and cluster capping in each.
- `test`: whether one window is significantly worse than the reference.
- `episodes`: runs the test along a stream, to find when the alert fires and resolves.

These apply it to the store:

- `history`: loads production's verdicts in order of time.
- `evaluate`: builds the tests against the eval baseline and the floor, and updates alert states.
- `backtest`: replays all stored verdicts.
"""
