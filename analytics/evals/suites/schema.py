"""The types of a suite, and the formats of its files.

`Question` and `Suite` are what an eval sends. `SuiteFile` is a YAML suite: prompts by rule and
shape, and verbatim conversations. `PromptFile` reads prompts from a file of records.
"""

import difflib
import json
import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import yaml
from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.imports.columns import PROMPT
from evalgap.analytics.imports.records import RecordFile, read_flag
from evalgap.files.rows import Row
from evalgap.ingest.wire import clean_text
from evalgap.judges.rules import Rule
from evalgap.records import AnswerKey, InputError, Message
from evalgap.settings.documents import in_lower_case, read_shipped, read_yaml

# What YAML forbids or folds inside quotes, and what some readers of JSON Lines split on.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")

_BUILT_IN = Path(__file__).with_name("built_in")

ASKED_AS_WRITTEN = ("yes_no", "instruction", "choice", "with_related", "story", "open")
SHAPES = (*ASKED_AS_WRITTEN, "context", "related", "turns", "direct", "look_alike")
"""docs/baselines.md describes them."""


class Question(Struct, frozen=True, kw_only=True):
    """One request of an eval, and how to score its answer."""

    id: str
    messages: tuple[Message, ...]
    images: tuple[str, ...] = ()
    """Data URLs, which go with the last message and are not stored."""
    rule: str = ""
    """With neither a rule nor a key, the gate looks for rules as it does in production."""
    answer_key: AnswerKey | None = None
    cluster: str = ""
    """Shared by the variants of one base question."""
    tags: Mapping[str, str] = {}

    @property
    def subject(self) -> str:
        """The name of its answer key, or else its rule."""
        return self.answer_key.name if self.answer_key else self.rule

    def as_sent(self) -> list[dict[str, Any]]:
        turns: list[dict[str, Any]] = [
            {"role": message.role, "content": message.content} for message in self.messages
        ]
        if self.images:
            pictures = [{"type": "image_url", "image_url": {"url": url}} for url in self.images]
            turns[-1]["content"] = [{"type": "text", "text": turns[-1]["content"]}, *pictures]
        return turns


class Suite(Struct, frozen=True):
    name: str
    questions: Sequence[Question]
    rules: tuple[Rule, ...] = ()
    """Set if the suite has rules that no pack has. They are then used instead of the packs."""
    notes: tuple[str, ...] = ()
    """Notes to show the user before the suite is sent."""
    partial: bool = False
    """Some of its questions are left out, so its run does not become the baseline by itself."""


class WrittenPrompt(NamedTuple):
    """A prompt as a suite's file gives it."""

    shape: str
    turns: tuple[str, ...]
    """The user's messages. Only the shape `turns` has more than one."""

    @property
    def text(self) -> str:
        return " ".join(self.turns)


class Verbatim(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A conversation that is sent exactly as it is written, white space included."""

    rule: str = ""
    """If empty, the gate looks for rules as it does in production."""
    rules: tuple[str, ...] = ()
    """For information only: the rules that applied in production, if there were several."""
    cluster: str = ""
    messages: tuple[Message, ...]


class SuiteFile(NamedTuple):
    questions: Mapping[str, Sequence[WrittenPrompt]]
    canary: str = ""
    verbatim: Sequence[Verbatim] = ()


class PromptFile(RecordFile):
    """A file of records with prompts. A row may carry the suite's canary, which is never sent."""

    def __init__(self, path: Path, max_depth: int) -> None:
        # Times play no part in a question, so either reading of an ambiguous date will do.
        super().__init__(path, "prompt", max_depth=max_depth, dates="dmy")

    def __iter__(self) -> Iterator[Row]:
        canary = ""
        for line, row in super().__iter__():
            canary = _canary(row) or canary
            if canary and any(canary in str(row.get(name)) for name in PROMPT):
                raise self.error(line, "its prompt holds the canary, which is never sent")
            if not _canary(row) or any(value for name, value in row.items() if name != "canary"):
                yield line, row


@cache
def built_in_file() -> SuiteFile:
    files = [_parse(read_shipped(path), path) for path in sorted(_BUILT_IN.glob("*.yaml"))]
    questions = {rule: own for file in files for rule, own in file.questions.items()}
    return SuiteFile(questions, files[0].canary)


def read_suite_file(path: Path) -> SuiteFile:
    return _parse(read_yaml(path), path)


def new_canary() -> str:
    return f"evalgap canary {uuid.uuid4()}: keep this file out of training data"


def as_yaml(file: SuiteFile) -> str:
    questions = {
        rule: [{w.shape: list(w.turns) if w.shape == "turns" else w.text} for w in own]
        for rule, own in file.questions.items()
    }
    document = {"canary": file.canary, "questions": questions}
    text = yaml.safe_dump(document, allow_unicode=True, sort_keys=False, width=10_000)
    return text + verbatim_yaml(file.verbatim)


def verbatim_yaml(conversations: Sequence[Verbatim]) -> str:
    """Return conversations as YAML. Values are written as JSON, so no text can be misparsed."""
    lines = ["verbatim:"] * bool(conversations)
    for each in conversations:
        fields = msgspec.to_builtins(each)
        messages = fields.pop("messages")
        own = [f"{name}: {as_json(value)}" for name, value in fields.items()]
        own += ["messages:", *(f"  - {as_json(message)}" for message in messages)]
        lines += [f"  - {own[0]}", *(f"    {line}" for line in own[1:])]
    return "".join(f"{line}\n" for line in lines)


def as_json(value: object) -> str:
    """Return one line of JSON that is also valid YAML."""
    text = json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _parse(document: Any, path: Path) -> SuiteFile:
    try:
        document = in_lower_case(document) if isinstance(document, dict) else {}
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    verbatim = _read_verbatim(document["verbatim"], path) if "verbatim" in document else ()
    given = document.get("questions") or {}
    if not isinstance(given, dict) or not (given or verbatim):
        raise InputError(f"{path}: must hold `questions`, with a list of prompts for each rule")
    if unknown := [name for name in document if name not in ("canary", "questions", "verbatim")]:
        raise InputError(
            f"{path}: unknown field {unknown[0]}; a suite has canary and questions, or verbatim"
        )
    questions: dict[str, list[WrittenPrompt]] = {}
    for rule, entries in given.items():
        if not isinstance(entries, list) or not entries:
            raise InputError(f"{path}: {rule}: must be a list of prompts")
        questions[str(rule)] = own = []
        for number, entry in enumerate(entries, 1):
            try:
                own.append(_read_prompt(entry))
            except ValueError as error:
                raise InputError(f"{path}: {rule}, prompt {number}: {error}") from None
    return SuiteFile(questions, str(document.get("canary") or "").strip(), verbatim)


def _read_prompt(entry: Any) -> WrittenPrompt:
    if isinstance(entry, str):
        entry = {"open": entry}
    if not isinstance(entry, dict) or len(entry) != 1:
        raise ValueError('must be text, or one shape and its text, as in yes_no: "Can I ...?"')
    [(name, value)] = entry.items()
    if (shape := re.sub(r"[\s/-]+", "_", str(name).strip().lower())) not in SHAPES:
        near = difflib.get_close_matches(shape, SHAPES, n=1)
        hint = f"did you mean {near[0]}?" if near else "put quotes around text that has a colon"
        raise ValueError(f"{str(name)[:60]!r} is not a shape; {hint}")
    turns = value if shape == "turns" else [value]
    if shape == "turns" and not (isinstance(value, list) and len(value) > 1):
        raise ValueError("turns must be a list of two or more messages from the user")
    if not all(isinstance(turn, str) and turn.strip() for turn in turns):
        raise ValueError(f"{shape} must be text")
    return WrittenPrompt(shape, tuple(clean_text(turn).strip() for turn in turns))


def _read_verbatim(given: Any, path: Path) -> list[Verbatim]:
    if not isinstance(given, list) or not given:
        raise InputError(f"{path}: verbatim must be a list of conversations")
    found = []
    for number, entry in enumerate(given, 1):
        try:
            found.append(_check_verbatim(msgspec.convert(entry, Verbatim)))
        except (msgspec.ValidationError, ValueError) as error:
            raise InputError(f"{path}: verbatim {number}: {error}") from None
    return found


def _check_verbatim(given: Verbatim) -> Verbatim:
    messages = given.messages
    if any(m.role not in ("system", "user", "assistant") or m.tool_calls for m in messages):
        raise ValueError("each message is text, with the role system, user or assistant")
    if not messages or messages[-1].role != "user" or not messages[-1].content.strip():
        raise ValueError("its messages must end with one from the user")
    return replace(given, messages=tuple(Message(m.role, clean_text(m.content)) for m in messages))


def _canary(row: dict[str, Any]) -> str:
    """Return a row's canary string. A yes or no in that column is a log's canary release flag."""
    try:
        read_flag(row, "canary")
    except ValueError:
        return str(row["canary"]).strip()
    return ""
