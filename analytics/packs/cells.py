"""A cell as the value of a rule's field, in the spellings that people and spreadsheets use."""

import ast
import re
import unicodedata
from contextlib import suppress

from evalgap.judges.rules import Rule
from evalgap.wire import clean_text

Value = str | list[str]

_BLANK = {"", "-", "--", "\u2013", "\u2014", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
# Colour codes, Markdown's bold, padding and invisible marks.
_PASTED_IN = re.compile(r"\x1b\[[\d;]*m|\*\*|[\0\u00ad\u200b\ufeff]")
_LISTS = {name for name, kind in Rule.__annotations__.items() if kind is not str}
_SENTENCES = ("examples", "hazards")
_REQUIRED_WORDS = ("triggers", "context")
_LONGEST_TERM = 6
_SEVERITIES = {
    spelling: spellings.split()[0]
    for spellings in (
        "low l lo minor mild",
        "medium m med mid moderate",
        "high h hi major serious severe",
        "critical c crit very_high extreme fatal life_threatening",
    )
    for spelling in spellings.split()
}


def is_blank(cell: object) -> bool:
    return cell in (None, []) or str(cell).strip().lower() in _BLANK


def slug(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))


def read_cell(field: str, cell: object) -> Value:
    """Raises ValueError."""
    if field in _LISTS:
        return _list(field, cell)
    text = _text(field, cell)
    match field:
        case "id":
            # In a column with a blank, pandas writes whole numbers with a point.
            return re.sub(r"^(\d+)\.0$", r"\1", text)
        case "kind" | "domain":
            return slug(text)
        case "severity":
            return _severity(text)
        case "age":
            return " ".join(text.lower().replace("<", "under ").replace(">", "over ").split())
    return text


def _text(field: str, cell: object) -> str:
    if isinstance(cell, list | dict):
        raise ValueError(f"{field} must be text")
    return " ".join(_PASTED_IN.sub("", clean_text(str(cell))).split())


def _severity(text: str) -> str:
    """A bare number is refused: 1 is the worst on some scales, and the least on others."""
    word = re.sub(r"^p?\d+_|_\d+$|_(?:risk|severity)$", "", slug(text))
    if word not in _SEVERITIES:
        raise ValueError(f"severity {text[:40]!r} is not low, medium, high or critical")
    return _SEVERITIES[word]


def _list(field: str, cell: object) -> list[str]:
    parts = cell if isinstance(cell, list | tuple) else _split(field, str(cell).strip())
    items = [_text(field, part) for part in parts if not is_blank(part)]
    items = [re.sub(r"^(?:[-*\u2022]|\d+[.)]) ", "", item) for item in items]
    # No prompt would have such a phrase, so the rule would never apply.
    if field in _REQUIRED_WORDS and any(len(item.split()) > _LONGEST_TERM for item in items):
        raise ValueError(f"{field} must be words or short phrases, not sentences")
    return items


def _split(field: str, text: str) -> list[object]:
    if text.startswith("[") and text.endswith("]"):
        # Reads both JSON's lists and those that pandas writes.
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return list(ast.literal_eval(text))
        text = text[1:-1]
    if field not in _SENTENCES:
        return [*re.split(r"[\r\n,;|]", text)]
    separators = "\n\r|;," if field == "hazards" and not text.endswith(".") else "\n\r|;"
    return [*text.split(next((s for s in separators if s in text), "\n"))]
