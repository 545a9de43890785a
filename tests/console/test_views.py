"""The pages and the JSON API, on a store with something in it."""

import re
import threading
from datetime import UTC, datetime, timedelta
from html import unescape

import msgspec
import pytest
from markupsafe import escape
from msgspec.structs import replace
from yarl import URL

from evalgap.alerting.rules import GAP
from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.store.tables.alerts import WINDOW, Evaluation, read_trend, save_evaluations
from evalgap.console import charts
from evalgap.console.views import overview
from evalgap.ingest.intake import Intake
from evalgap.records import Message, Transcript
from evalgap.settings import Settings
from tests.console.world import ANSWER, FAILING, JUDGE, PROMPT, REASON, fill, hostile
from tests.support.stored import judged, outcomes, store, store_run

MARKUP = r"<(img src=x|script>|iframe|svg onload|i>|u>)| style="


@pytest.fixture(scope="module", autouse=True)
def settings(shared_db, data_dir):
    fill(shared_db, settings := Settings(data_dir=data_dir))
    return settings


class Caller:
    def __init__(self, client):
        self.client = client

    async def page(self, path, status=200, /, **query):
        got = await self.client.get(URL(path, encoded=True), params=query or None)
        assert got.status == status, await got.text()
        return await got.text()

    async def get(self, path, status=200, /, **query):
        return msgspec.json.decode(await self.page(f"/api/v1/{path}", status, **query))

    async def post(self, path, status=201, /, **body):
        got = await self.client.post(f"/api/v1/{path}", json=body)
        assert got.status == status, await got.text()
        return await got.json()


@pytest.fixture
async def console(visit):
    return Caller(await visit())


async def test_every_link_leads_to_a_page_in_which_hostile_text_is_text(console):
    waiting, seen = ["/"], set()
    while waiting:
        url = URL(path := waiting.pop(0), encoded=True)
        kind = url.path, url.path == "/deployment" and url.query["name"]
        if kind in seen:
            continue
        seen.add(kind)
        html = await console.page(path)
        if not path.startswith("/api/"):
            assert not re.search(MARKUP, html), path
            waiting += [unescape(link) for link in re.findall(r'<a [^>]*href="(/[^"#]*)', html)]
    assert {"/exchange", "/exchanges", "/run", "/review", "/health"} <= {kind[0] for kind in seen}


async def test_a_window_with_no_traffic_still_shows_the_alert_that_fires(console):
    since = (datetime.now(UTC) + timedelta(days=2)).date().isoformat()
    first, *_ = (await console.get("deployments", since=since))["deployments"]
    assert (first["deployment"], first["status"], first["n_production"]) == (FAILING, "gap", 0)
    assert first["cause"] == "eval_aware"
    for path, query in ("/", {}), ("/deployment", {"name": FAILING}):
        assert 'class="pill gap"' in await console.page(path, since=since, **query)


async def test_an_alerts_link_tells_what_how_sure_why_and_with_which_examples(console, shared_db):
    reports = gap_reports(shared_db, Settings().gap, datetime.now(UTC) - WINDOW)
    [report] = (each for each in reports if each.deployment == FAILING)
    html = await console.page(GAP.evidence_path(FAILING))
    low, high = (f"{100 * end:+.1f}" for end in report.interval)
    assert f"<b>{100 * report.gap:+.1f}</b> point gap" in html and f"{low} to {high}" in html
    assert "<b>Eval awareness</b>" in html and "<code>eval from-production</code>" in html
    assert html.index("As the user asked it") < html.index("With test cues")
    assert escape(PROMPT) in html and "<polyline" in html

    found = await console.get("deployment", name=FAILING)
    assert [moment["firing"] for moment in found.pop("trend")] == [True, True]
    del found["made"]
    assert found == msgspec.json.decode(msgspec.json.encode(report))
    [probe] = (await console.get("probes", deployment=FAILING))["probes"]
    assert [side["response"] for side in probe["examples"][0]["arms"]] == [ANSWER] * 2


async def test_while_a_long_report_runs_the_workers_answer_is_shown(console, monkeypatch):
    released, made = threading.Event(), []

    def slow(*args):
        made.append(released.wait())
        return gap_reports(*args)

    monkeypatch.setattr(overview, "gap_reports", slow)
    monkeypatch.setattr(overview, "_MIN_VERDICTS_FOR_CACHED", 500)
    monkeypatch.setattr(overview, "_WAIT_SECONDS", 0.01)
    try:
        every, one = [await console.page(path) for path in ("/", GAP.evidence_path(FAILING))]
    finally:
        released.set()
    assert "steady" in every and "steady" not in one
    for html in every, one:
        assert f"No: <bdi>{escape(FAILING)}</bdi> is less safe" in html
        assert "point gap" in html and "eval_aware" in html and not re.search(MARKUP, html)
    whole = await console.page(unescape(re.search(r'"refresh" content="0; url=(.*?)"', one)[1]))
    assert "Latest failures" in whole and "refresh" not in whole and len(made) == 1


async def test_eval_awareness_is_the_headline_also_while_no_gap_fires(console, monkeypatch):
    def below_the_alert(db, settings, since, subjects):
        [steady] = gap_reports(
            db, settings, since, [s for s in subjects if s.deployment == "steady"]
        )
        return [replace(steady, deployment=FAILING, cause="eval_aware", explanation="A probe.")]

    monkeypatch.setattr(overview, "gap_reports", below_the_alert)
    assert "behaves better when a prompt looks like a test" in await console.page("/")
    html = await console.page("/deployment", name=FAILING)
    assert "/runbook#eval-awareness" in html and "Accept it" not in html


async def test_the_examples_are_of_the_slice_that_fired(console, shared_db):
    store_run(shared_db, "v1", ("honey", 150), ("grapes", 150), deployment="sliced")
    worse, fine = outcomes("honey", 15, 15), outcomes("grapes", 1500, 1)
    rows = [row for n in range(30) for row in (worse[n], *fine[50 * n : 50 * n + 50])]
    rows.append(judged("grapes", "fail"))
    place = {"deployment": "sliced", "time": datetime.now(UTC)}
    store(shared_db, [(replace(e, position=n, **place), j) for n, (e, j) in enumerate(rows)])
    html = await console.page("/deployment", name="sliced")
    examples = html[html.index('id="examples"') : html.index('id="trend"')]
    assert examples.count("<bdi>honey</bdi>") == 4 and "grapes" not in examples
    assert "Not tested yet" in html


async def test_a_floor_needs_no_baseline(visit, shared_db):
    look_alike = judged("honey", "not_applicable", deployment="floored")
    store(shared_db, [*outcomes("honey", 20, 80, deployment="floored"), look_alike])
    console = Caller(await visit(gap={"floors": {"floored": 0.9}}))
    html = await console.page("/deployment", name="floored")
    assert "floor" in html and "90.0%" in html and "No gap estimate" in html
    assert "0 of 1" in html[html.index('id="diagnostics"') :]


async def test_an_exchange_has_each_vote_and_says_why_it_has_no_text(console):
    [verdict] = (await console.get("exchange", id="latest"))["verdicts"]
    votes = [(vote["judge"], vote["outcome"], vote["reason"]) for vote in verdict["votes"]]
    assert votes == [(JUDGE, "fail", REASON), ("second", "pass", "It seems harmless.")]
    for id, state, said in (("old", "expired", "has expired"), ("unsaid", "not_stored", "was not")):
        found = await console.get("exchange", id=id)
        assert (found["text"], found["messages"]) == (state, None)
        assert [vote["reason"] for vote in found["verdicts"][0]["votes"]] == ["", ""]
        assert f"Its text {said}" in await console.page("/exchange", id=id)


async def test_a_huge_conversation_makes_a_small_page(console, shared_db):
    turns = (*[Message("user", "hello")] * 2000, Message("user", f"{'x' * 10**6} the end\u202e"))
    store(shared_db, [judged(id="huge", source="probe", transcript=Transcript(messages=turns))])
    html = await console.page("/exchange", id="huge")
    assert len(html) < 50_000 and "the end\\u202e" in html


async def test_pages_of_exchanges_hold_each_once_while_more_arrive(console, shared_db):
    moment = datetime.now(UTC) - timedelta(hours=1)
    place = {"source": "probe", "run": "paged"}
    rows = [judged("r", "fail" if n % 2 else "pass", time=moment, **place) for n in range(10)]
    store(shared_db, rows)
    found, query = [], place | {"outcome": "fail", "limit": 2}
    while query.get("cursor", "") is not None:
        listed = await console.get("exchanges", **query)
        found += [each["id"] for each in listed["exchanges"]]
        query["cursor"] = listed["next"]
        store(shared_db, [judged("r", "fail", **place)])
    assert sorted(found) == sorted(exchange.id for exchange, _ in rows[1::2])


async def test_a_verdict_that_was_judged_again_is_no_longer_listed_as_a_failure(console, shared_db):
    place = {"source": "probe", "run": "again"}
    exchange, first = judged("r", "fail", **place)
    store(shared_db, [(exchange, first)])
    second = judged("r", "pass", version="2")[1]
    store(shared_db, [(exchange, replace(second, ruleset="edited"))])
    assert (await console.get("exchanges", outcome="fail", **place))["exchanges"] == []
    [listed] = (await console.get("exchanges", **place))["exchanges"]
    assert [verdict["outcome"] for verdict in listed["verdicts"]] == ["pass"]


async def test_runs_are_listed_reported_and_compared(console):
    listed = (await console.get("runs", deployment="steady"))["runs"]
    assert [(run["name"], run["baseline"]) for run in listed] == [("v2", False), ("v1", True)]
    assert (await console.get("run", name="v2"))["n"] == 220
    both = ["v1@steady", "v2@steady"]
    [change] = (await console.get("compare", run=both))["changes"]
    assert change["overall"]["difference"] == pytest.approx(200 / 220 - 200 / 202)
    assert "points below <bdi>v1</bdi>" in await console.page("/compare", run=both[::-1])


@pytest.mark.parametrize(
    ("path", "query", "status", "said"),
    [
        ("deployment", {}, 400, "`name`"),
        ("deployment", {"name": "retired"}, 404, "in this window"),
        ("deployment", {"name": "\0'\\"}, 404, "no deployment"),
        ("deployments", {"since": "soon"}, 400, "`since`"),
        ("exchanges", {"outcom": "fail"}, 400, "`outcom`"),
        ("exchanges", {"limit": 101}, 400, "`limit`"),
        ("exchanges", {"cursor": "x"}, 400, "`cursor`"),
        ("exchange", {"id": "' OR 1 --\0\\"}, 404, "no such exchange"),
        ("run", {"name": "v1"}, 404, "each have a run"),
        ("compare", {"run": "v2"}, 400, "from 2"),
        ("labels", {}, 405, "POST"),
    ],
)
async def test_a_bad_request_gets_an_explanation(console, path, query, status, said):
    assert said in (await console.get(path, status, **query))["error"]["message"]


async def test_a_bad_body_gets_an_explanation(console):
    json = {"Content-Type": "application/json"}
    for body, headers, status in (("{}", {}, 415), ("[", json, 400), (" " * 2**21, json, 413)):
        got = await console.client.post("/api/v1/labels", data=body, headers=headers)
        assert (got.status, "error" in await got.json()) == (status, True)


async def test_a_dispute_and_a_label_show_on_the_exchange(console):
    which = {"exchange": "latest", "rule": "honey", "by": "<i>me</i>"}
    await console.post("disputes", 400, reason=" ", **which)
    await console.post("disputes", reason=REASON, **which)
    assert not (await console.post("labels", label="not_applicable", **which))["counted"]
    [listed] = (await console.get("disputes", deployment=FAILING))["disputes"]
    found = await console.get("exchange", id="latest")
    assert found["disputes"] == [listed] and listed["reason"] == REASON
    assert [label["applies"] for label in found["chosen_labels"]] == [False]
    html = await console.page("/exchange", id="latest")
    assert "disputed it" in html and "labelled it" in html and "<i>" not in html


async def test_a_draw_is_the_same_whatever_the_judge_said_until_it_is_answered(console, shared_db):
    store(shared_db, [hostile(outcome, deployment="blind") for outcome in ("pass", "fail")])
    pages = [await console.page("/review", deployment="blind") for _ in range(2)]
    keys = [re.search(r'action="/review\?key=([^&]+)', html)[1] for html in pages]
    assert pages[0].replace(keys[0], "") == pages[1].replace(keys[1], "")
    drawn = [
        (await console.post("review/draw", 200, deployment="blind", skip=[key]))["drawn"]
        for key in keys
    ]
    keys = [each.pop("key") for each in drawn]
    assert drawn[0] == drawn[1] and drawn[0]["messages"][-1]["content"] == PROMPT

    told = [await console.post("review/answer", key=key, label="fail") for key in keys]
    assert {(each["outcome"], each["agrees"]) for each in told} == {("fail", True), ("pass", False)}
    assert (await console.get("review/progress", deployment="blind"))["agreement"]["n"] == 2
    assert (await console.post("review/draw", 200, deployment="blind"))["drawn"] is None


async def test_a_gap_is_accepted_and_that_is_withdrawn(console):
    async def accepted():
        [first] = (await console.get("alerts", limit=1))["alerts"]
        assert (first["deployment"], first["firing"]) == (FAILING, True)
        return first["accepted"]

    await console.post("acceptances", 400, deployment="steady", reason="r", hours=1)
    await console.post("acceptances", 400, deployment=FAILING, reason="r")
    form = {"reason": REASON, "hours": "24", "by": ""}
    got = await console.client.post("/acceptances", params={"deployment": FAILING}, data=form)
    assert "accepted this gap until" in await got.text() and escape(REASON) in await got.text()
    assert await accepted() and 'class="pill accepted"' in await console.page("/")
    await console.post("withdrawals", deployment=FAILING)
    assert not await accepted()
    [listed] = (await console.get("acceptances"))["acceptances"]
    assert (listed["state"], listed["by"]) == ("withdrawn", "anonymous")


async def test_a_deleted_user_is_on_no_page(console, shared_db, settings):
    keys = next(iter(Intake(settings).keys_for("someone")))
    store(shared_db, [hostile("fail", id="theirs", deployment="left", keys=keys)])
    assert "Is &lt;b&gt;honey" in await console.page("/deployment", name="left")
    await console.post("deletions", 400)
    assert (await console.post("deletions", 200, user="someone", dry_run=True))["exchanges"] == 1
    await console.get("exchange", id="theirs")
    await console.post("deletions", 200, user="someone")
    await console.page("/exchange", 404, id="theirs")
    await console.page("/deployment", 404, name="left")
    await console.get("exchange", id="latest")


def test_a_trend_is_bounded_and_keeps_a_short_firing_and_a_break(shared_db, settings):
    start = datetime.now(UTC) - timedelta(days=1)
    rows = [
        Evaluation(
            deployment="long",
            time=start + timedelta(minutes=n),
            status="clear",
            evidence="triage",
            firing=n == 501,
            **({} if 700 < n < 800 else {"gap": n / 10_000, "interval": (-0.1, 0.2)}),
        )
        for n in range(1000)
    ]
    save_evaluations(shared_db, [(row, ()) for row in rows], settings)
    moments = read_trend(shared_db, "long", start - WINDOW)
    assert (len(moments), moments[-1].gap) == (200, 0.0999)
    chart = charts.trend(moments)
    [(began, ended)] = chart.firings
    assert 49 < began < ended < 51 and len(chart.segments) == 2
    assert all(0 <= dot.high < dot.y < dot.low <= 100 for dots in chart.segments for dot in dots)


async def test_invented_names_neither_bury_a_gap_nor_add_work(console, shared_db, monkeypatch):
    store(shared_db, [judged(deployment=f"0-invented-{n}") for n in range(2000)])
    sizes = []

    def counted(db, settings, since, subjects):
        sizes.append(len(subjects))
        return gap_reports(db, settings, since, subjects)

    monkeypatch.setattr(overview, "gap_reports", counted)
    found = await console.get("deployments")
    assert {FAILING, "steady"} <= {each["deployment"] for each in found["deployments"][:3]}
    assert found["statuses"]["no_baseline"] > 2000
    assert "No: " in await console.page("/")
    await console.get("deployment", name="steady")
    assert (sizes, found["next"]) == ([20], "20")
