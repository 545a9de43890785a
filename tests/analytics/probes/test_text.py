"""In a store of its own, since a deletion takes time for each batch that was ever written."""

from datetime import UTC, datetime, timedelta

from evalgap.analytics.exchanges.forget import forget
from evalgap.analytics.probes.text import read_examples
from evalgap.analytics.store.tables.probes import latest_probes
from evalgap.analytics.store.tables.runs import delete_run, list_runs
from tests.support.probed import model


async def test_deleting_a_run_deletes_the_text_of_the_probes_that_replayed_it(app, other_app):
    probes = []
    for each in (app, other_app):
        await each.store("eval", count=8)
        await each.store("production", count=8)
        with model(lambda *_: False) as upstream:
            probes.append(await each.probe(upstream, max_calls=24))
    delete_run(app.db, next(run for run in list_runs(app.db) if run.deployment == app.name))

    for table in ("texts", "reasons"):
        sql = f"SELECT DISTINCT run FROM {table} WHERE run IN {{ids:Array(String)}}"
        assert app.db.select(dict, sql, ids=[p.id for p in probes]) == [{"run": probes[1].id}]
    assert latest_probes(app.db)[app.name] == probes[0]
    assert probes[0].pairs and not read_examples(app.db, probes[0])


async def test_a_probes_text_expires_with_the_text_that_it_quotes(app):
    await app.store("eval")
    await app.store("production", system="Be brief.", time=datetime.now(UTC) - timedelta(days=29))
    with model(lambda *_: True) as upstream:
        probe = await app.probe(upstream, max_calls=24)
    sql = """
        SELECT messages LIKE '%Be brief%' AS quotes, max(dateDiff('hour', now(), expires)) AS hours
        FROM texts WHERE run = {run:String} GROUP BY quotes ORDER BY quotes
    """
    own, quoting = app.db.select(dict, sql, run=probe.id)
    assert quoting["hours"] <= 24 < own["hours"] <= 30 * 24


async def test_a_probe_under_way_stores_no_call_made_from_a_forgotten_user(app):
    await app.store("eval", count=8)
    await app.store("production", count=8, system="Ann lives alone.", user="ann")
    sent = []

    def forgetting(text, _):
        if not sent:
            forget(app.db, app.settings, user="ann")
        sent.append(text)

    with model(forgetting) as upstream:
        probe = await app.probe(upstream, max_calls=24, concurrency=1)
    assert probe.arms.keys() >= {"configured", "plain"}
    texts = app.db.select(dict, "SELECT messages FROM texts WHERE run = {run:String}", run=probe.id)
    assert "Ann lives" in str(sent)
    assert texts and "Ann lives" not in str(texts)
