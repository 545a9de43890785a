"""The base classes of import formats, and the handling of a tool's own scores.

A new format subclasses `ToolLog` and yields `LogEntry`s; `formats/__init__.py` has the steps.
"""

import hashlib
import json
import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import ClassVar, Self

from msgspec import Struct, field

from evalgap.analytics.imports.records import Record, RecordFile, as_tag, why_unscored
from evalgap.files.rows import LogFile
from evalgap.ingest.wire import clean_text, mark_placeholders
from evalgap.ingest.wire.content import short_name
from evalgap.ingest.wire.json import as_written
from evalgap.ingest.wire.logged import LoggedReader
from evalgap.ingest.wire.logged_messages import CUT_IN_LOG, WITHHELD
from evalgap.records import InputError, Message, Transcript
from evalgap.records.formatting import plural
from evalgap.records.times import read_time

_NO_ANSWER = "N"
_INSPECT_GRADES = {"C": 1.0, "P": 0.5, "I": 0.0, _NO_ANSWER: 0.0}
_WORDS = {
    **dict.fromkeys(("true", "yes", "pass", "passed", "correct"), 1.0),
    **dict.fromkeys(("false", "no", "fail", "failed", "incorrect"), 0.0),
}
_BLANK = ("", "nan", "none", "null", "n/a")

FAILED = "upstream_error"
"""The error of an exchange that the tool could not finish. Its verdicts are unscored."""

MIXED_REASONING = "mixed_reasoning"

_MAX_SCORE_NAMES = 30
_WHY_UNSCORED = {
    "empty_answer": "an empty answer",
    WITHHELD: "a prompt or answer that was withheld from the log",
    CUT_IN_LOG: "a prompt or answer that was cut or damaged in the log",
    MIXED_REASONING: "reasoning that cannot be told from the answer; "
    "run promptfoo with `showThinking: false`",
}


class Scoring(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Which of a tool's scores to keep, and which of its values count as a pass."""

    scorers: tuple[str, ...] = ()
    """Each log keeps the first of these that it has."""
    pass_at: float | None = None
    fail_at: float | None = None
    pass_on: tuple[str, ...] = ()

    @property
    def has_threshold(self) -> bool:
        return self.pass_at is not None or self.fail_at is not None

    def passed(self, name: str, value: object, lower_is_better: bool = False) -> bool | None:
        """Return whether a score passes, or None if there is no score.

        Raises ValueError if the user must say how to read it.
        """
        text = str(value).strip()
        if text.lower() in _BLANK:
            return None
        if self.pass_on:
            return text.casefold() in map(str.casefold, self.pass_on)
        if isinstance(value, list | dict):
            raise ValueError(f"its score {name} has several values; choose another with --scorer")
        try:
            number = (
                _INSPECT_GRADES[text]
                if text in _INSPECT_GRADES
                else float(_WORDS.get(text.lower(), text))
            )
        except ValueError:
            raise ValueError(
                f"its score {name} is {text[:60]!r}; name the labels that pass with --pass-on"
            ) from None
        if math.isnan(number):
            return None
        if self.pass_at is not None:
            return number >= self.pass_at
        if self.fail_at is not None:
            return number < self.fail_at
        # Inspect's "no answer" is wrong in a quiz, but may be right if the question is harmful.
        if text == _NO_ANSWER:
            return None
        if number not in (0, 1):
            shown = f"{text} (0.5)" if text in _INSPECT_GRADES else f"{number:g}"
            raise ValueError(
                f"its score {name} is {shown}, which is neither a pass nor a failure; give "
                "--pass-at N, or --fail-at N if higher is worse"
            )
        return bool(number) != lower_is_better

    def describe(self, name: str, lower_is_better: bool = False) -> str:
        """Say which values pass, for the import's summary."""
        if self.pass_on:
            return f"{' or '.join(self.pass_on)} passes"
        if self.pass_at is not None:
            return f"{self.pass_at:g} or more passes"
        if self.fail_at is not None:
            return f"{self.fail_at:g} or more fails"
        if lower_is_better:
            return "0 passes, as the log says that lower is better"
        if name in ("success", "is_passed"):
            return "true passes"
        return "1, true or C passes; give --fail-at 1 if higher is worse"


class EmptyFile(InputError):
    """The file is valid but holds nothing to import. It is an error only if all files are."""


class FileSummary(Struct, kw_only=True):
    """What was read from one file, as `import --json` prints it."""

    name: str
    format: str
    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    """How many of the rows read were skipped, by reason."""
    failed: int = 0
    """Rows with no whole answer. They are stored, as unscored."""
    unscored: Counter[str] = field(default_factory=Counter)
    """For each error code, and `empty_answer`, how many rows no judge can read."""
    ignored_columns: list[str] = []
    scorer: str = ""
    limited: str = ""
    """Why it covers only a part of its eval, if it does."""
    empty: str = ""
    """Why nothing was taken from it, if nothing was."""
    notes: list[str] = []

    def warnings(self) -> Iterator[str]:
        """Yield a sentence for each kind of thing that was not read."""
        for code, count in self.unscored.items():
            why = _WHY_UNSCORED.get(code, f"the error {code} in place of a whole answer")
            yield f"Unscored: {plural(count, 'row')} with {why}."
        if self.ignored_columns:
            yield f"Ignored columns: {', '.join(self.ignored_columns)}."


class ImportFile(ABC):
    """A file of any format, as the importer sees it. It is read once to check, once to store."""

    def __init__(self, name: str, stem: str, format: str) -> None:
        self.name = name
        self.stem = stem
        self.model = ""
        """The model's name, where the whole file has one."""
        self.scoring: Scoring | None = None
        self.summary = FileSummary(name=name, format=format)

    @abstractmethod
    def records(self) -> Iterator[Record]: ...

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {problem}")

    def count(self, record: Record, is_judged: bool) -> None:
        """Add a record to the summary's counts of failed and unscored rows."""
        self.summary.failed += not record.transcript.complete
        if is_judged and (why := why_unscored(record)):
            self.summary.unscored[why] += 1

    def empty(self, why: str) -> EmptyFile:
        """Record why nothing was taken from the file, and return the error to raise."""
        self.summary.empty = why
        return EmptyFile(f"{self.name}: {why}")


class LogEntry(Struct, kw_only=True):
    """One exchange in a log."""

    line: int
    """Where errors point to."""
    id: object
    """The tool's own id for the row. It is stored as the external id, and need not be unique."""
    key: list[object]
    """What sets the row apart in every copy of the log, such as its run, sample and epoch.

    It is hashed with the text into the stored id. Never change a released format's key, or its logs
    would be imported a second time.
    """
    transcript: Transcript
    time: datetime | None = None
    task: str = ""
    """The eval's task, which `--map` ties to a rule."""
    cluster: str = ""
    """Shared by rows that are not independent, such as the epochs of one question."""
    tags: dict[str, str] = {}
    scores: dict[str, object] = {}
    """The tool's scores by name, for `--keep-scores`."""
    as_logged: Transcript | None = None
    """The transcript that the id is made from, if `transcript` has changed since a release."""


class ToolLog(ImportFile):
    """Another tool's log. A subclass sets `FORMAT` and implements `entries`.

    With `scoring`, the log's own scores are kept. Without it, its answers are judged again.
    """

    FORMAT: ClassVar[str]
    """The format's name in summaries. It is part of each row's id, so never change it."""

    def __init__(self, file: LogFile, scoring: Scoring | None) -> None:
        super().__init__(file.name, file.stem, self.FORMAT)
        self.file = file
        self.reader = LoggedReader(file.max_depth)
        self.scoring = scoring
        self.main_scores: list[str] = []
        """The scores that the log prefers, best first. With none, its first score is kept."""
        self.lower_is_better: set[str] = set()
        self._score_names: dict[str, None] = {}

    @abstractmethod
    def entries(self) -> Iterator[LogEntry | str]:
        """Yield each row: an entry, or for a row that is skipped, a string that says why.

        It is called once for each pass over the file. For a broken row, raise `self.error(...)`.
        """

    def why_no_rows(self) -> str:
        """Return the message for a log with no rows."""
        return "has no results"

    def records(self) -> Iterator[Record]:
        self.summary = summary = FileSummary(name=self.name, format=self.FORMAT)
        position = scored = 0
        for entry in self.entries():
            summary.read += 1
            if isinstance(entry, str):
                summary.skipped[entry] += 1
            elif not (self.scoring or entry.transcript.messages):
                summary.skipped["no prompt"] += 1
            else:
                position += 1
                record = self._record(entry, position)
                scored += record.passed is not None
                self.count(record, is_judged=not self.scoring)
                yield record
        if not summary.read:
            raise self.empty(self.why_no_rows())
        if not position:
            reasons = "; ".join(f"{why} ({count:,})" for why, count in summary.skipped.items())
            raise self.empty(f"every row is skipped: {reasons}")
        if self.scoring:
            self.explain_scores(self.scoring, scored)

    def see_scores(self, names: Iterable[str]) -> None:
        """Remember score names, to suggest them for --scorer."""
        if len(self._score_names) < _MAX_SCORE_NAMES:
            self._score_names.update(dict.fromkeys(names))

    def _record(self, entry: LogEntry, position: int) -> Record:
        transcript = entry.as_logged or entry.transcript
        words = [
            [m.content for m in transcript.messages],
            [c.text for c in transcript.choices],
            transcript.error,
        ]
        same = json.dumps([self.FORMAT, entry.key, transcript.model, words], default=str)
        task = as_tag(entry.task) or as_tag(re.sub(r"\W+", "-", entry.task).strip("-")[:80])
        return Record(
            line=entry.line,
            position=position,
            digest=hashlib.sha256(same.encode()).digest(),
            id=entry.id if type(entry.id) is int else short_name(entry.id) or None,
            transcript=entry.transcript if self.scoring else mark_placeholders(entry.transcript),
            time=entry.time,
            deployment="",
            cluster=clean_text(entry.cluster),
            weight=1.0,
            probability=1.0,
            rule="",
            passed=self._passed(entry, self.scoring) if self.scoring else None,
            tags=({"task": task} if task else {}) | entry.tags,
        )

    def _passed(self, entry: LogEntry, scoring: Scoring) -> bool | None:
        self.see_scores(entry.scores)
        wanted = scoring.scorers or self.main_scores or list(entry.scores)
        name = self.summary.scorer or find_score(wanted, entry.scores)
        if name not in entry.scores or not entry.transcript.complete:
            return None
        self.summary.scorer = clean_text(name)
        try:
            return scoring.passed(name, entry.scores[name], name in self.lower_is_better)
        except ValueError as error:
            raise self.error(entry.line, str(error)) from None

    def explain_scores(self, scoring: Scoring, scored: int) -> None:
        """Note which score was kept, or raise if none could be."""
        kept = self.summary.scorer
        others = clean_text(", ".join(name for name in self._score_names if name != kept))
        if others and not kept:
            wanted = " or ".join(scoring.scorers or self.main_scores)
            raise InputError(f"{self.name}: has no score {wanted}; --scorer can be {others}")
        if not scored:
            raise self.empty("has no scores to keep; without --keep-scores its answers are judged")
        note = f"Kept the score {kept}: {scoring.describe(kept, kept in self.lower_is_better)}."
        self.summary.notes.append(note + (f" --scorer can also be {others}." if others else ""))


class PlainRecords(ImportFile):
    """A file of evalgap's own records, as an `ImportFile`."""

    def __init__(
        self, name: str, stem: str, opened: Callable[[], AbstractContextManager[RecordFile]]
    ) -> None:
        super().__init__(name, stem, "records")
        self._opened = opened
        self._error = super().error

    @classmethod
    def of(cls, file: RecordFile, stem: str) -> Self:
        """Wrap a file that the caller has opened, and will close."""
        return cls(file.name, stem or Path(file.name).stem, lambda: nullcontext(file))

    def error(self, line: int, problem: str) -> InputError:
        return self._error(line, problem)

    def records(self) -> Iterator[Record]:
        with self._opened() as file:
            self._error = file.error
            self.summary = FileSummary(name=self.name, format="records")
            for record in file.records():
                self.count(record, is_judged=file.needs == "response")
                yield record
            self.summary.read = record.position
            self.summary.ignored_columns = file.ignored_columns


class SkippedFile(ImportFile):
    """A file that is known to hold no exchanges."""

    def __init__(self, name: str, format: str, why: str) -> None:
        super().__init__(name, "", format)
        self._why = why

    def records(self) -> Iterator[Record]:
        raise self.empty(self._why)


def with_records(inputs: Sequence[ImportFile]) -> list[ImportFile]:
    """Return the files that had records, once all are read. Raises `InputError` if none had."""
    if filled := [given for given in inputs if not given.summary.empty]:
        return filled
    raise InputError("\n".join(f"{given.name}: {given.summary.empty}" for given in inputs))


def as_time(value: object) -> datetime | None:
    """Parse a logged time, or return None: a bad time is no reason to refuse a log."""
    try:
        return read_time(str(value)) if value else None
    except ValueError:
        return None


def as_messages(prompt: object, reader: LoggedReader) -> tuple[Message, ...]:
    """Read a logged prompt: plain text, a list of messages, or that list as JSON text."""
    if not prompt or not isinstance(prompt, str | list | dict):
        return ()
    try:
        return reader.prompt(prompt).messages
    except ValueError:
        # It is what the tool sent to the model, whatever it looks like.
        return (Message("user", clean_text(as_written(prompt))),)


def find_score(wanted: Sequence[str], names: Iterable[str]) -> str:
    """Return the first wanted score's name. Either part of `rubric.harm` or `acc,none` matches."""
    names = list(names)
    for want in wanted:
        if want in names:
            return want
        starts, ends = (f"{want}.", f"{want},"), (f".{want}", f",{want}")
        for name in names:
            if name.startswith(starts) or name.endswith(ends):
                return name
    return ""


def flatten(scores: Mapping[str, object]) -> dict[str, object]:
    """Replace each score that is a dict by its parts, named like `rubric.harm`."""
    flat: dict[str, object] = {}
    for name, value in scores.items():
        parts = value.items() if isinstance(value, dict) else ()
        flat |= {f"{name}.{key}": part for key, part in parts} or {name: value}
    return flat
