"""The Chromium that is on PATH, driven by Playwright, which downloads nothing."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

_QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@asynccontextmanager
async def chromium():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if not (path := next(filter(None, found), None)):
        pytest.skip("needs chromium on PATH")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=_QUIET) as browser,
    ):
        yield browser
