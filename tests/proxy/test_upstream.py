"""A chunk that passes the parser by changes nothing, however the stream is cut into reads."""

import asyncio
from itertools import pairwise
from random import Random
from unittest.mock import Mock

from yarl import URL

from evalgap.proxy.routing import Origin
from evalgap.proxy.upstream import UpstreamConnection
from tests.support.upstream import LAST_CHUNK, chunk, stream

# Some look like framing, so that a read from the middle of a chunk can pass for a whole one.
PIECES = [b"data: {}\n\n", b"\r\n", b"x" * 171, chunk(b"inner"), LAST_CHUNK, b"a\r\n" + chunk(b"b")]
FRAMES = [b"%x\r\n%b\r\n"] * 5 + [b"%X\r\n%b\r\n", b"%04x\r\n%b\r\n", b"%x;a=b\r\n%b\r\n"]


async def relay(reads, random):
    """The body, and the chunks that were taken as they came."""
    connection = UpstreamConnection(Origin("u", URL("http://127.0.0.1"), None, None))
    connection.connection_made(Mock(is_closing=lambda: False))
    connection.begin("POST", True)
    body, verbatim = bytearray(), []

    def take(piece, framed):
        if random.random() < 0.2:
            return False
        body.extend(piece)
        if framed:
            assert framed == chunk(piece)
            verbatim.append(framed)
        return True

    async def read():
        await connection.head()
        while True:
            body.extend(connection.take())
            if connection.finished:
                return
            await connection.more(take)

    reading = asyncio.create_task(read())
    for data in reads:
        connection.data_received(data)
        if random.random() < 0.8:
            await asyncio.sleep(0)
    connection.connection_lost(None)
    await reading
    return body, verbatim


async def test_the_body_is_the_same_whichever_chunks_pass_the_parser_by():
    random, passed_by = Random(0), 0
    for _ in range(1000):
        pieces = random.choices(PIECES, k=random.randrange(8))
        frames = [random.choice(FRAMES) % (len(piece), piece) for piece in pieces]
        whole, cuts = stream([])[0], {0}
        for frame in [*frames, LAST_CHUNK]:
            lines = [at + 1 for at, byte in enumerate(frame) if byte == ord("\n")]
            inner = random.choices([[], lines[:1] + lines[-2:-1], lines, [2]], [9, 1, 1, 1])[0]
            cuts |= {len(whole) + at for at in [0, *inner] if random.random() < 0.9}
            whole += frame
        reads = [whole[start:end] for start, end in pairwise(sorted(cuts | {len(whole)}))]
        body, verbatim = await relay(reads, random)
        assert body == b"".join(pieces), reads
        passed_by += len(verbatim)
    assert passed_by > 200
