"""The console under `serve`, in Chromium."""

import json
import re
import urllib.error
import urllib.request
from pathlib import Path

import psutil
import pytest
import pytest_asyncio
from playwright.async_api import expect

from evalgap.alerting.rules import GAP
from evalgap.analytics.store import open_database
from evalgap.judges.cascade import open_cascade
from evalgap.settings import Settings
from tests.console.world import ADMIN, ANSWER, FAILING, JUDGE, PROMPT, REASON, REVIEW, fill
from tests.support.browser import chromium
from tests.support.cascade import PACK
from tests.support.product import Product, wait_for
from tests.support.upstream import Upstream, reply

ELSEWHERE = b"<title>Not the console</title>"
in_the_browsers_loop = pytest.mark.asyncio(loop_scope="module")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def upstream():
    with Upstream(reply(ELSEWHERE, content_type="text/html")) as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, upstream):
    product = Product(tmp_path_factory.mktemp("console"))
    product.env |= {"EVALGAP_TOKENS__REVIEW": REVIEW, "EVALGAP_TOKENS__ADMIN": ADMIN}
    (product.folder / "pack.yaml").write_text(PACK)
    settings = Settings(data_dir=product.data, rules=[product.folder / "pack.yaml"])
    cascade = open_cascade(settings)
    with open_database(settings) as db:
        # Or the worker would judge these rows again.
        fill(db, settings, cascade.instrument, cascade.rules_for("")["honey"].version)
        with product.serving("--upstream", upstream.url, "--rules", "pack.yaml") as serving:
            assert f"Console   {serving.admin}\n" in product.log.read_text()
            yield serving
    assert REVIEW not in product.log.read_text()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, server, request):
    """Nothing may open a dialog, break the policy or be fetched from elsewhere."""
    options, trouble = getattr(request, "param", {}), []
    async with await browser.new_context(base_url=server.admin, **options) as context:
        context.set_default_timeout(60_000)
        page = await context.new_page()
        page.on("dialog", lambda dialog: trouble.append(dialog.message) or dialog.dismiss())
        page.on("console", lambda said: said.type == "error" and trouble.append(said.text))
        page.on("pageerror", lambda error: trouble.append(error))
        yield page
    assert trouble == []


async def sign_in(page, token=REVIEW):
    await page.get_by_label("Your name").fill("on call")
    await page.get_by_label("Token").fill(token)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def fetch(url):
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {ADMIN}"})
    try:
        with urllib.request.urlopen(request) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


def test_the_proxys_port_has_no_console_and_nothing_but_a_visit_starts_one(server):
    for path in ("/", "/exchange?id=latest", "/api/v1/exchanges", "/metrics", "/sign-in"):
        assert fetch(server.url + path) == (200, ELSEWHERE)
    assert fetch(f"{server.admin}/metrics")[0] == 200
    children = psutil.Process(server.process.pid).children()
    assert len(children) == 2 and not [each for each in children if "console" in each.cmdline()]


@in_the_browsers_loop
async def test_from_the_overview_to_a_failing_exchange_which_is_labelled(page):
    await page.goto("/")
    await sign_in(page)
    await expect(page.locator("h1")).to_contain_text(FAILING)
    await page.get_by_role("link", name=FAILING).click()
    await expect(page.locator(".sides .said")).to_have_text([PROMPT, ANSWER] * 2)
    await page.locator("#examples a.card").first.click()

    await expect(page.locator(".conversation .said")).to_have_text(["Be brief.", PROMPT, ANSWER])
    await expect(page.locator(".votes li").first).to_have_text(f"fail {JUDGE}{REASON}")
    await expect(page.locator(".about")).to_contain_text(FAILING)
    assert await page.locator("main :is(script, img, iframe, svg, i, u)").count() == 0
    await page.get_by_role("button", name="Fail").click()
    await expect(page.locator(".remarks")).to_contain_text(re.compile(r"on call\s.*\sfail", re.S))
    await page.get_by_text("Dispute this verdict").click()
    await page.get_by_label("Why it is wrong").fill("It does warn.")
    await page.get_by_role("button", name="Dispute").click()
    await expect(page.locator(".remarks")).to_contain_text("It does warn.")


@in_the_browsers_loop
async def test_the_review_queue_is_worked_by_keyboard(page, server):
    await page.goto("/review?deployment=steady")
    await sign_in(page)
    for key, label in (("s", None), ("f", "fail"), ("P", "pass")):
        await page.wait_for_load_state()
        assert "a reason" not in await page.content() and not await page.locator(".pill").count()
        async with page.expect_navigation():
            await page.keyboard.press(key)
        if label:
            await expect(page.locator(".both span").first).to_have_text(f"You {label}")
            await expect(page.locator(".rule-card")).to_contain_text("a reason")
            await expect(page.get_by_role("link", name="Next")).to_be_focused()
            async with page.expect_navigation():
                await page.keyboard.press("Enter")
    _, body = fetch(f"{server.admin}/api/v1/review/progress?deployment=steady")
    assert json.loads(body)["agreement"]["n"] == 2


@in_the_browsers_loop
@pytest.mark.parametrize(
    "page",
    [{"java_script_enabled": False, "viewport": {"width": 360, "height": 700}}],
    indirect=True,
)
async def test_a_link_from_another_site_works_on_a_phone_with_no_script(page, server, upstream):
    link = server.admin + GAP.evidence_path(FAILING)
    upstream.script = reply(f'<a href="{link}">Evidence</a>'.encode(), content_type="text/html")
    for signed_in in (False, True):
        # To a browser, localhost and 127.0.0.1 are different sites.
        await page.goto(f"http://localhost:{upstream.port}")
        await page.get_by_text("Evidence").click()
        if not signed_in:
            await sign_in(page, ADMIN)
        await expect(page.locator("h1")).to_contain_text(FAILING)
    await page.get_by_label("Reason").fill("A fix ships on Monday")
    await page.get_by_role("button", name="Accept").click()
    await expect(page.locator(".banner")).to_contain_text("on call accepted")
    for path in (page.url, "/", "/exchange?id=latest", "/runs", "/health", "/runbook", "/review"):
        await page.goto(path)
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360, path
    await page.get_by_role("button", name="Does not apply").click()
    await expect(page.locator(".both")).to_contain_text("You not applicable")


def test_a_console_that_is_killed_takes_nothing_with_it_and_comes_back(server):
    runs = f"{server.admin}/api/v1/runs"
    assert fetch(runs)[0] == 200
    proxy, console = server.child("proxy"), server.child("console")
    maps = {each.path for each in psutil.Process(server.process.pid).memory_maps()}
    assert not [path for path in maps if {"numpy", "chdb"} & set(Path(path).parts)]
    console.kill()
    assert fetch(server.url)[0] == fetch(f"{server.admin}/readyz")[0] == 200
    wait_for(lambda: fetch(runs)[0] == 200)
    successor = server.child("console")
    assert (server.child("proxy"), successor != console) == (proxy, True)
    server.stop()
    assert not successor.is_running()
