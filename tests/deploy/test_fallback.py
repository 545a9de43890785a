"""The manual's nginx block, in a real nginx."""

import http.client
import re
import subprocess
from contextlib import closing, contextmanager, suppress

from tests.support.kafka import free_port
from tests.support.product import COMMAND, wait_for
from tests.support.prometheus import program
from tests.support.shared import ROOT
from tests.support.upstream import Upstream, reply

_AROUND = """daemon off; master_process off; pid pid; error_log stderr; events {}
http { access_log off; %s %s }"""


@contextmanager
def started(*command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield
        finally:
            process.kill()


def test_traffic_goes_straight_to_the_model_while_evalgap_is_down(product, tmp_path):
    nginx, front, port = program("nginx", "/usr/sbin/nginx"), free_port(), free_port()

    def passes_evalgap():
        """Which strips its own headers."""
        with closing(http.client.HTTPConnection("127.0.0.1", front)) as connection:
            connection.request("POST", "/v1/chat/completions", b"{}", {"X-Evalgap-User": "u"})
            assert connection.getresponse().status == 200
        return model.requests[-1].header("X-Evalgap-User") is None

    def is_up():
        with suppress(ConnectionError):
            return not passes_evalgap()

    with Upstream(reply()) as model:
        [block] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.S)
        for name, own in {
            "evalgap.internal:8080": f"127.0.0.1:{port}",
            "model.internal:8000": model.url.removeprefix("http://"),
            "listen 8000": f"listen 127.0.0.1:{front}",
            "fail_timeout=5s": "fail_timeout=1s",
        }.items():
            assert name in block
            block = block.replace(name, own)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(_AROUND % (folders, block))
        with started(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"):
            wait_for(is_up)
            for _ in range(2):
                with started(
                    *COMMAND, "proxy", "--upstream", model.url, "--port", port, env=product.env
                ):
                    wait_for(passes_evalgap)
                    assert all(passes_evalgap() for _ in range(5))
                assert not any(passes_evalgap() for _ in range(5))
