import pytest

from evalgap.doctor.check import Setup
from evalgap.settings import Settings
from tests.support.tables import data_dir, shared_db  # noqa: F401


@pytest.fixture
def without_store(tmp_path):
    """Runs a step that needs only settings."""

    def run(step, **settings):
        return list(step(Setup(Settings(data_dir=tmp_path, **settings), db=None)))

    return run
