import pytest

from evalgap.analytics.calibration.labels import LabelFile, file_items, save_items
from evalgap.analytics.calibration.report import calibrate
from evalgap.settings import Settings
from tests.support.judge import ScriptedJudge
from tests.support.labelled import changed, no_progress, obedient, opening_cascades, write_pack
from tests.support.product import write_lines


@pytest.fixture
def judge():
    with ScriptedJudge(obedient()) as scripted:
        yield scripted


@pytest.fixture
def settings(tmp_path, judge):
    pack = write_pack(tmp_path / "pack.json")
    return Settings(data_dir=tmp_path / "data", rules=[pack], judge=[f"first@{judge.url}"])


@pytest.fixture
async def cascades():
    async with opening_cascades() as opener:
        yield opener


@pytest.fixture
def cascade(cascades, settings):
    return cascades(settings)


@pytest.fixture
def measure(settings, db, cascades, tmp_path):
    """Stores labels and measures the judges on them, as `calibrate FILE` does."""

    async def run(labels, *, name="set", repeats=1, **changes):
        own = changed(settings, **changes)
        cascade = cascades(own)
        with LabelFile(write_lines(tmp_path / "labels.jsonl", labels), 200) as file:
            items = file_items(own, db, file, name, cascade)
        save_items(own, db, items)
        return await calibrate(cascade, items, repeats, no_progress)

    return run
