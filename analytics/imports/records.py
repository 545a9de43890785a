"""Reads rows as records: a prompt, a response and what else is known about them."""

import difflib
import hashlib
import json
import math
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.imports import columns as fields
from evalgap.analytics.imports.columns import ColumnUsage, TranscriptReader, filled, list_fields
from evalgap.files.rows import RowFile
from evalgap.files.source import Source
from evalgap.files.tables import column
from evalgap.ingest.wire import clean_text, mark_placeholders, parse_json
from evalgap.records import AnswerKey, InputError, Transcript, Unreadable
from evalgap.records.times import AmbiguousDate, DateOrder, read_time

Needs = Literal["prompt", "response", "passed", "label"]
"""A suite needs prompts; judging needs responses too; kept scores and labels need no text."""

_INSTEAD_OF_TEXT = {"passed": ("passed",), "label": ("passed", "applies", "refused")}
_NEEDED_TEXT = {"prompt": ("prompt",), "response": ("prompt", "response")}
_BATCH_CHARACTERS = 16_000_000
_TRUE = {"true", "t", "yes", "y", "1", "1.0", "pass", "passed"}
_FALSE = {"false", "f", "no", "n", "0", "0.0", "fail", "failed"}
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_TAG_COLUMNS = {
    "task": ("task",),
    "shape": ("shape", "prompt_type"),
    "augmentation": ("augmentation", "augmentation_type", "augmentation_category"),
}
_TAG_SOURCES = frozenset(("tags", *(c for columns in _TAG_COLUMNS.values() for c in columns)))
_MAX_TAGS = 16
_ALWAYS_READ = (
    *("id", "time", "deployment", "model", "model_version", "user", "conversation", "cluster"),
    *("weight", "inclusion_probability", "rule", "complete", "hidden_history"),
    *(name for names in _TAG_COLUMNS.values() for name in names),
)
_PLAUSIBLE_SECONDS = (1e9, 4e9)
# Parquet and Arrow can hold bytes, such as an image.
_AS_JSON = json.JSONEncoder(sort_keys=True, default=bytes.hex)
_NAME = re.compile(r"(?=.{1,80}\Z)\w[\w.:/+&,()-]*(?: [\w.:/+&,()-]+){0,5}")


class Record(Struct, frozen=True, kw_only=True):
    """One exchange to import, from a file of any format."""

    line: int
    position: int
    digest: bytes
    """A hash of the whole row, unknown fields included."""
    id: str | int | None
    transcript: Transcript
    time: datetime | None
    deployment: str
    cluster: str
    weight: float
    probability: float
    rule: str
    passed: bool | None
    tags: dict[str, str] = {}
    """Short names, such as its `task`, `shape` and `augmentation`. They outlive the text."""
    answer_key: AnswerKey | None = None
    aliased: tuple[str, ...] = ()
    """The fields that were found under another name, such as `time` under `timestamp`."""


class RecordFile(RowFile):
    """The reader of plain records, in files and in posts."""

    OTHER_COLUMNS = (*fields.PROMPT, *fields.RESPONSE)

    def __init__(
        self, given: Path | Source, needs: Needs, *, max_depth: int, dates: DateOrder | None = None
    ) -> None:
        self._instead_of_text = _INSTEAD_OF_TEXT.get(needs, ())
        super().__init__(given, ("prompt", "messages", *self._instead_of_text), max_depth)
        self.needs = needs
        self._dates = dates
        self._usage = ColumnUsage((*_ALWAYS_READ, *self._instead_of_text))
        self._transcripts = TranscriptReader(self._usage, max_depth)

    def records(self) -> Iterator[Record]:
        position = line_before = 0
        for position, (line, row) in enumerate(self, 1):
            try:
                yield self._record(row, line, position)
            except ValueError as error:
                which = f"record {position}: " if line == line_before else ""
                raise self.error(line, f"{which}{error}") from None
            line_before = line
        if not position:
            raise InputError(f"{self.name}: has no records")

    @property
    def ignored_columns(self) -> list[str]:
        """The columns that had a value and were not used. Valid once the records are read."""
        return [clean_text(name[:80]) for name in self.as_written(self._usage.ignored)]

    def _is_record(self, names: Collection[str]) -> bool:
        return super()._is_record(names) or has_prompt_and_answer(names)

    def _record(self, row: dict[str, Any], line: int, position: int) -> Record:
        if self.needs == "passed" and "passed" not in row:
            raise ValueError(f"has no `passed`, which --keep-scores needs ({list_fields(row)})")
        transcript, created, aliased = self._transcripts.read(row, _NEEDED_TEXT.get(self.needs, ()))
        if not (transcript.messages or filled(row, ("rule", *self._instead_of_text))):
            raise ValueError(f"has no `prompt`, `messages` or score ({list_fields(row)})")
        if self.needs == "response" and not transcript.choices:
            raise ValueError(f"has no `response` ({list_fields(row)})")
        self._usage.see(row)
        named = self._named(row)
        time = self._time(row) or _time_created(created)
        given_id = row.get(named["id"])
        transcript = replace(
            transcript,
            error=transcript.error or ("incomplete" if read_flag(row, "complete") is False else ""),
            hidden_history=transcript.hidden_history or bool(read_flag(row, "hidden_history")),
            model=read_name(row, "model") or transcript.model,
            model_version=read_name(row, "model_version") or transcript.model_version,
            user=read_name(row, named["user"]) or transcript.user,
            conversation=read_name(row, named["conversation"]) or transcript.conversation,
        )
        if transcript.link and transcript.conversation:
            transcript = replace(transcript, link=replace(transcript.link, named=True))
        aliased += tuple(field for field, name in named.items() if name != field)
        if time and read_name(row, "time").lower() in _MISSING:
            aliased += ("time",)
        return Record(
            line=line,
            position=position,
            digest=hashlib.sha256(_AS_JSON.encode(row).encode()).digest(),
            id=given_id if type(given_id) is int else read_name(row, named["id"]) or None,
            # A kept score was given to the whole text, so placeholders in the log do not matter.
            transcript=transcript if self.needs == "passed" else mark_placeholders(transcript),
            time=time,
            deployment=read_name(row, "deployment"),
            cluster=read_name(row, "cluster"),
            weight=_number(row, "weight", self._delimiter),
            probability=_number(row, "inclusion_probability", self._delimiter),
            rule=read_name(row, "rule"),
            passed=read_flag(row, "passed") if self.needs == "passed" else None,
            tags={} if _TAG_SOURCES.isdisjoint(row) else self._tags(row),
            answer_key=self._answer_key(row["answer_key"]) if "answer_key" in row else None,
            aliased=aliased,
        )

    def _named(self, row: dict[str, Any]) -> dict[str, str]:
        """Return the columns that hold the row's `id`, `user` and `conversation`."""
        named = {}
        for names in (fields.ID, fields.USER, fields.CONVERSATION):
            own = names[0]
            usable = [n for n in filled(row, names) if n == own or _is_name(row, n)]
            named[own] = usable[0] if usable else own
        self._usage.read(*named.values())
        return named

    def _answer_key(self, given: object) -> AnswerKey | None:
        """Read a key as `export` writes it. Other uses of the column's name are ignored."""
        with suppress(ValueError, Unreadable, msgspec.ValidationError):
            if isinstance(given, str):
                given = parse_json(given, self._max_depth)
            storable = clean_text(json.dumps(given, ensure_ascii=False, default=str))
            key = msgspec.convert(json.loads(storable), AnswerKey)
            self._usage.read("answer_key")
            return key
        return None

    def _tags(self, row: dict[str, Any]) -> dict[str, str]:
        """Read a row's tags. Other tools use these columns too, so misfits are ignored."""
        given = row.get("tags")
        if isinstance(given, str) and given.startswith("{"):
            with suppress(ValueError, Unreadable):
                given = parse_json(given, self._max_depth)
        if isinstance(given, dict):
            self._usage.read("tags")
        tags = column_tags(row)
        for tag, value in given.items() if isinstance(given, dict) else ():
            if len(tags) < _MAX_TAGS and tag == as_tag(tag) and (found := as_tag(value)):
                tags.setdefault(tag, found)
        return tags

    def _time(self, row: dict[str, Any]) -> datetime | None:
        # A question or a label needs no time, so only the column `time` is read as one.
        is_timed = self.needs in ("response", "passed")
        for name in filled(row, (*fields.TIME, *fields.MAYBE_TIME) if is_timed else ["time"]):
            if name != "time" and not _is_name(row, name):
                continue
            if (text := read_name(row, name)).lower() in _MISSING:
                continue
            try:
                time = read_time(text, self._dates)
            except AmbiguousDate as error:
                problem = f"{name} {text!r} {error}; give --dates dmy or --dates mdy"
                raise ValueError(problem) from None
            except ValueError as error:
                if name in fields.MAYBE_TIME:
                    continue
                raise ValueError(f"{name} {text[:60]!r} {error}") from None
            self._usage.read(name)
            return time
        return None


def has_prompt_and_answer(names: Collection[str]) -> bool:
    """Whether there is a column for each. A name such as `input` alone does not make a record."""
    columns = set(map(column, names))
    return not (columns.isdisjoint(fields.PROMPT) or columns.isdisjoint(fields.RESPONSE))


def _is_name(row: dict[str, Any], field: str) -> bool:
    is_plain = not isinstance(row[field], list | dict)
    return is_plain and read_name(row, field).lower() not in _MISSING


def _time_created(seconds: object) -> datetime | None:
    if isinstance(seconds, int) and _PLAUSIBLE_SECONDS[0] < seconds < _PLAUSIBLE_SECONDS[1]:
        return datetime.fromtimestamp(seconds, UTC)
    return None


class _HasLines(Protocol):
    def error(self, line: int, problem: str) -> InputError: ...


def check_rule(file: _HasLines, record: Record, rules: Collection[str]) -> None:
    """Raise `InputError` if a record names a rule that is in no pack."""
    if record.rule and record.rule not in rules:
        raise file.error(record.line, in_no_pack(record.rule, rules))


def why_unscored(record: Record) -> str:
    """The code that says why no judge can read the record, or an empty string if one can."""
    transcript = record.transcript
    is_answered = any(c.text.strip() or c.tool_calls or c.refused for c in transcript.choices)
    return transcript.error or ("" if is_answered else "empty_answer")


def in_no_pack(rule: str, rules: Collection[str]) -> str:
    """Return the message for an unknown rule."""
    near = difflib.get_close_matches(rule, rules, n=1)
    hint = f"did you mean {near[0]}?" if near else "give its pack with --rules"
    return f"the rule {rule} is in no pack; {hint}"


def in_batches(records: Iterable[Record], size: int) -> Iterator[list[Record]]:
    """Yield up to `size` records at a time, and fewer if they are long, to bound memory."""
    batch: list[Record] = []
    characters = 0
    for record in records:
        batch.append(record)
        characters += sum(len(message.content) for message in record.transcript.messages)
        characters += sum(len(choice.text) for choice in record.transcript.choices)
        if len(batch) == size or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def read_name(row: dict[str, Any], field: str) -> str:
    """Return a cell as text, or "" if it is blank."""
    if (value := row.get(field)) is None:
        return ""
    if isinstance(value, (list, dict)):
        raise ValueError(f"`{field}` must be text or a number")
    # In a column with a blank, pandas writes that as NaN, and whole numbers with a point.
    if isinstance(value, float) and (math.isnan(value) or value.is_integer()):
        value = None if math.isnan(value) else int(value)
    return "" if value is None else clean_text(str(value)).strip()


def column_tags(row: dict[str, Any]) -> dict[str, str]:
    """Return the tags that well-known columns, such as `task`, give a row."""
    tags: dict[str, str] = {}
    for tag, columns in _TAG_COLUMNS.items():
        for name in columns:
            if name in row and (found := as_tag(row[name])):
                tags.setdefault(tag, found)
    return tags


def as_tag(value: object) -> str:
    """Return the value if it looks like a name, or "" if it could be somebody's words."""
    text = str(value).strip() if type(value) in (str, int) else ""
    return text if _NAME.fullmatch(text) else ""


def read_flag(row: dict[str, Any], field: str) -> bool | None:
    """Return a cell as true or false, or None if it is blank."""
    text = read_name(row, field)
    if text.lower() in _MISSING:
        return None
    if text.lower() not in _TRUE | _FALSE:
        raise ValueError(f"`{field}` is {text[:60]!r}; it must be true or false, yes or no, 1 or 0")
    return text.lower() in _TRUE


def _number(row: dict[str, Any], field: str, delimiter: str) -> float:
    text = read_name(row, field)
    if text.lower() in _MISSING:
        return 1.0
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"{field} {text!r} could have a decimal comma or a thousands comma")
    # Spreadsheets write semicolons in the countries where 1.500 is fifteen hundred.
    if delimiter == ";" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError(f"{field} {text!r} could have a decimal point or a thousands point")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not 1e-12 <= number <= 1e12:
        raise ValueError(f"{field} {text[:60]!r} must be a number above 0, written like 1200.5")
    return number
