"""A ClickHouse server for tests: the front over chdb, or the one that the environment names."""

import os
import secrets
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from yarl import URL

from evalgap.settings import Settings
from evalgap.settings.tokens import REVEAL

HASH_KEY = "0123456789abcdef" * 4


class ClickHouse:
    """In a process of its own. The flags are those of `clickhouse_front.py`."""

    engine = None
    """A folder with another release of chdb to run."""

    def __init__(self, folder, *flags):
        self._arguments = [folder, *flags]
        self._scheme = "https" if any(str(f).startswith("--certificate") for f in flags) else "http"
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"{self._scheme}://127.0.0.1:{self.port}"

    def start(self):
        """After a stop, on the same port and with the same data."""
        script = Path(__file__).with_name("clickhouse_front.py")
        command = [sys.executable, "-P", script, f"--port={self.port}", "--end-with-stdin"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        env = os.environ | ({"PYTHONPATH": str(self.engine)} if self.engine else {})
        self.process = subprocess.Popen([*command, *self._arguments], env=env, **pipes)
        self.port = int(self.process.stdout.readline())

    def stop(self):
        """As a crash does."""
        if self.process:
            with self.process:
                self.process.kill()
            self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


def on_server(url, data_dir, **clickhouse):
    """Settings for a new database. The URL may hold a user and password."""
    url = URL(url)
    place = {"url": str(url.with_user(None)), "database": f"test_{secrets.token_hex(6)}"}
    user = {"username": url.user, "password": url.password}
    return Settings(data_dir=data_dir, hash_key=HASH_KEY, clickhouse=place | user | clickhouse)


@contextmanager
def store_settings(data_dir):
    """Embedded, unless EVALGAP_TEST_CLICKHOUSE_URL names a server."""
    if not (url := os.environ.get("EVALGAP_TEST_CLICKHOUSE_URL")):
        yield Settings(data_dir=data_dir)
        return
    import clickhouse_connect

    settings = on_server(url, data_dir)
    yield settings
    # Not through the store, which a test may have left unfit to open.
    with closing(clickhouse_connect.get_client(dsn=url, autogenerate_session_id=False)) as client:
        client.command(f"DROP DATABASE IF EXISTS {settings.clickhouse.database} SYNC")


def environment(settings):
    """The variables that point a command at the same server and database."""
    given = settings.clickhouse.model_dump(mode="json", context=REVEAL, exclude_none=True)
    variables = {f"EVALGAP_CLICKHOUSE__{name.upper()}": str(value) for name, value in given.items()}
    return variables | {"EVALGAP_HASH_KEY": settings.key_for_hashes().decode()}
