"""Whether monitoring keeps up, read from the spool so that it does not depend on the worker."""

from contextlib import closing

from msgspec.structs import asdict

from evalgap.queue.spool import Spool, Status
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

_CLIENTS_FAULTS = ("malformed_request", "no_route", "request_too_large")


class Health(Status, frozen=True, kw_only=True):
    blind: bool
    """For `blind_after` seconds, samples have waited with none stored, or for a judge."""

    @property
    def failed(self) -> int:
        return sum(n for cause, n in self.proxy_errors.items() if cause not in _CLIENTS_FAULTS)


def read_health(settings: Settings) -> Health:
    with closing(Spool(DataDir(settings.data_dir).spool)) as spool:
        status = spool.status()
    waited = max(status.stalled_seconds, status.judge_down_seconds)
    return Health(**asdict(status), blind=waited > settings.blind_after)
