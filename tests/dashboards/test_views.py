import hashlib
import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from xml.sax.saxutils import escape

import pytest
from msgspec.structs import replace

from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.runs import pin_run
from evalgap.dashboards.export import TEXT_VIEWS, VIEWS, reader_statements
from evalgap.records import Vote
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from tests.support.shared import ROOT
from tests.support.stored import judged, outcomes, store, store_run
from tests.support.tables import read_again

# chdb cannot make a user. But its one user can be given, in its settings, the same grants.
_AS_READER = """
import json, sys
from chdb.session import Session

with Session(sys.argv[1]) as session:
    for sql in ["USE evalgap", *json.load(sys.stdin)]:
        try:
            print(json.dumps(str(session.query(sql))))
        except Exception as error:
            print(json.dumps(str(error)))
"""


def fill(db):
    earlier = {"time": datetime.now(UTC) - timedelta(days=1)}
    store_run(db, "old", ("r", 5, 15))
    pin_run(db, store_run(db, "new", ("r", 18, 2))[0], EPOCH)
    store_run(db, "never pinned", ("r", 0, 20))
    store(db, outcomes("r", 0, 7, instrument="retired", **earlier))
    store(db, outcomes("r", 0, 7, gated=False))
    store(db, outcomes("r", 0, 7, source="probe"))
    store(db, [*outcomes("r", 20, 5, 2), *outcomes("r", 0, 5, probability=0.25)])
    store(db, [judged("r", "not_applicable")])
    hidden = outcomes("r", 0, 7)
    store(
        db,
        [(replace(e, transcript=replace(e.transcript, hidden_history=True)), j) for e, j in hidden],
    )
    store(db, dropped := outcomes("since removed", 0, 7))
    store(db, read_again(dropped, ruleset="edited", verdicts=()))
    exchange, read = judged("r")
    vote = Vote(judge="j", outcome="pass", reason="a vote's reason")
    store(db, [(exchange, replace(read, verdicts=(replace(read.verdicts[0], votes=(vote,)),)))])


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("data"))
    with open_database(settings) as db:
        fill(db)
    return settings


@pytest.fixture
def db(settings):
    with open_database(settings) as opened:
        yield opened


def test_the_view_of_verdicts_holds_what_the_gap_counts(db, settings):
    (report,) = gap_reports(db, settings.gap, EPOCH)
    sql = """
        SELECT count() AS n, sumIf(full_weight, outcome = 'pass') / sum(full_weight) AS rate
        FROM v_verdicts WHERE outcome != 'unscored' GROUP BY source ORDER BY source
    """
    assert [(row["n"], row["rate"]) for row in db.select(dict, sql)] == [
        (report.n_eval, pytest.approx(report.eval_rate)),
        (report.n_production, pytest.approx(report.production_rate)),
    ]
    assert (report.eval_rate, report.production_rate) == pytest.approx((0.9, 21 / 46))


def test_views_hide_what_has_expired_and_is_not_yet_removed(db):
    expired = {"deployment": "expired", "expires": int(datetime.now(UTC).timestamp()) - 1}
    place = {"exchange": "x", "source": "production"}
    votes = {"vote_judges": ["j"], "vote_outcomes": ["pass"], "vote_costs": [None]}
    rows = {
        "alerts": {},
        "texts": place,
        "reasons": place,
        "verdicts": place | votes | {"gated": True, "outcome": "pass"},
    }
    for table, row in rows.items():
        db.execute(f"SYSTEM STOP MERGES {table}")
        db.insert(table, [expired | row])
        assert db.select(dict, f"SELECT 1 FROM {table} WHERE deployment = 'expired'")
    for view in {*VIEWS, *TEXT_VIEWS} - {"v_metrics"}:
        assert db.select(dict, f"SELECT 1 FROM {view} WHERE deployment = 'expired'") == []


def test_the_manual_lists_every_view_and_column(db):
    page = (ROOT / "docs" / "api.md").read_text()
    listed = {
        view: re.findall(r"`(\w+)`", columns)
        for view, columns in re.findall(r"^\| `(v_\w+)` \|.*\|(.*)\|$", page, re.M)
    }
    views = [row["name"] for row in db.select(dict, "SHOW TABLES LIKE 'v\\\\_%'")]
    assert sorted(views) == sorted(VIEWS + TEXT_VIEWS)
    assert listed == {v: [row["name"] for row in db.select(dict, f"DESCRIBE {v}")] for v in views}


def test_the_reader_reads_the_views_and_no_text_or_table(settings, tmp_path):
    with open_database(settings) as db:
        tables = [row["name"] for row in db.select(dict, "SHOW TABLES NOT LIKE 'v\\\\_%'")]
        _, *grants = reader_statements("reader", settings.clickhouse, "password", with_text=False)
    path = f"{settings.data_dir}/store/clickhouse?config-file={tmp_path}/config.xml"
    users = tmp_path / "users.xml"
    (tmp_path / "config.xml").write_text(
        f"<clickhouse><users_config>{users}</users_config></clickhouse>"
    )

    def run(rights, statements):
        users.write_text(
            "<clickhouse><profiles><default/></profiles><users><owner><password/></owner>"
            f"<default><password/>{rights}</default></users></clickhouse>"
        )
        command = [sys.executable, "-c", _AS_READER, path]
        done = subprocess.run(command, input=json.dumps(statements), capture_output=True, text=True)
        answers = [json.loads(line) for line in done.stdout.splitlines()[1:]]
        return dict(zip(statements, answers, strict=True))

    # The views' maker must be someone other than the reader.
    owned = [f"ALTER TABLE {view} MODIFY DEFINER = owner SQL SECURITY DEFINER" for view in VIEWS]
    assert set(run("<access_management>1</access_management>", owned).values()) == {""}

    granted = "".join(f"<query>{escape(each.partition(' TO ')[0])}</query>" for each in grants)
    allowed = [f"SELECT * FROM {view}" for view in VIEWS]
    denied = [f"SELECT * FROM {name}" for name in (*tables, *TEXT_VIEWS)] + ["DROP VIEW v_votes"]
    answers = run(f"<grants>{granted}</grants>", [*denied, "SET readonly = 1", *allowed])
    assert [sql for sql in denied if "ACCESS_DENIED" not in answers[sql]] == []
    seen = "".join(answers[sql] for sql in allowed)
    assert '"production","app"' in seen
    assert re.findall("Exception|a question|an answer|a reason|a vote's reason", seen) == []


@pytest.mark.in_process
def test_the_command_prints_a_hash_and_grants_text_only_when_asked(product, db):
    assert "GRAFANA_CLICKHOUSE_PASSWORD" in product.run("grafana", "user", code=2).stderr
    product.env["GRAFANA_CLICKHOUSE_PASSWORD"] = "it's secret"
    sql = product.run("grafana", "user").stdout
    digest, salt = re.search(r"BY '(\w+)' SALT '(\w+)'", sql).groups()
    assert digest == hashlib.sha256(f"it's secret{salt}".encode()).hexdigest()
    assert "secret" not in sql and "v_texts" not in sql
    (product.folder / "evalgap.yaml").write_text(
        "clickhouse: {url: 'http://127.0.0.1:8123', database: safety, cluster: main}"
    )
    more = product.run("grafana", "user", "--with-text").stdout
    assert "GRANT ON CLUSTER 'main' SELECT ON `safety`.v_texts TO" in more
    for statement in (sql + more).splitlines():
        assert db.select(dict, "SELECT formatQuery({sql:String})", sql=statement)
    assert "only letters" in product.run("grafana", "user", "--name=a`b", code=2).stderr
    assert "of its own" in product.run("grafana", "user", "--name=default", code=2).stderr
