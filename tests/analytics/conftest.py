import pytest

from evalgap.analytics.store import open_database
from tests.support.clickhouse import store_settings


@pytest.fixture
def settings(tmp_path):
    with store_settings(tmp_path / "data") as chosen:
        yield chosen


@pytest.fixture
def db(settings):
    with open_database(settings) as opened:
        yield opened
