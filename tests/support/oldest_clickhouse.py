"""A pytest plugin that runs tests on the oldest ClickHouse that evalgap supports.

Every test server runs that engine, and a store that would be embedded becomes a database on one.
Commands run in the test's process, so that they find the same store. `.ci/oldest-clickhouse` has
the tests that CI runs this way.
"""

import hashlib
import os
from contextlib import closing

import clickhouse_connect
import pytest

from evalgap.analytics.store import embedded, open_database
from evalgap.analytics.store.server import OLDEST, ServerDatabase
from tests.support.clickhouse import ClickHouse, on_server
from tests.support.shared import CACHE

VERSION = os.environ.get("EVALGAP_TEST_CLICKHOUSE_VERSION") or "{}.{}".format(*OLDEST)
ENGINE = CACHE / f"clickhouse-{VERSION}"

# These read the embedded store's files, or open it from another process.
EMBEDDED_ONLY = {
    "test_a_deleted_runs_text_leaves_the_disk",
    "test_a_deletion_that_was_cut_short_is_finished_by_the_next",
    "test_a_marker_is_in_no_row_and_no_file_afterwards",
    "test_the_reader_reads_the_views_and_no_text_or_table",
    "test_the_store_is_shared_and_taken_over_when_its_holder_ends",
    "test_the_worker_evaluates_the_alert_on_its_schedule",
}
# These start servers of their own, and keep their embedded stores to move data between the two.
SERVER_TESTS = {"cloud", "copy_and_backup", "expired_text", "migrate", "server", "several_machines"}


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[i for i in items if i.originalname in EMBEDDED_ONLY])
    items[:] = [item for item in items if item.originalname not in EMBEDDED_ONLY]
    for item in items:
        item.add_marker("in_process")


@pytest.fixture(scope="session", autouse=True)
def _oldest_server(tmp_path_factory):
    if not ENGINE.exists():
        pytest.skip(f"needs ClickHouse {VERSION} in {ENGINE}; see docs/contributing.md")
    folder = tmp_path_factory.mktemp("oldest")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ClickHouse, "engine", ENGINE)
        with ClickHouse(folder) as server:
            with open_database(on_server(server.url, folder)) as db:
                [found] = db.select(dict, "SELECT version() AS version")
            assert found["version"].startswith(f"{VERSION}.")
            yield server


@pytest.fixture(scope="module", autouse=True)
def _nothing_embedded(request, _oldest_server):
    names, url = set(), _oldest_server.url

    def database_for(folder):
        names.add(name := "test_" + hashlib.sha256(bytes(folder)).hexdigest()[:12])
        return ServerDatabase(on_server(url, folder, database=name).clickhouse)

    with pytest.MonkeyPatch.context() as patch:
        if request.path.stem.removeprefix("test_") not in SERVER_TESTS:
            patch.setattr(embedded, "EmbeddedDatabase", database_for)
        yield
    # Each table has background tasks, which would slow the later tests. With SYNC, this hangs.
    with closing(clickhouse_connect.get_client(dsn=url, autogenerate_session_id=False)) as client:
        for name in names:
            client.command(f"DROP DATABASE IF EXISTS {name}")
