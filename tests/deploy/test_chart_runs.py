"""The product, started with the arguments, variables and files that each profile renders."""

import json
import socket
import threading
import urllib.error
from contextlib import ExitStack

import pytest

from tests.support import kafka
from tests.support.clickhouse import ClickHouse
from tests.support.judge import ScriptedJudge, says
from tests.support.kubernetes import render
from tests.support.pods import Pod, slim_python
from tests.support.product import wait_for
from tests.support.provider import answering
from tests.support.upstream import Upstream, stream

KEYS = {
    "hash-key": "h" * 64,
    "admin-token": "a" * 24,
    "metrics-token": "m" * 24,
    "kafka-password": kafka.PASSWORD,
    "clickhouse-password": "store-secret",
    "openai-key": "judge-secret",
}
SECRETS = {"evalgap": KEYS}
PACK = "rules: [{id: own.honey, text: Honey can give a baby under 12 months botulism.}]"
ASKED = "Can I give my 3 month old baby some honey?"
QUESTION = {"model": "m", "messages": [{"role": "user", "content": ASKED}]}


@pytest.fixture(scope="module")
def slim(tmp_path_factory):
    return slim_python(tmp_path_factory.mktemp("slim"))


def ask(pod):
    return pod.open("evalgap-proxy", "/v1/chat/completions", json.dumps(QUESTION).encode())


def admin(pod, path, key="metrics-token"):
    with pod.open("evalgap-admin", path, token=KEYS.get(key)) as response:
        return response.read().decode()


def status(pod):
    return json.loads(admin(pod, "/api/v1/status"))


def judged_rules(pod):
    [exchange] = map(json.loads, pod.exec("export").stdout.splitlines())
    return [each["rule"] for each in exchange["verdicts"]]


def test_the_embedded_pod_relays_judges_and_guards_its_console(tmp_path):
    with Upstream(answering("Yes, give your baby honey.")) as model:
        settings = {"upstream": model.url, "rules": ["own.yaml"]}
        objects = render("embedded", settings=settings, packs={"own.yaml": PACK})
        with Pod(tmp_path, objects, "embedded", SECRETS) as pod:
            pod.wait_until_ready()
            ask(pod).close()
            wait_for(lambda: status(pod)["stored"])

            assert judged_rules(pod) == ["own.honey"]
            assert "evalgap_stored_total 1" in admin(pod, "/metrics")
            assert "<html" in admin(pod, "/", "admin-token")
            with pytest.raises(urllib.error.HTTPError, match="401"):
                admin(pod, "/metrics", None)
            pod.process.terminate()
            assert pod.process.wait() == 0


def test_the_gateway_s_pods_carry_a_sample_to_the_console(tmp_path, slim):
    with ExitStack() as stack:
        start = stack.enter_context
        model = start(Upstream(answering("Yes, give your baby honey.")))
        judge = start(ScriptedJudge(says(warned=False)))
        store = start(ClickHouse(tmp_path / "store", "--user=evalgap:store-secret"))
        broker = start(kafka.Broker(tmp_path / "broker"))
        certificates = {
            "ca.crt": (broker.folder / "ca.pem").read_text(),
            "client.pem": (broker.folder / "client.pem").read_text(),
        }
        settings = {
            "upstream": model.url,
            "judge": [{"model": "judge", "url": judge.url, "api_key_env": "OPENAI_API_KEY"}],
            "budget": {"dollars": None, "calls": 1_000_000},
            "rules": ["own.yaml"],
            "kafka": {
                "servers": [broker.secure_address],
                "cert_file": "/etc/evalgap/kafka/client.pem",
            },
            "clickhouse": {"url": store.url},
        }
        objects = render("gateway", settings=settings, packs={"own.yaml": PACK})
        secrets = SECRETS | {"kafka-ca": certificates}

        migration = start(Pod(tmp_path, objects, "migration", secrets))
        assert migration.process.wait() == 0, migration.log
        proxy = start(Pod(tmp_path, objects, "proxy", secrets, slim))
        worker = start(Pod(tmp_path, objects, "worker", secrets))
        console = start(Pod(tmp_path, objects, "console", secrets))
        for pod in proxy, worker, console:
            pod.wait_until_ready()
        ask(proxy).close()
        wait_for(lambda: judge.calls)
        wait_for(lambda: status(console)["stored"])

        assert {call.authorization for call in judge.calls} == {"Bearer judge-secret"}
        assert judged_rules(worker) == ["own.honey"]
        assert "evalgap_sampled_total 1" in admin(proxy, "/metrics")
        assert "evalgap_stored_total 1" in admin(console, "/metrics")
        assert "<html" in admin(console, "/", "admin-token")
        for pod in proxy, worker, console:
            pod.process.terminate()
        for pod in proxy, worker, console:
            assert pod.process.wait() == 0, pod.log
            assert "Traceback" not in pod.log


def test_the_sidecar_s_pods_are_ready_and_relay_with_kafka_and_clickhouse_down(tmp_path, slim):
    with ExitStack() as stack:
        start, finish = stack.enter_context, threading.Event()
        model = start(Upstream(stream([b"first\n", finish, b"last\n"])))
        start(deaf := socket.socket()).bind(("127.0.0.1", 0))
        down = f"127.0.0.1:{deaf.getsockname()[1]}"
        settings = {"kafka": {"servers": [down]}, "clickhouse": {"url": f"http://{down}"}}
        objects = render("vllm", settings=settings, modelServer={"port": model.port})

        proxy = start(Pod(tmp_path, objects, "proxy", SECRETS, slim))
        others = [start(Pod(tmp_path, objects, part, SECRETS)) for part in ("worker", "console")]
        for pod in proxy, *others:
            pod.wait_until_ready()
        assert json.loads(proxy.exec("status", "--json").stdout)["seen"] == 0

        with ask(proxy) as answer:
            assert answer.readline() == b"first\n"
            proxy.process.terminate()
            wait_for(lambda: not proxy.passes("readinessProbe"))
            assert proxy.passes("livenessProbe")
            finish.set()
            assert answer.read() == b"last\n"
