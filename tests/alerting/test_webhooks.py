import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

import pytest
import structlog
from msgspec.structs import replace

from evalgap.alerting import notifier as notifying
from evalgap.alerting.gauges import publish
from evalgap.alerting.health import HealthReader
from evalgap.alerting.notifier import Notifier, console_url
from evalgap.analytics.store import open_database
from evalgap.records import InputError
from evalgap.settings import Settings, load_settings
from evalgap.settings.tokens import REVEAL
from evalgap.telemetry import metrics
from evalgap.telemetry.metrics import Snapshot
from tests.support.product import files_holding
from tests.support.upstream import CLOSE, Upstream, reply, wait_until

NAME = "<!channel> a&b/c"


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr(notifying, "_FIRST_PAUSE", 0.001)


def reading(settings, *paging, severity="critical"):
    samples = metrics.TEST_PAGE.of(1) + metrics.GAP.of(0.25, NAME)
    samples += metrics.INFO.of(1, NAME, "gap", "", "judged", "drift")
    samples += [each for name in paging for each in metrics.PAGING.of(1, name, severity)]
    snapshot = Snapshot(due=0, samples=samples, findings={NAME: "It passes less."})
    return HealthReader(settings).read()._replace(snapshot=snapshot)


@asynccontextmanager
async def running(settings):
    notifier = Notifier(settings, "http://console")
    task = asyncio.create_task(notifier.run())
    try:
        yield notifier
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def emptied(settings):
    def done():
        boxes = json.loads((settings.data_dir / "paging/webhooks.json").read_text())["boxes"]
        return not any(box["waiting"] for box in boxes.values())

    await asyncio.to_thread(wait_until, done)


def told(hook):
    return [(each.json()["alert"], each.json()["status"]) for each in hook.requests]


async def test_a_firing_is_posted_once_across_restarts_and_then_its_end(tmp_path):
    with Upstream(reply()) as hook:
        hooks = [{"url": f"{hook.url}/secret-path", "token": "secret-token"}]
        settings = Settings(data_dir=tmp_path, webhook=hooks)
        for paging in [NAME], [NAME], [], []:
            async with running(settings) as notifier:
                for clock in range(3):
                    notifier.observe(reading(settings, *paging), clock)
                await emptied(settings)
    assert told(hook) == [("EvalgapGap", "firing"), ("EvalgapGap", "resolved")]
    fired, ended = (each.json() for each in hook.requests)
    assert (fired["id"], fired["started_at"]) == (ended["id"], ended["started_at"])
    assert (fired["labels"], fired["finding"]) == ({"deployment": NAME}, "It passes less.")
    assert fired["figures"] == {
        "gap": 0.25,
        "status": "gap",
        "evidence": "judged",
        "cause": "drift",
    }
    assert fired["evidence_url"] == "http://console/deployment?name=%3C%21channel%3E%20a%26b%2Fc"
    assert fired["runbook_url"] == "http://console/runbook#gap"
    assert hook.requests[0].header("Authorization") == "Bearer secret-token"
    assert files_holding(tmp_path, "secret-") == []


async def test_what_waits_outlasts_an_outage_and_a_restart_in_order(tmp_path):
    answers = [[CLOSE], reply(status="503 Busy"), reply(status="429 Slow"), reply(status="401 No")]
    with (
        Upstream(lambda _: answers.pop() if answers else reply()) as hook,
        structlog.testing.capture_logs() as logs,
    ):
        settings = Settings(data_dir=tmp_path, webhook=f"{hook.url}/secret-path")
        stopped = Notifier(settings, "http://console")
        stopped.observe(reading(settings, NAME), 0)
        stopped.observe(reading(settings), 1)
        async with running(settings):
            await emptied(settings)
    assert told(hook) == [("EvalgapGap", "firing")] * 5 + [("EvalgapGap", "resolved")]
    assert len({each.header("Idempotency-Key") for each in hook.requests}) == 2
    assert "it answered 401" in str(logs) and "secret" not in str(logs)


async def test_one_webhook_that_is_down_or_a_refused_body_holds_up_nothing_else(tmp_path):
    def picky(request):
        return reply(
            status="400 Bad" if request.json()["labels"]["deployment"] == "a" else "200 OK"
        )

    with Upstream(reply(status="500 Down")) as down, Upstream(picky) as up:
        settings = Settings(data_dir=tmp_path, webhook=[down.url, up.url])
        async with running(settings) as notifier:
            notifier.observe(reading(settings, "a", "b"), 0)
            await asyncio.to_thread(wait_until, lambda: len(down.requests) > 2 < len(up.requests))
    assert [each.json()["labels"]["deployment"] for each in up.requests] == ["a", "a", "b"]
    assert {each.json()["labels"]["deployment"] for each in down.requests} == {"a"}


@pytest.mark.parametrize(
    ("hook", "status"),
    [({}, "413 Large"), ({"format": "slack"}, "400 Bad"), ({"routing_key": "k"}, "422 No")],
)
async def test_a_page_whose_body_is_refused_arrives_in_a_brief_form(tmp_path, hook, status):
    def picky(request):
        return reply(status=status if "It passes less." in str(request.json()) else "200 OK")

    with Upstream(picky) as server:
        settings = Settings(data_dir=tmp_path, webhook=[{"url": server.url} | hook])
        async with running(settings) as notifier:
            notifier.observe(reading(settings, NAME), 0)
            await emptied(settings)
    _, brief = server.requests
    assert "a&b/c is less safe" in str(brief.json()).replace("&amp;", "&")


@pytest.mark.parametrize("refusal", ["400 Bad", "404 Revoked"])
async def test_a_refused_page_is_kept_and_counted_until_it_is_taken(tmp_path, monkeypatch, refusal):
    def refused():
        with open_database(settings) as db:
            publish(db, settings)
        [count] = (s for s in HealthReader(settings).read().samples if s.name.endswith("_refused"))
        return count.value

    monkeypatch.setattr(notifying, "_MAX_PAUSE", 0.01)
    status = [refusal]
    with Upstream(lambda _: reply(status=status[0])) as hook:
        settings = Settings(data_dir=tmp_path, webhook=hook.url)
        async with running(settings) as notifier:
            notifier.observe(reading(settings, NAME), 0)
            notifier.observe(reading(settings), 1)
            await asyncio.to_thread(wait_until, lambda: len(hook.requests) > 4)
        assert (refused(), set(told(hook))) == (1, {("EvalgapGap", "firing")})
        status[0] = "200 OK"
        async with running(settings):
            await emptied(settings)
    assert told(hook)[-2:] == [("EvalgapGap", "firing"), ("EvalgapGap", "resolved")]
    assert refused() == 0


async def test_a_refused_page_is_given_up_long_after_its_alert_resolved(tmp_path, monkeypatch):
    monkeypatch.setattr(notifying, "_RETRY_REFUSED_FOR", timedelta(0))
    with Upstream(reply(status="400 Bad")) as hook:
        settings = Settings(data_dir=tmp_path, webhook=hook.url)
        async with running(settings) as notifier:
            notifier.observe(reading(settings, NAME), 0)
            notifier.observe(reading(settings), 1)
            await emptied(settings)
    assert [status for _, status in told(hook)] == ["firing"] * 2 + ["resolved"] * 2


async def test_slack_and_pagerduty_get_their_own_shapes_and_severities(tmp_path):
    with Upstream(reply()) as slack, Upstream(reply(status="202 Accepted")) as pager:
        hooks = [
            {"url": slack.url, "format": "slack"},
            {"url": pager.url, "routing_key": "k", "severity": "critical"},
        ]
        settings = Settings(data_dir=tmp_path, webhook=hooks)
        async with running(settings) as notifier:
            notifier.observe(reading(settings, NAME, severity="warning"), 0)
            notifier.observe(reading(settings, NAME), 1)
            notifier.observe(reading(settings), 2)
            await emptied(settings)
    messages = [each.json() for each in slack.requests]
    titles = [message["text"].partition(":")[0] for message in messages]
    assert titles == ["WARNING", "RESOLVED", "CRITICAL", "RESOLVED"]
    title, _, links = messages[0]["blocks"]
    assert (title["text"]["type"], NAME in title["text"]["text"]) == ("plain_text", True)
    assert "<!" not in messages[0]["text"] + links["elements"][0]["text"]
    trigger, resolve = (each.json() for each in pager.requests)
    assert resolve == {"routing_key": "k", "dedup_key": trigger["dedup_key"]} | {
        "event_action": "resolve"
    }
    assert (trigger["event_action"], trigger["payload"]["severity"]) == ("trigger", "critical")
    assert trigger["payload"]["custom_details"]["cause"] == "drift"


async def test_a_damaged_or_unwritable_state_stops_no_page(tmp_path):
    (tmp_path / "paging/webhooks.json.draft").mkdir(parents=True)
    (tmp_path / "paging/webhooks.json").write_bytes(b"\xff{")
    with Upstream(reply()) as hook:
        settings = Settings(data_dir=tmp_path, webhook=hook.url)
        async with running(settings) as notifier:
            notifier.observe(reading(settings, NAME), 0)
            await asyncio.to_thread(wait_until, lambda: hook.requests)
    assert told(hook) == [("EvalgapGap", "firing")]


def test_a_restart_does_not_resolve_an_overdue_evaluation(tmp_path):
    settings = Settings(data_dir=tmp_path, webhook="http://127.0.0.1:1")

    def statuses(notifier, clock, *, stale, due):
        now = reading(settings)
        notifier.observe(now._replace(stale=stale, snapshot=replace(now.snapshot, due=due)), clock)
        [box] = json.loads((tmp_path / "paging/webhooks.json").read_text())["boxes"].values()
        return [each["status"] for each in box["waiting"]]

    first = Notifier(settings, "http://console")
    assert [statuses(first, clock, stale=True, due=1) for clock in (0, 60)] == [[], ["firing"]]
    second = Notifier(settings, "http://console")
    assert statuses(second, 0, stale=False, due=1) == ["firing"]
    assert statuses(second, 5, stale=False, due=time.time()) == ["firing", "resolved"]


def test_a_long_outage_forgets_only_whole_episodes(tmp_path, monkeypatch):
    monkeypatch.setattr(notifying, "_MAX_WAITING", 6)
    settings = Settings(data_dir=tmp_path, webhook="http://127.0.0.1:1")
    notifier = Notifier(settings, "http://console")
    for clock in range(20):
        notifier.observe(reading(settings, "lasting", f"brief{clock}"), clock)
    [box] = json.loads((tmp_path / "paging/webhooks.json").read_text())["boxes"].values()
    assert [(each["labels"]["deployment"], each["status"]) for each in box["waiting"]] == [
        ("brief0", "firing"),
        ("lasting", "firing"),
        ("brief0", "resolved"),
        ("brief18", "firing"),
        ("brief18", "resolved"),
        ("brief19", "firing"),
    ]


def test_a_url_or_a_key_alone_says_the_format_and_neither_is_shown(monkeypatch):
    monkeypatch.setenv(
        "EVALGAP_WEBHOOK", '["https://hooks.slack.com/s3cret", {"routing_key": "s3cret"}]'
    )
    settings = load_settings()
    assert [(each.format, each.host) for each in settings.webhook] == [
        ("slack", "hooks.slack.com"),
        ("pagerduty", "events.pagerduty.com"),
    ]
    assert "s3cret" not in repr(settings) + settings.model_dump_json()
    assert Settings.model_validate_json(settings.model_dump_json(context=REVEAL)) == settings


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ("hooks.example/s3cret", "must be a URL"),
        ("http://[s3cret", "must be a URL"),
        ({"format": "pagerduty"}, "routing_key"),
        ({"url": "http://h/s3cret", "token": "s3cret\n"}, "printable"),
    ],
)
def test_a_wrong_webhook_is_refused_without_being_quoted(given, problem):
    with pytest.raises(InputError, match=problem) as refusal:
        load_settings(webhook=[given])
    assert "s3cret" not in str(refusal.value)


def test_links_lead_to_where_people_reach_the_console():
    assert console_url(Settings()) == "http://127.0.0.1:8081"
    assert console_url(Settings(admin_host="::1")) == "http://[::1]:8081"
    assert (
        console_url(Settings(console_url="https://e.example/"), "http://x") == "https://e.example"
    )
    assert "0.0.0.0" not in console_url(Settings(), "http://0.0.0.0:9")


@pytest.mark.in_process
def test_a_test_page_is_really_sent_and_a_failure_is_reported(product):
    with Upstream(reply()) as good, Upstream(reply(status="404 Gone")) as bad:
        done = product.run("alert", "test", "--webhook", bad.url, "--webhook", good.url, code=1)
    assert told(good) == [("EvalgapTest", "firing")]
    assert "took the page" in done.stdout and "it answered 404" in done.stderr
