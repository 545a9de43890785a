"""The least that a streaming proxy on aiohttp and uvloop can do: `bare.py PORT UPSTREAM`.

It has the low-level server, one pooled session, and no router, log, cookies or decompression.
"""

import asyncio
import sys

import aiohttp
import uvloop
from aiohttp import web
from yarl import URL

HOP_BY_HOP = ("Host", "Connection", "Keep-Alive", "Transfer-Encoding")


def end_to_end(headers):
    headers = headers.copy()
    for name in HOP_BY_HOP:
        headers.popall(name, None)
    return headers


async def serve(port: int, upstream: str) -> None:
    session = aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        auto_decompress=False,
    )

    async def relay(request: web.BaseRequest) -> web.StreamResponse:
        async with session.request(
            request.method,
            URL(upstream + request.raw_path, encoded=True),
            headers=end_to_end(request.headers),
            data=await request.read(),
            allow_redirects=False,
        ) as answer:
            headers = end_to_end(answer.headers)
            if answer.content_length is not None:
                return web.Response(status=answer.status, headers=headers, body=await answer.read())
            response = web.StreamResponse(status=answer.status, headers=headers)
            await response.prepare(request)
            async for piece in answer.content.iter_any():
                await response.write(piece)
            return response

    server = web.Server(relay, access_log=None, handler_cancellation=True)
    listening = await asyncio.get_running_loop().create_server(
        server, "127.0.0.1", port, backlog=4096
    )
    await listening.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1]), sys.argv[2]))
