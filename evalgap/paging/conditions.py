"""The few kinds of condition that an alert is made of.

Each is a plain description. `engine.py` evaluates it for webhooks, and `dashboards/` writes it as
PromQL and as SQL. A condition is on the metrics of every instance together.
"""

from msgspec import Struct

from evalgap.telemetry.metrics import Metric


class Above(Struct, frozen=True):
    """A gauge's latest value, in any series that has these labels, is above the limit."""

    metric: Metric
    limit: float = 0
    where: dict[str, str] = {}


class Outgrew(Struct, frozen=True):
    """In the last `seconds`, one counter grew by `at_least`, and by over `share` of another's."""

    metric: Metric
    share: float
    of: Metric
    seconds: int
    at_least: float = 1


class Absent(Struct, frozen=True):
    """No instance reports this metric."""

    metric: Metric


Condition = Above | Outgrew | Absent
