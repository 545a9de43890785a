"""Authorization, and the pages of an empty store."""

import asyncio
import re
import threading
import time
from html import unescape
from pathlib import Path

import pytest
from aiohttp.test_utils import TestClient, TestServer

from evalgap.alerting.rules import RULES
from evalgap.console.admin import admin_app, forward_to_console
from evalgap.console.auth import COOKIE, SESSION_SECONDS
from evalgap.console.backend import BACKEND
from evalgap.console.views import health
from evalgap.records import Unavailable
from evalgap.runtime.supervisor import _claim
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from tests.console.world import ADMIN, INGEST, METRICS, REVIEW, TOKENS

DOCS = Path(__file__).parents[2] / "docs"
OPEN_PAGES = {"/runbook", "/sign-in", "/sign-out", "/console.css", "/console.js", "/icon.svg"}
ADMINS_PAGES = {"/acceptances", "/withdrawals"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def routes_of(client):
    routes = client.app.router.routes()
    return {(route.method, route.resource.canonical) for route in routes if route.method != "HEAD"}


def documented():
    rows = re.findall(r"^\| `(GET|POST) (\S+)` \| (\w+) \|", (DOCS / "api.md").read_text(), re.M)
    return {(method, path): scope for method, path, scope in rows}


async def sign_in(client, token, **more):
    origin = {"Origin": str(client.make_url("").origin())}
    form = {"token": token} | more
    return await client.post("/sign-in", data=form, headers=origin, allow_redirects=False)


async def test_no_route_is_registered_twice(visit):
    client = await visit()
    routes = [route for route in client.app.router.routes() if route.method != "HEAD"]
    assert len(routes) == len(routes_of(client))


async def test_every_route_is_documented_and_takes_only_its_scope(visit):
    client, scopes = await visit(tokens=TOKENS), documented()
    machines = ("/api/", "/metrics", "/healthz", "/readyz")
    assert {r for r in routes_of(client) if r[1].startswith(machines)} == scopes.keys()
    for method, path in routes_of(client):
        page = "none" if path in OPEN_PAGES else "admin" if path in ADMINS_PAGES else "review"
        scope = scopes.get((method, path), page)
        for holder, token in (TOKENS | {"stranger": "x" * 20, "nobody": ""}).items():
            headers = bearer(token) if token else {}
            got = await client.request(method, path, headers=headers, allow_redirects=False)
            to_form = got.headers.get("Location", "").startswith("/sign-in")
            refused = got.status in (401, 403) or to_form
            if (method, path) not in {("POST", "/sign-in"), ("POST", "/sign-out")}:
                assert refused != (scope in ("none", holder) or holder == "admin"), (path, holder)
                assert got.status < 500
            if refused and path.startswith("/api/"):
                assert (await got.json())["error"]["code"] in ("unauthorized", "wrong_scope")


@pytest.mark.parametrize("tokens", [{}, {"ingest": INGEST}])
async def test_beyond_loopback_with_no_token_only_the_released_routes_answer(visit, tokens):
    client = await visit(admin_host="0.0.0.0", tokens=tokens)
    released = {"/metrics", "/healthz", "/readyz", "/api/v1/status"}
    for method, path in routes_of(client) - {("POST", "/api/v1/exchanges")}:
        got = await client.request(method, path, headers=bearer(INGEST))
        assert got.status == (200 if path in released else 403), path
        assert path in released or "tokens.review" in await got.text()


async def test_a_token_of_another_scope_closes_the_console_on_loopback_too(visit):
    client = await visit(tokens={"metrics": METRICS})
    statuses = [(await client.get(path)).status for path in ("/", "/metrics", "/runbook")]
    assert statuses == [403, 401, 200]


@pytest.mark.parametrize(
    ("tokens", "host", "status"),
    [
        ({}, "localhost:9", 200),
        ({}, "[::1]:9", 200),
        ({}, "rebound.example", 403),
        ({}, "console.example", 403),
        ({}, "192.0.2.1", 403),
        (TOKENS, "rebound.example", 403),
        (TOKENS, "127.0.0.1.rebound.example", 403),
        (TOKENS, "Console.example:443", 200),
        (TOKENS, "192.0.2.1:8081", 200),
    ],
)
async def test_a_browser_must_send_a_known_host(visit, tokens, host, status):
    client = await visit(tokens=tokens, console_url="https://console.example")
    assert (await client.get("/runbook", headers={"Host": host})).status == status
    by_token = await client.get("/api/v1/runs", headers={"Host": host} | bearer(REVIEW))
    assert by_token.status == (200 if tokens else status)


@pytest.mark.parametrize("tokens", [{}, TOKENS])
async def test_only_its_own_pages_can_change_anything(visit, tokens):
    client = await visit(tokens=tokens, console_url="https://console.example")
    await sign_in(client, ADMIN)
    own = client.make_url("").origin()

    async def code(origin):
        headers = {"Origin": str(origin)} if origin else {}
        got = await client.post("/api/v1/withdrawals", json={"deployment": "a"}, headers=headers)
        return (await got.json())["error"]["code"]

    for origin in ("null", "https://other.example", own.with_port(own.port + 1)):
        assert await code(origin) == "foreign_origin"
    assert await code(own) == await code("https://console.example") == "bad_parameter"
    assert await code(None) == ("foreign_origin" if tokens else "bad_parameter")


async def test_a_link_survives_sign_in_and_the_cookie_is_not_the_token(visit):
    client, wanted = await visit(tokens=TOKENS), "/deployment?name=a%26b%20%2541&since=all"
    form = await (await client.get(wanted)).text()
    destination = unescape(re.search(r'name="next" value="(.*?)"', form)[1])
    assert (await sign_in(client, METRICS, next=destination)).status == 401
    done = await sign_in(client, REVIEW, next=destination, name="Ünal: on call")
    assert done.headers["Location"] == wanted
    cookie = done.cookies[COOKIE]
    assert (cookie["httponly"], cookie["samesite"], REVIEW in cookie.value) == (True, "Lax", False)
    assert (await client.get("/runs", allow_redirects=False)).status == 200

    await client.post("/sign-out", headers={"Origin": str(client.make_url("").origin())})
    assert (await client.get("/runs", allow_redirects=False)).status == 303


async def test_sign_in_leads_to_no_other_site(visit):
    client = await visit(tokens=TOKENS)
    for away in (
        "//other.example",
        "/\\other.example",
        "/\t/other.example",
        "http://other.example",
    ):
        assert (await sign_in(client, REVIEW, next=away)).headers["Location"] == "/"


async def test_a_session_ends_with_its_token_or_its_time(visit, monkeypatch):
    cookie = (await sign_in(await visit(tokens=TOKENS), REVIEW)).cookies[COOKIE].value

    async def status(review, shown=cookie):
        client = await visit(tokens={"review": review})
        return (await client.get("/api/v1/runs", cookies={COOKIE: shown})).status

    assert await status([METRICS, REVIEW]) == 200
    assert await status([METRICS]) == await status([REVIEW], f"9{cookie}") == 401
    later = time.time() + SESSION_SECONDS + 1
    monkeypatch.setattr("evalgap.console.auth.time.time", lambda: later)
    assert await status([REVIEW]) == 401


async def test_no_response_may_be_framed_or_cached(visit):
    client = await visit(tokens=TOKENS)
    for path, headers in (("/", {}), ("/runs", bearer(REVIEW)), ("/api/v1/no", bearer(REVIEW))):
        got = await client.get(path, headers=headers, allow_redirects=False)
        policy = got.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert got.headers["Cache-Control"] == "no-store"


async def test_an_unauthorized_request_starts_no_console_and_one_that_is_down_says_so(tmp_path):
    settings, asked = Settings(data_dir=tmp_path, tokens=TOKENS), []

    async def down():
        asked.append(True)

    forward_to_console(app := admin_app(settings, lambda: True), settings, down)
    async with TestClient(TestServer(app)) as client:
        assert (await client.get("/api/v1/runs")).status == 401
        assert (await client.get("/healthz")).status == 200
        assert (await client.options("/healthz", headers=bearer(ADMIN))).status == 405
        assert not asked
        page = await client.get("/", headers=bearer(REVIEW))
        assert page.status == 503 and "`evalgap gap`" in await page.text()
        call = await client.get("/api/v1/runs", headers=bearer(REVIEW))
        assert (await call.json())["error"]["code"] == "console_down"


@pytest.mark.in_process
def test_the_command_refuses_to_listen_beyond_loopback_with_no_token(product, monkeypatch):
    monkeypatch.setattr("evalgap.runtime.entrypoints.listen", lambda *_: pytest.fail("it listens"))
    product.env["EVALGAP_TOKENS__INGEST"] = INGEST
    assert "tokens.review" in product.run("console", "--host", "0.0.0.0", code=2).stderr


async def test_empty_pages_say_what_to_do_next(visit):
    client = await visit()
    for path in ("/", "/runs", "/review"):
        assert "evalgap eval run" in await (await client.get(path)).text()
    assert "No traffic has been seen" in await (await client.get("/health")).text()


async def test_every_alert_has_its_anchor_in_the_runbook(visit):
    runbook = await (await (await visit(tokens=TOKENS)).get("/runbook")).text()
    assert [rule.name for rule in RULES if f'<h2 id="{rule.section}">' not in runbook] == []


async def test_health_reports_a_stalled_worker_at_once_and_without_the_store(
    visit, data_dir, monkeypatch
):
    client, released = await visit(), threading.Event()
    monkeypatch.setattr(health, "_STORE_SECONDS", 0.01)
    monkeypatch.setattr(health, "list_checks", lambda _: released.wait())
    failing = '{"name": "evalgap_judge_failure_share", "labels": {"judge": "j"}, "value": 0.5}'
    (snapshot := DataDir(data_dir).snapshot).write_text(f'{{"due": 1, "samples": [{failing}]}}')
    with _claim(Settings(data_dir=data_dir)):
        try:
            page = await (await client.get("/health")).text()
        finally:
            released.set()
        assert "Monitoring is blind" in await (await client.get("/")).text()
    assert "has stalled" in page and "The store cannot be read" in page
    assert "judge j" in page and "/runbook#judge-failing" in page
    snapshot.unlink()


async def test_a_test_page_is_shown_and_is_no_fault(visit, data_dir):
    raised = '{"name": "evalgap_test_page", "labels": {}, "value": 1}'
    (snapshot := DataDir(data_dir).snapshot).write_text(f'{{"due": 1e12, "samples": [{raised}]}}')
    page = await (await (await visit()).get("/health")).text()
    snapshot.unlink()
    assert "test page" in page and "needs attention" not in page


async def test_with_no_serve_it_is_not_live_rather_than_blind(visit, data_dir):
    client = await visit()
    (snapshot := DataDir(data_dir).snapshot).write_text('{"due": 1}')
    page = await (await client.get("/")).text()
    assert "Not live" in page and "blind" not in page
    assert "Monitoring is not running" in await (await client.get("/health")).text()
    snapshot.unlink()


async def test_with_no_serve_a_sample_that_waits_is_still_a_stall(gateway, tmp_path):
    DataDir(tmp_path).snapshot.write_text('{"due": 1}')
    assert (await health.blindness(Settings(data_dir=tmp_path))).idle
    await gateway.queued({"prompt": "a question", "response": "an answer"})
    assert not (await health.blindness(Settings(data_dir=tmp_path))).idle


@pytest.mark.in_process
def test_a_console_url_with_a_path_is_refused(product):
    url, export = "https://example.com/evalgap", ("grafana", "export", "out")
    given = product.run(*export, "--prometheus=http://p", f"--console-url={url}", code=2)
    product.env["EVALGAP_CONSOLE_URL"] = url
    assert "no path" in given.stderr and "no path" in product.run("status", code=2).stderr


async def test_a_report_is_made_once_until_something_changes_and_a_failure_is_not_kept(visit):
    backend, made = (await visit()).app[BACKEND], []

    def work(_):
        made.append(True)
        if len(made) == 1:
            raise Unavailable("not now")
        return len(made)

    with pytest.raises(Unavailable):
        await backend.report("key", work)
    assert await asyncio.gather(*(backend.report("key", work) for _ in range(5))) == [2] * 5
    assert await backend.report("key", work) == 2
    await backend.change(lambda _: None)
    assert await backend.report("key", work) == 3
