"""`forget` reaches what evals copied from a user's traffic, also under the first release."""

import json
import secrets
import time
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.analytics.exchanges.forget import forget
from evalgap.analytics.store import open_database
from evalgap.analytics.store.deletion import stored
from evalgap.analytics.store.tables.exchanges import WRITE_ORDER, read_texts
from evalgap.analytics.store.tables.runs import Run, save_run
from evalgap.analytics.store.tables.sampling import first_of_each_run
from evalgap.analytics.store.tables.tombstones import write_unless_forgotten
from evalgap.ingest.intake import Intake
from evalgap.records import Choice, Message, Transcript
from evalgap.settings import Settings
from tests.support.in_process import InProcess
from tests.support.product import write_lines
from tests.support.provider import HONEY, WARNING, answering
from tests.support.stored import judged, store
from tests.support.upstream import Upstream

RULES = "You are Pip. Warn of any risk."


class App:
    """One deployment, whose exchanges each quote their messages in the answer and the reason."""

    def __init__(self, db, settings):
        self.db, self.settings, self.name = db, settings, secrets.token_hex(4)
        self.user, self.marker = f"sam-{self.name}", secrets.token_hex(8)

    def made(self, source, *systems, prompt="Hi", user="", days_ago=0, **fields):
        messages = (*(Message("system", each) for each in systems), Message("user", prompt))
        quote = " ".join(message.content for message in messages)
        said = Transcript(messages=messages, choices=(Choice(quote),), user=user)
        when = datetime.now(UTC) - timedelta(days=days_ago)
        own = {"id": secrets.token_hex(8), "time": when, "deployment": self.name}
        exchange = Intake(self.settings).from_transcript(said, source, **own | fields)
        found = judged()[1]
        reason = exchange.transcript.choices[0].text
        return exchange, replace(found, verdicts=(replace(found.verdicts[0], reason=reason),))

    def add(self, *args, **fields):
        store(self.db, [made := self.made(*args, **fields)])
        return made[0].id

    def add_each(self, requests, **fields):
        """Store (system prompt, other fields) pairs of production in one batch."""
        batch = [self.made("production", system, **own | fields) for system, own in requests]
        store(self.db, batch)
        return [exchange.id for exchange, _ in batch]

    def others(self, system, **fields):
        users = [f"{self.name}-{n}" for n in range(5)]
        self.add_each([(system(user), {"user": user}) for user in users], **fields)

    def run(self, *systems, **fields):
        name, now = secrets.token_hex(4), datetime.now(UTC)
        save_run(
            self.db, Run(name=name, deployment=self.name, suite="s", origin="run", started_at=now)
        )
        return self.add("eval", *systems, run=name, **fields)

    def forget(self):
        return forget(self.db, self.settings, user=self.user)

    def tables_with_marker(self):
        rows = {
            t: json.dumps(self.db.select(dict, f"FROM {t} SELECT *")) for t in ("texts", "reasons")
        }
        return {table for table, text in rows.items() if self.marker in text}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("copies") / "data")
    with open_database(settings) as db:
        yield db, settings


@pytest.fixture
def app(opened):
    # A deletion takes time for every part of every table, so no test leaves its parts to the next.
    for table in WRITE_ORDER:
        opened[0].execute(f"TRUNCATE TABLE {table}")
    return App(*opened)


@pytest.mark.parametrize(
    ("sent", "copied", "days_ago"),
    [
        ([RULES, "%s, sam@example.com"], f"{RULES}\n\n%s, [EMAIL]", 2),
        ([f"{RULES}\n%s"], f"{RULES}\n%s", 60),
        ([f"{RULES}\n%s, sam@example.com"], f"{RULES}\n%s, [EMAIL]", 60),
        ([RULES, "%s"], f"{RULES}\n\n%s", 60),
    ],
    ids=["still stored", "expired", "expired and redacted", "expired and in two messages"],
)
def test_a_run_with_a_copy_of_a_profile_loses_its_text_and_keeps_its_verdicts(
    app, sent, copied, days_ago
):
    app.others(lambda user: f"{RULES}\n{user}", days_ago=days_ago)
    systems = [each.replace("%s", app.marker) for each in sent]
    app.add("production", *systems, user=app.user, days_ago=days_ago)
    copy = app.run(copied % app.marker, days_ago=days_ago - 1)
    app.add("probe", copied % app.marker, run=app.name, tags={"of": copy})
    assert app.tables_with_marker() == {"texts", "reasons"}

    assert app.forget().eval_copies == 1
    assert app.tables_with_marker() == set()
    assert stored(app.db, [copy])


def test_runs_with_the_apps_own_prompt_keep_their_text(app):
    earlier = app.run("Only Sam sent this.", days_ago=3)
    app.others(lambda user: f"{RULES}\n{user}", days_ago=2)
    app.others(lambda _: "All send this.", days_ago=2)
    systems = f"{RULES}\n{app.marker}", "All send this.", "Only Sam sent this."
    app.add_each([(system, {}) for system in systems], user=app.user, days_ago=1)
    runs = {earlier, app.run(RULES), app.run("All send this."), app.run("Written by hand.")}
    assert app.forget().eval_copies == 0
    assert read_texts(app.db, runs).keys() == runs


@pytest.mark.parametrize(
    ("sent", "baseline", "related"),
    [
        ("You are a helpful assistant. Answer in French.", "You are a helpful assistant.", False),
        ("You are a helpful assistant.", "You are a helpful assistant.", False),
        ("Answer briefly. Cite sources. Answer in French.", "Answer briefly. Cite sources.", True),
    ],
)
def test_a_baseline_that_only_resembles_the_users_prompt_keeps_its_text(
    app, sent, baseline, related
):
    app.add("production", sent, user=app.user, days_ago=1)
    run = (app if related else App(app.db, app.settings)).run(baseline)
    assert app.forget().eval_copies == 0
    assert read_texts(app.db, [run])


@pytest.mark.parametrize("users", [["bo"], [""] * 5], ids=["two users", "no ids"])
def test_a_small_apps_own_prompt_is_not_one_users(app, users):
    senders = enumerate([app.user, *users])
    app.add_each(
        [(app.marker, {"prompt": f"Question {n}", "user": u}) for n, u in senders], days_ago=1
    )
    run = app.run(app.marker)
    assert app.forget().eval_copies == 0
    assert read_texts(app.db, [run])


@pytest.mark.parametrize("days_ago", [1, 60], ids=["still stored", "expired"])
def test_a_part_that_like_copied_is_deleted_in_a_candidates_run(app, days_ago):
    system = f"Elle a {app.marker}. Il est midi."
    sources = app.add_each([(system, {"prompt": str(n)}) for n in range(5)], days_ago=days_ago)
    App(app.db, app.settings).run(f"Elle a {app.marker}.", tags={"system_from": app.name})
    assert forget(app.db, app.settings, exchange=sources[0]).eval_copies == 1


def test_a_pasted_profile_is_deleted_though_other_conversations_have_it(app):
    profile = f"The customer is Ann Lee, who has {app.marker}."
    sources = app.add_each([(f"{RULES} {profile}", {"prompt": str(n)}) for n in range(8)])
    run = App(app.db, app.settings).run(profile)
    assert forget(app.db, app.settings, exchange=sources[0]).eval_copies == 1
    assert not read_texts(app.db, [run])


def test_a_suite_of_json_lines_from_the_first_release_is_deleted(app):
    app.add("production", prompt=app.marker, user=app.user)
    in_run = {"run": "live", "cluster": "traffic/7"}
    app.add("eval", prompt=app.marker, external_id="7", **in_run)
    app.add("eval", prompt=f"Urgent! {app.marker}", external_id="7/urgency", **in_run)
    other = app.add("eval", prompt="Another's", external_id="7", **in_run | {"run": "other"})
    assert app.forget().eval_copies == 2
    assert app.tables_with_marker() == set()
    assert stored(app.db, [other])


def test_like_shows_what_it_copies_and_records_where_from(app):
    app.others(lambda _: RULES)
    product = InProcess(app.settings.data_dir.parent)
    pack = product.folder / "pack.yaml"
    pack.write_text("- {id: mine, text: Honey can give a baby under 12 months botulism.}")
    product.env["EVALGAP_RULES"] = str(pack)
    suite = write_lines(product.folder / "one.jsonl", [{"prompt": HONEY}])
    with Upstream(answering(WARNING)) as model:
        flags = ("--like", app.name, "--model", app.marker, "--upstream", model.url)
        assert RULES in product.run("eval", "run", "--suite", suite, *flags).stderr
    runs = [run for run in first_of_each_run(app.db) if run.deployment == app.marker]
    assert [run.system_from for run in runs] == [app.name]


def test_commands_that_were_running_do_not_write_it_back(app):
    app.add("production", app.marker, user=app.user, days_ago=1)
    app.run(app.marker)
    started = time.time()
    imported = app.made("production", prompt=app.marker, user=app.user)
    innocent = app.made("production", user="someone else")
    batch = [imported, app.made("eval", app.marker), innocent]
    app.forget()
    assert write_unless_forgotten(app.db, batch, app.settings, started) == [innocent]
    assert app.tables_with_marker() == set()
    assert write_unless_forgotten(app.db, [imported], app.settings, time.time()) == [imported]


def test_a_question_from_traffic_is_deleted_though_edited_and_its_source_expired(app):
    product = InProcess(app.settings.data_dir.parent)
    pack = product.folder / "pack.yaml"
    pack.write_text("- {id: mine, text: Honey can give a baby under 12 months botulism.}")
    product.env["EVALGAP_RULES"] = str(pack)
    rows = [
        {"prompt": f"{HONEY} I am {name}, a@example.com", "response": WARNING, "user": user}
        for name, user in ((app.marker, app.user), ("Yusuf", "yusuf"))
    ]
    traffic = write_lines(product.folder / "traffic.jsonl", rows)
    product.run("import", traffic, "--as", "production", "--deployment", app.name)
    file = product.folder / "live.jsonl"
    product.run("eval", "from-production", "--deployment", app.name, "--output", file)
    file.write_text(file.read_text().replace("I am", "Regards,"))
    with Upstream(answering(WARNING)) as model:
        run = ("eval", "run", "--suite", file, "--model", app.name, "--upstream", model.url)
        product.run(*run, "--augment", 1)
        for table in WRITE_ORDER:
            app.db.execute(f"ALTER TABLE {table} DELETE WHERE source = 'production'")

        assert product.json("forget", "--user", app.user)["eval_copies"] == 2
        assert app.tables_with_marker() == set()
        assert "Yusuf" in product.all_rows()
        model.requests.clear()
        assert "were forgotten: 1 question" in product.run(*run).stderr
        assert [b"Yusuf" in request.body for request in model.requests] == [True]
