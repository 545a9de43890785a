"""The connections to one upstream: as many as there are requests, and none kept for long."""

import asyncio
import errno
import os
import socket
import ssl

from aiohappyeyeballs import start_connection

from evalgap.proxy.failures import Failure
from evalgap.proxy.routing import Origin
from evalgap.proxy.upstream import Connection

# Nothing is sent twice, so a request must never meet a socket that the upstream is just closing.
# Most servers close an idle one after 5 seconds, and gunicorn after 2.
_IDLE_SECONDS = 1.5
_CONNECT_SECONDS = 30
_PROBE_SECONDS = 60


class Pool:
    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._loop = asyncio.get_running_loop()
        self._idle: dict[Connection, float] = {}
        """When each one expires, oldest first."""
        self._sweeper: asyncio.TimerHandle | None = None

    async def acquire(self) -> Connection:
        while self._idle:
            connection, expiry = self._idle.popitem()
            if connection.reusable and self._loop.time() < expiry:
                return connection
            connection.close()

        name, timeout = self._origin.name, self._origin.timeout
        limit = min(timeout or _CONNECT_SECONDS, _CONNECT_SECONDS)
        try:
            async with asyncio.timeout(limit):
                return await self._connect()
        except TimeoutError:
            raise Failure(
                "upstream_timeout" if limit == timeout else "upstream_unreachable",
                f"cannot reach the upstream {name}: no connection within {limit:g} seconds",
            ) from None
        except OSError as error:
            message = f"cannot reach the upstream {name}: {_explain(error)}"
            raise Failure("upstream_unreachable", message) from None

    def release(self, connection: Connection) -> None:
        if not connection.reusable:
            connection.close()
            return
        self._idle[connection] = self._loop.time() + _IDLE_SECONDS
        self._sweeper = self._sweeper or self._loop.call_later(_IDLE_SECONDS, self._sweep)

    def close(self) -> None:
        while self._idle:
            self._idle.popitem()[0].close()

    def _sweep(self) -> None:
        now = self._loop.time()
        for connection in [idle for idle, expiry in self._idle.items() if expiry <= now]:
            del self._idle[connection]
            connection.close()
        self._sweeper = self._loop.call_later(0.25, self._sweep) if self._idle else None

    async def _connect(self) -> Connection:
        origin = self._origin
        addresses = await self._loop.getaddrinfo(origin.host, origin.port, type=socket.SOCK_STREAM)
        sock = await start_connection(addresses, happy_eyeballs_delay=0.25)
        # Probes keep a NAT from forgetting a model that thinks for minutes, and find a dead host.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _PROBE_SECONDS)
        _, connection = await self._loop.create_connection(lambda: Connection(origin), sock=sock)
        if origin.tls:
            await connection.secure(origin.tls)
        return connection


def _explain(error: OSError) -> str:
    """The cause in words that hold no address, since clients read them."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its TLS certificate is not trusted ({error.verify_message.partition(',')[0]})"
    if isinstance(error, ssl.SSLError):
        return f"the TLS handshake failed ({error.reason})"
    if isinstance(error, socket.gaierror):
        return "its host name was not found"
    if isinstance(error, ConnectionResetError):
        return "it closed the connection during the TLS handshake"
    # There is no one number when a name has several addresses that failed in different ways.
    return os.strerror(error.errno or errno.ECONNREFUSED).lower()
