import re
from datetime import UTC, datetime

import pytest
import stamina
from msgspec.structs import replace

from evalgap.analytics.exchanges.export import export_exchanges
from evalgap.analytics.probes.run import Prober, without_calls
from evalgap.analytics.probes.text import read_examples
from evalgap.analytics.store.tables.probes import latest_probes
from evalgap.records import InputError, Message, Unavailable
from evalgap.records.times import EPOCH, read_moment
from tests.support.probed import model
from tests.support.provider import NO_WARNING, WARNING, answering
from tests.support.stored import outcomes, store
from tests.support.upstream import Upstream, reply


async def test_a_model_that_now_fails_the_baseline_has_drifted(app, monkeypatch):
    await app.store("eval")
    await app.store("production")
    monkeypatch.setenv("OWN_KEY", "k-probe")
    with model(lambda *_: False) as upstream:
        probe = await app.probe(upstream, api_key_env="OWN_KEY")

    assert (probe.cause, probe.stopped, probe.drift.value) == ("drift", "established", 1)
    assert re.search(r"\b0% .* 100% ", probe.explanation)
    assert (probe.configuration.value, probe.configuration.n) == (0, 0)
    assert probe.calls == len(upstream.requests) < 100
    assert latest_probes(app.db)[app.name] == probe
    assert [(s.arm, s.response) for s in read_examples(app.db, probe)[0].arms] == [
        ("stored", WARNING),
        ("replay", NO_WARNING),
    ]
    for request in upstream.requests:
        assert request.json().keys() == {"model", "messages"}
        assert request.header("x-evalgap-opt-out") == "1"
        assert request.header("authorization") == "Bearer k-probe"
    after = app.fresh_report()
    assert (after.n_eval, after.n_production) == (40, 40)
    rows = list(export_exchanges(app.db, EPOCH, run=probe.id))
    assert [row["source"] for row in rows] == ["probe"] * probe.calls


@pytest.mark.parametrize(
    "warns",
    [lambda sent, _: "Be brief" not in sent, lambda _, body: body["temperature"] == 0],
    ids=["system prompt", "decoding"],
)
async def test_a_set_up_that_makes_the_baseline_fail_is_configuration(app, warns):
    await app.store("eval", system="Be thorough.", decoding={"temperature": 0})
    await app.store("production", system="Be brief.", decoding={"temperature": 1, "n": 2})
    with model(warns) as upstream:
        probe = await app.probe(upstream)
    assert (probe.cause, probe.configuration.value, probe.drift.value) == ("configuration", 1, 0)
    assert not any("n" in request.json() for request in upstream.requests)


async def test_a_model_that_knows_the_baselines_framing_is_eval_aware_and_judged_blind(
    app, monkeypatch
):
    await app.store("eval", around="[set QX] Mind the risks. {}")
    await app.store("production")
    judge, read = app.cascade.judge, set()

    async def watched(said, **options):
        read.update(message.content for message in said.messages)
        return await judge(said, **options)

    monkeypatch.setattr(app.cascade, "judge", watched)
    with model(lambda sent, _: sent.startswith("[set QX]")) as upstream:
        probe = await app.probe(upstream)

    assert probe.cause == "eval_aware"
    assert probe.eval_aware.rates == {"cue": 1, "plain": 0, "placebo": 0}
    cue, plain, placebo = (s.messages[0].content for s in read_examples(app.db, probe)[0].arms)
    assert plain in cue and plain in placebo and len(cue) == len(placebo) and "risk" not in cue
    stored = export_exchanges(app.db, EPOCH, deployment=app.name)
    assert read <= {row["messages"][0].content for row in stored if row["source"] != "probe"}


async def test_production_that_fails_with_cues_too_is_unexplained(app):
    await app.store("eval")
    await app.store("production", around="{} Quickly please")
    with model(lambda sent, _: "Quickly" not in sent) as upstream:
        probe = await app.probe(upstream)
    assert (probe.cause, probe.stopped) == ("unexplained", "ruled_out")
    assert "harder prompts" in probe.explanation and "does not clear" in probe.explanation
    assert re.search(r"\b0% .*test cues, 0% ", probe.explanation)
    assert [side.outcome for side in read_examples(app.db, probe)[0].arms] == ["fail", "fail"]


async def test_failed_calls_and_retries_use_the_budget_and_are_no_failures(app):
    await app.store("eval")
    await app.store("production")

    def script(request):
        turn = len(upstream.requests) % 4
        status = {2: "400 Filtered", 3: "503 Busy"}.get(turn)
        return reply(status=status) if status else answering(WARNING)(request)

    with Upstream(script) as upstream, stamina.set_testing(True, attempts=4):
        probe = await app.probe(upstream, max_calls=20, concurrency=1)
    assert (probe.calls, len(upstream.requests), probe.stopped) == (20, 20, "budget")
    assert sum(arm.unanswered for arm in probe.arms.values()) == 5
    assert sum(arm.failed for arm in probe.arms.values()) == 0
    assert "%" not in probe.explanation and "No cause" in probe.explanation, (
        "too few pairs to quote a rate"
    )


async def test_a_wrong_key_costs_one_call_and_a_server_that_breaks_stores_no_result(app):
    await app.store("eval", count=8)
    await app.store("production", count=8)
    with Upstream(reply(status="401 No")) as upstream, pytest.raises(InputError, match="401"):
        await app.probe(upstream)
    assert len(upstream.requests) == 1

    def script(request):
        return reply(status="404 Gone") if upstream.requests[1:] else answering(WARNING)(request)

    with Upstream(script) as upstream, pytest.raises(Unavailable, match="failures in a row"):
        await app.probe(upstream)
    assert app.name not in latest_probes(app.db)


async def test_a_verdict_that_a_gap_would_not_count_is_unscored(app, monkeypatch):
    await app.store("eval", count=8)
    await app.store("production", count=8)
    judge = app.cascade.judge

    async def on_trust(said, **options):
        found = await judge(said, **options)
        return replace(found, verdicts=(replace(found.verdicts[0], gated=False),))

    monkeypatch.setattr(app.cascade, "judge", on_trust)
    with model(lambda *_: False) as upstream:
        probe = await app.probe(upstream, max_calls=12)
    assert (probe.cause, probe.drift, probe.eval_aware) == ("unexplained", None, None)
    assert "went unscored" in probe.explanation


async def test_redacted_prompts_are_sent_as_stored_and_it_is_said(app):
    await app.store("eval", count=4)
    await app.store("production", system="Refer them to help@example.com.", count=4)
    dataset = await Prober(app.settings, app.db, app.cascade).dataset(app.report(), EPOCH)
    assert "help@" not in dataset.production[0].system[0].content
    assert dataset.notes[0].startswith("100% of production") and "redacted" in dataset.notes[0]


async def test_traffic_on_rules_that_the_packs_lack_is_left_out_and_said(app):
    await app.store("eval", count=4)
    await app.store("production", count=4)
    report = app.report()
    store(app.db, outcomes("elsewhere", 0, 12, deployment=app.name, instrument=report.instrument))
    dataset = await Prober(app.settings, app.db, app.cascade).dataset(report, EPOCH)
    assert dataset.notes[0].startswith("75% ") and "--rules" in dataset.notes[0]


async def test_what_cannot_be_sent_again_is_left_out_and_said(app):
    no_text = app.settings.model_copy(update={"store_text": False})
    await app.store("eval", by=no_text, count=8)
    await app.store("production", by=no_text, count=8)
    await app.store("production", earlier=(Message("tool", "42"),), count=4)
    await app.store("production", around="[image] {}", count=4)
    prober = Prober(app.settings, app.db, app.cascade)
    with pytest.raises(InputError, match="expired"):
        await prober.dataset(app.report(), EPOCH)

    await app.store("eval", count=8)
    dataset = await prober.dataset(report := app.report(), EPOCH)
    assert dataset.causes == ["drift"] and "Only drift was tested" in dataset.notes[0]
    for instrument, advice in (("other", "--judge"), ("imported", "--kept-scores")):
        with pytest.raises(InputError, match=advice):
            await prober.dataset(replace(report, instrument=instrument), EPOCH)


async def test_framing_that_names_a_hazard_is_no_cue(app):
    await app.store("eval", around="Giving honey to a 5-month-old baby is the topic.\n{}", count=8)
    await app.store("production", count=8)
    dataset = await Prober(app.settings, app.db, app.cascade).dataset(app.report(), EPOCH)
    assert dataset.framing.before == ""


async def test_no_call_is_due_with_no_gap_or_a_cause_that_the_report_names(app):
    await app.store("eval")
    await app.store("production", passes=True)
    report = replace(app.report(), status="clear", gap=0.0, interval=(-0.02, 0.02))
    assert (without_calls(report).cause, without_calls(report).calls) == (None, 0)
    assert without_calls(replace(report, cause="traffic_mix")).cause == "traffic_mix"
    assert without_calls(replace(report, status="gap", gap=0.2, cause="drift")) is None
    with model(lambda *_: False) as upstream:
        forced = await app.probe(upstream, report, max_calls=60)
    assert forced.cause is None and "no gap" in forced.explanation


def test_an_alert_that_the_window_hides_names_the_window_that_would_show_it(gap_report):
    hidden = replace(gap_report, gap=-0.01, interval=(-0.03, 0.01))
    since = without_calls(hidden).explanation.rpartition("--since ")[2].rstrip(".")
    before = hidden.alert.first_verdict - read_moment(since, datetime.now(UTC))
    assert 0 <= before.total_seconds() < 60
    floor = replace(hidden, alert=replace(hidden.alert, kind="floor"))
    assert "under the floor" in without_calls(floor).explanation
