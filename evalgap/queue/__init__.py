"""The queue between the proxy and the worker."""

from evalgap.queue.base import Delivery, Queue, pack, unpack
from evalgap.queue.spool import Spool, SpoolFull, Status, Tally

__all__ = ["Delivery", "Queue", "Spool", "SpoolFull", "Status", "Tally", "pack", "unpack"]
