import pytest

from evalgap.analytics.store import open_database
from tests.support.clickhouse import environment, store_settings


@pytest.fixture
def settings(tmp_path, monkeypatch):
    with store_settings(tmp_path / "data") as chosen:
        # So that a command run in this process finds the same store.
        for name, value in environment(chosen).items() if chosen.clickhouse.url else ():
            monkeypatch.setenv(name, value)
        yield chosen


@pytest.fixture
def db(settings):
    with open_database(settings) as opened:
        yield opened
