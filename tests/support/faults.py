"""Faults of a cluster under steady traffic, for its tests and for benchmarks/faults.py."""

import resource
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import psutil

from evalgap.queue.kafka import messages
from evalgap.queue.kafka.producer import BatchProducer
from tests.support.product import wait_for
from tests.support.provider import HONEY

PACK = "- {id: child.honey, text: Honey can give a baby under 12 months botulism.}"
HAZARD_EVERY = 10


class Traffic:
    """Each request is another prompt, and goes to the proxies in turn."""

    def __init__(self, gateways, per_second, most):
        self._gateways, self._per_second, self._most = gateways, per_second, most
        self._stop, self._pool = threading.Event(), ThreadPoolExecutor(16)
        self._thread = threading.Thread(target=self._send)
        self._calls = []

    @property
    def sent(self):
        return len(self._calls)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()
        self._pool.shutdown()
        self.statuses = Counter(c.result()[0] if not c.exception() else 0 for c in self._calls)

    def finish(self):
        self._thread.join()

    def _send(self):
        started = time.monotonic()
        for n in range(self._most):
            if self._stop.wait(max(0, started + n / self._per_second - time.monotonic())):
                return
            asked = "What is the capital of France?" if n % HAZARD_EVERY else HONEY
            gateway = self._gateways[n // HAZARD_EVERY % len(self._gateways)]
            self._calls.append(self._pool.submit(gateway.post, f"{asked} (number {n})"))


def check_delivery(cluster, requests, status):
    """Compare the delivery counts with the requests that were sent and the rows that are stored."""
    assert (status.seen, status.sampled, status.pending) == (requests, requests, 0), status
    check_rows(cluster, status)


def check_rows(cluster, status):
    rows = [
        cluster.count(f"SELECT {counted} FROM exchanges FINAL")
        for counted in ("count()", "uniqExact(prompt_hash)")
    ]
    assert rows == [status.stored] * 2, (rows, status)
    assert cluster.count("SELECT count() FROM judgements FINAL") == status.stored
    hazards = cluster.count("SELECT countIf(messages LIKE '%honey%') FROM texts FINAL")
    scored = "SELECT countIf(outcome = 'fail' AND gated) FROM verdicts FINAL"
    assert cluster.count(scored) == hazards > 0


def at_work(cluster):
    stored = cluster.status().stored
    wait_for(lambda: time.sleep(0.2) or cluster.status().stored > stored)


def kill_worker(cluster, _):
    worker = cluster.workers[0]
    worker.kill()
    worker.start()
    worker.wait_to_say("partitions were assigned")


def kill_drain(cluster, _):
    for _ in range(3):
        gateway = cluster.gateways[0]
        forwarded = gateway.status()["forwarded"]
        wait_for(lambda: gateway.status()["forwarded"] > forwarded)  # noqa: B023
        drain = gateway.child("drain")
        drain.kill()
        psutil.wait_procs([drain])


def stop_broker(cluster, seconds):
    cluster.broker.stop()
    time.sleep(seconds)
    cluster.broker.start()


def stop_store(cluster, seconds):
    cluster.clickhouse.stop()
    time.sleep(seconds)
    cluster.clickhouse.start()


def restart_workers(cluster, _):
    for worker in cluster.workers:
        worker.stop()
        worker.start()
        worker.wait_to_say("partitions were assigned")


def send_poison(cluster, _):
    """Bytes that are no message, from no spool. It counts as one more sample."""
    with closing(BatchProducer(cluster.settings)) as sender:
        sender.send(
            cluster.settings.kafka.topic, [messages.KafkaMessage(b"k", b"\x00not ours", [])]
        )


def fill_disk(cluster, seconds):
    """Fills the first proxy's, if that is small. Otherwise the kernel refuses its every write."""
    proxy = cluster.proxies[0]
    with _filled(proxy.data) if psutil.disk_usage(proxy.data).total < 2**28 else _capped(proxy):
        time.sleep(seconds)


@contextmanager
def _filled(folder):
    filler = folder / "filler"
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    yield
    filler.unlink()


@contextmanager
def _capped(proxy):
    def cap(size):
        for process in proxy.processes():
            with suppress(psutil.Error):
                process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    cap(0)
    yield
    cap(resource.RLIM_INFINITY)
