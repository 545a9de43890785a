from pathlib import Path

import pytest

from evalgap.analytics.imports.formats.base import Scoring
from evalgap.analytics.imports.formats.detect import open_inputs
from evalgap.settings import Limits


@pytest.fixture
def written():
    """Logs that the tools themselves wrote, beside what made them."""
    return Path(__file__).parent / "written"


@pytest.fixture
def read():
    def read(*paths, keep=False, **scoring):
        """The records of the one log that the paths make, and its summary."""
        chosen = Scoring(**scoring) if keep or scoring else None
        with open_inputs([Path(path) for path in paths], Limits(), chosen) as [log]:
            return list(log.records()), log.summary

    return read
