"""Helm, and a real API server on loopback. No controller or kubelet runs, so no pod does."""

import json
import os
import secrets
import shutil
import ssl
import subprocess
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
import trustme
import yaml

from tests.support.kafka import free_port
from tests.support.product import wait_for
from tests.support.shared import CACHE, ROOT

CHART = ROOT / "helm" / "evalgap"
IMAGE = {"image": {"repository": "registry.example/evalgap"}}


def tool(name):
    search = os.pathsep.join((str(CACHE / "kubernetes" / "bin"), os.environ["PATH"]))
    return shutil.which(name, path=search) or pytest.skip(f"needs {name}; see docs/contributing.md")


def example(name):
    return CHART / "examples" / f"{name}.yaml"


def helm(*args, values=None, kubeconfig=os.devnull, ok=True):
    """The developer's own cluster and Helm settings are out of its reach."""
    done = subprocess.run(
        [tool("helm"), *map(str, args), *(["--values", "-"] if values else [])],
        input=json.dumps(values),
        env={"KUBECONFIG": str(kubeconfig), "HOME": str(Path.cwd())},
        capture_output=True,
        text=True,
    )
    assert (done.returncode == 0) == ok, done.stderr
    return done.stdout if ok else done.stderr


def render(profile, chart=CHART, **values):
    """An example's objects, by kind and name."""
    text = helm("template", "evalgap", chart, "--values", example(profile), values=IMAGE | values)
    return by_name(text)


def by_name(manifest):
    objects = filter(None, yaml.load_all(manifest, yaml.CSafeLoader))
    return {(each["kind"], each["metadata"]["name"]): each for each in objects}


def pod_templates(objects):
    """By the last word of each workload's name."""
    return {
        name.rpartition("-")[2]: each["spec"]["template"]
        for (kind, name), each in objects.items()
        if kind in ("Deployment", "Job")
    }


class ApiServer:
    def __init__(self, url, token, ca_file, kubeconfig):
        self.kubeconfig = kubeconfig
        self._url = url
        self._token = token
        self._tls = ssl.create_default_context(cafile=ca_file)

    def call(self, method, path, body=None):
        """Returns the status and the answer."""
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": kind}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._url + path, data, headers, method=method)
        try:
            response = urllib.request.urlopen(request, context=self._tls)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            is_json = "json" in response.headers.get("Content-Type", "")
            return response.status, json.load(response) if is_json else response.read()

    def create(self, path, body):
        status, answer = self.call("POST", f"{path}?fieldValidation=Strict", body)
        assert status == 201, answer

    def ready(self):
        with suppress(OSError):
            return self.call("GET", "/readyz")[0] == 200
        return False


@contextmanager
def api_server(folder):
    etcd, kube_apiserver = tool("etcd"), tool("kube-apiserver")
    store, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port, token = free_port(), secrets.token_hex(16)
    url = f"https://127.0.0.1:{port}"

    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        key := folder / "server.pem"
    )
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    kubeconfig = {
        "clusters": [{"name": "t", "cluster": {"server": url, "certificate-authority": "ca.pem"}}],
        "users": [{"name": "t", "user": {"token": token}}],
        "contexts": [{"name": "t", "context": {"cluster": "t", "user": "t"}}],
        "current-context": "t",
    }
    (folder / "kubeconfig").write_text(json.dumps(kubeconfig))

    commands = [
        [
            etcd,
            "--unsafe-no-fsync",
            f"--listen-client-urls={store}",
            f"--advertise-client-urls={store}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        ],
        [
            kube_apiserver,
            f"--etcd-servers={store}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            f"--secure-port={port}",
            f"--tls-cert-file={key}",
            f"--tls-private-key-file={key}",
            f"--service-account-issuer={url}",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-cluster-ip-range=10.0.0.0/24",
            # It adds a finalizer that only a controller would take off.
            "--disable-admission-plugins=StorageObjectInUseProtection",
        ],
    ]
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("wb"))
        processes = []
        for command in commands:
            processes.append(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log))
            stack.callback(processes[-1].wait)
            stack.callback(processes[-1].kill)
        server = ApiServer(url, token, folder / "ca.pem", folder / "kubeconfig")
        wait_for(lambda: server.ready() or any(each.poll() is not None for each in processes))
        assert server.ready(), (folder / "log").read_text()[-2000:]
        yield server
