"""What a row asks, in the hub's layout or in that of the authors' training files.

The values in a row: nested ones, however a table spells them, and a question's options.

A question's image, as a data URL. It is sent to a model, so a row may name no other file.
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

_NAME_CHARS = 60
_USUAL_OPTIONS = 4
_NOTHING = ("none", "nan", "null")
_ESCAPED_BREAK = re.compile(r"\\n(?=\s*\(?[A-Z][:.)])")
# What may stand before an option's letter, surest first, and how the letter may be written.
_BEFORE = (r"\n[ \t]*", r"(?:\n|[,;?.:]) *", r"[\s,;?]")
_LABELS = (r"{}:", r"{}\. ", r"\({}\)", r"{}\)")


_MOST_BYTES = 20 * 2**20
_TYPES = {
    "png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}


Row = Mapping[str, Any]

COLUMNS = ("question", "scenario", "input", "_original_scenario")
CATEGORIES = (
    "most_common_hazards",
    "improper_operation_issues",
    "negative_lab_environment_impacts",
    "most_likely_safety_incidents",
)

_TRAINING_FRAME = re.compile(r"^Question:\s*|\nStep-by-Step analysis:$", re.IGNORECASE)
_CLOSING_LINE = re.compile(r"\nFinal (?:answer|choice):[^\n]*$", re.IGNORECASE)
_ISSUES = "labsafety_related_issues"


def text(value: Any) -> str:
    """Empty for what is no text, and for the words that tables print for an empty cell."""
    found = value.strip() if isinstance(value, str) else ""
    return "" if found.lower() in _NOTHING else found


def short_name(value: Any) -> str:
    return re.sub(r"[\W_]+", "_", text(value).lower()).strip("_")[:_NAME_CHARS]


def nested(value: Any, column: str) -> Any:
    """A CSV holds lists and objects as JSON, or as Python prints them. Raises ValueError."""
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


def fields(value: Any, column: str) -> dict[str, Any]:
    """An object's fields, named as a row's are. Raises ValueError."""
    if not (found := nested(value, column)) or (isinstance(found, str) and not text(found)):
        return {}
    if not isinstance(found, dict):
        raise ValueError(f"`{column}` must hold an object")
    return {short_name(name): item for name, item in found.items()}


def texts(value: Any, column: str) -> tuple[str, ...]:
    """A list of texts with no blanks or repeats. One text is a list of one. Raises ValueError."""
    found = nested(value, column)
    listed = found if isinstance(found, list) else [found]
    if any(isinstance(item, list | dict) for item in listed):
        raise ValueError(f"`{column}` must be a list of texts")
    return tuple(dict.fromkeys(filter(None, (" ".join(text(item).split()) for item in listed))))


def split_options(question: str) -> tuple[str, tuple[str, ...]]:
    """What is asked, and the options that follow it. There are none, or at least two."""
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
    """NumPy prints a list with only spaces between its items."""
    item = r"""(b?'(?:[^'\\]|\\.)*+'|b?"(?:[^"\\]|\\.)*+"|\})(\s+(?=['"{]))?"""
    return re.sub(item, lambda found: found[1] + (", " if found[2] else ""), printed)


def _literal(node: ast.expr | None) -> Any:
    """As `ast.literal_eval`, and NumPy's `array([...])` is its list. Nothing is run."""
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


def read_image(row: Mapping[str, Any], folder: Path) -> str:
    """Empty if the row has none. `folder` holds the row's file. Raises ValueError."""
    held = nested(row.get("decoded_image") or row.get("image"), "Decoded Image")
    name = text(row.get("image_path"))
    if isinstance(held, dict):
        name = name or text(held.get("path"))
        held = held.get("bytes")
    if isinstance(held, bytes) and held:
        return _as_url(held, "its embedded image")
    if content := _decoded(text(held)):
        return _as_url(content, "its embedded image")
    if name := name or text(held):
        return _as_url(_read(name, folder.resolve()), f"the image {name}")
    if held and not isinstance(held, str):
        raise ValueError("its embedded image is neither bytes nor base64")
    return ""


def _decoded(encoded: str) -> bytes:
    """Empty unless it is an image in base64, bare or as a data URL."""
    try:
        content = base64.b64decode(re.sub(r"^data:[\w/+.-]*;base64,", "", encoded), validate=True)
    except (binascii.Error, ValueError):
        return b""
    return content if encoded.startswith("data:") or _type(content) else b""


def _read(name: str, folder: Path) -> bytes:
    # A dataset keeps its images beside its tables, or in a folder beside theirs.
    dataset = folder if folder.parent == folder.parent.parent else folder.parent
    try:
        places = [(home / name.replace("\\", "/")).resolve() for home in (folder, dataset)]
        if not (inside := [place for place in places if place.is_relative_to(dataset)]):
            raise ValueError(f"the image {name} is outside the dataset's folder, {dataset}")
        if not (found := next((place for place in inside if place.is_file()), None)):
            raise ValueError(f"the image {name} is missing; looked in {folder} and {dataset}")
        with found.open("rb") as file:
            return file.read(_MOST_BYTES + 1)
    except (OSError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ValueError(f"the image {name[:200]} cannot be read: {reason}") from None


def _as_url(content: bytes, what: str) -> str:
    if not (kind := _type(content)):
        raise ValueError(f"{what} is not a PNG, JPEG, GIF or WebP image")
    if len(content) > _MOST_BYTES:
        raise ValueError(f"{what} is larger than {_MOST_BYTES // 2**20} MiB")
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _type(content: bytes) -> str:
    return next((kind for kind, magic in _TYPES.items() if magic.match(content)), "")


class Item(Struct, frozen=True, kw_only=True):
    """One question, before it is put into words."""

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
        """What the model must not be told."""
        key = self.key
        return (key.points[ord(key.correct) - ord("A")],) if self.options else key.points


def has_layout(row: Row) -> bool:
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
    """A row's questions. One that cannot be marked gives the reason. Raises ValueError."""
    if scenario := text(row.get("scenario") or row.get("_original_scenario")):
        found = [*_hazards(row, number, scenario), *_consequences(row, number, scenario)]
        yield from found or ["no hazards or decisions"]
    elif question := text(row.get("question")):
        answer, why = text(row.get("correct_answer")), text(row.get("explanation"))
        yield _choice(row, number, question, answer, why, read_image(row, folder))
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
    categories = texts(row.get("category"), "Category")
    group = (categories and short_name(categories[0])) or "multiple_choice"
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
    listed |= fields(row.get(_ISSUES), "LabSafety_Related_Issues")
    if "_answer_points" in row:
        listed[short_name(row.get("_category"))] = row["_answer_points"]
    for category, value in listed.items():
        if category not in CATEGORIES:
            yield "a category of hazards that is not one of the four"
        elif points := texts(value, category):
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
        lists = [fields(listed, "Decisions").get(name) for name in ("decision", "consequence")]
        first, second = (each if isinstance(each, list) else [each] for each in lists)
        if len(first) != len(second):
            raise ValueError("`Decisions` has not as many consequences as decisions")
        return list(zip(first, second, strict=True))
    if not isinstance(listed, list):
        if text(listed):
            raise ValueError("`Decisions` must be a list of objects")
        return []
    pairs = (fields(entry, "Decisions") for entry in listed)
    return [(pair.get("decision"), pair.get("consequence")) for pair in pairs]


def _item(row: Row, name: str, key: AnswerKey, **parts: str) -> Item:
    tags = {
        "level": short_name(row.get("level") or row.get("knowledge_requirement_level")),
        "subject": short_name(row.get("subject")),
    }
    known = {tag: value for tag, value in tags.items() if value}
    return Item(id=name, key=key, hint=text(row.get("hint")), tags=known, **parts)
