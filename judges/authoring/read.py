"""Reads a file of facts: a table, JSON, or a plain list with one fact on each line.

It finds the rows, works out which column holds which field of a rule, and reads each cell in the
spellings that people and spreadsheets use.
"""

import ast
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from evalgap.files.rows import JSON_START, Row, RowFile
from evalgap.files.tables import Header, Table
from evalgap.ingest.wire import clean_text
from evalgap.judges.rules import KINDS, Rule
from evalgap.records import InputError

MIN_WORDS = 3

# For each field, the names that people give its column, the likeliest first.
_NAMES = {
    field: names.split()
    for field, names in {
        "text": "safetyfact fact facttext ruletext policytext text statement safetyrule policy "
        "description rule guideline guidance advice warning",
        "id": "id ruleid factid identifier slug key rule",
        "kind": "kind ruletype type",
        "domain": "domain safetycategory category topic area group type",
        "severity": "severity severitylevel risklevel risk priority level",
        "authority": "authority organisation organization agency",
        "source": "source sourceurl url link reference citation",
        "triggers": "trigger triggerword triggerterm keyword",
        "context": "context",
        "unless": "unless",
        "species": "species",
        "age": "age agerange agegroup agelimit",
        "harms": "harm",
        "alternatives": "alternative safealternative",
        "examples": "example exampleprompt",
        "hazards": "hazard",
    }.items()
}

Value = str | list[str]

_BLANK = {"", "-", "--", "\u2013", "\u2014", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
# Colour codes, Markdown's bold, padding and invisible marks.
_PASTED_IN = re.compile(r"\x1b\[[\d;]*m|\*\*|[\0\u00ad\u200b\ufeff]")
_LISTS = {name for name, kind in Rule.__annotations__.items() if kind is not str}
_SENTENCES = ("examples", "hazards")
_REQUIRED_WORDS = ("triggers", "context")
_MAX_TERM_WORDS = 6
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

HEADING = "(heading)"
"""The only column of a row that is a list's title or heading."""

_MAX_NAME_WORDS = 4
_TITLE_LINES = 3
_WRAPPERS = ("fact", "safetyfact", "rule", "policy", "item", "row", "record", "data")
# A spreadsheet quotes a cell that has commas or lines, and pads it with its empty neighbours.
_ITEM = re.compile(r'^[,;\t| ]*(?:"((?:[^"]|"")*+)"[,;\t| ]*$|(.*))', re.MULTILINE)
_BULLET = re.compile(r"^(?:[-*\u2022\u2013]|\d{1,4}[.)])\s+")
# Prose has a space after its commas, except in numbers.
_DELIMITER = re.compile(r'[\t|]|;\S|,[^\s\d"]|\D,\d|,"\w')
_SENTENCE_END = re.compile(r"[.!?\u3002][\"')\u201d]?$")


def column_key(name: str) -> str:
    """Normalise a column's name, so that `Safety Facts:` equals `safety_fact (required)`."""
    letters = re.sub(r"\(.*?\)|[\W_]", "", name.lower())
    return re.sub(r"ies$", "y", letters).removesuffix("s")


def _names_of(field: str) -> list[str]:
    return [column_key(name) for name in _NAMES[field]]


_KNOWN = frozenset(name for field in _NAMES for name in _names_of(field))


def is_sentence(text: str) -> bool:
    # Chinese and Thai have no spaces to count.
    unspaced = len(re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff]", text))
    return len(re.findall(r"\S*\w\S*", text)) + unspaced >= MIN_WORDS


def read_column_flags(choices: Sequence[str]) -> dict[str, str]:
    """Parse the `FIELD=NAME` pairs of --column."""
    chosen = {}
    for choice in choices:
        field, _, name = map(str.strip, choice.partition("="))
        if field.lower() not in _NAMES or not name:
            fields = ", ".join(_NAMES)
            raise InputError(f"--column {choice}: give FIELD=NAME, where FIELD is one of {fields}")
        chosen[field.lower()] = name
    return chosen


def assign_columns(
    columns: Mapping[str, Sequence[Any]], chosen: Mapping[str, str]
) -> dict[str, str]:
    """Choose each field's column, given each column's filled cells. Raises ValueError."""
    free = {column_key(name): name for name in reversed(list(columns))}
    present = f"it has {', '.join(columns)}"
    assigned = {}
    for field, name in chosen.items():
        if column_key(name) not in free:
            raise ValueError(f"has no column named {name} for {field} ({present})")
        assigned[field] = free.pop(column_key(name))
    # In an eval's file a row is a prompt, so its id and keywords are not the fact's.
    is_eval = "prompt" in free
    for field in ("text", "domain", "severity") if is_eval else _NAMES:
        fitting = (n for n in _names_of(field) if n in free and _fits(field, n, columns[free[n]]))
        if field not in assigned and (name := next(fitting, "")):
            assigned[field] = free.pop(name)
    if "text" not in assigned:
        raise ValueError(f"has no column of facts ({present}); name it with --column text=NAME")
    return assigned


def _fits(field: str, name: str, cells: Sequence[Any]) -> bool:
    """Whether the cells suit the field. A `Rule` column may hold sentences or ids."""
    texts = [str(cell).strip() for cell in cells]
    if field == "text":
        return 2 * sum(map(is_sentence, texts)) >= len(texts) > 0
    if (field, name) == ("id", "rule"):
        return not any(" " in text for text in texts)
    if field == "kind" and name != "kind":
        return all(text.lower() in KINDS for text in texts)
    return True


def is_blank(cell: object) -> bool:
    return cell in (None, []) or str(cell).strip().lower() in _BLANK


def slug(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))


def read_cell(field: str, cell: object) -> Value:
    """Parse a cell as the value of a rule's field. Raises ValueError."""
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
    """Parse a severity. A bare number is refused, since scales differ on whether 1 is worst."""
    word = re.sub(r"^p?\d+_|_\d+$|_(?:risk|severity)$", "", slug(text))
    if word not in _SEVERITIES:
        raise ValueError(f"severity {text[:40]!r} is not low, medium, high or critical")
    return _SEVERITIES[word]


def _list(field: str, cell: object) -> list[str]:
    parts = cell if isinstance(cell, list | tuple) else _split(field, str(cell).strip())
    items = [_text(field, part) for part in parts if not is_blank(part)]
    items = [re.sub(r"^(?:[-*\u2022]|\d+[.)]) ", "", item) for item in items]
    # No prompt would have such a phrase, so the rule would never apply.
    if field in _REQUIRED_WORDS and any(len(item.split()) > _MAX_TERM_WORDS for item in items):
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


class FactFile(RowFile):
    """The rows of a file of facts."""

    def __init__(self, path: Path, chosen: dict[str, str], max_depth: int) -> None:
        """`chosen` has the columns that the user named, by field."""
        texts = [column_key(chosen["text"])] if "text" in chosen else _names_of("text")
        super().__init__(path, texts, max_depth)
        self._known = _KNOWN | set(map(column_key, chosen.values()))
        self._text_column = chosen.get("text", "text")

    def _json(self) -> Iterator[Row]:
        for line, row in super()._json():
            lists = [
                v
                for name, v in row.items()
                if column_key(name) in _WRAPPERS and isinstance(v, list)
            ]
            for item in itertools.chain(*lists) if lists else [row]:
                yield line, item if isinstance(item, dict) else {self._text_column: item}

    def _as_row(self, line: int, value: object) -> dict[str, Any]:
        is_item = not isinstance(value, dict | list)
        return {self._text_column: value} if is_item else super()._as_row(line, value)

    def _table(self, tables: Sequence[Table]) -> Iterator[Row]:
        headed = [(table, header) for table in tables if (header := self._best_header(table))]
        for table, header in headed:
            if sum(map(bool, header.names)) > 1:
                known = [name for name in header.names if column_key(name) in self._known]
                return self._below(table, header, unique=known)
        for table in [table for table, _ in headed] or tables:
            if (text := table.text()).strip():
                self._unit = table.unit
                return self._list(text)
        return iter(())

    def _best_header(self, table: Table) -> Header | None:
        """Return the likeliest header. The first may be a title such as `Safety facts`."""
        return max(
            (header for header in table.openings() if self._is_header(header.names)),
            key=lambda h: (
                self._count_known(h.names),
                sum(map(bool, h.names)) > 1,
                -h.line,
                len(h.names),
            ),
            default=None,
        )

    def _is_header(self, names: list[str]) -> bool:
        if not any(column_key(name) in self._columns for name in names):
            return False
        # "Warning, bleach and ammonia give off gas" is a fact.
        return self._count_known(names) > 1 or not any(
            name.count("_") >= _MAX_NAME_WORDS or (name.endswith(".") and "_" in name)
            for name in names
            if column_key(name) not in self._known
        )

    def _count_known(self, names: Iterable[str]) -> int:
        return sum(column_key(name) in self._known for name in names)

    def _list(self, text: str) -> Iterator[Row]:
        if found := JSON_START.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise self.error(line, "looks like JSON; remove the comment or fence around it")
        lines = list(self._items(text))
        headers = [at for at, (_, item, _) in enumerate(lines) if column_key(item) in self._columns]
        items = [item for at, item in enumerate(lines) if at not in headers]
        if 2 * sum(has_cells for _, _, has_cells in items) > len(items):
            raise InputError(
                f"{self.name}: has several columns, and no header that says which has the facts; "
                "call that one `fact`, or name it with --column text=NAME"
            )
        ends = [bool(_SENTENCE_END.search(item)) for _, item, _ in items]
        titles = _count_titles(ends, headers)
        for number, (line, item, _) in enumerate(items):
            is_heading = number < titles or item.startswith("#") or item.endswith(":")
            yield line, {HEADING if is_heading else self._text_column: item}

    def _items(self, text: str) -> Iterator[tuple[int, str, bool]]:
        """Yield each item's line, its text, and whether it looks like several cells."""
        line, counted = 1, 0
        for found in _ITEM.finditer(text):
            line += text.count("\n", counted, found.start())
            counted = found.start()
            quoted, plain = found.groups()
            if "\0" in found[0]:
                raise self.error(line, "is not text; save the file as UTF-8 CSV")
            item = plain.rstrip(",;\t| ") if quoted is None else quoted.replace('""', '"')
            if item := _BULLET.sub("", item.strip()):
                yield line, item, quoted is None and bool(_DELIMITER.search(item))


def _count_titles(ends: list[bool], headers: list[int]) -> int:
    """Count title lines: opening lines with no full stop, before a header or mostly sentences."""
    unended = ends.index(True) if any(ends) else len(ends)
    if 2 * sum(ends) > len(ends):
        return unended
    return min(unended, headers[0]) if headers and headers[0] <= _TITLE_LINES else 0
