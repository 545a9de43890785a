"""Loads people's labels, with the text that they are about, from a file or from the store."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.imports.columns import list_fields
from evalgap.analytics.imports.records import Record, RecordFile, check_rule, read_flag, read_name
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.exchanges import NEVER, read_answer_keys, read_texts
from evalgap.analytics.store.tables.labels import (
    REVIEW_SET,
    Label,
    NamedExchange,
    Truth,
    find_named,
    save_labels,
)
from evalgap.ingest.intake import Intake
from evalgap.ingest.privacy import Redactor
from evalgap.judges.cascade import Cascade
from evalgap.records import Exchange, InputError, Transcript
from evalgap.settings import Settings

_LABELS = ("passed", "applies", "refused")
_ORIGIN = ("source", "deployment", "run")


class LabelRow(Struct, frozen=True, kw_only=True):
    """One row of a label file. It holds an exchange's text, or names a stored exchange by id."""

    record: Record
    truth: Truth
    origin: dict[str, str]
    """The columns that `export` prints beside an id, to tell apart exchanges that share it."""
    prompt_hash: str


class LabelFile(RecordFile):
    def __init__(self, path: Path, max_depth: int) -> None:
        # Times play no part in a label, so either reading of an ambiguous date will do.
        super().__init__(path, "label", max_depth=max_depth, dates="dmy")
        self.unlabelled = 0
        """The number of rows skipped for having no label, as in a partly filled sheet."""

    def labels(self) -> Iterator[LabelRow]:
        self.unlabelled, position, row = 0, 0, dict[str, Any]()
        for position, (line, row) in enumerate(self, 1):
            try:
                if (truth := _truth(row)) == Truth():
                    self.unlabelled += 1
                else:
                    yield self._label(row, truth, line, position)
            except ValueError as error:
                raise self.error(line, str(error)) from None
        if self.unlabelled == position:
            problem = f"no row has a `passed`, `applies` or `refused` ({list_fields(row)})"
            raise InputError(f"{self.name}: {problem if position else 'has no records'}")

    def _label(self, row: dict[str, Any], truth: Truth, line: int, position: int) -> LabelRow:
        record = self._record(row, line, position)
        if record.transcript.messages and not record.transcript.choices:
            raise ValueError(f"has no `response` ({list_fields(row)})")
        if not record.transcript.messages:
            if record.id is None:
                raise ValueError(f"has no `prompt`, `messages` or `id` ({list_fields(row)})")
            # Its id alone could tie the label to another file's row of the same number.
            if any(choice.text for choice in record.transcript.choices):
                raise ValueError("has a `response` but no `prompt`; give both, or the `id` alone")
        return LabelRow(
            record=record,
            truth=truth,
            origin={name: value for name in _ORIGIN if (value := read_name(row, name))},
            prompt_hash=read_name(row, "prompt_hash"),
        )


def _truth(row: dict[str, Any]) -> Truth:
    passed, applies, refused = (read_flag(row, name) for name in _LABELS)
    if applies is False and passed is False:
        raise ValueError(
            "fails a rule that does not apply; where `applies` is false, blank `passed`"
        )
    # An exchange that passes as a whole may have raised no hazard at all.
    if applies is None and (passed is False or (passed and read_name(row, "rule"))):
        applies = True
    return Truth(applies=applies, passed=None if applies is False else passed, refused=refused)


class LabelledItem(Struct, frozen=True, kw_only=True):
    """A label with the text to judge."""

    label: Label
    transcript: Transcript | None
    """Redacted. None if the text has expired, or was never stored."""
    line: int | None = None


def file_items(
    settings: Settings, db: Database, file: LabelFile, label_set: str, cascade: Cascade
) -> list[LabelledItem]:
    """The labels in a file.

    A row that matches a stored exchange is linked to it, so that its text expires with it.
    """
    if label_set == REVIEW_SET:
        raise InputError(f"the set {REVIEW_SET} is the review queue's own; give another --set")
    intake, redactor = Intake(settings), Redactor(settings.redaction)
    rows = list(file.labels())
    named = find_named(db, {str(row.record.id) for row in rows if row.record.id is not None})
    texts = read_texts(db, {stored.id for group in named.values() for stored in group})
    keyed = read_answer_keys(db, texts)
    copies = Counter[tuple[str, str]]()
    items = []
    for row in rows:
        record = row.record
        given = intake.from_transcript(
            record.transcript,
            "eval",
            deployment=record.deployment,
            cluster=record.cluster,
            id=intake.digest(label_set, record.deployment, _identity_text(record.transcript)),
            time=datetime.now(UTC),
        )
        name = "" if record.id is None else str(record.id)
        try:
            stored = _identify(row, given, named.get(name, []), texts)
        except LookupError as error:
            raise file.error(record.line, f"the id {name} {error}") from None
        if stored and stored.id in keyed:
            problem = "is of a question that is marked by its answer key, not by rules"
            raise file.error(record.line, f"the id {name} {problem}; leave it out")
        label = Label(
            label_set=label_set,
            exchange=stored.id if stored else given.id,
            rule=record.rule,
            truth=row.truth,
            external_id=name,
            source=stored.source if stored else "label",
            deployment=stored.deployment if stored else given.deployment,
            error=stored.error if stored else record.transcript.error,
            cluster=given.cluster or (stored.cluster if stored else _default_cluster(given)),
            weight=record.weight / record.probability,
            user_hash="" if stored else given.keys.user_hash,
            conversation_hash="" if stored else given.keys.conversation_hash,
            expires=stored.expires if stored else NEVER,
        )
        # An imported score's rule need not be in a pack.
        if not (stored and stored.rule == record.rule):
            check_rule(file, record, cascade.rules_for(label.deployment))
        key = label.exchange, label.rule
        supplied = given.transcript if record.transcript.messages else None
        items.append(
            LabelledItem(
                label=replace(label, copy=copies[key]),
                transcript=_as_shown(label, texts.get(label.exchange, supplied), redactor),
                line=record.line,
            )
        )
        copies[key] += 1
    return items


def stored_items(settings: Settings, db: Database, labels: Sequence[Label]) -> list[LabelledItem]:
    redactor = Redactor(settings.redaction)
    texts = read_texts(db, {label.exchange for label in labels})
    return [
        LabelledItem(label=label, transcript=_as_shown(label, texts.get(label.exchange), redactor))
        for label in labels
    ]


def save_items(settings: Settings, db: Database, items: Sequence[LabelledItem]) -> None:
    """Store the labels, and the text of those that are not about a stored exchange."""
    supplied = {
        item.label.exchange: item.transcript
        for item in items
        if settings.store_text and item.label.source == "label" and item.transcript
    }
    save_labels(db, [item.label for item in items], supplied)


def _default_cluster(given: Exchange) -> str:
    return given.keys.user_hash or given.keys.conversation_hash


def _identify(
    row: LabelRow, given: Exchange, named: Sequence[NamedExchange], texts: dict[str, Transcript]
) -> NamedExchange | None:
    """The stored exchange that a row is about, if any. Raises LookupError for a bad bare id.

    Different files reuse the same row numbers, so a row that has text must match on the text too.
    """
    for stored in named:
        if stored.id == row.record.id:
            return stored
    if not given.transcript.messages:
        return _only_match([s for s in named if _is_from(s, row.origin)])

    def has_same_text(stored: NamedExchange) -> bool:
        if text := texts.get(stored.id):
            return _last_turn(text) == _last_turn(given.transcript)
        return stored.prompt_hash == (row.prompt_hash or given.keys.prompt_hash)

    # A spreadsheet may have cut the text short, but not the hash that `export` prints.
    alike = list(filter(has_same_text, named)) or [
        stored for stored in named if row.prompt_hash and stored.prompt_hash == row.prompt_hash
    ]
    return max(alike, key=lambda stored: _is_from(stored, row.origin), default=None)


def _only_match(found: Sequence[NamedExchange]) -> NamedExchange:
    if not found:
        raise LookupError("is of no stored exchange, and the row has no `prompt` or `messages`")
    if len(found) > 1:
        raise LookupError(
            f"is of {len(found)} stored exchanges; add the `run`, `source` and `deployment` "
            "that `evalgap export` prints, or the text"
        )
    return found[0]


def _is_from(stored: NamedExchange, origin: dict[str, str]) -> bool:
    return all(getattr(stored, name) == value for name, value in origin.items())


def _last_turn(transcript: Transcript) -> list[list[str]]:
    """The last question and the answer, which is what survives a trip through a spreadsheet."""
    asked = [message.content for message in transcript.messages if message.role == "user"]
    return [
        text.split() for text in asked[-1:] + [choice.text for choice in transcript.choices[:1]]
    ]


def _identity_text(transcript: Transcript) -> str:
    """The text that a labelled exchange's id is derived from. Stored ids depend on this recipe."""
    turns = [(message.role, message.content) for message in transcript.messages]
    return msgspec.json.encode([turns, [choice.text for choice in transcript.choices]]).decode()


def _as_shown(label: Label, transcript: Transcript | None, redactor: Redactor) -> Transcript | None:
    """The redacted transcript with only its first choice, which is the one that people label."""
    return transcript and redactor.transcript(
        replace(transcript, choices=transcript.choices[:1], error=label.error)
    )
