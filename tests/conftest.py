import gc
import os
import shutil
from pathlib import Path

import hypothesis
import pytest

pytest.register_assert_rewrite("tests.support")
# Each import of numpy or scipy would start threads that spin, in every process of every test.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from evalgap.analytics.store import open_database  # noqa: E402
from tests.support.cascade import make_cascade  # noqa: E402, F401
from tests.support.clickhouse import environment, store_settings  # noqa: E402
from tests.support.in_process import InProcess  # noqa: E402
from tests.support.logs import logs_restored  # noqa: E402
from tests.support.product import Product  # noqa: E402
from tests.support.shortcuts import (  # noqa: E402, F401
    _embeddings_are_cached,
    _new_stores_are_copies,
    migrated_store,
)

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# `make test-fast` leaves these out. They are handed out first and in this order, so that no worker
# is left alone with a long file at the end.
SLOW = (
    "tests/end_to_end/test_real_model.py",
    "tests/cluster/",
    "tests/end_to_end/",
    "tests/deploy/",
    "tests/cli/",
    "tests/analytics/",
    "tests/api/",
    "tests/dashboards/",
    "tests/runtime/worker/",
    "tests/test_docs_commands.py",
    "tests/alerting/test_gauges.py",
    "tests/console/test_views.py",
    "tests/doctor/test_run.py",
    "tests/judges/gate/",
    "tests/judges/llm/test_long_answers.py",
    "tests/judges/llm/test_panel.py",
    "tests/judges/test_budget.py",
    "tests/judges/test_golden.py",
    "tests/llm/test_model_keys.py",
    "tests/proxy/test_server.py",
    "tests/proxy/test_siblings.py",
    "tests/queue/test_contract.py",
    "tests/queue/test_full_disk.py",
    "tests/telemetry/test_otlp_from_serve.py",
)
# Exceptions, so that `make test-fast` reaches every package.
QUICK = (
    "tests/analytics/awareness/test_verbalized.py",
    "tests/analytics/calibration/test_outage.py",
    "tests/analytics/comparison/sequential/test_sequential_test.py",
    "tests/analytics/evals/generate/test_screen.py",
    "tests/analytics/evals/report/test_report.py",
    "tests/analytics/evals/suites/",
    "tests/analytics/exchanges/test_finetune.py",
    "tests/analytics/imports/formats/test_other_logs.py",
    "tests/analytics/imports/test_history.py",
    "tests/analytics/probes/test_arms.py",
    "tests/analytics/stats/test_auc.py",
    "tests/analytics/store/test_stored_ids.py",
    "tests/api/test_surface.py",
    "tests/cli/test_help.py",
    "tests/cli/test_rules_commands.py",
    "tests/dashboards/test_views.py",
    "tests/runtime/worker/test_open_runs.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "in_process: `product` runs commands in the test's process")
    config.addinivalue_line("markers", "slow: listed in SLOW; `make test-fast` leaves it out")
    # The store syncs every write to disk, which memory makes free. pytest reads this variable.
    memory = Path("/dev/shm")
    if os.access(memory, os.W_OK) and shutil.disk_usage(memory).free > 4 * 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(memory))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW) and not item.nodeid.startswith(QUICK):
            item.add_marker("slow")
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in SLOW])


def pytest_collection_finish():
    """Spare the garbage collector from walking every imported module again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    """Keep a developer's own variables, config file and data away from the tests."""
    for name in list(os.environ):
        if name.startswith(("EVALGAP_", "OTEL_")) and not name.startswith("EVALGAP_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.chdir(tmp_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """A command that runs in this process takes over the logs, even from a module's fixture."""
    with logs_restored():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("EVALGAP_TEST_NO_SKIP"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    from tests.support.kafka import Broker

    with Broker(tmp_path_factory.mktemp("kafka")) as started:
        yield started


@pytest.fixture
def product(request, tmp_path):
    return (InProcess if request.node.get_closest_marker("in_process") else Product)(tmp_path)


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
