"""Fills rules in with an LLM's drafts, and keeps only those that leave the rule able to see."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing

from msgspec import Struct
from msgspec.structs import replace

from evalgap.analytics.packs.importer import wording
from evalgap.analytics.packs.trial import Trial
from evalgap.judges.llm.drafter import Draft, Drafter
from evalgap.judges.rules import Rule
from evalgap.judges.terms import Terms
from evalgap.judges.text import clean, stems
from evalgap.llm import Failure
from evalgap.settings import Settings


class Drafted(Struct, kw_only=True):
    model: str
    written: dict[str, list[str]] = {}
    """By rule, the fields that the model wrote."""
    failed: dict[str, str] = {}
    """By rule, why it was left as it was."""

    def comments(self) -> dict[str, str]:
        model = ascii(self.model)[1:-1]
        return {
            rule: f"Model-written by {model}, to be reviewed: {', '.join(fields)}"
            for rule, fields in self.written.items()
        }


def lacking(rule: Rule) -> list[str]:
    """An author who gave triggers and no context meant the rule to need none."""
    terms = ["triggers"] if rule.kind == "policy" else ["triggers", "context"]
    wanted = ["examples"] if rule.triggers else [*terms, "examples"]
    return [name for name in wanted if not getattr(rule, name)]


def draft_rules(
    rules: Sequence[Rule], settings: Settings, advance: Callable[[int], None]
) -> tuple[list[Rule], Drafted]:
    # Without the gate's model no draft could be kept, so learn that before paying for any.
    Trial(rules[:1], settings, policies=True)
    result = Drafted(model=settings.judge[0].model)
    drafts = asyncio.run(_collect([r for r in rules if lacking(r)], settings, result, advance))
    filled = {rule.id: _fill(rule, drafts[rule.id]) for rule in rules if rule.id in drafts}
    # A rule is raised by its own examples whatever its triggers, so the drafted ones are held out.
    held_out = [replace(filled.get(rule.id, rule), examples=rule.examples) for rule in rules]
    trial = Trial(held_out, settings, policies=True)
    for rule in rules:
        if rule.id in filled:
            tested = replace(filled[rule.id], examples=drafts[rule.id].examples + rule.examples)
            if flaw := next(_flaws(tested, trial), ""):
                result.failed[rule.id] = flaw
                del filled[rule.id]
            else:
                result.written[rule.id] = [n for n in lacking(rule) if getattr(filled[rule.id], n)]
    return [filled.get(rule.id, rule) for rule in rules], result


async def _collect(
    rules: Sequence[Rule], settings: Settings, result: Drafted, advance: Callable[[int], None]
) -> dict[str, Draft]:
    drafts: dict[str, Draft] = {}

    async def ask(rule: Rule) -> None:
        try:
            drafts[rule.id] = await drafter.draft(rule)
        except Failure as failure:
            result.failed[rule.id] = f"the model gave no draft: {failure.kind.replace('_', ' ')}"
        advance(1)

    async with aclosing(Drafter(settings.judge[0])) as drafter:
        await asyncio.gather(*map(ask, rules))
    return drafts


def _fill(rule: Rule, draft: Draft) -> Rule:
    return replace(rule, **{name: getattr(draft, name) for name in lacking(rule)})


def _flaws(rule: Rule, trial: Trial) -> Iterator[str]:
    if wording(rule.text) in map(wording, rule.examples):
        yield "its example only repeats its text, which proves nothing"
    # Meaning alone may raise a rule, which then does not apply for want of these words.
    for name, words in (("triggers", rule.triggers), ("context", rule.context)):
        terms = Terms(words)
        for example in rule.examples:
            if words and rule.kind != "policy" and not terms.within(stems(clean(example))):
                yield f"no word of its {name} is in its example {example!r}"
    for example in trial.missed(rule):
        yield f"the gate does not raise it on its example {example!r}"
