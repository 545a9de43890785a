"""A full disk or a lack of memory is not a sample's fault, so it costs no sample."""

import errno
import json
import tempfile
import time
from contextlib import closing

import pytest
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from evalgap.analytics.store import open_database
from evalgap.ingest.intake import Intake
from evalgap.judges.nlp.language import load_language_model
from evalgap.queue import ProxyCounts, Spool, pack
from evalgap.records import Capture, Unavailable
from evalgap.runtime.worker.loop import Worker
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.stored import judged

DISK_FULL = OSError(errno.ENOSPC, "No space left on device")


class Judges:
    judged_by = None

    def shares_of(self, *_):
        return {}

    async def judge(self, *_, **__):
        return judged()[1]


@pytest.mark.parametrize(
    ("owner", "step", "fault"),
    [(Judges, "judge", DISK_FULL), (Intake, "from_capture", MemoryError())],
)
async def test_a_sample_waits_out_a_fault_of_the_machine(tmp_path, monkeypatch, owner, step, fault):
    def fail(*_, **__):
        raise fault

    settings = Settings(data_dir=tmp_path)
    request = json.dumps({"model": "m", "messages": [{"role": "user", "content": "Hi"}]}).encode()
    capture = Capture(id="a", time=time.time(), api="chat", request=request)
    with closing(Spool(DataDir(tmp_path).spool)) as spool, open_database(settings) as db:
        spool.append([pack(capture)], ProxyCounts(), 10**9)
        worker = Worker(settings, spool, db, Judges())
        with monkeypatch.context() as patch:
            patch.setattr(owner, step, fail)
            # More tries than it takes for a sample to be blamed for a crash.
            for _ in range(10):
                with pytest.raises(Unavailable, match=type(fault).__name__):
                    await worker.step()
        await worker.step()
        status = spool.status()
    assert (status.stored, status.pending, status.dropped) == (1, 0, 0)


def test_the_language_model_loads_with_no_temporary_file(tmp_path, monkeypatch):
    theirs = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
        with pytest.raises(OSError):
            LanguageIdentifier.from_model_file(MODEL_FILE)
        ours = load_language_model.__wrapped__()
    for text in "¿Cuántas uvas le puedo dar a mi perro?", "Сколько мёда можно?", "蜂蜜":
        assert ours.rank(text) == theirs.rank(text)
