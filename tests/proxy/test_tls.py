import asyncio
import socket
import ssl
import threading
import time

import pytest
import trustme

from tests.proxy.harness import request
from tests.support.upstream import (
    Upstream,
    stream,
)

NEVER = threading.Event()


@pytest.fixture
def secure(tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Upstream(tls=context) as upstream:
        yield upstream


@pytest.mark.parametrize("own", [True, False])
def test_tls_trusts_the_given_authority(start, secure, own):
    if own:
        proxy = start(upstream={"url": secure.url, "ca_file": "ca.pem"})
    else:
        proxy = start(upstream=secure.url, ca_file="ca.pem")
    assert [proxy.ask().status, proxy.ask().status] == [200, 200]
    assert secure.connections == 1


def test_a_slow_client_loses_nothing_when_a_tls_upstream_hangs_up(start, secure):
    async def hang_up(_reader, writer):
        while writer.transport.get_write_buffer_size():
            await asyncio.sleep(0.001)
        # Below TLS, as servers do that wait for no reply to their close_notify.
        writer.transport._ssl_protocol._transport.write_eof()

    secure.script = [*stream([bytes(100_000)] * 160), hang_up, NEVER]
    with start(upstream=secure.url, ca_file="ca.pem").connect() as client:
        client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        client.send(request("/x")).head()
        received = 0
        while piece := client.chunk():
            received += len(piece)
            time.sleep(0.01)
    assert (received, piece) == (16_000_000, b"")


@pytest.mark.parametrize("greeting", [b"", b"220 hello\r\n"])
def test_an_upstream_that_does_not_speak_tls_is_a_502(start, greeting):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        proxy = start(upstream=f"https://127.0.0.1:{listener.getsockname()[1]}")
        with proxy.connect() as client:
            client.send(request())
            with listener.accept()[0] as accepted:
                accepted.sendall(greeting)
                accepted.shutdown(socket.SHUT_WR)
                error = client.answer().error
    assert (error["code"], "TLS handshake" in error["message"]) == ("upstream_unreachable", True)


def test_an_untrusted_certificate_is_named(start, secure):
    answer = start(upstream=secure.url).ask()
    assert answer.status == 502
    assert "certificate is not trusted" in answer.error["message"]
    assert not secure.requests


def test_a_certificate_for_another_name_is_refused(start, secure):
    answer = start(upstream=f"https://localhost:{secure.port}", ca_file="ca.pem").ask()
    assert "Hostname mismatch" in answer.error["message"]
