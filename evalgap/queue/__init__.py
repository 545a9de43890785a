"""The queue between the proxy and the worker."""

from evalgap.queue.contract import Delivery, Queue
from evalgap.queue.envelope import pack, unpack
from evalgap.queue.spool import Spool, SpoolFull, Status, Tally

__all__ = ["Delivery", "Queue", "Spool", "SpoolFull", "Status", "Tally", "pack", "unpack"]
