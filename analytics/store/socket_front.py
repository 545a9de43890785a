"""Offers a Connection to other processes on a Unix socket, one call for each connection."""

import socket
import socketserver
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from evalgap.analytics.store.database import Connection
from evalgap.records import Unavailable

Method = Literal["query", "command", "insert"]

_TIMEOUT = 120
_LONGEST_ADDRESS = 100


class NoAnswer(Exception):
    """Nothing listens on the socket, or it went away during the call."""


class SocketFront:
    def __init__(self, path: Path, connection: Connection) -> None:
        class Handler(socketserver.StreamRequestHandler):
            timeout = _TIMEOUT

            def handle(self) -> None:
                # A caller that was killed leaves half a call, or nobody to answer.
                with suppress(OSError, msgspec.DecodeError):
                    self.wfile.write(_answer(connection, self.rfile.read()))

        self._path = path
        path.unlink(missing_ok=True)
        with _address(path) as address:
            self._server = socketserver.ThreadingUnixStreamServer(address, Handler)
        path.chmod(0o600)
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()

    def close(self) -> None:
        """Finish the calls in hand, and take no more."""
        self._path.unlink(missing_ok=True)
        self._server.shutdown()
        self._server.server_close()


def call(path: Path, method: Method, subject: str, argument: Any) -> bytes:
    try:
        with socket.socket(socket.AF_UNIX) as link, _address(path) as address:
            link.settimeout(_TIMEOUT)
            link.connect(address)
            link.sendall(msgspec.msgpack.encode((method, subject, argument)))
            link.shutdown(socket.SHUT_WR)
            with link.makefile("rb") as reply:
                error, result = msgspec.msgpack.decode(reply.read(), type=tuple[str, bytes])
    except TimeoutError:
        raise Unavailable(
            f"the process that has the store open gave no answer in {_TIMEOUT} s; is it suspended?"
        ) from None
    except (OSError, msgspec.DecodeError):
        raise NoAnswer from None
    if error:
        raise Unavailable(error)
    return result


def _answer(connection: Connection, request: bytes) -> bytes:
    method, subject, argument = msgspec.msgpack.decode(request, type=tuple[Method, str, Any])
    try:
        return msgspec.msgpack.encode(("", getattr(connection, method)(subject, argument) or b""))
    except Unavailable as error:
        return msgspec.msgpack.encode((str(error), b""))


@contextmanager
def _address(path: Path) -> Iterator[str]:
    """A socket's address has a length limit, so a deep folder is reached through a link."""
    if len(bytes(path)) <= _LONGEST_ADDRESS:
        yield str(path)
        return
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        link = Path(folder, "store")
        link.symlink_to(path.parent)
        yield str(link / path.name)
