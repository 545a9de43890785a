from contextlib import ExitStack

import pytest
import structlog
import uvloop

from evalgap.settings import Settings
from tests.proxy.harness import Proxy
from tests.support.upstream import Upstream


@pytest.fixture
def upstream():
    with Upstream() as upstream:
        yield upstream


@pytest.fixture
def logs():
    with structlog.testing.capture_logs() as logs:
        yield logs


@pytest.fixture
def start(upstream, tmp_path, logs, caplog):
    """Starts a proxy before `upstream` that samples everything, unless the settings differ."""
    with ExitStack() as stack:

        def start(loop=uvloop.new_event_loop, **settings):
            usual = {"upstream": upstream.url, "data_dir": tmp_path / "data", "sample_rate": 1}
            proxy = Proxy(Settings(**usual | settings), loop)
            stack.callback(proxy.halt)
            return proxy

        yield start
    # An exporter's thread may outlive an earlier test, and log that its collector has gone.
    logged = [r for r in caplog.get_records("call") if not r.name.startswith("opentelemetry")]
    assert not [record.getMessage() for record in logged]


@pytest.fixture
def proxy(start):
    return start()
