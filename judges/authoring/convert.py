"""Converts a file of facts into a pack, and accounts for each of its rows and columns."""

import hashlib
import json
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from msgspec import Struct, structs

from evalgap.files.rows import Row
from evalgap.judges.authoring.read import (
    HEADING,
    MIN_WORDS,
    FactFile,
    Value,
    assign_columns,
    column_key,
    is_blank,
    is_sentence,
    read_cell,
    slug,
)
from evalgap.judges.nlp.text import clean
from evalgap.judges.rules import SEVERITIES, Rule, load_rules, read_rule
from evalgap.records import InputError

_ID_WORDS = 4
_ID_CHARS = 40
# Not the gate's list, which may change: ids must stay as they are.
_FILLER = re.compile(
    "a|an|and|any|are|as|at|be|by|can|do|does|even|for|from|if|in|is|it|may|must|of|on|or|s|should"
    "|t|that|the|their|to|when|with|you|your"
)

_WIDTH = 96


class Remark(Struct, frozen=True):
    """Why a line of the file, or one of its cells, was not used."""

    line: int
    cause: str


class ImportedRules(Struct, kw_only=True):
    """The result of an import. Each row becomes a rule, is merged into one, or is skipped."""

    rules: list[Rule] = []
    read: int = 0
    merged: int = 0
    skipped: list[Remark] = []
    left_out: list[Remark] = []
    """Cells that could not be used. Their rule was made without them."""
    columns: dict[str, str] = {}
    """The column that was read for each field."""
    ignored_columns: list[str] = []


def import_rules(path: Path, chosen: dict[str, str], max_depth: int) -> ImportedRules:
    """Read rules from a file of facts. `chosen` has the columns that the user named, by field."""
    if path.suffix.lower() in (".yaml", ".yml"):
        rules = load_rules([path])
        return ImportedRules(rules=list(rules), read=len(rules))
    with FactFile(path, chosen, max_depth) as file:
        rows = list(file)
    result = ImportedRules(read=len(rows))
    if filled := _filled_cells(rows):
        try:
            result.columns = assign_columns(filled, chosen)
        except ValueError as error:
            raise InputError(f"{file.name}: {error}") from None
        result.ignored_columns = [name for name in filled if name not in result.columns.values()]
    groups = _group(list(_facts(rows, result)))
    if not groups:
        causes = "".join(f"; line {each.line}: {each.cause}" for each in result.skipped[:1])
        raise InputError(f"{file.name}: has no facts{causes}")
    facts = [_merge(group, result.left_out) for group in groups]
    _assign_ids(facts, file)
    result.rules = [read_rule(fact.fields) for fact in facts]
    result.merged = result.read - len(result.skipped) - len(result.rules)
    return result


def normalised(text: str) -> str:
    """Return a sentence without the case and punctuation in which two copies may differ."""
    return clean(text).strip(" .!")


def set_fields(rule: Rule) -> dict[str, Any]:
    """Return the fields of a rule that differ from their defaults."""
    return {
        field.name: list(value) if isinstance(value, tuple) else value
        for field in structs.fields(rule)
        if (value := getattr(rule, field.name)) != field.default
    }


def as_json(rules: Sequence[Rule]) -> str:
    pack = {"rules": list(map(set_fields, rules))}
    return json.dumps(pack, indent=2, ensure_ascii=False) + "\n"


def as_yaml(rules: Sequence[Rule], comments: Mapping[str, str]) -> str:
    """Return the pack as YAML. `comments` maps a rule's id to the comment above it."""
    blocks = []
    for rule in rules:
        block = yaml.safe_dump(
            [set_fields(rule)],
            sort_keys=False,
            width=_WIDTH,
            # Characters that could steer a terminal, or hide from a reviewer, are escaped.
            allow_unicode=all("".join(value).isprintable() for value in structs.astuple(rule)),
        )
        comment = f"# {comments[rule.id]}\n" if rule.id in comments else ""
        blocks.append(textwrap.indent(comment + block, "  "))
    return "rules:\n" + "\n".join(blocks)


def is_json(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".json"


def check_target(path: Path, force: bool) -> None:
    """Check that the pack can be written, before any drafts are paid for."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file, such as {path / 'pack.yaml'}")
    if path.exists() and not force:
        raise InputError(f"{path}: exists; give --force to overwrite it")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def save(pack: str, path: Path, force: bool) -> None:
    try:
        with path.open("w" if force else "x", encoding="utf-8") as file:
            file.write(pack)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


class _Fact(NamedTuple):
    line: int
    fields: dict[str, Any]


def _filled_cells(rows: Sequence[Row]) -> dict[str, list[Any]]:
    filled = defaultdict(list)
    for _, row in rows:
        for name, cell in row.items():
            if name != HEADING and not is_blank(cell):
                filled[name].append(cell)
    return filled


def _facts(rows: Sequence[Row], result: ImportedRules) -> Iterator[_Fact]:
    columns = result.columns
    implied = {"kind": "policy"} if column_key(columns.get("text", "")).startswith("policy") else {}
    for line, row in rows:
        cells = {field: row[name] for field, name in columns.items() if not is_blank(row.get(name))}
        try:
            if HEADING in row:
                raise ValueError("it reads as a title or heading")
            fields, causes = _read_fields(implied | cells)
        except ValueError as error:
            result.skipped.append(Remark(line, str(error)))
        else:
            result.left_out += [Remark(line, cause) for cause in causes]
            yield _Fact(line, fields)


def _read_fields(cells: Mapping[str, Any]) -> tuple[dict[str, Value], list[str]]:
    """Return the usable fields, and why each other one is unusable. Raises ValueError."""
    if "text" not in cells:
        raise ValueError("it has no text")
    fields = {name: read_cell(name, cells[name]) for name in ("text", "kind") if name in cells}
    if not is_sentence(str(fields["text"])):
        raise ValueError(f"its text has fewer than {MIN_WORDS} words")
    if fields.get("kind") == "checklist" and "hazards" in cells:
        fields["hazards"] = read_cell("hazards", cells["hazards"])
    read_rule({"id": "unnamed"} | fields)
    causes = []
    for name in [name for name in cells if name not in fields]:
        try:
            if value := read_cell(name, cells[name]):
                read_rule({"id": "unnamed"} | fields | {name: value})
                fields[name] = value
        except ValueError as error:
            causes.append(str(error))
    return fields, causes


def _identity(fact: _Fact) -> tuple[str, ...]:
    """Return what makes rows one rule. They must share text, id, kind, species and age."""
    get = fact.fields.get
    species = ",".join(sorted(get("species", ()))).lower()
    return normalised(get("text", "")), get("kind", "fact"), get("id", ""), species, get("age", "")


def _group(facts: Sequence[_Fact]) -> list[list[_Fact]]:
    groups = defaultdict(list)
    for fact in facts:
        groups[_identity(fact)].append(fact)
    return list(groups.values())


def _merge(group: Sequence[_Fact], left_out: list[Remark]) -> _Fact:
    """Merge the rows of one rule. Where they differ, the result does not depend on their order."""
    fields: dict[str, Any] = {}
    for name in dict.fromkeys(name for fact in group for name in fact.fields):
        values = [fact.fields[name] for fact in group if name in fact.fields]
        if isinstance(values[0], list):
            fields[name] = list(dict.fromkeys(item for items in values for item in items))
            continue
        counts = Counter(values)
        if name == "severity":
            fields[name] = max(counts, key=SEVERITIES.index)
        else:
            fields[name] = max(sorted(counts), key=counts.__getitem__)
        if name != "text" and len(counts) > 1:
            cause = f"rows with this text differ in {name}; kept {fields[name]}"
            left_out.append(Remark(group[0].line, cause))
    return _Fact(group[0].line, fields)


def _assign_ids(facts: Sequence[_Fact], file: FactFile) -> None:
    """Give an id to each fact that has none."""
    lines: dict[str, int] = {}
    for line, fields in facts:
        if "id" in fields:
            if (name := fields["id"]) in lines:
                raise file.error(line, f"the id {name} is another fact's, on line {lines[name]}")
            lines[name] = line
    for fact in sorted((fact for fact in facts if "id" not in fact.fields), key=_identity):
        fact.fields["id"] = next(name for name in _candidate_ids(fact) if name not in lines)
        lines[fact.fields["id"]] = fact.line


def _candidate_ids(fact: _Fact) -> Iterator[str]:
    """Yield ids to try. Each ends in a hash, so a later fact that opens alike renames no other."""
    identity = _identity(fact)
    words = [word for word in slug(identity[0]).split("_") if not _FILLER.fullmatch(word)]
    opening = "_".join(words[:_ID_WORDS])[:_ID_CHARS].rstrip("_") or "fact"
    stem = ".".join(filter(None, (fact.fields.get("domain"), opening)))
    digest = hashlib.sha256("\n".join(identity).encode()).hexdigest()
    return (f"{stem}_{digest[:length]}" for length in range(4, len(digest)))
