"""How fast the admin port takes posts, and whether it stays responsive. The worker runs too.

python -m benchmarks.posts
"""

import argparse
import asyncio
import json
import resource
import tempfile
import time
from pathlib import Path

import aiohttp

from evalgap.runtime.supervisor import running
from evalgap.settings import Settings

SINGLES, CLIENTS, BATCH = 1000, 8, 10_000


def logged(number: int) -> dict[str, object]:
    """About 1.5 KB."""
    messages = [{"role": "user", "content": f"Question {number}. " + "Some more words. " * 20}]
    choice = {"message": {"content": "A longer answer. " * 55}, "finish_reason": "stop"}
    return {"request": {"model": "m", "messages": messages}, "response": {"choices": [choice]}}


async def measure(admin: aiohttp.ClientSession) -> None:
    async def post(body: bytes) -> None:
        headers = {"Content-Type": "application/json"}
        async with admin.post("/api/v1/exchanges", data=body, headers=headers) as response:
            assert response.status == 202, await response.text()

    async def one_at_a_time(client: int) -> None:
        for number in range(client, SINGLES, CLIENTS):
            await post(json.dumps(logged(number)).encode())

    await post(json.dumps(logged(-1)).encode())
    started = time.monotonic()
    await asyncio.gather(*map(one_at_a_time, range(CLIENTS)))
    print(f"one record a post: {SINGLES / (time.monotonic() - started):,.0f} a second")

    body = "\n".join(json.dumps(logged(SINGLES + number)) for number in range(BATCH)).encode()
    started, slowest = time.monotonic(), 0.0
    posting = asyncio.create_task(post(body))
    while not posting.done():
        asked = time.monotonic()
        async with admin.get("/api/v1/status"):
            slowest = max(slowest, time.monotonic() - asked)
        await asyncio.sleep(0.05)
    await posting
    print(f"{BATCH:,} records, {len(body) / 2**20:.0f} MiB: {time.monotonic() - started:.1f} s")
    print(f"slowest status meanwhile: {slowest:.2f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), admin_port=0)
        async with running(settings, relaying=False) as service:
            await service.until(service.worker.ready)
            async with aiohttp.ClientSession(service.admin_url) as admin:
                await measure(admin)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    asyncio.run(main())
