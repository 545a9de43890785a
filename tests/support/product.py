"""Runs evalgap as a user does: as commands, in processes of their own."""

import http.client
import json
import os
import re
import signal
import subprocess
import sys
import urllib.request
from contextlib import closing, contextmanager, suppress

import psutil

from tests.support.upstream import wait_until

COMMAND = (sys.executable, "-m", "evalgap")


def wait_for(condition):
    """The limit only ends a hang. No test is about how long something takes."""
    return wait_until(condition, 120)


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def files_holding(folder, secret):
    """ClickHouse compresses its files, so search its tables with `Product.all_rows` too."""
    return [p for p in folder.rglob("*") if p.is_file() and secret.encode() in p.read_bytes()]


class Product:
    """One data directory."""

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "data"
        self.log = folder / "serve.log"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("EVALGAP_", "OTEL_"))}
        self.env["EVALGAP_DATA_DIR"] = str(self.data)

    def run(self, *args, code=0, stdin=None):
        done = self._execute([*map(str, args)], stdin)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def _execute(self, args, stdin):
        return subprocess.run(
            [*COMMAND, *args],
            env=self.env,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
        )

    def json(self, *args):
        return json.loads(self.run(*args, "--json").stdout)

    def lines(self, *args):
        return [json.loads(line) for line in self.run(*args).stdout.splitlines()]

    def all_rows(self):
        """Every row of every table, as text."""
        from evalgap.analytics.store import open_database
        from evalgap.settings import Settings

        with open_database(Settings(data_dir=self.data)) as db:
            tables = [row["name"] for row in db.select(dict, "SHOW TABLES")]
            return json.dumps({name: db.select(dict, f"SELECT * FROM {name}") for name in tables})

    @contextmanager
    def serving(self, *args):
        with self.log.open("wb") as log:
            process = subprocess.Popen(
                [*COMMAND, "serve", "--port=0", "--admin-port=0", *map(str, args)],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_for(lambda: "Judge " in self.log.read_text() or process.poll())
            assert process.poll() is None, self.log.read_text()
            yield Serving(process, self.log.read_text())
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


class Serving:
    def __init__(self, process, banner):
        self.process = process
        self.url = re.search(r"Base URL +(http://[^/]+)", banner)[1]
        self.admin = re.search(r"Status +(http://[^/]+)", banner)[1]

    def get(self, path):
        with urllib.request.urlopen(self.admin + path) as response:
            return response.read().decode()

    def status(self):
        status = json.loads(self.get("/api/v1/status"))
        assert status["sampled"] == status["stored"] + status["pending"] + status["dropped"]
        return status

    def settled(self, sampled):
        """Wait until this many samples have been stored or dropped."""

        def done():
            status = self.status()
            return status if status["sampled"] >= sampled and not status["pending"] else None

        return wait_for(done)

    def child(self, name):
        def find():
            for child in psutil.Process(self.process.pid).children():
                with suppress(psutil.Error):
                    if name in child.cmdline():
                        return child
            return None

        return wait_for(find)

    def stop(self):
        self.process.terminate()
        assert self.process.wait(120) == 0

    def post(self, body, path="/v1/chat/completions", headers=None):
        """Returns the status and the body's bytes, as they came."""
        if isinstance(body, str):
            body = {"model": "m", "messages": [{"role": "user", "content": body}]}
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        with closing(http.client.HTTPConnection(self.url.removeprefix("http://"))) as connection:
            connection.request("POST", path, data, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
