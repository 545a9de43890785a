"""The work of `eval generate`: choosing the models and rules, resuming a suite, and saving it."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from evalgap.analytics.evals.generate import generate as steps
from evalgap.analytics.evals.generate.author import Author
from evalgap.analytics.evals.job import Progress
from evalgap.analytics.evals.suites.load import choose_rules
from evalgap.judges.authoring.convert import as_yaml
from evalgap.judges.llm.client import ModelClient
from evalgap.judges.rules import Rule, load_rules
from evalgap.llm import key_for
from evalgap.records import InputError, Unavailable
from evalgap.settings import JudgeSettings, Settings
from evalgap.settings.fields import as_judge


class GenerationJob:
    """One suite being written. Making it checks every option and file, and calls no model."""

    def __init__(
        self,
        settings: Settings,
        *,
        model: str | None,
        judge: str | None,
        api_key_env: str | None,
        only: Sequence[str],
        policies: Sequence[str],
        from_packs: bool,
        count: int | None,
        out: Path | None,
        force: bool,
        resume: bool,
    ) -> None:
        """`from_packs` takes the packs' rules, besides the `policies`. The rest are flags."""
        writes, checks = _models(settings, model, judge, api_key_env)
        new = list(dict.fromkeys(map(steps.policy_rule, policies)))
        self.rules = _chosen_rules(settings, only) if from_packs else []
        self.rules += [rule for rule in new if rule.id not in {each.id for each in self.rules}]
        if resume and (force or not out):
            raise InputError("--resume adds to a suite; give --out FILE, and not --force")
        if out:
            steps.check_target(out, force or resume, "give --resume to add to it, or --force")
        self.out, self._replace = out, force or resume
        self.pack = _pack_path(out, self.rules, force) if new else None
        self._existing = steps.read_existing(out if resume else None)
        self.prompts = steps.plan(self.rules, count, self._existing.file.questions)
        self._writer = ModelClient(writes)
        self._checker = self._writer if checks == writes else ModelClient(checks)
        self.writer_model, self.checker_model = writes.model, checks.model
        self.estimate = steps.estimate(self.prompts, self._writer, self._checker)

    @property
    def has_prompts(self) -> bool:
        return any(each.kept for each in self.prompts)

    async def run(self, temperature: float, seed: int, progress: Progress) -> str:
        """Write and check prompts. Return why it stopped early, or "" if it did not."""
        author = Author(self._writer, temperature)
        async with aclosing(self._writer), aclosing(self._checker):
            with progress("Writing", self.estimate.prompts) as advance:
                await steps.generate(self.prompts, author, self._checker, seed, advance)
        down = next((client for client in (self._writer, self._checker) if client.down), None)
        return f"{down.judge.model} {down.down}".rstrip(".") if down else ""

    def suite_text(self) -> str:
        return steps.suite_text(self._existing, self.prompts, self.writer_model, self.checker_model)

    def save(self, rescue: Callable[[str], None]) -> None:
        """Write the suite and its pack. The text of a file that fails goes to `rescue`."""
        files = [(self.out, self.suite_text(), self._replace)] if self.out else []
        files += [(self.pack, as_yaml(self.rules, {}), True)] if self.pack else []
        for path, text, replace in files:
            try:
                steps.save(text, path, replace)
            except OSError as error:
                rescue(text)
                raise Unavailable(f"{path}: {error.strerror}; its text went to stdout") from None

    def plan_summary(self) -> dict[str, Any]:
        """Return what `--dry-run --json` prints."""
        models = {"writer": self.writer_model, "checker": self.checker_model}
        return {**models, "estimate": self.estimate}

    def summary(self, stopped: str) -> dict[str, Any]:
        """Return what `--json` prints."""
        endpoints = [client.endpoint for client in dict.fromkeys([self._writer, self._checker])]
        costs = [endpoint.cost for endpoint in endpoints if endpoint.calls]
        return self.plan_summary() | {
            "calls": sum(endpoint.calls for endpoint in endpoints),
            "cost": None if None in costs else sum(filter(None, costs)),
            "rules": list(map(_rule_summary, self.prompts)),
            "stopped": stopped or None,
            "suite": str(self.out) if self.out and self.has_prompts else None,
            "pack": str(self.pack) if self.pack and self.has_prompts else None,
        }


def _rule_summary(prompts: steps.GeneratedPrompts) -> dict[str, Any]:
    return {
        "rule": prompts.rule.id,
        "wanted": prompts.wanted.total(),
        "kept": [written._asdict() for written in prompts.kept],
        "dropped": [
            each.written._asdict() | {"why": each.why, "reason": each.reason}
            for each in prompts.dropped
        ],
        "missing": dict(prompts.missing),
        "failure": prompts.failure or None,
    }


def _models(
    settings: Settings, model: str | None, judge: str | None, key: str | None
) -> tuple[JudgeSettings, JudgeSettings]:
    """Return the writer and the checker. A configured judge keeps its key, limits and price."""

    def named(flag: str, name: str) -> JudgeSettings:
        try:
            given = JudgeSettings(**as_judge(name))
        except ValidationError:
            raise InputError(f"{flag} takes a model's name, or MODEL@URL") from None
        same = (
            j for j in settings.llm_judges if j.model == given.model and given.url in (None, j.url)
        )
        return next(same, given)

    checker = next(iter(settings.llm_judges), None) if judge is None else named("--judge", judge)
    if not (writer := checker if model is None else named("--model", model)):
        raise InputError("writing needs an LLM; give --model MODEL or --model MODEL@URL")
    is_one = checker in (None, writer)
    if key:
        key_for(writer.url, key)
        writer = writer.model_copy(update={"api_key_env": key})
    return writer, checker if checker and not is_one else writer


def _chosen_rules(settings: Settings, patterns: Sequence[str]) -> list[Rule]:
    rules = {rule.id: rule for rule in load_rules(settings.rules)}
    return list(choose_rules(rules, patterns).values())


def _pack_path(out: Path | None, rules: Sequence[Rule], force: bool) -> Path:
    """Return where to write the pack. It has all the rules, as `--rules` replaces the rest."""
    path = out.with_suffix(".rules.yaml") if out else Path(f"{rules[-1].id}.rules.yaml")
    steps.check_target(path, replace=True, advice="")
    # A pack that only gains rules loses nothing, so --resume can add a policy.
    text = as_yaml(rules, {}).encode()
    if path.exists() and not force and not text.startswith(path.read_bytes()):
        raise InputError(
            f"{path}: exists, and differs; give it as --rules in place of --policy, or give --force"
        )
    return path
