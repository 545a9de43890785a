"""The connections to one upstream: as many as there are requests, and none kept for long."""

import asyncio
import errno
import os
import socket
import ssl

from aiohappyeyeballs import start_connection

from evalgap.proxy.errors import Failure
from evalgap.proxy.routing import Origin
from evalgap.proxy.upstream import Connection

# Nothing is sent twice, so a request must never meet a socket that the upstream is just closing.
# Most servers close an idle one after 5 seconds, and gunicorn after 2.
_IDLE_SECONDS = 1.5
# Some, such as llama-server, promise keep-alive and then hang up just after a stream's last byte.
# So a socket is watched this long before it is reused, until one has stayed open: after a stream
# from the start, and after other answers once the upstream has hung up on one.
_TRIAL_SECONDS = 0.25
_CONNECT_SECONDS = 30
_PROBE_SECONDS = 60


class Pool:
    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._loop = asyncio.get_running_loop()
        self._idle: dict[Connection, float] = {}
        """When each one expires."""
        self._sweeper: asyncio.TimerHandle | None = None
        self._on_trial: set[Connection] = set()
        self._stays_open = {False: True, True: False}
        """After a plain answer, and after a streamed one."""

    async def acquire(self) -> Connection:
        while self._idle:
            connection, expiry = self._idle.popitem()
            if connection.reusable and self._loop.time() < expiry:
                return connection
            self._discard(connection)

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
            self._discard(connection)
        elif not self._stays_open[connection.streamed]:
            self._on_trial.add(connection)
            expiry = self._loop.time() + _IDLE_SECONDS
            self._loop.call_later(_TRIAL_SECONDS, self._end_trial, connection, expiry)
        else:
            self._keep(connection, self._loop.time() + _IDLE_SECONDS)

    def close(self) -> None:
        for connection in (*self._idle, *self._on_trial):
            connection.close()
        self._idle.clear()

    def _keep(self, connection: Connection, expiry: float) -> None:
        self._idle[connection] = expiry
        self._sweeper = self._sweeper or self._loop.call_later(_IDLE_SECONDS, self._sweep)

    def _end_trial(self, connection: Connection, expiry: float) -> None:
        self._on_trial.remove(connection)
        if connection.reusable:
            self._stays_open[connection.streamed] = True
            self._keep(connection, expiry)
        else:
            self._discard(connection)

    def _discard(self, connection: Connection) -> None:
        if connection.hung_up:
            self._stays_open[connection.streamed] = False
        connection.close()

    def _sweep(self) -> None:
        now = self._loop.time()
        for connection in [idle for idle, expiry in self._idle.items() if expiry <= now]:
            del self._idle[connection]
            self._discard(connection)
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
