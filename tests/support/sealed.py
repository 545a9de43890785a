"""Runs a function in a network namespace that has only loopback and a resolver that takes notes.

Nothing can leave the namespace. The resolver knows one name, which stands for loopback.
"""

import json
import os
import runpy
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

KNOWN_HOST = "model.test"

_UNSHARE = ("unshare", "--user", "--map-root-user", "--net", "--mount")
# Without the second file, the C library may ask a service outside, over a Unix socket.
_RESOLVER_FILES = {"resolv.conf": "nameserver 127.0.0.1\n", "nsswitch.conf": "hosts: files dns\n"}
_TYPE_A = b"\0\1"
_LOOPBACK_RECORD = b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4" + socket.inet_aton("127.0.0.1")


def run_sealed(function, folder, **variables):
    """Return the names that it looked up, its tries at other addresses, and its files in HOME.

    It inherits no variable that could have turned a library's telemetry off.
    """
    if not (shutil.which("unshare") and shutil.which("ip")):
        pytest.skip("needs Linux, with unshare and ip")
    tried = subprocess.run([*_UNSHARE, "ip", "link", "set", "lo", "up"], capture_output=True)
    if tried.returncode:
        pytest.skip(f"cannot make a network namespace here: {tried.stderr.decode().strip()}")
    (home := folder / "home").mkdir()
    root = Path(__file__).parents[2]
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONPATH": str(root)} | variables
    command = [*_UNSHARE, sys.executable, "-m", __name__, function.__code__.co_filename]
    done = subprocess.run(
        [*command, function.__name__], env=env, cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    files = sorted(str(path.relative_to(home)) for path in home.rglob("*") if path.is_file())
    return json.loads((folder / "seen.json").read_text()) | {"files": files}


def _resolve(server, names):
    while True:
        query, client = server.recvfrom(4096)
        labels, end = [], 12
        while length := query[end]:
            labels.append(query[end + 1 : end + 1 + length].decode())
            end += 1 + length
        names.add(name := ".".join(labels).lower())
        answer = _LOOPBACK_RECORD * (name == KNOWN_HOST and query[end + 1 : end + 3] == _TYPE_A)
        status = 0 if name == KNOWN_HOST else 3
        head = query[:2] + bytes([0x81, 0x80 | status, 0, 1, 0, bool(answer), 0, 0, 0, 0])
        server.sendto(head + query[12 : end + 5] + answer, client)


def _unroutable():
    """The kernel counts each try at an IPv4 address outside the namespace."""
    names, counts = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    return int(counts[names.index("OutNoRoutes")])


def _main(file, function):
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for name, text in _RESOLVER_FILES.items():
        Path(name).write_text(text)
        subprocess.run(["mount", "--bind", name, f"/etc/{name}"], check=True)
    server, names = socket.socket(type=socket.SOCK_DGRAM), set()
    server.bind(("127.0.0.1", 53))
    threading.Thread(target=_resolve, args=(server, names), daemon=True).start()
    runpy.run_path(file)[function](Path.cwd())
    Path("seen.json").write_text(json.dumps({"names": sorted(names), "unroutable": _unroutable()}))


if __name__ == "__main__":
    _main(*sys.argv[1:])
