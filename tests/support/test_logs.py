"""What one test does to the process must not reach the next."""

import logging

from structlog.testing import capture_logs

from evalgap.telemetry.logs import configure_logs
from tests.support.logs import logs_restored


def library_lines():
    with capture_logs() as logs:
        logging.getLogger("asyncio").error("Task exception was never retrieved")
    return [line["library"] for line in logs]


def test_a_library_s_line_is_captured_only_while_a_command_has_the_logs():
    with logs_restored():
        configure_logs("gap")
        assert library_lines() == ["asyncio"]
    assert library_lines() == []
