"""The queue between the proxy and the worker."""

from evalgap.queue.base import Delivery, ProxyCounts, Queue, Status, pack, unpack
from evalgap.queue.spool import Spool, SpoolFull

__all__ = ["Delivery", "ProxyCounts", "Queue", "Spool", "SpoolFull", "Status", "pack", "unpack"]
