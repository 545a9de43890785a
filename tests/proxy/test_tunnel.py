import threading

from tests.proxy.harness import SkippingLoop, request
from tests.support.upstream import CLOSE, head, reply, wait_until

OFFER = ["Connection: keep-alive, Upgrade", "Upgrade: WebSocket", "Sec-WebSocket-Key: a2V5"]
HANDSHAKE = request("/v1/responses?model=m", None, [*OFFER, "X-Evalgap-User: u"], "GET")
ACCEPTED = head(
    "101 Switching Protocols",
    {"Sec-WebSocket-Accept": "b2s=", "Connection": "Upgrade", "Upgrade": "websocket"},
)
EVERY_BYTE = bytes(range(256))


async def echo(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
        await writer.drain()


def test_after_the_handshake_bytes_pass_both_ways_and_are_not_captured(proxy, upstream):
    upstream.script = [ACCEPTED + b"hello\r\n\r\n", echo]
    with proxy.connect() as client:
        assert client.send(HANDSHAKE + b"eager").head().head == ACCEPTED
        assert client.file.read(14) == b"hello\r\n\r\neager"
        assert client.send(EVERY_BYTE).file.read(256) == EVERY_BYTE
    [got] = upstream.requests
    assert got.headers[1:] == [
        (b"Sec-WebSocket-Key", b"a2V5"),
        (b"Connection", b"Upgrade"),
        (b"Upgrade", b"websocket"),
    ]
    assert got.closed.wait(30)
    status = proxy.stop()
    assert (status.seen, status.proxy_errors) == (0, {})


def test_the_upstreams_last_bytes_arrive_before_the_close(proxy, upstream):
    upstream.script = [ACCEPTED, EVERY_BYTE * 40_000, CLOSE]
    with proxy.connect() as client:
        client.send(HANDSHAKE).head()
        assert client.file.read() == EVERY_BYTE * 40_000


def test_a_slow_upstream_holds_the_client_back_and_loses_nothing(proxy, upstream):
    reading, heard = threading.Event(), []

    async def listen(reader, _writer):
        heard.append(len(await reader.read()))

    upstream.script = [ACCEPTED, reading, listen]
    with proxy.connect() as client:
        client.send(HANDSHAKE).head()
        sent = client.flood(2**27)
        assert sent < 2**26
    reading.set()
    assert wait_until(lambda: heard) == [sent]


def test_the_timeout_leaves_a_quiet_tunnel_open(start, upstream):
    proxy, upstream.script = start(SkippingLoop, timeout=600), [ACCEPTED, echo]
    with proxy.connect() as client:
        client.send(HANDSHAKE).head()
        proxy.loop.skip(601)
        assert client.send(b"x").file.read(1) == b"x"


def test_a_declined_upgrade_is_an_ordinary_answer(proxy, upstream):
    upstream.script = reply(b"no", "403 Forbidden")
    with proxy.connect() as client:
        for sent in (HANDSHAKE, request()):
            answer = client.send(sent).answer()
            assert answer.head + answer.body == upstream.script[0]
