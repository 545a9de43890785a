"""Installs the peers, and takes the network away from everything that the benchmark starts."""

import fcntl
import os
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

PORTKEY = "1.15.2"
# With a later one, Portkey answers every stream with a 500.
PORTKEY_SERVER = "1.14.1"
LITELLM = "1.108.22"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "evalgap-tests"
INSIDE = "BENCH_OWN_NETWORK"

# From its proxy-runtime extra. Without them, it tries and fails to import them on every request.
_LITELLM_TELEMETRY = ("opentelemetry-sdk==1.45.2", "opentelemetry-exporter-otlp==1.45.2")
_UNSHARE = ("unshare", "--map-current-user", "--keep-caps", "--net")
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


class Missing(Exception):
    pass


def program(name: str) -> str:
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return found
    raise Missing(f"{name} is not installed")


def portkey() -> Path:
    folder = CACHE / f"portkey-{PORTKEY}"
    if not (folder / ".ready").exists():
        flags = ("--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-package-lock")
        packages = (f"@portkey-ai/gateway@{PORTKEY}", f"@hono/node-server@{PORTKEY_SERVER}")
        _install(folder, [program("npm"), "install", "--prefix", folder, *flags, *packages])
    return folder / "node_modules/@portkey-ai/gateway/build/start-server.js"


def litellm() -> Path:
    folder = CACHE / f"litellm-{LITELLM}"
    if not (folder / ".ready").exists():
        packages = (f"litellm[proxy]=={LITELLM}", *_LITELLM_TELEMETRY)
        _install(
            folder,
            [sys.executable, "-m", "venv", folder],
            [folder / "bin/python", "-m", "pip", "install", *packages],
        )
    return folder / "bin/litellm"


def leave_the_network() -> bool:
    """Run this command again in a namespace that has only loopback. False if Linux refuses."""
    if INSIDE in os.environ:
        with socket.socket() as control:
            fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
        return True
    if not shutil.which("unshare") or subprocess.run([*_UNSHARE, "true"]).returncode:
        return False
    command = [*_UNSHARE, sys.executable, *sys.orig_argv[1:]]
    return os.execvpe(command[0], command, os.environ | {INSIDE: "1"})


def _install(folder: Path, *commands: list[str | Path]) -> None:
    if INSIDE in os.environ:
        raise Missing("it could not be installed")
    print(f"Installing into {folder}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    for command in commands:
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            raise Missing("it could not be installed")
    (folder / ".ready").touch()
