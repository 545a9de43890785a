import os
from contextlib import AsyncExitStack

import pytest
import stamina

from evalgap.llm import Endpoint, HttpTransport
from tests.support.strict import KEY
from tests.support.upstream import Upstream


@pytest.fixture(autouse=True)
def _no_waits_or_keys(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "AZURE_", "GEMINI_")):
            monkeypatch.delenv(name)
    with stamina.set_testing(True, attempts=1000, cap=True):
        yield


@pytest.fixture
async def served():
    """Makes a server from a script, and returns an endpoint for it and its list of requests."""
    async with AsyncExitStack() as stack:

        def make(script, fields=None, path="/v1", api="", model="m", key=KEY, **options):
            server = stack.enter_context(Upstream(script))
            transport = HttpTransport(server.url + path, model, key, timeout=60, api=api)
            endpoint = Endpoint(transport, fields or {}, **options)
            stack.push_async_callback(endpoint.aclose)
            return endpoint, server.requests

        yield make
