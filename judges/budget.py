"""The daily budget for LLM judges, and the thinning that makes it last the day. No I/O."""

import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from evalgap.llm import Completion, Failure
from evalgap.settings import BudgetSettings

SPENT = "budget_spent"
HOURS_A_DAY = 24
# Planning a little past midnight keeps chance from emptying the budget in the last minutes.
_SPARE_HOURS = 0.5
_MIN_HOURS_FOR_RATE = 1 / 6
# Until costs have been seen, a question is taken to cost one typical call, with this weight.
_PRIOR_QUESTIONS = 4
# A worker reserves this much of what is left, so that it need not write before each call.
_RESERVED_FRACTION = 0.02
_MAX_RESERVED_CALLS = 250


class Usage(Struct):
    """What one share of the budget was offered and has spent."""

    offered: int = 0
    """The questions that the first judge would have been asked without thinning."""
    admitted: int = 0
    """The offered questions that were drawn and have been asked."""
    calls: int = 0
    unpriced_calls: int = 0
    dollars: float = 0.0


def share_of(kind: str) -> str:
    """Return the name of the budget share that pays for this kind of rule."""
    return "policies" if kind == "policy" else "facts"


class Share:
    """One share of the budget. Usage is recorded by the hour, counted from the Unix epoch."""

    def __init__(
        self,
        limit: BudgetSettings,
        part: float,
        typical_cost: float,
        clock: Callable[[], float],
        *,
        background: bool = False,
    ) -> None:
        """A `background` share stops when what is left of the day equals what it has spent."""
        self.max_calls = None if limit.calls is None else limit.calls * part
        self.max_dollars = None if limit.dollars is None else limit.dollars * part
        self.own: defaultdict[int, Usage] = defaultdict(Usage)
        self.others: dict[int, Usage] = {}
        """What other workers, and earlier runs of this one, have used."""
        self.reserved = Usage()
        """What this worker has reserved in the shared records and not yet spent."""
        self.sync_usage: Callable[[], None] | None = None
        """Writes `own` with `reserved`, and then reads `others`."""
        self._typical_cost = typical_cost
        self._clock = clock
        self._background = background
        self._open_questions = 0
        self._open_calls: list[float] = []

    def offer(self, questions: int) -> float:
        """Return the probability of admitting an exchange, or 0 if the budget is spent.

        It is the remaining budget divided by what the rest of the day would cost at the last hour's
        demand. It is fixed before the exchange's own draw, so weighting by its inverse is unbiased.
        """
        hour, into_hour = divmod(self._clock() / 3600, 1)
        self.own[int(hour)].offered += questions
        demand = self._demand(into_hour)
        hours_left = HOURS_A_DAY - hour % HOURS_A_DAY - into_hour + _SPARE_HOURS

        today, lately = self._today(), self._used(HOURS_A_DAY)
        chance = 1.0
        for limit, spent, spent_lately, prior in (
            (self.max_calls, today.calls, lately.calls, 1.0),
            (self.max_dollars, today.dollars, lately.dollars, self._typical_cost),
        ):
            cost = (spent_lately + prior * _PRIOR_QUESTIONS) / (lately.admitted + _PRIOR_QUESTIONS)
            if limit is None or not cost:
                continue
            affordable = (limit - spent) / cost
            if affordable < questions:
                return 0.0
            free = max(affordable - self._open_questions, 1.0)
            chance = min(chance, free / (demand * hours_left))
        return chance

    @contextmanager
    def asking(self, questions: int) -> Iterator[None]:
        """Set aside what admitted questions will cost, since a whole batch is asked at once."""
        self._open_questions += questions
        try:
            yield
        finally:
            self._open_questions -= questions
            self._this_hour().admitted += questions

    async def pay_for(
        self, call: Callable[[], Awaitable[Completion]], estimate: float | None
    ) -> Completion:
        """Make a call and charge it, or raise Failure if it would exceed the limit.

        A call that fails is free, or an outage would use up the budget.
        """
        today = self._today()
        expected = max(estimate or 0.0, today.dollars / max(today.calls, 1))
        needed = Usage(
            calls=len(self._open_calls) + 1, dollars=math.fsum(self._open_calls) + expected
        )
        self._afford(needed)
        if self.sync_usage and (reserved := self._to_reserve(needed, expected)):
            # If two workers reserve the last of the budget at once, the later one sees the other.
            self.reserved = reserved
            self.sync_usage()
            self._afford(needed)
        self._open_calls.append(expected)
        try:
            completion = await call()
        finally:
            self._open_calls.remove(expected)
        # A server that reports no usage must not be free.
        cost = estimate if completion.cost is None else completion.cost
        usage = self._this_hour()
        usage.calls += 1
        # Background calls count as questions too, or live questions would seem to cost more.
        usage.admitted += self._background
        usage.unpriced_calls += cost is None
        usage.dollars += cost or 0.0
        self.reserved.calls -= 1
        self.reserved.dollars -= cost or 0.0
        return completion

    def published_usage(self) -> dict[int, Usage]:
        """Return this worker's usage by hour, with its reservation, for other workers to read."""
        # Even an idle share gets a row, so that the day's limits add up.
        now, reserved = self._this_hour(), self.reserved
        shown = replace(
            now,
            admitted=now.admitted + reserved.admitted,
            calls=now.calls + max(reserved.calls, 0),
            dollars=now.dollars + max(reserved.dollars, 0.0),
        )
        return {hour: shown if usage is now else usage for hour, usage in self.own.items()}

    def forget_before(self, hour: int) -> None:
        for by_hour in (self.own, self.others):
            for old in [each for each in by_hour if each < hour]:
                del by_hour[old]

    def _afford(self, needed: Usage) -> None:
        total = _sum((self._today(), needed))
        if self._background:
            midnight = self._hour() - self._hour() % HOURS_A_DAY
            total = _sum((total, needed, *(u for hour, u in self.own.items() if hour >= midnight)))
        if _exceeds(total.calls, self.max_calls) or _exceeds(total.dollars, self.max_dollars):
            raise Failure(SPENT)

    def _to_reserve(self, needed: Usage, price: float) -> Usage | None:
        """Return what to reserve, or None if enough is reserved or there is no limit."""
        total, lately = _sum((self._today(), needed)), self._used(HOURS_A_DAY)
        calls_left, short = [], False
        if self.max_calls is not None:
            calls_left.append(self.max_calls - total.calls)
            short |= needed.calls > self.reserved.calls
        if self.max_dollars is not None and price:
            calls_left.append((self.max_dollars - total.dollars) / price)
            short |= needed.dollars > self.reserved.dollars
        if not short:
            return None
        spare = min(int(min(calls_left) * _RESERVED_FRACTION), _MAX_RESERVED_CALLS)
        calls = needed.calls + spare
        # Reserve questions in proportion, or other workers would overestimate the cost of each.
        questions = calls * (lately.admitted + _PRIOR_QUESTIONS) / (lately.calls + _PRIOR_QUESTIONS)
        return Usage(admitted=round(questions), calls=calls, dollars=needed.dollars + spare * price)

    def _demand(self, into_hour: float) -> float:
        """Return questions per hour. A surge that has ended must not starve the next hour."""
        so_far = self._used(0).offered
        last_hour = so_far + (1 - into_hour) * self._used(1, 1).offered
        return min(last_hour, so_far / into_hour) if into_hour > _MIN_HOURS_FOR_RATE else last_hour

    def _hour(self) -> int:
        return int(self._clock() // 3600)

    def _this_hour(self) -> Usage:
        return self.own[self._hour()]

    def _today(self) -> Usage:
        return self._used(self._hour() % HOURS_A_DAY)

    def _used(self, from_hours_ago: int, to_hours_ago: int = 0) -> Usage:
        hours = range(self._hour() - from_hours_ago, self._hour() - to_hours_ago + 1)
        return _sum(used[h] for used in (self.own, self.others) for h in hours if h in used)


def divide(
    limit: BudgetSettings,
    kinds: Collection[str],
    typical_cost: float,
    clock: Callable[[], float],
    *,
    background: bool = False,
) -> dict[str, Share]:
    """Split the budget between policies and other rules. If only one is in use, it gets all."""
    parts = {"facts": 1 - limit.policy_share, "policies": limit.policy_share}
    needed = sorted(set(map(share_of, kinds)))
    parts = parts if len(needed) > 1 else dict.fromkeys(needed, 1.0)
    return {
        name: Share(limit, parts[name], typical_cost, clock, background=background)
        for name in needed
    }


def _exceeds(amount: float, limit: float | None) -> bool:
    return limit is not None and amount > limit


def _sum(usages: Iterable[Usage]) -> Usage:
    total = Usage()
    for usage in usages:
        total.offered += usage.offered
        total.admitted += usage.admitted
        total.calls += usage.calls
        total.dollars += usage.dollars
    return total
