"""Real Prometheus and Alertmanager on loopback. Tests skip where they are not installed."""

import json
import shutil
import socket
import subprocess
import urllib.error
import urllib.parse
import urllib.request
from contextlib import contextmanager, suppress

import pytest
import yaml

from tests.support.product import wait_for


def program(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    pytest.skip(f"needs {names[0]} on PATH; see docs/contributing.md")


def promtool(*args):
    done = subprocess.run([program("promtool"), *args], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def write_yaml(path, document):
    path.write_text(yaml.safe_dump(document), encoding="utf-8")
    return path


def series_name(sample, **more):
    labels = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in (sample.labels | more).items())
    return f"{sample.name}{{{','.join(labels)}}}"


class Server:
    def __init__(self, address):
        self.address = address

    def get(self, path, **query):
        url = f"http://{self.address}{path}?{urllib.parse.urlencode(query)}"
        try:
            with urllib.request.urlopen(url) as response:
                return json.load(response)
        except urllib.error.HTTPError as error:
            raise AssertionError(f"{query}: {error.read().decode()}") from None

    def ready(self):
        with suppress(OSError), urllib.request.urlopen(f"http://{self.address}/-/ready"):
            return True
        return False


class Prometheus(Server):
    def query(self, expression, **more):
        return self.get("/api/v1/query", query=expression, **more)["data"]["result"]

    def firing(self):
        alerts = self.get("/api/v1/alerts")["data"]["alerts"]
        return [alert for alert in alerts if alert["state"] == "firing"]


@contextmanager
def alertmanager(folder, webhook_url):
    """Posts each alert to the webhook as it fires, and as it resolves."""
    folder = folder / "alertmanager"
    folder.mkdir()
    config = {
        "route": {
            "receiver": "test",
            "group_by": ["..."],
            "group_wait": "0s",
            "group_interval": "1s",
        },
        "receivers": [
            {"name": "test", "webhook_configs": [{"url": webhook_url, "send_resolved": True}]}
        ],
    }
    command = [
        program("prometheus-alertmanager", "alertmanager"),
        f"--config.file={write_yaml(folder / 'config.yaml', config)}",
        f"--storage.path={folder}",
        "--cluster.listen-address=",
    ]
    with _running(Server, command, folder) as server:
        yield server


@contextmanager
def prometheus(folder, *, scrape=None, rules=None, alertmanager=None, history=None):
    """`scrape` is the URL of an admin port, `rules` a rule file's content, and `history`
    OpenMetrics text to start with. The first scrape comes some five seconds after the start."""
    binary = program("prometheus")
    folder = folder / "prometheus"
    folder.mkdir()
    config = {"global": {"scrape_interval": "500ms", "evaluation_interval": "1s"}}
    if scrape:
        target = urllib.parse.urlsplit(scrape).netloc
        job = {"job_name": "evalgap", "static_configs": [{"targets": [target]}]}
        config["scrape_configs"] = [job]
    if rules:
        config["rule_files"] = [str(write_yaml(folder / "rules.yaml", rules))]
    if alertmanager:
        managers = [{"static_configs": [{"targets": [alertmanager.address]}]}]
        config["alerting"] = {"alertmanagers": managers}
    if history:
        (text := folder / "history.txt").write_text(history, encoding="utf-8")
        promtool("tsdb", "create-blocks-from", "openmetrics", text, folder / "data")
    command = [
        binary,
        f"--config.file={write_yaml(folder / 'config.yaml', config)}",
        f"--storage.tsdb.path={folder / 'data'}",
        "--rules.alert.resend-delay=1s",
    ]
    with _running(Prometheus, command, folder) as server:
        yield server


@contextmanager
def _running(kind, command, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = kind(f"127.0.0.1:{probe.getsockname()[1]}")
    log = folder / "log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*command, f"--web.listen-address={server.address}"], stdout=output, stderr=output
        )
    try:
        wait_for(lambda: server.ready() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield server
    finally:
        process.kill()
        process.wait()
