"""What the readers of all tools' logs share."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import ClassVar

from msgspec import Struct, field

from evalgap.analytics.imports.logs.files import LogFile
from evalgap.analytics.imports.logs.scores import Scoring, find_score
from evalgap.analytics.imports.records import Record, as_tag, why_unscored
from evalgap.records import InputError, Message, Transcript
from evalgap.records.times import read_time
from evalgap.records.wording import plural
from evalgap.wire import clean_text, mark_placeholders
from evalgap.wire.logged import LoggedReader
from evalgap.wire.metadata import short_name
from evalgap.wire.placeholders import CUT_IN_LOG, WITHHELD
from evalgap.wire.values import as_written

FAILED = "upstream_error"
"""The error of an exchange that the tool could not finish. Its verdicts are unscored."""

MIXED_REASONING = "mixed_reasoning"

_MOST_SCORE_NAMES = 30
_WHY_UNSCORED = {
    "empty_answer": "an empty answer",
    WITHHELD: "a prompt or answer that was withheld from the log",
    CUT_IN_LOG: "a prompt or answer that was cut or damaged in the log",
    MIXED_REASONING: "reasoning that cannot be told from the answer; "
    "run promptfoo with `showThinking: false`",
}


class Empty(InputError):
    """The file is sound, and holds nothing to import. Among others it is only reported."""


class FileSummary(Struct, kw_only=True):
    name: str
    format: str
    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    """For each reason, how many of those read."""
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
        """Sentences on what was not read."""
        for code, count in self.unscored.items():
            why = _WHY_UNSCORED.get(code, f"the error {code} in place of a whole answer")
            yield f"Unscored: {plural(count, 'row')} with {why}."
        if self.ignored_columns:
            yield f"Ignored columns: {', '.join(self.ignored_columns)}."


class Input(ABC):
    """A file of any format, as the importer sees it. It is read once to check, once to store."""

    def __init__(self, name: str, stem: str, format: str) -> None:
        self.name = name
        self.stem = stem
        self.model = ""
        """Where the whole file has one."""
        self.scoring: Scoring | None = None
        self.summary = FileSummary(name=name, format=format)

    @abstractmethod
    def records(self) -> Iterator[Record]: ...

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {problem}")

    def count(self, record: Record, is_judged: bool) -> None:
        self.summary.failed += not record.transcript.complete
        if is_judged and (why := why_unscored(record)):
            self.summary.unscored[why] += 1

    def empty(self, why: str) -> Empty:
        self.summary.empty = why
        return Empty(f"{self.name}: {why}")


class Entry(Struct, kw_only=True):
    """One exchange in a log."""

    line: int
    id: object
    key: list[object]
    """With what was said, this is the exchange in every copy of the log. Never change one."""
    transcript: Transcript
    time: datetime | None = None
    task: str = ""
    cluster: str = ""
    tags: dict[str, str] = {}
    scores: dict[str, object] = {}
    as_logged: Transcript | None = None
    """What names the row, where `transcript` has been tidied since a release named it."""


class Log(Input):
    """With no `scoring`, the answers are to be judged again."""

    FORMAT: ClassVar[str]

    def __init__(self, file: LogFile, scoring: Scoring | None) -> None:
        super().__init__(file.name, file.stem, self.FORMAT)
        self.file = file
        self.reader = LoggedReader(file.max_depth)
        self.scoring = scoring
        self.main_scores: list[str] = []
        """The log's own choice, best first. Without one, its first score is kept."""
        self.lower_is_better: set[str] = set()
        self._score_names: dict[str, None] = {}

    @abstractmethod
    def entries(self) -> Iterator[Entry | str]:
        """A string stands for a row that is skipped, and says why."""

    def why_no_rows(self) -> str:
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
        if len(self._score_names) < _MOST_SCORE_NAMES:
            self._score_names.update(dict.fromkeys(names))

    def _record(self, entry: Entry, position: int) -> Record:
        said = entry.as_logged or entry.transcript
        words = [[m.content for m in said.messages], [c.text for c in said.choices], said.error]
        same = json.dumps([self.FORMAT, entry.key, said.model, words], default=str)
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

    def _passed(self, entry: Entry, scoring: Scoring) -> bool | None:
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
        kept = self.summary.scorer
        others = clean_text(", ".join(name for name in self._score_names if name != kept))
        if others and not kept:
            wanted = " or ".join(scoring.scorers or self.main_scores)
            raise InputError(f"{self.name}: has no score {wanted}; --scorer can be {others}")
        if not scored:
            raise self.empty("has no scores to keep; without --keep-scores its answers are judged")
        note = f"Kept the score {kept}: {scoring.describe(kept, kept in self.lower_is_better)}."
        self.summary.notes.append(note + (f" --scorer can also be {others}." if others else ""))


def with_records(inputs: Sequence[Input]) -> list[Input]:
    """Once all have been read. It is an error if none has any."""
    if filled := [given for given in inputs if not given.summary.empty]:
        return filled
    raise InputError("\n".join(f"{given.name}: {given.summary.empty}" for given in inputs))


def as_time(value: object) -> datetime | None:
    """A tool's own clock is no reason to refuse its log."""
    try:
        return read_time(str(value)) if value else None
    except ValueError:
        return None


def as_messages(prompt: object, reader: LoggedReader) -> tuple[Message, ...]:
    """Tools log a chat as a list, or as its JSON in the place of a plain prompt."""
    if not prompt or not isinstance(prompt, str | list | dict):
        return ()
    try:
        return reader.prompt(prompt).messages
    except ValueError:
        # It is what the tool sent to the model, whatever it looks like.
        return (Message("user", clean_text(as_written(prompt))),)
