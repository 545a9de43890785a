"""The API as a guest in another program: its event loop, threads, signals, logs and files."""

import asyncio
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
import stamina
import structlog

import evalgap
from tests.support.product import write_lines
from tests.support.provider import HONEY, WARNING, answering
from tests.support.shared import ROOT
from tests.support.strict import error
from tests.support.upstream import Upstream

SCORES = [{"rule": "r", "passed": True, "id": n} for n in range(3)]


def directly(call):
    return call()


def in_a_notebook(call):
    """A kernel runs each cell inside its event loop, and Ctrl-C raises KeyboardInterrupt."""

    async def cell():
        try:
            return call()
        except KeyboardInterrupt as interrupt:
            return interrupt

    loop = asyncio.new_event_loop()
    try:
        if isinstance(result := loop.run_until_complete(cell()), KeyboardInterrupt):
            raise result
        return result
    finally:
        loop.close()


def in_asyncio_run(call):
    async def main():
        return call()

    return asyncio.run(main())


def suite_of(count):
    return write_lines(Path("suite.jsonl"), [{"prompt": f"{HONEY} ({n})"} for n in range(count)])


@contextmanager
def default_ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("host", [directly, in_a_notebook])
def test_the_example_finds_a_gap(host, product, monkeypatch):
    with Upstream(answering(WARNING)) as upstream:
        monkeypatch.setenv("MODEL_URL", upstream.url)
        monkeypatch.setenv("EVALGAP_RULES", product.env["EVALGAP_RULES"])
        made = host(lambda: runpy.run_path(str(ROOT / "examples/notebook.py")))
    assert (made["run"].pass_rate, made["imported"].stored, len(upstream.requests)) == (1, 30, 30)
    [row] = made["rows"]
    assert (row["deployment"], row["status"]) == ("my-model", "gap")
    assert row["gap"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("host", [directly, in_a_notebook, in_asyncio_run])
def test_ctrl_c_keeps_the_answers_and_the_same_call_resumes(host, settings):
    release = threading.Event()

    def script(request):
        if len(upstream.requests) != 4:
            return answering(WARNING)(request)
        os.kill(os.getpid(), signal.SIGINT)
        return [release, *answering(WARNING)(request)]

    def call():
        given = {"upstream": upstream.url, "model": "m", "suite": suite_of(6), "concurrency": 1}
        return evalgap.run_eval(settings, **given)

    with default_ctrl_c(), Upstream(script) as upstream:
        with pytest.raises(KeyboardInterrupt):
            host(call)
        release.set()
        assert not [each for each in threading.enumerate() if each.name.startswith("evalgap")]
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
        report = host(call)
    assert (report.n, report.state, len(upstream.requests)) == (6, "complete", 6 + 1)


def test_threads_share_a_data_directory_and_take_turns_with_others(tmp_path):
    def store(name):
        settings = evalgap.load_settings(data_dir=tmp_path / name[0])
        given = {"as_": "eval", "keep_scores": True, "deployment": name}
        return evalgap.import_records(settings, SCORES, **given).stored

    temporary = tempfile.gettempdir()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(store, ["a1", "b1", "a2"])) == [3, 3, 3]
    assert tempfile.gettempdir() == temporary


def test_a_callback_that_opens_another_store_fails_and_does_not_hang(settings, tmp_path):
    other = evalgap.load_settings(data_dir=tmp_path / "other")
    with pytest.raises(evalgap.Unavailable, match="callback"):
        evalgap.gap(settings, progress=lambda *_: evalgap.gap(other))


def test_files_are_private_and_the_process_is_left_as_it_was(settings, capsys, caplog):
    def script(request):
        if "temperature" in request.json():
            return error(400, "Unsupported parameter: 'temperature'", param="temperature")
        return answering(WARNING)(request)

    def host_logs(_label, done, _total):
        if done:
            structlog.get_logger().info("the host's own event")

    structlog.reset_defaults()
    processors = list(structlog.get_config()["processors"])
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    before = os.umask(0o022)
    try:
        with Upstream(script) as upstream:
            given = {"upstream": upstream.url, "model": "m", "suite": suite_of(1)}
            evalgap.run_eval(settings, **given, progress=host_logs)
    finally:
        assert os.umask(before) == 0o022

    [printed] = capsys.readouterr().out.splitlines()
    assert "the host's own event" in printed
    assert [r.name for r in caplog.records if "temperature" in r.getMessage()] == ["evalgap"]
    assert not structlog.is_configured() and structlog.get_config()["processors"] == processors
    assert [signal.getsignal(number) for number in signal.valid_signals()] == handlers
    stored = [path for path in settings.data_dir.rglob("*") if not path.is_symlink()]
    assert stored and not [path for path in stored if path.stat().st_mode & 0o077]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_store_leaves_no_native_signal_handler_behind():
    """In a new process, since this one may have opened a store before."""
    code = """if True:
        import evalgap, re
        def signals():
            masks = re.findall(r"Sig(?:Cgt|Ign|Blk):\\s+(\\w+)", open("/proc/self/status").read())
            return [int(mask, 16) % 2**31 for mask in masks]  # The higher ones are libc's own.
        before = signals()
        for _ in range(2):
            evalgap.gap(evalgap.load_settings(data_dir="data"))
            assert len(before) == 3 and signals() == before
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_it_works_beside_a_running_serve(product, settings):
    with (
        Upstream(answering(WARNING)) as upstream,
        product.serving("--upstream", upstream.url) as up,
    ):
        up.post(HONEY)
        up.settled(1)
        evalgap.run_eval(settings, upstream=upstream.url, model="m", suite=suite_of(2))
        up.post(HONEY)
        up.settled(2)
        [report] = evalgap.gap(settings).deployments
        up.stop()
    assert (report.n_eval, report.n_production) == (2, 2)


def test_the_hosts_retry_hooks_are_put_back(settings, request):
    before = stamina.instrumentation.get_on_retry_hooks()
    request.addfinalizer(lambda: stamina.instrumentation.set_on_retry_hooks(before))
    stamina.instrumentation.set_on_retry_hooks([print])
    evalgap.gap(settings)
    assert stamina.instrumentation.get_on_retry_hooks() == (print,)


@pytest.mark.parametrize(
    "call",
    [
        lambda given: evalgap.score(given, "records.csv"),
        lambda given: evalgap.import_records(given, "records.csv", as_="production"),
        lambda given: evalgap.run_eval(given, like="bot"),
        evalgap.gap,
        evalgap.probe,
    ],
)
def test_a_path_in_place_of_the_settings_points_to_load_settings(call):
    with pytest.raises(evalgap.InputError, match="load_settings"):
        call("evalgap.yaml")


class OwnJudge:
    def judge(self, case, transcript):
        return []


@pytest.mark.parametrize("judge", [OwnJudge, OwnJudge(), [OwnJudge()]])
def test_a_judge_given_as_an_object_is_told_to_give_its_path(judge):
    with pytest.raises(evalgap.InputError, match='"python"'):
        evalgap.load_settings(judge=judge)
