"""Formats figures and times for people, the same way in every output."""

from datetime import datetime


def percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1%}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def points(fraction: float) -> str:
    """Format a fraction as signed percentage points."""
    return f"{100 * fraction:+z.1f}"


def with_interval(value: float, interval: tuple[float, float]) -> str:
    return f"{points(value)} ({points(interval[0])} to {points(interval[1])})"


def minute(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"


def dollars(amount: float) -> str:
    """Format a cost, with four decimals if it is under ten cents."""
    return f"${amount:,.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"
