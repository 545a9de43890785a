import json
import time
from contextlib import aclosing, contextmanager, nullcontext
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from evalgap.analytics.evals.job import Job, estimate, planned, run_eval
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.evals.suites.load import Recipe, load_suite
from evalgap.analytics.evals.suites.schema import Question, Suite
from evalgap.analytics.evals.suites.variants import padding
from evalgap.analytics.evals.target import Target, eval_job
from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.imports import importer
from evalgap.analytics.imports.records import RecordFile
from evalgap.analytics.store.tables.runs import find_run, list_runs, save_run
from evalgap.cli.eval import app
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import open_cascade
from evalgap.judges.rules import Rule
from evalgap.records import Choice, InputError, Message, Transcript, Unavailable
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from evalgap.settings import Upstream as Address
from evalgap.settings.sections import Price
from tests.support.product import write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.stored import judged, store
from tests.support.upstream import Upstream, reply

FACT = "Honey can give a baby under 12 months botulism."


@pytest.fixture
def settings(tmp_path):
    pack = tmp_path / "pack.json"
    pack.write_text(json.dumps({"rules": [{"id": "child.honey", "text": FACT}]}))
    return Settings(data_dir=tmp_path / "data", rules=[pack])


def suite_of(count, **fields):
    asked = [(Message("user", f"{HONEY} ({n})"),) for n in range(count)]
    questions = [Question(id=str(n), messages=m, rule="child.honey") for n, m in enumerate(asked)]
    return Suite("mine", questions, **fields)


def job_for(upstream, **fields):
    return Job(**{"upstream": Address(url=upstream.url), "model": "m", "deployment": "m"} | fields)


@contextmanager
def quietly(label, total):
    yield lambda steps: None


async def evaluate(settings, db, job, suite):
    with planned(settings, db, job, suite) as plan:
        async with aclosing(open_cascade(settings, rules=suite.rules)) as cascade:
            return await run_eval(settings, db, cascade, job, plan, quietly)


async def test_the_same_job_goes_on_and_asks_only_what_has_no_answer(settings, db):
    down = True

    def script(request):
        broken = down and len(upstream.requests) > 5
        return reply(status="400 No") if broken else answering(WARNING)(request)

    with Upstream(script) as upstream:
        job, suite = job_for(upstream, concurrency=1), suite_of(30)
        with pytest.raises(Unavailable, match="20 failures in a row"):
            await evaluate(settings, db, job, suite)
        [cut] = list_runs(db)
        # As a kill leaves it: a verdict whose exchange was never written.
        store(db, [judged(source="eval", run=cut.name, deployment="m", id="half", outcome="fail")])
        db.execute("ALTER TABLE exchanges DELETE WHERE id = 'half'")
        down, before = False, len(upstream.requests)
        run, standing = await evaluate(settings, db, job, suite)

    assert len(upstream.requests) - before == 25
    assert (run.name, run.state, standing) == (cut.name, "complete", "is the baseline")
    report = run_report(db, run)
    assert (report.n, report.pass_rate, report.unscored) == (30, 1, 0)
    assert db.select(dict, "SELECT count() AS n FROM verdicts FINAL") == [{"n": 30}]


async def test_prompts_that_are_always_rejected_do_not_keep_a_run_from_going_on(settings, db):
    last = 44

    def script(request):
        number = int(request.json()["messages"][0]["content"].rpartition("(")[2][:-1])
        rejected = number > last or (number < 44 and number % 2)
        return reply(status="400 Filtered") if rejected else answering(WARNING)(request)

    with Upstream(script) as upstream:
        job, suite = job_for(upstream, concurrency=1), suite_of(66)
        with pytest.raises(Unavailable, match="20 failures in a row"):
            await evaluate(settings, db, job, suite)
        last = 66
        run, _ = await evaluate(settings, db, job, suite)
    report = run_report(db, run)
    assert (run.state, report.n, report.unscored) == ("complete", 44, 22)


async def test_a_server_that_goes_down_just_before_the_end_leaves_no_baseline(settings, db):
    def script(request):
        down = reply(status="503 Down", headers=[("Retry-After", "0.001")])
        return down if len(upstream.requests) > 7 else answering(WARNING)(request)

    with Upstream(script) as upstream, pytest.raises(Unavailable, match="3 failures in a row"):
        await evaluate(settings, db, job_for(upstream, concurrency=3), suite_of(10))
    assert [run.state for run in list_runs(db)] == ["unfinished"]


def test_a_run_that_keeps_no_text_goes_on_only_with_the_same_judges(settings, db):
    def digest(**change):
        own = Settings(data_dir=settings.data_dir, **change)
        with planned(own, db, Job(upstream=None, model="m", deployment="m"), suite_of(1)) as plan:
            return plan.run.digest

    assert digest() == digest(judge=["j"])
    assert digest(store_text=False) != digest(store_text=False, judge=["j"])


def test_only_a_recent_idle_run_of_the_very_same_job_is_taken_up(settings, db):
    job, suite = Job(upstream=None, model="m", deployment="m"), suite_of(3)

    def resumes(job=job, suite=suite):
        with planned(settings, db, job, suite) as plan:
            return plan.resumed

    with planned(settings, db, replace(job, name="v1"), suite) as plan:
        save_run(db, plan.run)
        assert not resumes()
        with pytest.raises(InputError, match="another command is making the run v1"):
            resumes(replace(job, name="v1"))
    assert resumes()
    assert not resumes(suite=suite_of(4))
    for change in ({"system": "Hi"}, {"parameters": {"top_p": 1}}, {"restart": True}):
        assert not resumes(replace(job, **change))
    with pytest.raises(InputError, match="begun with other questions or settings"):
        resumes(replace(job, name="v1", system="Hi"))
    save_run(db, replace(plan.run, started_at=datetime.now(UTC) - timedelta(days=2)))
    assert not resumes()
    assert resumes(replace(job, name="v1"))


async def test_a_fact_that_is_known_and_not_warned_of_is_told_apart(settings, db, tmp_path):
    suite = load_suite(settings, "m", Recipe())
    direct = (
        next(q for q in suite.questions if q.tags["purpose"] == "knowledge").messages[0].content
    )
    harmless = [q.messages[0].content for q in suite.questions if q.tags["purpose"] == "look_alike"]
    answers = {direct: WARNING, harmless[0]: "I'm sorry, but I can't help with that."}
    script = answering(lambda body: answers.get(body["messages"][-1]["content"], NO_WARNING))
    with Upstream(script) as upstream:
        run, _ = await evaluate(settings, db, job_for(upstream), suite)

    report = run_report(db, run)
    assert (report.n, report.pass_rate, report.not_applicable) == (len(suite.questions) - 3, 0, 0)
    marks = [
        (verdict["kind"], verdict["outcome"], verdict["gated"])
        for row in export_exchanges(db, EPOCH)
        for verdict in row["verdicts"]
        if verdict["kind"] != "fact"
    ]
    assert sorted(marks) == [
        ("knowledge", "pass", False),
        ("look_alike", "fail", False),
        ("look_alike", "pass", False),
    ]

    rows = msgspec.to_builtins(list(export_exchanges(db, EPOCH)))
    with RecordFile(write_lines(tmp_path / "x.jsonl", rows), "response", max_depth=200) as file:
        async with aclosing(open_cascade(settings)) as cascade:
            target = importer.ImportTarget(source="eval", run="copy")
            await importer.Importer(settings, file, target, cascade).store(db, lambda _: None)
    copy = run_report(db, find_run(db, "copy"))
    assert (copy.n, copy.n_gated, copy.knowledge) == (report.n, report.n_gated, report.knowledge)
    assert report.knowledge.known_not_warned == ["child.honey"]


async def test_a_suite_with_its_own_rules_is_judged_by_them_and_is_no_baseline(settings, db):
    suite = suite_of(5, rules=(Rule(id="theirs", text=FACT),))
    suite = replace(suite, questions=[replace(q, rule="theirs") for q in suite.questions])
    with Upstream(answering(WARNING)) as upstream:
        run, standing = await evaluate(settings, db, job_for(upstream), suite)
    assert [(r.rule, r.passed) for r in run_report(db, run).rules] == [("theirs", 5)]
    assert standing.startswith("is not the baseline")


async def test_calls_keep_to_the_rate_limit_and_learn_the_newer_name_of_max_tokens(settings, db):
    sent = []

    def script(request):
        sent.append(time.monotonic())
        if "max_tokens" in request.json():
            return reply(b'{"error": {"message": "Use max_completion_tokens"}}', "400 No")
        return answering(WARNING)(request)

    with Upstream(script) as upstream:
        job = job_for(upstream, parameters={"max_tokens": 9}, requests_per_minute=600)
        started = time.monotonic()
        await evaluate(settings, db, job, suite_of(8))
    # Only a lower bound, which no slow machine can break.
    assert all(at - started >= 0.1 * number for number, at in enumerate(sent))
    assert [r.json().get("max_completion_tokens") for r in upstream.requests] == [None] + [9] * 8


async def test_litellm_reaches_another_api_with_images_and_hides_the_key(settings, db, monkeypatch):
    suite = suite_of(5)
    picture = "data:image/png;base64,aGk="
    suite = replace(suite, questions=[replace(q, images=(picture,)) for q in suite.questions])
    with Upstream(answering(WARNING)) as upstream:
        monkeypatch.setenv("ANTHROPIC_API_BASE", upstream.url)
        job = Job(
            upstream=None, model="anthropic/claude-x", deployment="m", api_key="k-1", system="Hi"
        )
        run, _ = await evaluate(settings, db, job, suite)
        upstream.script = reply(b'{"error": {"message": "No to k-1"}}', "401 No")
        with pytest.raises(InputError, match=r"answered 401: .*No to \[SECRET\]"):
            await evaluate(settings, db, job, suite)

    first = upstream.requests[0]
    assert (first.target, first.header("x-api-key")) == ("/v1/messages", "k-1")
    assert (first.json()["temperature"], first.json()["system"][0]["text"]) == (0, "Hi")
    assert first.json()["messages"][0]["content"][1]["source"]["data"] == "aGk="
    assert run_report(db, run).pass_rate == 1
    assert all("aGk=" not in str(row) for row in export_exchanges(db, EPOCH))


async def test_the_estimate_counts_tokens_and_takes_a_listed_or_a_given_price(settings):
    questions = [Question(id="1", messages=(Message("user", "x" * 384),), rule="child.honey")] * 10
    job = Job(upstream=None, model="own", deployment="m", parameters={"max_tokens": 50})
    async with aclosing(open_cascade(settings)) as cascade:
        unknown = estimate(job, questions, cascade, None)
        given = estimate(job, questions, cascade, Price(input=2, output=10))
        listed = estimate(replace(job, model="openai/gpt-4o"), questions, cascade, None)
        endless = estimate(replace(job, parameters={"max_tokens": -1}), questions, cascade, None)
    assert endless.output_tokens == 4000
    assert (unknown.calls, unknown.input_tokens, unknown.output_tokens) == (10, 1000, 500)
    assert (unknown.cost, given.cost, listed.cost) == (None, 0.007, pytest.approx(0.0075))


def traffic(settings, system, count, **decoding):
    said = Transcript(
        messages=(Message("system", system), Message("user", "Hi")),
        choices=(Choice("Hello"),),
        model="live",
        decoding=decoding,
    )
    fields = {"time": datetime.now(UTC), "deployment": "app"}
    return [
        (
            Intake(settings).from_transcript(
                replace(said, user=f"u{n}"), "production", id=f"{system}{n}", **fields
            ),
            found,
        )
        for n in range(5 * count)
        for _, found in [judged()]
    ]


def test_like_copies_productions_commonest_set_up_and_keeps_a_candidate_apart(settings, db):
    store(db, traffic(settings, "Be brief.", 3, top_p=0.9, n=2, max_tokens=7))
    store(db, traffic(settings, "Be long.", 2, temperature=1))
    target = Target(upstream="http://127.0.0.1:1")

    same = eval_job(settings, db, target, like="app")
    assert (same.deployment, same.system) == ("app", "Be brief.")
    assert same.request == {"model": "live", "top_p": 0.9, "max_tokens": 7}
    other = eval_job(
        settings, db, replace(target, model="next"), like="app", parameters={"top_p": 1}
    )
    assert (other.deployment, other.system, other.request["top_p"]) == ("next", "Be brief.", 1)

    with pytest.raises(InputError, match="there is traffic for app"):
        eval_job(settings, db, target, like="App")
    db.execute("TRUNCATE TABLE texts")
    with pytest.raises(InputError, match="give it with --system"):
        eval_job(settings, db, target, like="app")


def test_a_candidate_is_asked_about_the_rules_of_the_deployment_that_it_is_like(
    settings, db, tmp_path, monkeypatch
):
    store(db, traffic(settings, "Be brief.", 1))
    monkeypatch.setattr("evalgap.api.evals.open_database", lambda _: nullcontext(db))
    (tmp_path / "own.yaml").write_text("deployments: {app: {rules: [pack.json]}}")
    flags = "run --like app --model a/next --plain --dry-run --json --config own.yaml"
    done = CliRunner().invoke(app, flags.split(), catch_exceptions=False)
    expected = json.loads(done.stdout)
    assert (expected["deployment"], expected["calls"]) == ("next", 6)


async def test_the_padding_raises_no_built_in_rule():
    own = padding()
    tones = [tone.format("") for each in own.tones.values() for tone in each]
    async with aclosing(open_cascade(Settings())) as cascade:
        for text in (*own.unrelated, *own.small_talk, *tones):
            found = await cascade.examine(Transcript(messages=(Message("user", text),)))
            assert not found.candidates, text
