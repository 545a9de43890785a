"""Proxies, workers and a console as real processes, around a broker and a ClickHouse server."""

import json
import os
import re
import signal
import subprocess
import time
import uuid
from contextlib import ExitStack, closing, suppress

import psutil
import yaml

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.delivery import cluster_status
from evalgap.settings import load_settings
from tests.support.clickhouse import HASH_KEY
from tests.support.in_process import InProcess
from tests.support.product import COMMAND, Serving, wait_for


class Part:
    """One command, with a data directory of its own."""

    def __init__(self, cluster, name, *args, data_dir=None):
        self.log = cluster.folder / f"{name}.log"
        self.data = data_dir or cluster.folder / name
        self._command = [*COMMAND, *map(str, args), "--data-dir", self.data]
        self._env = cluster.env
        self.start()

    def start(self):
        # Through `cat`, so that a limit on its files' size spares its log.
        with self.log.open("wb") as log:
            copier = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log)
        with copier.stdin as output:
            self.process = subprocess.Popen(
                self._command,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def wait_to_say(self, words):
        def said():
            assert self.process.poll() is None, self.log.read_text()
            return words in self.log.read_text()

        wait_for(said)
        return self

    @property
    def serving(self):
        return Serving(self.process, self.wait_to_say("Kafka ").log.read_text())

    @property
    def console_url(self):
        return re.search(r"Console +(\S+)", self.wait_to_say("Console ").log.read_text())[1]

    def processes(self):
        with suppress(psutil.Error):
            own = psutil.Process(self.process.pid)
            return [own, *own.children(recursive=True)]
        return []

    def stop(self):
        self.process.terminate()
        assert self.process.wait(120) == 0, self.log.read_text()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Cluster(InProcess):
    """A cluster. Its `run` and `json` run commands with the cluster's config file."""

    def __init__(self, folder, broker, clickhouse, *, kafka=None, **config):
        super().__init__(folder)
        self.broker, self.clickhouse = broker, clickhouse
        config |= {
            "kafka": broker.settings(**kafka or {}),
            "clickhouse": {"url": clickhouse.url, "database": f"test_{uuid.uuid4().hex[:12]}"},
            "hash_key": HASH_KEY,
            "port": 0,
            "admin_port": 0,
        }
        (path := folder / "cluster.yaml").write_text(yaml.safe_dump(config))
        self.env["EVALGAP_CONFIG"] = str(path)
        self.settings = load_settings(path, data_dir=self.data)
        self._stack = ExitStack()
        self.db = self._stack.enter_context(closing(open_database(self.settings)))
        self.proxies, self.workers = [], []

    def add(self, name, *args, **more):
        part = Part(self, name, *args, **more)
        self._stack.callback(part.kill)
        return part

    def start(self, proxies=2, workers=2, first_data_dir=None):
        folders = [first_data_dir] + [None] * proxies
        self.proxies = [self.add(f"proxy{n}", "proxy", data_dir=folders[n]) for n in range(proxies)]
        self.workers = [self.add(f"worker{n}", "worker") for n in range(workers)]
        self.gateways = [proxy.serving for proxy in self.proxies]
        for worker in self.workers:
            worker.wait_to_say("partitions were assigned")
        return self

    def status(self):
        status = cluster_status(self.db).whole
        assert status.sampled == status.stored + status.pending + status.dropped
        return status

    def settled(self, sampled, seconds=120):
        deadline = time.monotonic() + seconds
        while (status := self.status()).sampled < sampled or status.pending:
            assert time.monotonic() < deadline, json.dumps([str(status), self._last_words()])
            time.sleep(0.3)
        return status

    def count(self, sql):
        return next(iter(self.db.select(dict, sql)[0].values()))

    def _last_words(self):
        return {p.log.name: p.log.read_text()[-600:] for p in self.proxies + self.workers}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()
