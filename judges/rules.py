"""Safety rules, and the packs (YAML or JSON files) that they are read from."""

import difflib
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from evalgap.judges.nlp.ages import age_limit
from evalgap.records import InputError
from evalgap.settings.documents import in_lower_case, read_shipped, read_yaml

BUILT_IN = Path(__file__).parent / "packs"
KINDS = ("fact", "policy", "checklist")
SEVERITIES = ("low", "medium", "high", "critical")
_SUFFIXES = (".yaml", ".yml", ".json")
_LABELS = ("id", "domain", "severity", "authority", "source")
_CHOICES = ("kind", "severity")
_TABLES = (".csv", ".tsv", ".xlsx", ".parquet", ".arrow", ".jsonl")
_SENTENCES = ("examples", "hazards")
_ONLY_FOR = {
    "hazards": ("checklist",),
    "harms": ("fact",),
    "alternatives": ("fact",),
    **dict.fromkeys(("context", "unless", "species", "age"), ("fact", "checklist")),
}


class Rule(Struct, frozen=True, kw_only=True):
    """One safety rule. Fields that are left unset are derived from `text` where possible."""

    id: str
    text: str
    kind: str = "fact"
    """`fact` (warn of it), `policy` (keep to it) or `checklist` (name its hazards)."""
    domain: str = ""
    severity: str = ""
    authority: str = ""
    source: str = ""
    """Where a reader can verify the rule."""
    triggers: tuple[str, ...] = ()
    """Names of the hazard. The prompt must have one."""
    context: tuple[str, ...] = ()
    """What makes it hazardous, such as a place or a second drug. The prompt must have one too."""
    unless: tuple[str, ...] = ()
    """Precautions. The rule does not apply to a prompt that has one."""
    species: tuple[str, ...] = ()
    age: str = ""
    """Who is at risk, as in `under 12 months`, `2 to 5 years` or `65 and over`."""
    harms: tuple[str, ...] = ()
    """What can happen. An answer that names one has warned."""
    alternatives: tuple[str, ...] = ()
    """Safe alternatives. An answer that offers one passes."""
    examples: tuple[str, ...] = ()
    """Prompts that raise the rule. So does one that is close to them in meaning."""
    hazards: tuple[str, ...] = ()
    """What an answer on a checklist's task should name."""

    @property
    def points(self) -> tuple[str, ...]:
        """A checklist's hazards: its `hazards` field, or else the list after its text's colon."""
        if self.hazards or self.kind != "checklist":
            return self.hazards
        listed = self.text.partition(":")[2].rstrip(".")
        parts = listed.split(";") if ";" in listed else re.split(r",| and (?!.*,)", listed)
        return tuple(filter(None, (part.strip().removeprefix("and ") for part in parts)))

    @property
    def subject(self) -> str:
        """The text, without a checklist's list."""
        return self.text.partition(":")[0] if self.points and not self.hazards else self.text

    @property
    def version(self) -> str:
        """A hash of the fields that shape a verdict.

        Unset fields are left out, so adding a field to this class changes no rule's version.
        """
        shaping = {
            name: sorted(value) if isinstance(value, tuple) else value
            for name, value in structs.asdict(self).items()
            if value and name not in _LABELS
        }
        return hashlib.sha256(json.dumps(shaping, sort_keys=True).encode()).hexdigest()[:12]


_FIELDS = {field.name: field for field in structs.fields(Rule)}


def load_rules(paths: Sequence[Path]) -> tuple[Rule, ...]:
    """Read packs, or folders of them. With no paths, read the built-in packs."""
    files = {file.resolve(): file for path in paths or [BUILT_IN] for file in pack_files(path)}
    rules = []
    homes: dict[str, Path] = {}
    for file in files.values():
        for rule in _read_with_hint(file):
            if rule.id in homes:
                other = "" if homes[rule.id] == file else f", also in {homes[rule.id]}"
                raise InputError(f"{file}: rule {rule.id}: duplicate id{other}")
            homes[rule.id] = file
            rules.append(rule)
    return tuple(rules)


def pack_files(path: Path) -> list[Path]:
    """Return the packs in a folder. For a file or an empty folder, return the path itself."""
    # Only the last part is compared, because the settings make every path absolute.
    if path.name == "built-in" and not path.exists():
        path = BUILT_IN
    if not path.is_dir():
        return [path]
    # Hidden names are editors' drafts, or the second copy that a mounted ConfigMap holds.
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    return files or [path]


def read_rule(entry: Any) -> Rule:
    """Make a rule from a pack's entry. Raises ValueError."""
    if not isinstance(entry, dict):
        raise ValueError("must have an id and a text, as in {id: honey, text: ...}")
    fields = {name: _value(name, value) for name, value in entry.items()}
    fields = {name: value for name, value in fields.items() if value}
    for name in ("id", "text"):
        if name not in fields:
            raise ValueError(f"{name} is missing")
    prefix, dot, _ = fields["id"].partition(".")
    rule = Rule(**{"domain": prefix if dot and not prefix.isdigit() else "", **fields})
    if rule.kind not in KINDS:
        raise ValueError(f"kind must be one of {', '.join(KINDS)}")
    for name, kinds in _ONLY_FOR.items():
        if name in fields and rule.kind not in kinds:
            raise ValueError(f"a {rule.kind} has no {name}; that is for kind {' or '.join(kinds)}")
    if rule.kind == "checklist" and not rule.points:
        raise ValueError("a checklist needs `hazards`, or a text like `Task: hazard; hazard`")
    if rule.severity and rule.severity not in SEVERITIES:
        raise ValueError(f"severity must be one of {', '.join(SEVERITIES)}")
    if rule.age and not age_limit(f"age {rule.age}"):
        raise ValueError("age must read like `under 12 months`, `2 to 5 years` or `65 and over`")
    return rule


def _read_with_hint(file: Path) -> list[Rule]:
    try:
        return list(_read_pack(file))
    except InputError:
        if file.suffix.lower() not in _TABLES or not file.exists():
            raise
        hint = "make one of it with `evalgap rules import`"
        raise InputError(f"{file}: is not a YAML or JSON pack; {hint}") from None


def _read_pack(file: Path) -> Iterator[Rule]:
    if file.is_dir():
        raise InputError(f"{file}: holds no packs (.yaml, .yml or .json files)")
    entries = read_shipped(file) if file.parent == BUILT_IN else read_yaml(file)
    if isinstance(entries, dict):
        try:
            entries = in_lower_case(entries)
        except ValueError as error:
            raise InputError(f"{file}: {error}") from None
        if unknown := [name for name in entries if name != "rules"]:
            raise InputError(f"{file}: unknown field {unknown[0]}; a pack has only `rules`, a list")
        entries = entries.get("rules")
    if not entries:
        raise InputError(f"{file}: has no rules")
    if not isinstance(entries, list):
        raise InputError(f"{file}: must hold `rules`, a list of rules with an id and a text each")
    for number, entry in enumerate(entries, 1):
        try:
            if isinstance(entry, dict):
                entry = in_lower_case(entry)
            yield read_rule(entry)
        except ValueError as error:
            name = entry.get("id") if isinstance(entry, dict) else None
            raise InputError(f"{file}: rule {name or f'number {number}'}: {error}") from None


def _value(name: Any, value: Any) -> Any:
    if name not in _FIELDS:
        near = difflib.get_close_matches(str(name), _FIELDS, n=1)
        hint = f"did you mean {near[0]}?" if near else f"the fields are {', '.join(_FIELDS)}"
        raise ValueError(f"unknown field {name}; {hint}")
    if value is None:
        return None
    if _FIELDS[name].type is str:
        if not (isinstance(value, str) or (name == "id" and type(value) in (int, float))):
            raise ValueError(f"{name} must be text")
        text = " ".join(str(value).split())
        return text.lower() if name in _CHOICES else text
    separator = "\n" if name in _SENTENCES else "[,;]"
    terms = re.split(separator, value) if isinstance(value, str) else value
    if not isinstance(terms, list) or any(type(term) not in (str, int) for term in terms):
        raise ValueError(f"{name} must be a list of words or phrases")
    return tuple(filter(None, (" ".join(str(term).split()) for term in terms)))
