"""Several processes behind one port."""

import os
import random
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import psutil
import pytest

from evalgap.proxy.sampling import Sampler
from evalgap.proxy.siblings import Siblings, new_table
from evalgap.proxy.writer import Writer
from evalgap.records import InputError
from evalgap.runtime.processes import listening
from evalgap.settings import Settings
from tests.proxy.harness import Endpoint, request
from tests.support.product import COMMAND, Product, wait_for
from tests.support.upstream import reply, stream


@pytest.fixture
def table():
    with new_table(4) as table:
        yield table.fileno()


def sampled(table, rate, slots):
    """The probabilities of the samples from 100 seconds of traffic, dealt to these slots."""
    now, dice = 0.0, random.Random(0)
    settings = Settings(upstream="http://a.test")
    samplers = [Sampler(settings, lambda: now, dice.random, Siblings(table, n)) for n in range(4)]
    drawn = []
    for number in range(102 * rate):
        now = 1000 + number / rate
        drawn.append(samplers[dice.choice(slots)].draw("default"))
    return [probability for probability in drawn[2 * rate :] if probability]


@pytest.mark.parametrize("slots", [[0, 1, 2, 3], [0], [0] * 9 + [1]])
def test_the_sample_rate_holds_for_the_whole_however_the_load_falls(table, slots):
    probabilities = sampled(table, 200, slots)
    assert len(probabilities) == pytest.approx(1000, rel=0.1)
    assert sum(1 / each for each in probabilities) == pytest.approx(20_000, rel=0.1)


@pytest.mark.parametrize("slots", [[0, 1, 2, 3], [0]])
def test_light_traffic_is_all_taken(table, slots):
    assert sampled(table, 8, slots) == [1.0] * 800


def test_the_memory_limit_holds_for_the_whole_and_a_restart_frees_a_share(table):
    settings = Settings(limits={"capture_memory": 1000})
    first, second = (Writer(settings, Siblings(table, slot)) for slot in (0, 1))
    assert first.reserve(900)
    assert not second.reserve(200)
    assert second.reserve(100)
    first.drop("too_large", 400)
    assert second.reserve(400)
    assert not second.reserve(1)
    Siblings(table, 0)
    assert second.reserve(500)


def test_a_second_server_cannot_join_the_port():
    with listening(Settings(port=0, proxy_workers=2)) as listeners:
        [port] = {listener.getsockname()[1] for listener in listeners}
        taken = Settings(port=port, proxy_workers=2)
        with pytest.raises(InputError, match="in use"), listening(taken):
            pass


class Group(Endpoint):
    def __init__(self, process, log, data):
        self.settings = Settings(data_dir=data)
        self.process = process
        said = wait_for(lambda: re.search(r"http://127.0.0.1:(\d+)", log.read_text()))
        self.port = int(said[1])

    def relays(self):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] * ("--seat" in child.cmdline())
        return found

    def clients_of(self, relay):
        return [c for c in relay.net_connections() if c.raddr and c.laddr.port == self.port]


def kill_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def launch(upstream, tmp_path):
    product = Product(tmp_path)
    with ExitStack() as stack:

        def launch(*words, **env):
            flags = ("--workers=2", "--port=0", "--sample-rate=1", f"--upstream={upstream.url}")
            process = subprocess.Popen(
                [*COMMAND, *words, *flags],
                env=product.env | env,
                stderr=stack.enter_context(product.log.open("wb")),
                start_new_session=True,
            )
            stack.enter_context(process)
            stack.callback(kill_group, process)
            return Group(process, product.log, product.data)

        yield launch


def test_they_share_the_load_are_restarted_and_drain_with_counts_that_add_up(launch, upstream):
    released = threading.Event()
    upstream.script = lambda got: stream([b"a", released, b"b"]) if "?" in got.target else reply()
    group = launch("proxy")
    victim, survivor = group.relays()
    victim.kill()
    wait_for(lambda: set(group.relays()) - {victim, survivor})
    with ExitStack() as stack:
        clients = [stack.enter_context(group.connect()) for _ in range(60)]
        assert {client.send(request()).answer().status for client in clients} == {200}
        if sys.platform == "linux":
            assert all(len(group.clients_of(relay)) >= 10 for relay in group.relays())
        idle, *streaming = clients
        heads = [client.send(request("/v1/chat/completions?s")).head() for client in streaming]
        group.process.terminate()
        assert idle.is_closed()
        released.set()
        answers = [client.answer(head) for client, head in zip(streaming, heads, strict=True)]
        assert {(answer.body, answer.complete) for answer in answers} == {(b"ab", True)}
    assert group.process.wait(60) == 0
    status = group.status()
    assert (status.seen, status.sampled, status.pending) == (119, 119, 119)


@pytest.fixture
def silent_broker():
    with socket.socket() as broker:
        broker.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{broker.getsockname()[1]}"


def test_a_cluster_has_them_too_and_interrupts_cut_them_all(silent_broker, launch, upstream):
    upstream.script = stream([b"a", released := threading.Event()])
    cluster = {"EVALGAP_KAFKA__SERVERS": silent_broker, "EVALGAP_HASH_KEY": "k" * 64}
    group = launch("proxy", "--admin-port=0", **cluster)
    relays = group.relays()
    assert len(relays) == 2
    with ExitStack() as stack:
        stack.callback(released.set)
        clients = [stack.enter_context(group.connect()) for _ in range(12)]
        heads = [client.send(request()).head() for client in clients]
        wait_for(lambda: group.process.send_signal(signal.SIGINT) or not group.relays())
        assert not any(c.answer(head).complete for c, head in zip(clients, heads, strict=True))
    status = group.status()
    assert (status.seen, status.dropped_by_reason) == (12, {"shutdown": 12})
