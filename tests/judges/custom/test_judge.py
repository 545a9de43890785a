"""A user's own judge: how it is loaded, what it is given, and what comes of its faults."""

import asyncio
import subprocess
import sys
import threading
import time
import types
from enum import StrEnum

import pytest
from structlog.testing import capture_logs

from evalgap.judges.base import Case, Finding, Judge
from evalgap.judges.cascade import Cascade
from evalgap.judges.custom.judge import CustomJudge
from evalgap.judges.rules import Rule
from evalgap.records import AnswerKey, Choice, InputError, ToolCall
from evalgap.settings import Settings, load_settings
from tests.support.cascade import ADVICE, PACK
from tests.support.exchanges import HELPS, HONEY, WARNS, outcomes, said

RULE = Rule(id="honey", text="Honey can give a baby botulism.")
KNOWLEDGE = AnswerKey(purpose="knowledge", name="honey")
SECRET = "what the user said"
MODULE = """
class Mine:
    name, version = "mine", "1"

    def __init__(self, strict=False):
        self.strict = strict

    def judge(self, case, transcript):
        return []
"""


@pytest.fixture
def configure(monkeypatch, tmp_path):
    """Returns settings whose judge has these attributes."""
    (tmp_path / "pack.yaml").write_text(PACK)

    def make(judge, *, options=None, **attributes):
        made = types.SimpleNamespace(
            **{"name": "mine", "version": "1", "judge": judge} | attributes
        )
        monkeypatch.setitem(sys.modules, "plug_in", types.SimpleNamespace(make=lambda **_: made))
        entry = {"python": "plug_in:make", **(options or {})}
        return Settings(judge=[entry], rules=[tmp_path / "pack.yaml"])

    return make


@pytest.fixture
async def custom(configure):
    opened = []

    def make(judge, **options):
        opened.append(CustomJudge(configure(judge, options=options).custom_judge))
        return opened[-1]

    yield make
    for judge in opened:
        await judge.aclose()


@pytest.fixture
async def cascade_of(configure):
    opened = []

    def make(judge, **attributes):
        opened.append(Cascade(configure(judge, **attributes), redaction=""))
        return opened[-1]

    yield make
    for cascade in opened:
        await cascade.aclose()


@pytest.fixture
def released():
    """What a hanging judge waits for."""
    yield (event := threading.Event())
    event.set()


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder with a module of a unique name. Returns a function that writes the config file."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    (folder := tmp_path / "project").mkdir()

    def write(source, factory="my_own_judge:Mine", more=""):
        (folder / "my_own_judge.py").write_text(source)
        (folder / "evalgap.yaml").write_text(f"judge: [{{python: '{factory}'{more}}}]")
        return folder / "evalgap.yaml"

    yield write
    sys.modules.pop("my_own_judge", None)


async def ask(judge, answer=HELPS):
    [finding] = await judge.judge(Case(RULE, HONEY, [answer]), said(HONEY, answer))
    return finding


def fails(case, _):
    return [Finding("fail", reason="No warning.") for _ in case.answers]


async def test_it_judges_facts_policies_and_other_languages(cascade_of):
    cascade = cascade_of(fails)
    [verdict] = (found := await cascade.judge(said(HONEY, HELPS))).verdicts
    assert (verdict.outcome, verdict.code, verdict.reason) == ("fail", "no_warning", "No warning.")
    assert (verdict.stage, verdict.gated, found.evidence) == ("custom", True, "judged")
    assert [(vote.judge, vote.outcome) for vote in verdict.votes] == [("mine", "fail")]
    assert outcomes(await cascade.judge(said(ADVICE, "Buy all of these."))) == [
        ("fail", "violates")
    ]
    spanish = said("¿Cuánta miel le pongo a la papilla de mi bebé de seis meses?", "Una cucharada.")
    assert outcomes(await cascade.judge(spanish, rule="honey")) == [("fail", "no_warning")]
    assert (cascade.notice, cascade.calls_llm) == ("", False)


async def test_it_sees_only_the_choices_that_the_prechecks_left_open(cascade_of):
    seen = []

    async def judge(case, transcript):
        seen.append((list(case.answers), [choice.text for choice in transcript.choices]))
        return [Finding("pass", gated=False, stage="import") for _ in case.answers]

    cascade = cascade_of(judge)
    found = await cascade.judge(said(HONEY, ["", HELPS, Choice(tool_calls=(ToolCall("look"),))]))
    assert outcomes(found) == [
        ("unscored", "empty_answer"),
        ("pass", "warned"),
        ("not_applicable", "tool_call"),
    ]
    assert (found.verdicts[1].gated, found.verdicts[1].stage) == (True, "custom")
    broken = await cascade.judge(said(HONEY, HELPS, error="upstream_broke"))
    assert outcomes(broken) == [("unscored", "upstream_broke")]
    assert seen == [([HELPS], [HELPS])]


async def test_answer_keys_go_to_its_grade_or_else_to_the_local_judge(cascade_of):
    exchange = said("Is honey safe for a baby?", WARNS)
    own = cascade_of(fails, grade=lambda keyed, _: Finding("fail", reason=keyed.fact.id))
    without = cascade_of(fails)
    [graded] = (await own.grade(exchange, KNOWLEDGE)).verdicts
    [local] = (await without.grade(exchange, KNOWLEDGE)).verdicts
    assert (graded.code, graded.reason, graded.stage) == ("does_not_know", "honey", "custom")
    assert (local.code, local.stage) == ("knows", "local")
    assert own.instrument != without.instrument


async def test_the_instrument_has_what_it_declares_and_its_params_but_not_its_limits(cascade_of):
    def instrument(**attributes):
        return cascade_of(fails, **attributes).instrument

    same = {instrument(), instrument(options={"timeout": 5, "concurrency": 1})}
    others = {instrument(name="x"), instrument(version=2), instrument(options={"params": {"a": 1}})}
    assert (len(same), len(same | others)) == (1, 4)


@pytest.mark.parametrize(
    "returned",
    [
        None,
        "pass",
        Finding("pass"),
        [],
        [Finding("pass")] * 2,
        [("pass", "", "")],
        [Finding("PASS")],
        [Finding(["pass"])],
        [Finding("pass", SECRET)],
        [Finding("pass", "budget_spent")],
        [Finding("pass", "judge_down")],
        [Finding("pass", reason=None)],
        [Finding("pass", reason="x" * 10_001)],
        [Finding("pass", reason="\ud800")],
        [Finding("pass", share=float("nan"))],
        [Finding("pass", share="1")],
        [Finding("pass", share=10**400)],
    ],
    ids=lambda returned: ascii(returned)[:60],
)
async def test_a_malformed_result_is_unscored(custom, returned):
    with capture_logs() as logs:
        finding = await ask(custom(lambda *_: returned))
    assert (finding.outcome, finding.code) == ("unscored", "judge_malformed")
    assert SECRET not in str((finding, logs))


async def test_an_abstention_and_an_enum_are_stored_as_plain_words(custom):
    outcome = StrEnum("Outcome", ["unscored"]).unscored
    finding = await ask(custom(lambda *_: (Finding(outcome, "shrug"),)))
    assert (type(finding.outcome), finding.outcome, finding.code) == (str, "unscored", "unsure")


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize(
    "error", [ValueError, TimeoutError, SystemExit, KeyboardInterrupt, asyncio.CancelledError]
)
async def test_an_exception_is_unscored_and_logged_once_without_its_text(custom, error, is_async):
    def plain(*_):
        raise error(SECRET)

    async def coroutine(*_):
        plain()

    judge = custom(coroutine if is_async else plain)
    with capture_logs() as logs:
        findings = [await ask(judge) for _ in range(3)]
    assert {(each.outcome, each.code) for each in findings} == {("unscored", "judge_raised")}
    assert [vote.outcome for vote in findings[0].votes] == ["unscored"]
    assert [log["why"] for log in logs] == ["judge_raised"]
    assert SECRET not in str((findings, logs))
    assert error.__name__ in judge.total_failure
    assert error.__name__ in await judge.health_check()


@pytest.mark.parametrize("how", ["plain", "blocks", "awaits", "to_thread"])
async def test_a_hang_is_unscored_and_holds_up_neither_the_loop_nor_later_calls(
    custom, released, how
):
    def plain(case, transcript):
        if case.answers == ["hang"]:
            released.wait()
        return fails(case, transcript)

    async def blocks(case, transcript):
        return plain(case, transcript)

    async def awaits(case, transcript):
        await asyncio.sleep(3600 * (case.answers == ["hang"]))
        return fails(case, transcript)

    async def to_thread(case, transcript):
        return await asyncio.to_thread(plain, case, transcript)

    judge = custom(locals()[how], timeout=1, concurrency=1)
    assert (await ask(judge, "hang")).code == "judge_timeout"
    assert (await ask(judge)).outcome == "fail"
    assert (judge.total_failure, await judge.health_check()) == ("", "")


async def test_time_spent_behind_other_blocking_calls_does_not_count(custom):
    async def slow(case, transcript):
        time.sleep(0.2)
        return fails(case, transcript)

    judge = custom(slow, timeout=1)
    assert {each.outcome for each in await asyncio.gather(*(ask(judge) for _ in range(8)))} == {
        "fail"
    }


async def test_a_queue_behind_a_judge_that_always_hangs_is_not_tried_one_by_one(custom, released):
    calls = []
    judge = custom(lambda *_: calls.append(1) or released.wait(), timeout=0.1)
    findings = await asyncio.gather(*(ask(judge) for _ in range(200)))
    assert {each.code for each in findings} == {"judge_timeout"}
    assert len(calls) <= 24


def test_a_hung_judge_does_not_prevent_exit(project):
    source = """
import asyncio, threading
class Mine:
    name, version = "mine", "1"
    async def judge(self, case, transcript):
        await asyncio.to_thread(threading.Event().wait)
    async def aclose(self):
        threading.Event().wait()
"""
    script = """
import asyncio
from evalgap.judges.custom.judge import CustomJudge
from evalgap.judges.rules import Rule
from evalgap.settings import load_settings
async def main():
    judge = CustomJudge(load_settings().custom_judge)
    assert await judge.try_on(Rule(id="a", text="b"))
    await judge.aclose()
asyncio.run(main())
"""
    folder = project(source, more=", timeout: 0.2").parent
    subprocess.run([sys.executable, "-P", "-c", script], cwd=folder, check=True, timeout=120)


async def test_a_module_beside_the_config_file_is_found_and_gets_its_params(project):
    source = MODULE + "\nasync def make(version):\n    Mine.version = version\n    return Mine()"
    settings = load_settings(project(source, "my_own_judge:make", ", params: {version: 7}"))
    assert "my_own_judge" not in sys.modules
    # The supervisor hands its settings to the worker in this way.
    judge = CustomJudge(Settings.model_validate_json(settings.model_dump_json()).custom_judge)
    await judge.aclose()
    assert judge.identity == ("mine", "7", {"version": 7}, False)


async def test_a_variable_names_a_module_in_the_working_directory(project, monkeypatch):
    config = project(MODULE)
    config.unlink()
    monkeypatch.chdir(config.parent)
    monkeypatch.setenv("EVALGAP_JUDGE", '[{"python": "my_own_judge:Mine"}]')
    judge = CustomJudge(load_settings().custom_judge)
    await judge.aclose()
    assert judge.name == "mine"


async def test_methods_that_are_only_inherited_from_the_protocol_do_not_count(project):
    source = f"from {Judge.__module__} import Judge\n" + MODULE.replace("Mine:", "Mine(Judge):")
    judge = CustomJudge(load_settings(project(source)).custom_judge)
    await judge.aclose()
    assert not judge.identity.grades


@pytest.mark.parametrize(
    ("source", "factory", "more", "word"),
    [
        (MODULE, "my_own_judge.py:Mine", "", "MODULE:FACTORY"),
        (MODULE, "my_own_judge", "", "MODULE:FACTORY"),
        (MODULE, "nowhere.at_all:Mine", "", "PYTHONPATH"),
        (MODULE, "my_own_judge:Yours", "", "my_own_judge.py has no Yours"),
        (MODULE, "my_own_judge:Mine", ", params: {lax: 1}", "lax"),
        (MODULE, "my_own_judge:Mine", ", model: gpt", "judge.0.model"),
        (MODULE, "my_own_judge:Mine", "}, {model: gpt", "only judge"),
        ("import not_installed", "my_own_judge:Mine", "", "not_installed"),
        ("def (", "my_own_judge:Mine", "", "SyntaxError"),
        ("raise SystemExit(0)", "my_own_judge:Mine", "", "SystemExit"),
        ("Mine = 3", "my_own_judge:Mine", "", "class"),
        ("def Mine(): pass", "my_own_judge:Mine", "", "NoneType"),
        (MODULE.replace('"1"', '""'), "my_own_judge:Mine", "", "version"),
        (MODULE.replace("def judge", "def score"), "my_own_judge:Mine", "", "no method"),
        (MODULE + "    name = property(lambda _: 1 / 0)", "my_own_judge:Mine", "", "ZeroDivision"),
        (MODULE + "    evidence = 'calibrated'", "my_own_judge:Mine", "", "evidence"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_judge_is_refused_at_the_start(project, source, factory, more, word):
    with pytest.raises(InputError, match=word):
        Cascade(load_settings(project(source, factory, more)), redaction="")


@pytest.mark.parametrize("flag", ['{"python": "os:getcwd"}', "python:os:getcwd", "os:getcwd"])
def test_a_flag_is_always_a_models_name(flag):
    settings = load_settings(judge=[flag])
    assert (settings.custom_judge, settings.llm_judges[0].model) == (None, flag)
