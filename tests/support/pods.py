"""Runs a rendered pod's evalgap container as a process, as nearly as a kubelet would.

Each mount becomes a folder, each port a free one, and the address to listen on loopback.
"""

import os
import re
import signal
import subprocess
import sys
import sysconfig
import urllib.request
import venv
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

from tests.support.kafka import free_port
from tests.support.kubernetes import pod_templates
from tests.support.product import wait_for
from tests.support.shared import ROOT


def normal_name(package):
    return re.sub(r"[-_.]+", "-", package).lower()


def locked(path):
    """Each package's whole entry: its version, its markers and its hashes."""
    entries = (ROOT / path).read_text().replace("\\\n", "").splitlines()
    return {entry.partition("==")[0]: entry for entry in entries}


def slim_python(folder):
    """An interpreter that has evalgap and the packages of the sidecar's lock, and no others."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    wanted = locked("requirements-sidecar.lock")
    for package in distributions():
        if normal_name(package.name) in wanted:
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                with suppress(FileExistsError):
                    (packages / top).symlink_to(package.locate_file(top))
    (packages / "evalgap.pth").write_text(str(ROOT))
    return folder / "bin" / "python"


class Pod:
    """`secrets` has each Secret's keys and values, by its name."""

    def __init__(self, folder, objects, part, secrets, python=sys.executable):
        spec = pod_templates(objects)[part]["spec"]
        [self._container] = spec["containers"]
        self._folder = folder / part
        self._ports = {
            str(p["containerPort"]): free_port() for p in self._container.get("ports", [])
        }
        self._mounts = {
            mount["mountPath"]: self._folder / mount["name"]
            for mount in self._container["volumeMounts"]
        }
        for volume in spec["volumes"]:
            files = {}
            if "configMap" in volume:
                files = objects["ConfigMap", volume["configMap"]["name"]]["data"]
            elif "secret" in volume:
                files = secrets[volume["secret"]["secretName"]]
            (self._folder / volume["name"]).mkdir(parents=True)
            for name, text in files.items():
                (self._folder / volume["name"] / name).write_text(self._with_folders(text))

        # The home folder has the gate's model, as the image does.
        kept = ("HOME", "XDG_CACHE_HOME", "HF_", "SSL_")
        self._env = {name: value for name, value in os.environ.items() if name.startswith(kept)}
        for variable in self._container["env"]:
            source = variable.get("valueFrom", {}).get("secretKeyRef")
            value = secrets[source["name"]][source["key"]] if source else variable["value"]
            self._env[variable["name"]] = self._local(value)
        self._evalgap = [python, "-m", "evalgap"]

    def _with_folders(self, text):
        for path, folder in self._mounts.items():
            if path != "/tmp":
                text = text.replace(path, str(folder))
        return text

    def _local(self, word):
        return str({"0.0.0.0": "127.0.0.1", **self._ports}.get(word, self._with_folders(word)))

    def __enter__(self):
        command = [*self._evalgap, *map(self._local, self._container["args"])]
        with (self._folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                command, env=self._env, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def __exit__(self, *_):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def exec(self, *args):
        return subprocess.run(
            [*self._evalgap, *args], env=self._env, capture_output=True, text=True
        )

    def open(self, port, path, body=None, token=None):
        """`port` is the container's name for it."""
        [number] = [p["containerPort"] for p in self._container["ports"] if p["name"] == port]
        url = f"http://127.0.0.1:{self._ports[str(number)]}{path}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return urllib.request.urlopen(urllib.request.Request(url, body, headers))

    def passes(self, probe):
        target = self._container[probe]["httpGet"]
        with suppress(OSError), self.open(target["port"], target["path"]):
            return True
        return False

    def wait_until_ready(self):
        wait_for(lambda: self.passes("startupProbe") or self.process.poll() is not None)
        probes = [name for name in self._container if name.endswith("Probe")]
        assert all(map(self.passes, probes)), self.log
