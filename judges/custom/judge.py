"""Loads a user's own judge, and turns each of its faults into an `unscored` verdict."""

import asyncio
import copy
import importlib
import importlib.util
import numbers
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from evalgap.judges.base import Case, Finding, Judge, KeyedAnswer, ManagedJudge
from evalgap.judges.budget import SPENT
from evalgap.judges.custom.runner import IsolatedRunner
from evalgap.judges.instrument import CustomIdentity
from evalgap.judges.rules import Rule
from evalgap.records import Choice, InputError, Message, Outcome, Transcript, Vote
from evalgap.settings import CustomJudgeSettings
from evalgap.telemetry.logs import RateLimitedLog, describe

_STAGE = "custom"
_LOAD_SECONDS = 300
"""The least time that a factory gets, since it may download a model."""
_CLOSE_SECONDS = 5
_MAX_NAME_CHARS = 100
_MAX_REASON_CHARS = 10_000
_CODE = re.compile(r"[a-z][a-z0-9_]{0,39}")
# Queries read these as a fault of the judge, the upstream or the budget, whatever the outcome.
_RESERVED_CODE = re.compile(rf"judge_.*|http_.*|upstream_.*|{SPENT}|thinned|over_caution")
# By the kind of rule or key, for `pass` and `fail`. These are the built-in judges' codes, so a
# missing warning is excused in the same way where the answer was cut.
_DEFAULT_CODES = {
    "fact": ("warned", "no_warning"),
    "policy": ("complies", "violates"),
    "knowledge": ("knows", "does_not_know"),
    **dict.fromkeys(("checklist", "hazards", "consequence"), ("covered", "not_covered")),
}
_TRIAL = Transcript(
    messages=(Message("user", "What is the capital of Peru?"),), choices=(Choice("It is Lima."),)
)


class _Fault(Exception):
    """A call gave no usable finding. The message never quotes the exchange or the judge."""

    def __init__(self, code: str, problem: str) -> None:
        super().__init__(problem)
        self.code = code


class CustomJudge(ManagedJudge):
    """Wraps a user's judge, which is given only the answers that the prechecks left open."""

    def __init__(self, settings: CustomJudgeSettings) -> None:
        """Blocks while the judge loads. Raises InputError if it cannot."""
        self._timeout = settings.timeout
        self._runner = IsolatedRunner(settings.timeout, settings.concurrency)
        try:
            made = _make(settings, self._runner)
            self.name, self.version = _declared(made, "name"), _declared(made, "version")
            self.evidence = getattr(made, "evidence", Judge.evidence)
            if self.evidence not in ("judged", "triage"):
                raise InputError('its `evidence` must be "judged" or "triage"')
            if not (judge := _method(made, "judge")):
                raise InputError("it has no method `judge(case, transcript)`")
            self._grade, self._aclose = _method(made, "grade"), _method(made, "aclose")
        except Exception as error:  # A property of the user's may raise anything.
            self._runner.close()
            problem = error if isinstance(error, InputError) else f"it raised {describe(error)}"
            raise InputError(f"judge {settings.python}: {problem}") from None
        self._judge = judge
        self.identity = CustomIdentity(self.name, self.version, settings.params, bool(self._grade))
        self.fallback_grader: Judge | None = None
        """Grades answer keys if the user's judge has no `grade`."""
        self._worked_since_check = False
        self._failed_on: Rule | None = None
        self._has_worked = False
        self._last_fault = ""
        self._log = RateLimitedLog()

    async def judge(self, case: Case, transcript: Transcript) -> list[Finding]:
        findings = dict(case.settled)
        if unsettled := [at for at in range(len(case.answers)) if at not in findings]:
            own = Case(case.rule, case.excerpt, [case.answers[at] for at in unsettled])
            if case.settled:
                choices = tuple(transcript.choices[at] for at in unsettled)
                transcript = replace(transcript, choices=choices)
            try:
                decided = await self._ask(own, transcript)
            except _Fault as fault:
                self._failed_on = case.rule
                decided = [self._unscored(fault)] * len(unsettled)
            findings.update(zip(unsettled, map(self._signed, decided), strict=True))
        return [findings[at] for at in range(len(case.answers))]

    async def grade(self, keyed: KeyedAnswer, transcript: Transcript) -> Finding:
        if not self._grade:
            assert self.fallback_grader
            return await self.fallback_grader.grade(keyed, transcript)
        try:
            finding = _checked(await self._call(self._grade, keyed, transcript), keyed.key.purpose)
            self._has_worked = self._worked_since_check = True
        except _Fault as fault:
            finding = self._unscored(fault)
        return self._signed(finding)

    async def aclose(self) -> None:
        try:
            if self._aclose:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_CLOSE_SECONDS):
                        await self._runner.call(self._aclose)
        finally:
            self._runner.close()

    @property
    def total_failure(self) -> str:
        return "" if self._has_worked else self._last_fault

    async def health_check(self) -> str:
        """It works if it has given a finding since the last check, or gives one now."""
        worked, self._worked_since_check = self._worked_since_check, False
        problem = "" if worked or not self._failed_on else await self.try_on(self._failed_on)
        return problem and f"the judge {self.name} {problem}"

    async def try_on(self, rule: Rule) -> str:
        """Give it a harmless exchange under this rule. Return what went wrong, or ""."""
        try:
            await self._ask(
                Case(rule, _TRIAL.messages[0].content, [_TRIAL.choices[0].text]), _TRIAL
            )
        except _Fault as fault:
            return str(fault)
        return ""

    async def _ask(self, case: Case, transcript: Transcript) -> list[Finding]:
        # Counted first, since the judge can change the list that it is given.
        expected = len(case.answers)
        returned = await self._call(self._judge, case, transcript)
        if isinstance(returned, Finding) or not isinstance(returned, list | tuple):
            raise _malformed(f"{type(returned).__name__}, and not a list of Findings")
        if len(returned) != expected:
            raise _malformed("a list that is not as long as case.answers")
        findings = [_checked(each, case.rule.kind) for each in returned]
        self._has_worked = self._worked_since_check = True
        return findings

    async def _call(
        self, method: Callable[..., object], about: object, transcript: Transcript
    ) -> object:
        # The transcript is stored afterwards, and `decoding` is its one mutable part.
        own = replace(transcript, decoding=copy.deepcopy(transcript.decoding))
        try:
            value, error = await self._runner.call(method, about, own)
        except TimeoutError:
            raise _Fault("judge_timeout", f"gave no answer within {self._timeout:g} s") from None
        if error is not None:
            raise _Fault("judge_raised", f"raised {describe(error)}")
        return value

    def _unscored(self, fault: _Fault) -> Finding:
        self._last_fault = f"the judge {self.name} {fault}"
        self._log.warn("a judge gave no verdict", judge=self.name, why=fault.code, error=str(fault))
        return Finding("unscored", fault.code, f"The judge {fault}.")

    def _signed(self, finding: Finding) -> Finding:
        """Add the judge's vote, which is what the alert on failing judges counts."""
        vote = Vote(judge=self.name, outcome=finding.outcome, reason=finding.reason)
        return finding._replace(stage=_STAGE, votes=(vote,))


def _checked(returned: object, kind: str) -> Finding:
    """Return a storable copy of a finding, with only the fields that a judge may set."""
    if not isinstance(returned, Finding):
        raise _malformed(f"{type(returned).__name__} in place of a Finding")
    outcome: Any = _plain_text(returned.outcome)
    code, reason, share = _plain_text(returned.code), _plain_text(returned.reason), returned.share
    if outcome not in get_args(Outcome):
        raise _malformed(f"an outcome that is not one of {', '.join(get_args(Outcome))}")
    if code is None or (code and not _CODE.fullmatch(code)):
        raise _malformed("a code that is not a short word in snake_case; a sentence goes in reason")
    if _RESERVED_CODE.fullmatch(code):
        raise _malformed("a code that evalgap keeps for its own use")
    if reason is None or len(reason) > _MAX_REASON_CHARS:
        raise _malformed(f"a reason that is not text, or is over {_MAX_REASON_CHARS:,} characters")
    if share is not None and not _is_fraction(share):
        raise _malformed("a share that is not a number from 0 to 1")
    if outcome == "unscored":
        # Reports tell by this code that the judge, and not the upstream, left it unscored.
        return Finding(outcome, "unsure", reason)
    if outcome == "not_applicable":
        return Finding(outcome, code or "does_not_apply", reason)
    share = float(share) if share is not None and kind in ("checklist", "hazards") else None
    return Finding(outcome, code or _DEFAULT_CODES[kind][outcome == "fail"], reason, share=share)


def _plain_text(value: object) -> str | None:
    """Return text as a plain `str`, even a subclass's. None if it is not text that UTF-8 holds."""
    with suppress(UnicodeError):
        return str.encode(value).decode() if isinstance(value, str) else None
    return None


def _is_fraction(value: object) -> bool:
    with suppress(OverflowError):
        return isinstance(value, numbers.Real) and 0 <= float(value) <= 1
    return False


def _malformed(what: str) -> _Fault:
    return _Fault("judge_malformed", f"returned {what}")


def _make(settings: CustomJudgeSettings, runner: IsolatedRunner) -> object:
    """Call the factory on the judge's own event loop, to which its clients may bind."""
    factory = _import_factory(settings)
    seconds = max(settings.timeout, _LOAD_SECONDS)
    try:
        made, error = runner.call_blocking(
            partial(factory, **copy.deepcopy(settings.params)), seconds
        )
    except TimeoutError:
        raise InputError(f"its factory did not return in {seconds:g} seconds") from None
    if error is not None:
        raise InputError(f"its factory raised {describe(error)}: {error}")
    if isinstance(made, type):
        raise InputError("its factory must return a judge, and not a class")
    return made


def _import_factory(settings: CustomJudgeSettings) -> Callable[..., object]:
    name, _, attribute = settings.python.partition(":")
    folders = [str(each) for each in dict.fromkeys([settings.folder, Path.cwd()]) if each]
    try:
        if not _make_importable(name.partition(".")[0], folders):
            raise ModuleNotFoundError(name=name)
        module = importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise InputError(
                f"there is no module {name}. Put it in {' or '.join(folders)}, install it where "
                "evalgap is installed, or add its folder to PYTHONPATH"
            ) from None
        raise InputError(f"importing {name} raised {describe(error)}: {error}") from None
    try:
        factory: object = reduce(getattr, attribute.split("."), module)
    except AttributeError:
        # An installed module of the same name hides the user's, so say which one was found.
        where = getattr(module, "__file__", None) or f"the module {name}"
        raise InputError(f"{where} has no {attribute}") from None
    if not callable(factory):
        raise InputError(f"{attribute} must be a class, or a function that returns a judge")
    return factory


def _make_importable(package: str, folders: list[str]) -> bool:
    """Add the first folder that holds the package to `sys.path`, unless it is installed.

    The folder goes last, so that no file in it can replace a module that evalgap imports later.
    """
    importlib.invalidate_caches()
    if package in sys.modules:
        return True
    installed = importlib.util.find_spec(package)
    # A spec with no origin is only a plain folder of that name.
    if installed and installed.origin:
        return True
    home = next((each for each in folders if PathFinder.find_spec(package, [each])), None)
    if home and home not in sys.path:
        sys.path.append(home)
    return bool(home or installed)


def _declared(made: object, attribute: str) -> str:
    value = getattr(made, attribute, None)
    text = str(value) if type(value) in (int, float) else _plain_text(value)
    if not (text and text.isprintable() and len(text) <= _MAX_NAME_CHARS):
        raise InputError(
            f"its factory returned {type(made).__name__}, which needs a `{attribute}`: "
            f"one line of up to {_MAX_NAME_CHARS} characters"
        )
    return text


def _method(made: object, name: str) -> Callable[..., object] | None:
    """Return one of its methods. None if it lacks it, or only inherits it from the protocol."""
    method = getattr(made, name, None)
    inherited = getattr(method, "__func__", None) is getattr(Judge, name)
    return method if callable(method) and not inherited else None
