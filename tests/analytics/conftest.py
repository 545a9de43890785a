import pytest

from evalgap.analytics.store import open_database
from evalgap.settings import Settings


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data")


@pytest.fixture
def db(settings):
    with open_database(settings) as opened:
        yield opened
