import socket

import aiohttp

from evalgap.runtime.processes import Child
from evalgap.runtime.supervisor import running
from evalgap.settings import Settings
from tests.support.cascade import PACK


async def test_with_no_proxy_it_needs_no_upstream_and_no_port_for_one(tmp_path, monkeypatch):
    started = []

    async def idle(child):
        started.append(child.name)
        await child._stopping.wait()

    monkeypatch.setattr(Child, "_run_once", idle)
    (tmp_path / "pack.yaml").write_text(PACK)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports = {"port": taken.getsockname()[1], "admin_port": 0}
        settings = Settings(data_dir=tmp_path, rules=[tmp_path / "pack.yaml"], **ports)
        async with (
            running(settings, relaying=False) as service,
            aiohttp.ClientSession(service.admin_url) as admin,
        ):
            posted = await admin.post("/api/v1/exchanges", json={"prompt": "a", "response": "b"})
            assert (posted.status, (await admin.get("/readyz")).status) == (202, 200)
    assert started == ["worker"]
