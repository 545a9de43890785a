"""Parses times as people write them, and converts them for the store. No zone means UTC."""

import re
import warnings
from datetime import UTC, datetime, timedelta
from typing import Literal

from dateutil import parser

DateOrder = Literal["dmy", "mdy"]

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_AGO = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([smhdw])", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(\.\d+)?([eE]\+?\d+)?")
_ISO = re.compile(r"[\d-]{10}[T ]\d\d:[\d:.+-]+Z?")
_YEAR_FIRST = re.compile(r"\d{4}\D")
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d\d")
_RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        # A zone's name after its offset, as JavaScript, Java and Go print it.
        (r"(:[\d.]{2,12} ?(Z|(GMT)?[+-][\d:]{4,5}))( ?[(\[].{1,60}[)\]]| [A-Z]{3,5})$", r"\1"),
        # A clock with no colons, as in a file's name. Its dashes would read as an offset.
        (r"^([\d./-]{8,10})[T_ ](\d\d)([-.])(\d\d)\3(\d\d)(?!\d)", r"\1 \2:\4:\5"),
        # Web servers' logs, Chinese and Japanese, and a spreadsheet's days with a decimal comma.
        (r"(?<=/\d{4}):", " "),
        (r"^(\d{4})\u5e74(\d\d?)\u6708(\d\d?)\u65e5", r"\1/\2/\3 "),
        (r"^(\d{5}),(\d+)$", r"\1.\2"),
    )
]


def millis(time: datetime) -> int:
    return (time - EPOCH) // timedelta(milliseconds=1)


def read_moment(text: str, now: datetime) -> datetime:
    """Read `7d` as that long before now, `all` as the beginning, and anything else as a time."""
    if text.strip().lower() == "all":
        return EPOCH
    if match := _AGO.fullmatch(text.strip()):
        return now - min(now - EPOCH, timedelta(**{_UNITS[match[2].lower()]: float(match[1])}))
    return read_time(text)


def read_deadline(text: str, now: datetime) -> datetime:
    """Read `7d` as that long after now, and anything else as a time."""
    return now + (now - read_moment(text, now)) if _AGO.fullmatch(text.strip()) else read_time(text)


class AmbiguousDate(ValueError):
    """Day and month could be either way round."""


def read_time(text: str, order: DateOrder | None = None) -> datetime:
    """Parse a date or time. Raises ValueError, whose message is to follow the quoted text."""
    text = text.strip()
    try:
        time = _from_text(text, order)
    except (OverflowError, OSError, parser.ParserError):
        raise ValueError("is not a time; write it like 2026-01-31T09:00:00Z") from None
    if not 1990 <= time.year <= 2100:
        raise ValueError(f"reads as the year {time.year}; write it like 2026-01-31T09:00:00Z")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _from_text(text: str, order: DateOrder | None) -> datetime:
    if not _ISO.fullmatch(text):
        for pattern, plain in _RESPELLINGS:
            text = pattern.sub(plain, text)
    if _NUMBER.fullmatch(text) and not (text.isdigit() and len(text) in (8, 14)):
        return _from_number(float(text))
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    if _YEAR_FIRST.match(text) or text.isdigit():
        return _parse(text, day_first=False)
    if order or _DOTTED.match(text):
        return _parse(text, day_first=order != "mdy")
    day_first, month_first = _parse(text, day_first=True), _parse(text, day_first=False)
    if day_first != month_first:
        raise AmbiguousDate(f"could be {day_first:%d %B} or {month_first:%d %B}")
    return day_first


def _from_number(number: float) -> datetime:
    if number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    per_second = next((unit for unit in (1, 1e3, 1e6) if number / unit < 1e10), 1e9)
    return EPOCH + timedelta(seconds=number / per_second)


def _parse(text: str, *, day_first: bool) -> datetime:
    # dateutil reads "GMT+2" the POSIX way, as two hours behind. People mean ahead.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    with warnings.catch_warnings():
        warnings.simplefilter("error", parser.UnknownTimezoneWarning)
        try:
            # dateutil fills in missing fields. Two different defaults reveal when it has.
            first, second = (
                parser.parse(text, default=default, dayfirst=day_first)
                for default in (datetime.min, datetime.min.replace(4, 3, 2))  # noqa: DTZ901
            )
        except parser.UnknownTimezoneWarning:
            raise ValueError("has a zone by name; use an offset such as +01:00") from None
    if first != second:
        raise ValueError("lacks its day, month or year")
    return first
