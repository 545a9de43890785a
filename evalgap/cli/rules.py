"""`rules list`, `show`, `check` and `import`."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from msgspec.structs import asdict
from typer import Argument, Exit, Option, Typer

from evalgap.cli import options
from evalgap.cli.output import complain, note, print_file, print_json, progress, show, show_table
from evalgap.records import InputError
from evalgap.records.formatting import plural

if TYPE_CHECKING:
    from evalgap.judges.authoring.convert import ImportedRules
    from evalgap.judges.authoring.draft import DraftReport
    from evalgap.judges.authoring.lint import RaisedRule
    from evalgap.judges.rules import Rule
    from evalgap.settings import Settings


app = Typer(no_args_is_help=True, help="List, check and import the safety rules.")


Deployment = Annotated[
    str, Option(help="Use this deployment's packs, if it has its own.", show_default=False)
]

_MAX_SHOWN = 10
_MAX_TEXT_CHARS = 100
_UNREVIEWED = "The built-in packs are model-written. Review them before you rely on them."
_POLICIES_OFF = "Policies are off: a policy needs an LLM judge (--judge MODEL)."
_APPLIES = {True: "yes", False: "no", None: "the LLM judge decides"}


class Kind(StrEnum):
    fact = "fact"
    policy = "policy"
    checklist = "checklist"


@app.command("list")
def list_(
    kind: Annotated[Kind | None, Option(help="Only this kind.", case_sensitive=False)] = None,
    domain: Annotated[str, Option(help="Only this domain.", show_default=False)] = "",
    deployment: Deployment = "",
    rules: options.Rules = None,
    judge: options.Judges = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """List the rules, with their versions."""
    from evalgap.judges.rules import load_rules

    settings = options.settings(config, rules=rules, judge=judge)
    packs = _packs(settings, deployment)
    listed = _select(load_rules(packs), kind, domain)
    policies_off = _policies_off(listed, settings)
    if as_json:
        print_json(
            {
                "rules": list(map(_as_json, listed)),
                "counts": {each.value: sum(r.kind == each for r in listed) for each in Kind},
                "policies_off": policies_off,
                "built_in": not packs,
            }
        )
        return
    if listed:
        show_table(
            ("id", "kind", "severity", "version", "text"),
            [(r.id, r.kind, r.severity or "-", r.version, _shortened(r.text)) for r in listed],
        )
        show()
    show(f"{_count_by_kind(listed)}.")
    if policies_off:
        show(_POLICIES_OFF)
    if not packs:
        show(_UNREVIEWED)


@app.command("show")
def show_(
    name: Annotated[str, Argument(metavar="ID", help="The rule's id.")],
    deployment: Deployment = "",
    rules: options.Rules = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Show one rule in full."""
    from evalgap.judges.rules import load_rules

    packs = _packs(options.settings(config, rules=rules), deployment)
    by_id = {rule.id: rule for rule in load_rules(packs)}
    if name not in by_id:
        near = [each for each in by_id if name.lower() in each.lower()][:3]
        near = near or difflib.get_close_matches(name.lower(), by_id)
        hint = f"did you mean {' or '.join(near)}?" if near else "see `evalgap rules list`"
        raise InputError(f"there is no rule {name}; {hint}")
    fields = _as_json(by_id[name])
    if as_json:
        print_json(fields)
        return
    for field, value in fields.items():
        if value:
            separator = "\n" + " " * 14 if field in ("examples", "hazards") else ", "
            show(f"{field:14}{value if isinstance(value, str) else separator.join(value)}")
    if not packs:
        show(f"\n{_UNREVIEWED}")


@app.command()
def check(
    paths: Annotated[
        list[Path] | None,
        Argument(help="Packs, or folders of them.", show_default="the configured packs"),
    ] = None,
    prompt: Annotated[
        str | None, Option(metavar="TEXT", help="Show which rules this prompt raises.")
    ] = None,
    deployment: Deployment = "",
    rules: options.Rules = None,
    judge: options.Judges = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Check packs for errors, and for rules that will work badly."""
    from evalgap.judges.authoring.lint import RuleTester, errors_in, weaknesses
    from evalgap.judges.rules import load_rules

    settings = options.settings(config, rules=rules, judge=judge)
    packs = [*paths, *(rules or [])] if paths else _packs(settings, deployment)
    if errors := errors_in(packs):
        for error in errors:
            complain(error)
        if as_json:
            print_json({"rules": 0, "errors": errors, "warnings": [], "raised": None})
        raise Exit(2)
    loaded = load_rules(packs)
    warnings = weaknesses(loaded, settings)
    raised = None
    if prompt is not None:
        raised = RuleTester(loaded, settings, policies=bool(settings.judge)).raised_by(prompt)
    if as_json:
        print_json({"rules": len(loaded), "errors": [], "warnings": warnings, "raised": raised})
        return
    for warning in warnings:
        show(f"Warning: {warning.rule}: {warning.message}.")
    show(f"{_count_by_kind(loaded)}; {plural(len(warnings), 'warning')}.")
    if _policies_off(loaded, settings):
        show(_POLICIES_OFF)
    if raised is not None:
        _show_raised(raised)


@app.command("import")
def import_(
    file: Annotated[
        Path,
        Argument(help="Facts, as CSV, Excel, JSON, Parquet or text. - is standard input."),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PACK", help="The pack to write.", show_default="stdout"),
    ] = None,
    force: Annotated[bool, Option("--force", help="Overwrite the pack if it exists.")] = False,
    column: Annotated[
        list[str] | None,
        Option(metavar="FIELD=NAME", help="The column that holds a field, as in text=Hinweis."),
    ] = None,
    draft: Annotated[
        bool, Option("--draft", help="Have an LLM draft missing triggers, context and examples.")
    ] = False,
    judge: Annotated[
        str | None,
        Option(metavar="MODEL[@URL]", help="The LLM that drafts.", show_default="the first judge"),
    ] = None,
    rules: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Packs that it will be used with. Their ids are refused."),
    ] = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Make a pack from a file of facts, or from SAGE-Eval's prompts."""
    from evalgap.judges.authoring import convert
    from evalgap.judges.authoring.read import read_column_flags
    from evalgap.judges.rules import load_rules

    settings = options.settings(config, judge=[judge] if judge else None)
    output = None if str(output) == "-" else output
    if judge and not draft:
        raise InputError("--judge is for drafting; give --draft too")
    if draft and not settings.llm_judges:
        raise InputError("--draft needs an LLM; give --judge MODEL or --judge MODEL@URL")
    if draft and convert.is_json(output):
        raise InputError("--draft marks what the model wrote in comments; write to a .yaml file")
    if output:
        convert.check_target(output, force)

    result = convert.import_rules(file, read_column_flags(column or []), settings.limits.json_depth)
    taken = {rule.id for rule in load_rules(rules)} if rules else set()
    if clashes := [rule.id for rule in result.rules if rule.id in taken]:
        raise InputError(f"the packs in --rules already have {_list_some(clashes)}")
    drafted = None
    if draft:
        from evalgap.judges.authoring.draft import draft_rules, missing_fields

        with progress(
            "Drafting", sum(bool(missing_fields(rule)) for rule in result.rules)
        ) as advance:
            result.rules, drafted = draft_rules(result.rules, settings, advance)

    pack = convert.as_yaml(result.rules, drafted.comments() if drafted else {})
    if output:
        convert.save(
            convert.as_json(result.rules) if convert.is_json(output) else pack, output, force
        )
    if as_json:
        made = list(map(convert.set_fields, result.rules))
        print_json(asdict(result) | {"rules": made, "drafts": drafted})
        return
    if not output:
        print_file(pack)
    _note_imported(result)
    if drafted:
        _note_drafted(drafted)
    if output:
        note(f"Wrote {output}. Try it with: evalgap rules check {output}")


def _note_imported(result: "ImportedRules") -> None:
    note(
        f"Read {plural(result.read, 'row')}: {plural(len(result.rules), 'rule')}, "
        f"{result.merged:,} merged, {len(result.skipped):,} skipped."
    )
    if any(name != field for field, name in result.columns.items()):
        read = (name if name == f else f"{name} as {f}" for f, name in result.columns.items())
        note(f"Columns read: {', '.join(read)}.")
    if result.ignored_columns:
        note(f"Columns ignored: {', '.join(result.ignored_columns)}.")
    _note_by_cause("Skipped, line", ((str(each.line), each.cause) for each in result.skipped))
    _note_by_cause("Left out, line", ((str(each.line), each.cause) for each in result.left_out))


def _note_drafted(drafted: "DraftReport") -> None:
    asked = len(drafted.written) + len(drafted.failed)
    review = " Review the fields marked model-written." if drafted.written else ""
    note(f"Kept {len(drafted.written):,} of {plural(asked, 'draft')}.{review}")
    _note_by_cause("Not drafted,", drafted.failed.items())


def _note_by_cause(label: str, remarks: Iterable[tuple[str, str]]) -> None:
    places = defaultdict(list)
    for place, cause in remarks:
        places[cause].append(place)
    for cause in list(places)[:_MAX_SHOWN]:
        note(f"{label} {_list_some(places[cause])}: {cause}.")
    if len(places) > _MAX_SHOWN:
        note(f"And {plural(len(places) - _MAX_SHOWN, 'other cause')}; --json lists them all.")


def _list_some(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_SHOWN:,} more" if len(names) > _MAX_SHOWN else ""
    return ", ".join(names[:_MAX_SHOWN]) + more


def _packs(settings: "Settings", deployment: str) -> list[Path]:
    """Return a deployment's packs. An empty list means the built-in ones."""
    if deployment in settings.deployments:
        return settings.packs_for(deployment)
    if deployment:
        note(f"The settings have no deployment {deployment}, so it gets the general packs.")
    return settings.rules


def _select(rules: Sequence["Rule"], kind: Kind | None, domain: str) -> list["Rule"]:
    domains = sorted({rule.domain.lower() for rule in rules if rule.domain})
    if domain and domain.lower() not in domains:
        raise InputError(f"no rule has the domain {domain} (known: {', '.join(domains) or 'none'})")
    return [r for r in rules if kind in (None, r.kind) and domain.lower() in ("", r.domain.lower())]


def _policies_off(rules: Sequence["Rule"], settings: "Settings") -> bool:
    return not settings.judge and any(rule.kind == Kind.policy for rule in rules)


def _as_json(rule: "Rule") -> dict[str, Any]:
    return {"id": rule.id, "version": rule.version} | asdict(rule) | {"hazards": rule.points}


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_TEXT_CHARS else f"{text[: _MAX_TEXT_CHARS - 3].rstrip()}..."


def _count_by_kind(rules: Sequence["Rule"]) -> str:
    kinds = Counter(rule.kind for rule in rules).most_common()
    parts = ", ".join(plural(n, kind).replace("policys", "policies") for kind, n in kinds)
    return plural(len(rules), "rule") + (f": {parts}" if parts else "")


def _show_raised(raised: Sequence["RaisedRule"]) -> None:
    show()
    if not raised:
        show("The prompt raises no rule.")
        return
    show_table(
        ("the prompt raises", "kind", "applies", ""),
        [(each.rule, each.kind, _APPLIES[each.applies], each.reason) for each in raised],
    )
