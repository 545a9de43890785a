import json
from contextlib import AsyncExitStack, closing

import pytest
import structlog
from aiohttp.test_utils import TestClient, TestServer

from evalgap.console.admin import admin_app
from evalgap.console.app import add_console
from evalgap.queue import Spool, unpack
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.support.tables import data_dir, shared_db  # noqa: F401


class Gateway:
    """A client of an admin port, which is on loopback whatever the settings say."""

    def __init__(self, client, spool, logs):
        self.client, self.spool, self.logs = client, spool, logs

    async def post(self, body, query="", **headers):
        """Returns the status and the JSON. Headers are named with _ for -."""
        data = body if isinstance(body, bytes | str) else json.dumps(body)
        headers = {"Content_Type": "application/json"} | headers
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        path = f"/api/v1/exchanges?{query}"
        async with self.client.post(path, data=data, headers=headers) as self.response:
            return self.response.status, await self.response.json()

    async def queued(self, *args, **headers):
        status, receipt = await self.post(*args, **headers)
        assert status == 202, receipt
        return receipt["queued"]

    async def refused(self, *args, **headers):
        before = self.spool.status().sampled
        status, answer = await self.post(*args, **headers)
        assert self.spool.status().sampled == before
        return status, answer["error"]["code"]

    def spooled(self):
        return [unpack(delivery.payload) for delivery in self.spool.take(10**6, 2**40)]


@pytest.fixture
async def connect(tmp_path):
    async with AsyncExitStack() as stack:
        logs = stack.enter_context(structlog.testing.capture_logs())

        async def connect(settings=None, **fields):
            settings = settings or Settings(data_dir=tmp_path, **fields)
            server = TestServer(admin_app(settings, lambda: True))
            client = await stack.enter_async_context(TestClient(server))
            spool = stack.enter_context(closing(Spool(DataDir(settings.data_dir).spool)))
            return Gateway(client, spool, logs)

        yield connect


@pytest.fixture
async def gateway(connect):
    return await connect()


@pytest.fixture
async def visit(data_dir, shared_db):  # noqa: F811
    """A client of a console on the module's store. It is on loopback whatever the settings say."""
    async with AsyncExitStack() as stack:

        async def visit(**fields):
            settings = Settings(data_dir=data_dir, **fields)
            app = admin_app(settings, lambda: True)
            add_console(app, settings)
            return await stack.enter_async_context(TestClient(TestServer(app)))

        yield visit
