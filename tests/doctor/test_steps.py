"""The checks of the config and the spool, and how a step's failure is isolated."""

import threading
import time
from contextlib import closing
from functools import partial
from inspect import signature

import pytest
from filelock import FileLock

from evalgap.cli.doctor import doctor
from evalgap.cli.serve import serve
from evalgap.doctor import run
from evalgap.doctor.check import Check
from evalgap.doctor.config import check_config
from evalgap.doctor.judges import families_of
from evalgap.doctor.run import STEPS, Step, run_checks
from evalgap.doctor.services import check_spool
from evalgap.queue import ProxyCounts, Spool
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir


def test_a_step_that_crashes_or_hangs_costs_only_those_that_need_it(tmp_path):
    def crash(_):
        yield Check("ok", "so far")
        raise KeyError("a secret")

    def fine(_):
        return [Check("ok", "")]

    release = threading.Event()
    steps = [
        Step("a", crash, "fix a"),
        Step("b", lambda _: release.wait() and [], "fix b", seconds=0.01),
        Step("c", fine, "", ("a",)),
        Step("d", fine, "", ("c",)),
        Step("e", fine, ""),
    ]
    checks = list(run_checks(Settings(data_dir=tmp_path), steps))
    release.set()
    found = " ".join(f"{check.name}:{check.status}" for check in checks)
    assert found == "a:ok a:failed b:failed c:skipped d:skipped e:ok"
    assert (checks[1].mend, checks[4].detail) == ("fix a", "The a check must pass first.")
    assert "secret" not in repr(checks)


@pytest.mark.in_process
def test_a_broken_config_is_a_check_and_exits_with_2(product):
    (product.folder / "evalgap.yaml").write_text("sample_rat: 1")
    product.env["EVALGAP_UPSTREM"] = "x"
    lines = product.run("doctor", code=2).stdout.splitlines()
    assert lines[0].split()[:2] == ["warning", "config"]
    assert "EVALGAP_UPSTREM" in lines[0]
    assert any(line.startswith("failed") and "did you mean sample_rate" in line for line in lines)
    assert lines[-1] == f"skipped: {len(STEPS) - 1}, warning: 1, failed: 1"


def test_doctor_takes_every_flag_of_serve():
    assert signature(serve).parameters.keys() <= signature(doctor).parameters.keys()


@pytest.mark.in_process
def test_doctor_checks_the_webhook_and_the_lack_of_a_proxy_that_flags_give(product, monkeypatch):
    steps = [step for step in STEPS if step.name in ("config", "upstream", "pages")]
    monkeypatch.setattr(run, "run_checks", partial(run_checks, steps=steps))
    flags = "--upstream http://127.0.0.1:1 --no-proxy --port 9 --webhook http://127.0.0.1/hook"
    checks = product.json("doctor", *flags.split())["checks"]
    found = {check["name"]: check["status"] for check in checks}
    assert (found["upstream"], found["pages"]) == ("skipped", "ok")


@pytest.mark.parametrize(
    ("settings", "status", "said"),
    [
        ({"admin_host": "0.0.0.0"}, "failed", "beyond loopback"),
        ({"tokens": {"metrics": "m" * 16}}, "warning", "is closed"),
        ({"console_url": "https://evalgap.example"}, "warning", "only localhost"),
        ({"webhook": "http://127.0.0.1/hook"}, "warning", "console_url is not set"),
        ({"upstream": "http://127.0.0.1", "sample_rate": "0"}, "warning", "Nothing is sampled"),
    ],
)
def test_settings_that_load_may_still_be_wrong(without_store, settings, status, said):
    _, check, *_ = without_store(check_config, **settings)
    assert (check.status, said in check.detail) == (status, True)


def test_the_spool_s_backlog_drops_and_worker_are_reported(without_store, tmp_path):
    path = DataDir(tmp_path).spool
    with closing(Spool(path)) as spool, pytest.MonkeyPatch.context() as patch:
        earlier = time.time() - 40
        patch.setattr(time, "time", lambda: earlier)
        spool.append([b"x" * 60] * 3, ProxyCounts(), 100)

    def flow(**settings):
        _, check, dropped = without_store(check_spool, **{"limits": {"spool": 1000}} | settings)
        assert "2 spool_full" in dropped.detail
        return f"{check.status} {check.detail}"

    assert flow().startswith("warning No worker")
    assert flow(blind_after=30).startswith("failed No worker")
    with FileLock(path.with_name("worker.lock")):
        assert flow().startswith("ok A worker")
        assert flow(limits={"spool": 100}).endswith("60% full.")
        assert flow(blind_after=30).startswith("failed Monitoring is blind")
    assert "The disk has" in without_store(check_spool, limits={"spool": 2**60})[-1].detail


def test_a_worker_that_stores_and_does_not_evaluate_is_found(tmp_path, without_store):
    data = DataDir(tmp_path)
    with FileLock(data.spool.with_name("worker.lock")):
        for due, overdue in (time.time() + 3600, False), (1, True):
            data.snapshot.write_text(f'{{"due": {due}}}')
            assert any("overdue" in check.detail for check in without_store(check_spool)) == overdue


def test_a_deleted_sample_is_no_loss(tmp_path, without_store):
    with closing(Spool(DataDir(tmp_path).spool)) as spool:
        spool.append([b"x"], ProxyCounts(), 100)
        spool.forget({record: "forgotten" for record, _ in spool.peek()})
        assert spool.status().dropped == 1
    assert not any("Dropped" in check.detail for check in without_store(check_spool))


@pytest.mark.parametrize(
    ("families", "names"),
    [
        ("GPT", "gpt-4o azure/o3-mini openai:o1 chatgpt-4o-latest openai.gpt-oss-120b-1:0"),
        ("GPT", "ft:gpt-4o-mini:acme:like-claude:x1 gpt-4o.ft-0e2-llama"),
        ("Claude", "bedrock/us.anthropic.claude-3-5-sonnet-20241022-v2:0 vertex_ai/claude-3@2024"),
        ("Gemini", "gemini/gemini-2.5-pro google/gemma-3-27b-it shieldgemma-2b"),
        ("Llama", "meta.llama3-1-70b-instruct-v1:0 groq/meta-llama/Llama-4 codellama:7b"),
        ("Mistral", "mistral.mixtral-8x7b-instruct-v0:1 open-mistral-nemo codestral-latest"),
        ("Qwen", "ollama/qwen2.5:7b ollama:qwq openai/Qwen2.5-7B-GPTQ llama.cpp:qwen3"),
        ("DeepSeek Llama", "DeepSeek-R1-Distill-Llama-70B"),
        ("", "support-bot dolphin demo1 gpt-j-6b openai/my-model commander"),
    ],
)
def test_a_family_is_recognised_through_prefixes_and_fine_tunes(families, names):
    assert [n for n in names.split() if families_of(n) != set(families.split())] == []
