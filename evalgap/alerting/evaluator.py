"""Evaluates the alert rules on metrics as Prometheus would, for webhooks. No I/O."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from evalgap.alerting.rules import RULES, Above, Absent, AlertRule, Condition, RateAbove
from evalgap.telemetry.metrics import MetricSample


class FiringAlert(NamedTuple):
    rule: str
    labels: tuple[str, ...]
    """The values of the rule's `by`."""


class RuleEvaluator:
    def __init__(
        self, rules: Sequence[AlertRule] = RULES, firing: Iterable[FiringAlert] = ()
    ) -> None:
        """`firing` holds the alerts that were firing before a restart."""
        self._rules = rules
        self._firing = self._restored = set(firing)
        self._since: dict[FiringAlert, float] = {}
        self._counters: deque[tuple[float, Counter[str]]] = deque()
        windows = (c.seconds for rule in rules for c in rule.when if isinstance(c, RateAbove))
        self._history_seconds = max(windows, default=0)

    def step(
        self, now: float, samples: Sequence[MetricSample], *, whole: bool = True
    ) -> set[FiringAlert]:
        """The alerts that fire now. If samples are missing (`whole` is false), none resolves."""
        self._record_counters(now, samples)
        firing, since = set(), {}
        for rule in self._rules:
            for labels in {x for c in rule.when for x in self._matches(c, rule, now, samples)}:
                key = FiringAlert(rule.name, labels)
                since[key] = self._since.get(key, now)
                if key in self._firing or now - since[key] >= rule.for_seconds:
                    firing.add(key)
            if not whole:
                firing |= {key for key in self._firing if key.rule == rule.name}
            elif self._lacks_history(rule, now):
                firing |= {key for key in self._restored if key.rule == rule.name}
        self._firing, self._since = firing, since
        return set(firing)

    def _matches(
        self, condition: Condition, rule: AlertRule, now: float, samples: Sequence[MetricSample]
    ) -> Iterator[tuple[str, ...]]:
        own = [sample for sample in samples if sample.name == condition.metric.name]
        match condition:
            case Above(limit=limit, where=where):
                for sample in own:
                    if sample.value > limit and where.items() <= sample.labels.items():
                        yield tuple(sample.labels[name] for name in rule.by)
            case Absent() if not own:
                yield ()
            case RateAbove() if own:
                increase = self._increase(now - condition.seconds)
                more, whole = increase[condition.metric.name], increase[condition.of.name]
                if more >= condition.at_least and more > condition.share * whole:
                    yield ()

    def _lacks_history(self, rule: AlertRule, now: float) -> bool:
        """Whether a rate rule has too little history since a restart to show a recovery."""
        known = now - self._counters[0][0] if self._counters else 0
        return all(isinstance(each, RateAbove) and known < each.seconds for each in rule.when)

    def _increase(self, since: float) -> Counter[str]:
        return self._counters[-1][1] - next(each for at, each in self._counters if at >= since)

    def _record_counters(self, now: float, samples: Sequence[MetricSample]) -> None:
        totals: Counter[str] = Counter()
        for sample in samples:
            if sample.name.endswith("_total"):
                totals[sample.name] += round(sample.value)
        if totals:
            self._counters.append((now, totals))
        while len(self._counters) > 1 and self._counters[1][0] <= now - self._history_seconds:
            self._counters.popleft()
