"""Saves the work that hundreds of tests would repeat: migrating a new store, and embedding a pack.

Both shortcuts apply only in pytest's own process. A process that a test starts takes neither.
"""

import functools
import os
import shutil
from contextlib import closing
from pathlib import Path

import clickhouse_connect
import numpy as np
import onnxruntime
import pytest

from evalgap.analytics.store.embedded import EmbeddedDatabase
from tests.support.shared import ROOT

_STORE_TESTS = ROOT / "tests" / "analytics" / "store"


@pytest.fixture(scope="session")
def migrated_store(tmp_path_factory):
    """The files of an embedded store that has every table and no data."""
    folder, umask = tmp_path_factory.mktemp("migrated"), os.umask(0o077)
    with closing(EmbeddedDatabase(folder)) as store:
        store.query("SELECT 1", {})
    os.umask(umask)
    return folder / "clickhouse"


@pytest.fixture(scope="module", autouse=True)
def _new_stores_are_copies(request, migrated_store):
    """The store's own tests are exempt, so they still run the migrations."""
    connect = clickhouse_connect.get_client

    def connect_to_copy(**options):
        if options.get("interface") == "chdb" and not Path(options["path"]).exists():
            shutil.copytree(migrated_store, options["path"], symlinks=True)
        return connect(**options)

    with pytest.MonkeyPatch.context() as patch:
        if not request.path.is_relative_to(_STORE_TESTS):
            patch.setattr(clickhouse_connect, "get_client", connect_to_copy)
        yield


@pytest.fixture(scope="session", autouse=True)
def _embeddings_are_cached():
    """The real model is loaded once, and computes the output for each input once."""
    load, sessions = onnxruntime.InferenceSession, {}

    def load_once(path, *options):
        if (key := (path, Path(path).stat().st_mtime_ns)) not in sessions:
            sessions[key] = _CachedSession(load(path, *options))
        return sessions[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(onnxruntime, "InferenceSession", load_once)
        yield


class _CachedSession:
    def __init__(self, session):
        @functools.lru_cache(maxsize=4096)
        def run(*inputs):
            return session.run(None, {name: np.array([row]) for name, row in inputs})

        self._run, self.get_inputs = run, session.get_inputs

    def run(self, _outputs, feed):
        inputs = ((name, tuple(row.tolist())) for name, [row] in feed.items())
        return [output.copy() for output in self._run(*inputs)]
