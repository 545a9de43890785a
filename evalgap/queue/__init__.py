"""The queue between the proxy and the worker."""

from evalgap.queue.envelope import pack, unpack
from evalgap.queue.spool import Delivery, Spool, Status, Tally

__all__ = ["Delivery", "Spool", "Status", "Tally", "pack", "unpack"]
