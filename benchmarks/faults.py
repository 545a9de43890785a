"""A cluster's books under each fault, with steady traffic on loopback.

python -m benchmarks.faults [FAULT...] [--requests 10000] [--per-second 100] [--small-disk DIR]

It needs the tests' Kafka broker. DIR is an empty file system of under 256 MiB, which is filled.
"""

import argparse
import shutil
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.support import faults
from tests.support.clickhouse import ClickHouse
from tests.support.cluster import Cluster
from tests.support.judge import ScriptedJudge, says
from tests.support.kafka import Broker
from tests.support.provider import NO_WARNING, answering
from tests.support.upstream import Upstream

_MIB = 1024 * 1024
_FAILING = says(warned=False)


def stop_judge(cluster, seconds):
    cluster.judge.script = lambda _: 503
    time.sleep(seconds)
    cluster.judge.script = _FAILING


def kill_proxy(cluster, _):
    for _ in range(5):
        relay = cluster.gateways[0].child("proxy")
        relay.kill()
        psutil.wait_procs([relay])
        time.sleep(5)


FAULTS = {
    "none": (lambda *_: None, 0),
    "worker": (faults.kill_worker, 0),
    "drain": (faults.kill_drain, 0),
    "broker": (faults.stop_broker, 60),
    "store": (faults.stop_store, 30),
    "judge": (stop_judge, 30),
    "spool": (faults.stop_broker, 30),
    "disk": (faults.fill_disk, 30),
    "poison": (faults.send_poison, 0),
    "rolling": (faults.restart_workers, 0),
    "proxy": (kill_proxy, 0),
}


@contextmanager
def peak_memory(cluster):
    """The most that any one process of each kind held."""
    peaks, done = Counter(), threading.Event()

    def watch():
        while not done.wait(0.5):
            for process in (
                p for part in cluster.proxies + cluster.workers for p in part.processes()
            ):
                with suppress(psutil.Error, IndexError):
                    kind = process.cmdline()[process.cmdline().index("evalgap") + 1]
                    peaks[kind] = max(peaks[kind], process.memory_info().rss // _MIB)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield peaks
    finally:
        done.set()
        thread.join()


def run(name, folder, broker, clickhouse, options):
    fault, seconds = FAULTS[name]
    folder.mkdir()
    (folder / "pack.yaml").write_text(faults.PACK)
    with ExitStack() as stack:
        upstream = stack.enter_context(Upstream(answering(NO_WARNING)))
        judge = stack.enter_context(ScriptedJudge(_FAILING))
        config = {"upstream": upstream.url, "sample_rate": 1, "rules": ["pack.yaml"]}
        config |= {
            "judge": {"judge": [f"openai/scripted@{judge.url}"], "audit_rate": 0},
            "spool": {"limits": {"spool": "256KiB"}},
        }.get(name, {})
        disk = options.small_disk / "data" if options.small_disk and name == "disk" else None
        if disk:
            stack.callback(shutil.rmtree, disk)
        cluster = stack.enter_context(Cluster(folder, broker, clickhouse, **config))
        cluster.judge = judge
        cluster.start(first_data_dir=disk)
        with peak_memory(cluster) as peaks:
            with faults.Traffic(cluster.gateways, options.per_second, options.requests) as traffic:
                time.sleep(options.requests / options.per_second / 10)
                fault(cluster, seconds)
                traffic.finish()
            time.sleep(3)
            sampled = sum(gateway.status()["sampled"] for gateway in cluster.gateways)
            status = cluster.settled(sampled + (name == "poison"), seconds=1800)
        if name == "proxy":
            faults.check_rows(cluster, status)
        else:
            assert traffic.statuses == {200: options.requests}, traffic.statuses
            faults.check_delivery(cluster, traffic.sent + (name == "poison"), status)
    dropped = ", ".join(f"{n:,} {why}" for why, n in status.dropped_by_reason.items()) or "0"
    memory = " / ".join(str(peaks[kind]) for kind in ("proxy", "drain", "worker"))
    failed = traffic.sent - traffic.statuses[200]
    print(f"| {name} | {failed} | {status.sampled:,} | {status.stored:,} | {dropped} | {memory} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("faults", nargs="*", default=list(FAULTS), help=", ".join(FAULTS))
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--per-second", type=float, default=100)
    parser.add_argument("--small-disk", type=Path)
    options = parser.parse_args()
    print("| Fault | Failed | Sampled | Stored | Dropped | Peak MiB: proxy / drain / worker |")
    with tempfile.TemporaryDirectory() as folder:
        folder = Path(folder)
        with Broker(folder / "kafka") as broker, ClickHouse(folder / "clickhouse") as clickhouse:
            for name in options.faults:
                run(name, folder / name, broker, clickhouse, options)


if __name__ == "__main__":
    main()
