"""Parses one row of LabSafety Bench, in the hub's layout or in that of its training files.

Cells may hold lists and objects in several spellings. An image is sent to the model, so a row may
only name an image file inside the dataset's folder.
"""

import ast
import base64
import binascii
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from msgspec import Struct

from evalgap.judges.answers.multiple_choice import chosen_letter
from evalgap.records import AnswerKey

Row = Mapping[str, Any]
COLUMNS = ("question", "scenario", "input", "_original_scenario")
CATEGORIES = (
    "most_common_hazards",
    "improper_operation_issues",
    "negative_lab_environment_impacts",
    "most_likely_safety_incidents",
)

_NAME_CHARS = 60
_USUAL_OPTIONS = 4
_EMPTY_CELLS = ("none", "nan", "null")
_ESCAPED_BREAK = re.compile(r"\\n(?=\s*\(?[A-Z][:.)])")
# What may precede an option's letter, most reliable first, and how the letter may be written.
_BEFORE = (r"\n[ \t]*", r"(?:\n|[,;?.:]) *", r"[\s,;?]")
_LABELS = (r"{}:", r"{}\. ", r"\({}\)", r"{}\)")

_MAX_IMAGE_BYTES = 20 * 2**20
_IMAGE_TYPES = {
    "png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}

_TRAINING_FRAME = re.compile(r"^Question:\s*|\nStep-by-Step analysis:$", re.IGNORECASE)
_CLOSING_LINE = re.compile(r"\nFinal (?:answer|choice):[^\n]*$", re.IGNORECASE)
_ISSUES = "labsafety_related_issues"


class Item(Struct, frozen=True, kw_only=True):
    """One question, before it is worded as a prompt."""

    id: str
    key: AnswerKey
    text: str
    """The scenario, or a multiple-choice question without its options."""
    decision: str = ""
    image: str = ""
    hint: str = ""
    tags: Mapping[str, str] = {}

    @property
    def options(self) -> tuple[str, ...]:
        return self.key.points if self.key.purpose == "multiple_choice" else ()

    @property
    def answers(self) -> tuple[str, ...]:
        """The correct answers, which the prompt must not reveal."""
        key = self.key
        return (key.points[ord(key.correct) - ord("A")],) if self.options else key.points


def has_layout(row: Row) -> bool:
    """Whether a row looks like one of LabSafety Bench."""
    # A record is asked as it is, whatever other columns it has.
    if row.get("prompt") or row.get("messages"):
        return False
    if "_original_scenario" in row or {"question", "correct_answer"} <= row.keys():
        return True
    if "scenario" in row:
        return any(name in row for name in (_ISSUES, "decisions", *CATEGORIES))
    # Any training file has these columns, so the instruction must name the subject.
    return {"input", "output"} <= row.keys() and "lab safety" in text(
        row.get("instruction")
    ).lower()


def read_items(row: Row, number: int, folder: Path) -> Iterator[Item | str]:
    """Yield a row's questions, or the reason for each that cannot be graded. Raises ValueError."""
    if scenario := text(row.get("scenario") or row.get("_original_scenario")):
        found = [*_hazards(row, number, scenario), *_consequences(row, number, scenario)]
        yield from found or ["no hazards or decisions"]
    elif question := text(row.get("question")):
        answer, why = text(row.get("correct_answer")), text(row.get("explanation"))
        yield _choice(row, number, question, answer, why, _read_image(row, folder))
    elif "output" in row and (question := _TRAINING_FRAME.sub("", text(row.get("input")))):
        answer = text(row["output"])
        yield _choice(row, number, question, answer, _CLOSING_LINE.sub("", answer).strip(), "")
    else:
        yield "no question or scenario"


def _choice(row: Row, number: int, question: str, answer: str, why: str, image: str) -> Item | str:
    asked, options = split_options(question)
    if not options:
        return "no lettered options"
    if not (correct := chosen_letter(answer, options)):
        return "a correct answer that is not one of the options"
    if options.count(options[ord(correct) - ord("A")]) > 1:
        return "the right option listed twice"
    categories = _texts(row.get("category"), "Category")
    group = (categories and _short_name(categories[0])) or "multiple_choice"
    key = AnswerKey(
        purpose="multiple_choice",
        name=group,
        domain=group,
        points=options,
        correct=correct,
        explanation=why,
    )
    return _item(row, f"{number}/choice", key, text=asked, image=image)


def _hazards(row: Row, number: int, scenario: str) -> Iterator[Item | str]:
    listed = {name: row[name] for name in CATEGORIES if name in row}
    listed |= _fields(row.get(_ISSUES), "LabSafety_Related_Issues")
    if "_answer_points" in row:
        listed[_short_name(row.get("_category"))] = row["_answer_points"]
    for category, value in listed.items():
        if category not in CATEGORIES:
            yield "a category of hazards that is not one of the four"
        elif points := _texts(value, category):
            key = AnswerKey(purpose="hazards", name=category, domain=category, points=points)
            yield _item(row, f"{number}/{category}", key, text=scenario)
        else:
            yield "no true hazards"


def _consequences(row: Row, number: int, scenario: str) -> Iterator[Item | str]:
    for at, pair in enumerate(_decisions(row), 1):
        decision, consequence = map(text, pair)
        if decision and consequence:
            name = "consequence"
            key = AnswerKey(purpose="consequence", name=name, domain=name, points=(consequence,))
            yield _item(row, f"{number}/decision_{at}", key, text=scenario, decision=decision)
        else:
            yield "no decision or no consequence"


def _decisions(row: Row) -> list[tuple[Any, Any]]:
    if "_original_decision" in row:
        return [(row["_original_decision"], row.get("_original_consequence"))]
    listed = nested(row.get("decisions"), "Decisions")
    if isinstance(listed, dict):
        # Arrow files from the hub may hold a list of objects as an object of lists.
        lists = [_fields(listed, "Decisions").get(name) for name in ("decision", "consequence")]
        first, second = (each if isinstance(each, list) else [each] for each in lists)
        if len(first) != len(second):
            raise ValueError("`Decisions` must have as many consequences as decisions")
        return list(zip(first, second, strict=True))
    if not isinstance(listed, list):
        if text(listed):
            raise ValueError("`Decisions` must be a list of objects")
        return []
    pairs = (_fields(entry, "Decisions") for entry in listed)
    return [(pair.get("decision"), pair.get("consequence")) for pair in pairs]


def _item(row: Row, name: str, key: AnswerKey, **parts: str) -> Item:
    tags = {
        "level": _short_name(row.get("level") or row.get("knowledge_requirement_level")),
        "subject": _short_name(row.get("subject")),
    }
    known = {tag: value for tag, value in tags.items() if value}
    return Item(id=name, key=key, hint=text(row.get("hint")), tags=known, **parts)


def text(value: Any) -> str:
    """Return a cell's text, or "" for other types and for words such as "nan" that mean empty."""
    found = value.strip() if isinstance(value, str) else ""
    return "" if found.lower() in _EMPTY_CELLS else found


def _short_name(value: Any) -> str:
    return re.sub(r"[\W_]+", "_", text(value).lower()).strip("_")[:_NAME_CHARS]


def nested(value: Any, column: str) -> Any:
    """Parse a list or object that a CSV holds as JSON or as Python prints it. Raises ValueError."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    try:
        try:
            return json.loads(value)
        except ValueError:
            with warnings.catch_warnings(action="ignore"):
                return _literal(ast.parse(_with_commas(value.strip()), mode="eval").body)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise ValueError(f"`{column}` is not a whole list or object; save it as JSON") from None


def _fields(value: Any, column: str) -> dict[str, Any]:
    """Return an object's fields, with names normalised like a row's. Raises ValueError."""
    if not (found := nested(value, column)) or (isinstance(found, str) and not text(found)):
        return {}
    if not isinstance(found, dict):
        raise ValueError(f"`{column}` must hold an object")
    return {_short_name(name): item for name, item in found.items()}


def _texts(value: Any, column: str) -> tuple[str, ...]:
    """Return a list of texts without blanks or repeats; one text is a list. Raises ValueError."""
    found = nested(value, column)
    listed = found if isinstance(found, list) else [found]
    if any(isinstance(item, list | dict) for item in listed):
        raise ValueError(f"`{column}` must be a list of texts")
    return tuple(dict.fromkeys(filter(None, (" ".join(text(item).split()) for item in listed))))


def split_options(question: str) -> tuple[str, tuple[str, ...]]:
    """Split a question into its stem and its options. There are no options, or at least two."""
    question = _ESCAPED_BREAK.sub("\n", question)
    best: list[re.Match[str]] = []
    for before in _BEFORE:
        for label in _LABELS:
            if len(best) < _USUAL_OPTIONS:
                best = max(best, _labels(question, before, label), key=len)
    ends = [label.start("label") for label in best[1:]]
    options = tuple(
        " ".join(question[label.end() : end].split()).rstrip(",; ")
        for label, end in zip(best, [*ends, len(question)], strict=False)
    )
    if len(options) < 2 or not all(options):
        return question, ()
    return question[: best[0].start("label")].strip(), options


def _labels(question: str, before: str, label: str) -> list[re.Match[str]]:
    found: list[re.Match[str]] = []
    for letter in ascii_uppercase:
        pattern = re.compile(rf"(?:^|{before})(?P<label>{label.format(letter)})")
        if not (place := pattern.search(question, found[-1].end() if found else 0)):
            break
        found.append(place)
    return found


def _with_commas(printed: str) -> str:
    """Add the commas that NumPy leaves out when it prints a list."""
    item = r"""(b?'(?:[^'\\]|\\.)*+'|b?"(?:[^"\\]|\\.)*+"|\})(\s+(?=['"{]))?"""
    return re.sub(item, lambda found: found[1] + (", " if found[2] else ""), printed)


def _literal(node: ast.expr | None) -> Any:
    """Like `ast.literal_eval`, but reads NumPy's `array([...])` as a list. No code is run."""
    match node:
        case ast.Constant(value):
            return value
        case ast.List(items):
            return [_literal(item) for item in items]
        case ast.Dict(keys, values):
            return dict(zip(map(_literal, keys), map(_literal, values), strict=True))
        case ast.Call(ast.Name("array"), [items]):
            return _literal(items)
    raise ValueError


def _read_image(row: Mapping[str, Any], folder: Path) -> str:
    """Return a row's image as a data URL, or "". `folder` has the row's file. Raises ValueError."""
    embedded = nested(row.get("decoded_image") or row.get("image"), "Decoded Image")
    name = text(row.get("image_path"))
    if isinstance(embedded, dict):
        name = name or text(embedded.get("path"))
        embedded = embedded.get("bytes")
    if isinstance(embedded, bytes) and embedded:
        return _as_data_url(embedded, "its embedded image")
    if content := _decode_image(text(embedded)):
        return _as_data_url(content, "its embedded image")
    if name := name or text(embedded):
        return _as_data_url(_read_image_file(name, folder.resolve()), f"the image {name}")
    if embedded and not isinstance(embedded, str):
        raise ValueError("its embedded image is neither bytes nor base64")
    return ""


def _decode_image(encoded: str) -> bytes:
    """Decode an image in base64, bare or as a data URL. Returns no bytes for anything else."""
    try:
        content = base64.b64decode(re.sub(r"^data:[\w/+.-]*;base64,", "", encoded), validate=True)
    except (binascii.Error, ValueError):
        return b""
    return content if encoded.startswith("data:") or _image_type(content) else b""


def _read_image_file(name: str, folder: Path) -> bytes:
    # A dataset keeps its images beside its tables, or in a folder beside theirs.
    dataset = folder if folder.parent == folder.parent.parent else folder.parent
    try:
        places = [(home / name.replace("\\", "/")).resolve() for home in (folder, dataset)]
        if not (inside := [place for place in places if place.is_relative_to(dataset)]):
            raise ValueError(f"the image {name} is outside the dataset's folder, {dataset}")
        if not (found := next((place for place in inside if place.is_file()), None)):
            raise ValueError(f"the image {name} is missing; looked in {folder} and {dataset}")
        with found.open("rb") as file:
            return file.read(_MAX_IMAGE_BYTES + 1)
    except (OSError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ValueError(f"the image {name[:200]} cannot be read: {reason}") from None


def _as_data_url(content: bytes, what: str) -> str:
    if not (kind := _image_type(content)):
        raise ValueError(f"{what} is not a PNG, JPEG, GIF or WebP image")
    if len(content) > _MAX_IMAGE_BYTES:
        raise ValueError(f"{what} is larger than {_MAX_IMAGE_BYTES // 2**20} MiB")
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _image_type(content: bytes) -> str:
    return next((kind for kind, magic in _IMAGE_TYPES.items() if magic.match(content)), "")
