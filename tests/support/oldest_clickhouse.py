"""A pytest plugin that runs tests on the oldest ClickHouse that evalgap supports.

    pytest -p tests.support.oldest_clickhouse tests/analytics/test_gap.py

Every test server runs that engine, and a store that would be embedded becomes a database on one.
Commands run in the test's process, so that they find the same store.
"""

import hashlib
import os
from pathlib import Path

import pytest

from evalgap.analytics.store import embedded, open_database
from evalgap.analytics.store.server import OLDEST, ServerDatabase
from tests.support.clickhouse import ClickHouse, on_server
from tests.support.shared import CACHE

VERSION = os.environ.get("EVALGAP_TEST_CLICKHOUSE_VERSION") or "{}.{}".format(*OLDEST)
ENGINE = CACHE / f"clickhouse-{VERSION}"


def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker("in_process")


@pytest.fixture(scope="session", autouse=True)
def _on_the_oldest_engine(tmp_path_factory):
    if not ENGINE.exists():
        pytest.skip(f"needs ClickHouse {VERSION} in {ENGINE}; see docs/contributing.md")
    folder = tmp_path_factory.mktemp("oldest")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ClickHouse, "engine", ENGINE)
        with ClickHouse(folder) as server:
            with open_database(on_server(server.url, folder)) as db:
                [found] = db.select(dict, "SELECT version() AS version")
            assert found["version"].startswith(f"{VERSION}.")

            def database_for(store: Path):
                name = "test_" + hashlib.sha256(bytes(store)).hexdigest()[:12]
                return ServerDatabase(on_server(server.url, folder, database=name).clickhouse)

            patch.setattr(embedded, "EmbeddedDatabase", database_for)
            yield
