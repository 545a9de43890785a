"""Recordings of real providers, replayed from loopback through the whole product."""

import json
import random
from itertools import pairwise
from urllib.parse import urlsplit

import pytest

from tests.support.recorded import expected_reasoning, expected_text, is_error, recorded_exchanges
from tests.support.upstream import Upstream, stream

pytestmark = pytest.mark.in_process


def cut(data, chance):
    points = sorted({0, len(data), *(chance.randrange(len(data)) for _ in range(25))})
    for start, end in pairwise(points):
        yield data[start:end]
        yield 0.001  # so that the pieces arrive apart


def test_each_recording_arrives_byte_for_byte_and_its_text_is_stored(product):
    rows = recorded_exchanges()
    chance = random.Random(0)
    with (
        Upstream() as upstream,
        product.serving("--upstream", upstream.url, "--sample-rate", 1) as server,
    ):
        for number, row in enumerate(rows):
            url = urlsplit(row["url"])
            target = url.path + (f"?{url.query}" if url.query else "")
            request, response = json.dumps(row["request"]).encode(), row["response_text"].encode()
            upstream.script = stream(
                cut(response, chance),
                f"{row['status']} Recorded",
                content_type=row["content_type"] or "text/plain",
            )
            named = {"X-Evalgap-Deployment": str(number)}
            assert server.post(request, target, named) == (row["status"], response)
            assert (upstream.requests[-1].target, upstream.requests[-1].body) == (target, request)
        assert server.settled(len(rows))["stored"] == len(rows) == 68
        stored = {int(row["deployment"]): row for row in product.lines("export")}

    for number, row in enumerate(rows):
        assert stored[number]["complete"] is not is_error(row), row["cassette"]
        assert stored[number]["response"] == expected_text(row), row["cassette"]
        if not is_error(row):
            assert stored[number]["reasoning"] == expected_reasoning(row), row["cassette"]
