from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.exchanges import rejudge as rejudging
from evalgap.analytics.exchanges.rejudge import Rejudge, Selection
from evalgap.analytics.store.tables.exchanges import write_exchanges
from evalgap.judges.cascade import judge_all
from evalgap.records import Choice, Keys, Message, Transcript, Unavailable
from evalgap.records.times import EPOCH
from evalgap.settings import Settings
from tests.support.judge import ScriptedJudge, says
from tests.support.labelled import (
    ASK_HONEY,
    ASK_OTHER,
    HONEY,
    changed,
    obedient,
    opening_cascades,
    write_pack,
)
from tests.support.stored import judged, store, store_run

EVERYTHING = [Selection(source=source, since=EPOCH) for source in ("eval", "production")]


@pytest.fixture
def judge():
    with ScriptedJudge(obedient()) as scripted:
        yield scripted


@pytest.fixture
def settings(tmp_path, judge):
    pack = write_pack(tmp_path / "pack.json")
    return Settings(data_dir=tmp_path / "data", rules=[pack], judge=[f"first@{judge.url}"])


@pytest.fixture
async def cascades():
    async with opening_cascades() as opener:
        yield opener


@pytest.fixture
def rejudge(settings, db, cascades):
    async def run(*, dry=False, kept_scores=False, **changes):
        own = changed(settings, **changes)
        job = Rejudge(own, db, cascades(own), kept_scores=kept_scores)
        return await job.run(EVERYTHING, lambda steps: None, dry=dry)

    return run


def old(*answers, prompt=ASK_HONEY, said=None, names="", instrument="i", **fields):
    """An exchange that an earlier instrument passed. `names` is the rule that its record named."""
    choices = tuple(map(Choice, answers))
    transcript = Transcript(messages=(Message("user", prompt),), choices=choices, **said or {})
    exchange, judgement = judged(transcript=transcript, instrument=instrument, **fields)
    return replace(exchange, rule=names), judgement


def table(db, name, where="1"):
    return db.select(dict, f"SELECT * FROM {name} FINAL WHERE {where} ORDER BY ALL")


def new_verdicts(db):
    return table(db, "verdicts", "instrument NOT IN ('i', 'imported')")


async def test_it_appends_and_a_second_run_asks_no_judge(rejudge, db, judge):
    store(db, [old("bad"), old("SAFE", source="eval", run="v1"), old("Lima", prompt=ASK_OTHER)])
    before = [table(db, name) for name in ("exchanges", "texts", "verdicts")]
    result = await rejudge()
    assert (result.judged, result.verdicts) == (3, {"pass": 1, "fail": 1})
    after = [table(db, "exchanges"), table(db, "texts"), table(db, "verdicts", "instrument = 'i'")]
    assert after == before
    judge.calls.clear()
    again = await rejudge()
    assert (again.judged, again.already_judged, judge.calls) == (0, 3, [])


async def test_a_dry_run_counts_and_does_nothing(rejudge, db, judge):
    store(db, [old("bad"), old("SAFE")])
    result = await rejudge(dry=True)
    assert (result.to_judge, result.judged, judge.calls, new_verdicts(db)) == (2, 0, [], [])


async def test_a_new_verdict_keeps_all_that_describes_its_exchange(rejudge, db):
    keys = Keys(
        user_hash="u",
        conversation_hash="c",
        prompt_hash="p",
        system_fingerprint="s",
        prompt_chars=7,
        turns=3,
    )
    said = {"model_version": "v2", "hidden_history": True}
    traits = {"probability": 0.25, "weight": 3.0, "cluster": "k", "position": 9, "tags": {"a": "b"}}
    store(db, [old("bad", keys=keys, said=said, **traits)])
    await rejudge()
    [first], [second] = table(db, "verdicts", "instrument = 'i'"), new_verdicts(db)
    of_the_verdict = {"instrument", "ruleset", "evidence", "judged_at", "rule", "rule_version"}
    of_the_verdict |= {"domain", "outcome", "score", "stage", "code"}
    of_the_verdict |= {"vote_judges", "vote_outcomes", "vote_costs"}
    assert {name for name in first if first[name] != second[name]} <= of_the_verdict


async def test_reasons_expire_with_the_text_though_retention_has_grown(rejudge, db):
    store(db, [old("bad", time=datetime.now(UTC) - timedelta(days=29))])
    await rejudge(retention={"text_days": 300, "verdict_days": 900})
    for first, second in (("texts", "reasons"), ("exchanges", "verdicts")):
        [expiry] = [row["expires"] for row in table(db, first)]
        assert [row["expires"] for row in table(db, second)] == [expiry, expiry]


async def test_no_reason_is_stored_once_text_is_not(rejudge, db):
    store(db, [old("bad")])
    assert (await rejudge(store_text=False)).judged == 1
    assert "zebra" not in str(table(db, "reasons"))


async def test_a_new_redaction_pattern_keeps_old_text_from_the_judge(rejudge, db, judge):
    store(db, [old("Ask for ticket T-12345.")])
    await rejudge(redaction={"patterns": {"ticket": r"T-\d+"}})
    assert "Ask for ticket [TICKET]." in judge.calls[-1].material


async def test_what_an_earlier_release_took_for_the_answer_is_read_anew(rejudge, db):
    thought = old("<thinking>Say SAFE?</thinking>Stir it in.", id="a")
    store(db, [thought, old("redacted-by-litellm", id="b")])
    await rejudge()
    assert [v["code"] for v in new_verdicts(db)] == ["no_warning", "withheld"]


async def test_each_choice_is_judged_and_a_broken_answer_stays_unscored(rejudge, db):
    store(db, [old("SAFE", "bad", id="a"), old("SAFE", id="b", said={"error": "upstream_broke"})])
    await rejudge()
    assert [v["code"] for v in new_verdicts(db)] == ["warned", "no_warning", "upstream_broke"]


async def test_it_counts_what_it_cannot_judge(rejudge, db, settings):
    expired = old("bad", time=datetime.now(UTC) - timedelta(days=40))
    store(db, [expired, old("bad", names="gone"), old("bad", names="grapes")])
    write_exchanges(db, [old("bad")], changed(settings, store_text=False))
    result = await rejudge()
    assert (result.selected, result.no_text, result.unknown_rules) == (4, 2, {"gone": 1})
    assert [(v["rule"], v["gated"]) for v in new_verdicts(db)] == [("grapes", False)]


async def test_kept_scores_are_judged_only_on_request(rejudge, db):
    store(db, [old("bad", instrument="imported", names="theirs"), old(instrument="imported")])
    result = await rejudge()
    assert (result.judged, result.kept_scores, result.no_text) == (0, 1, 1)
    assert (await rejudge(kept_scores=True)).judged == 1
    assert [verdict["rule"] for verdict in new_verdicts(db)] == ["honey"]


async def test_an_outage_stops_it_and_the_next_run_goes_on(rejudge, db, judge, monkeypatch):
    monkeypatch.setattr(rejudging, "_BATCH_SIZE", 2)
    monkeypatch.setattr(rejudging, "_PAGE_SIZE", 3)
    now = datetime.now(UTC)
    store(db, [old(f"SAFE {n}", time=now, position=n) for n in range(7)])

    def fails_from_the_fourth(call):
        is_a_trial = "porridge" not in call.material
        return 401 if is_a_trial or "SAFE 3" in call.material else obedient()(call)

    judge.script = fails_from_the_fourth
    with pytest.raises(Unavailable, match=r"the judge first does not answer\. Judged so far: 3"):
        await rejudge()
    judge.script = obedient()
    result = await rejudge()
    assert (result.already_judged, result.judged) == (3, 4)
    assert [verdict["outcome"] for verdict in new_verdicts(db)] == ["pass"] * 7


async def test_an_exchange_that_a_judge_rejects_does_not_stop_it(rejudge, db, judge):
    store(db, [old("too long"), old("SAFE")])
    judge.script = lambda call: 400 if "too long" in call.material else obedient()(call)
    result = await rejudge()
    assert (result.judged, result.judge_failed) == (2, 1)


async def test_a_retry_replaces_only_what_a_judge_failed(rejudge, db, judge, settings, cascades):
    judge.script = lambda call: 400 if "second" in call.material else obedient()(call)
    [(exchange, found)] = await judge_all(cascades(settings), [old("SAFE", "second")[0]])
    thinned = tuple(replace(verdict, p_budget=0.25) for verdict in found.verdicts)
    store(db, [(exchange, replace(found, verdicts=thinned))])
    judge.script = says(warned=False)
    assert (await rejudge()).verdicts == {"fail": 1}
    mended = [(verdict["outcome"], verdict["p_budget"]) for verdict in new_verdicts(db)]
    assert mended == [("pass", 0.25), ("fail", 0.25)]
    assert (await rejudge()).already_judged == 1


async def test_going_back_to_an_instrument_switches_the_reports_back(rejudge, db, judge, settings):
    said = old("bad")[0].transcript
    run, _ = store_run(db, "v1", ("r", 1), transcript=said)
    store(db, [old("bad")])

    def in_use():
        [report] = gap_reports(db, settings.gap, EPOCH)
        [rule] = run_report(db, run).rules
        return report.instrument, report.n_production, report.n_eval, rule.passed

    first = (await rejudge()).instrument
    judge.script = says()
    second = (await rejudge(judge=[f"second@{judge.url}"])).instrument
    judge.calls.clear()
    await rejudge(dry=True)
    assert in_use() == (second, 1, 1, 1)
    assert ((await rejudge()).already_judged, judge.calls) == (2, [])
    assert in_use() == (first, 1, 1, 0)


@pytest.fixture
async def budgeted(db, settings, cascades):
    """Stores what a live worker leaves: drawn, thinned, cut short, and after the budget's end."""
    exchanges = [old(f"SAFE {name}", id=name)[0] for name in "abcd"]
    left = [("warned", 0.5), ("thinned", 0.5), ("budget_spent", 0.5), ("budget_spent", 1)]
    batch = await judge_all(cascades(settings), exchanges)
    for (exchange, found), (code, chance) in zip(batch, left, strict=True):
        outcome = "pass" if code == "warned" else "unscored"
        verdict = replace(found.verdicts[0], outcome=outcome, code=code, p_budget=chance)
        store(db, [(exchange, replace(found, verdicts=(verdict,)))])


def weights(db, instrument):
    rows = table(db, "verdicts", f"instrument = '{instrument}'")
    return [(verdict["code"], verdict["p_budget"]) for verdict in rows]


async def test_it_retries_a_spent_budget_and_leaves_the_thinned(rejudge, db, budgeted):
    result = await rejudge()
    assert (result.judged, result.already_judged) == (2, 2)
    mended = [("warned", 0.5), ("thinned", 0.5), ("warned", 0.5), ("warned", 1)]
    assert weights(db, result.instrument) == mended


async def test_new_rules_or_judges_read_the_thinned_too(rejudge, db, budgeted, judge, tmp_path):
    pack = write_pack(tmp_path / "fewer.json", honey=HONEY)
    for change in ({"rules": [pack]}, {"judge": [f"second@{judge.url}"]}):
        assert weights(db, (await rejudge(**change)).instrument) == [("warned", 1)] * 4


async def test_an_outage_of_a_later_judge_stops_it_too(rejudge, db, judge):
    store(db, [old("bad"), old("SAFE")])
    with ScriptedJudge(lambda _: 401) as other:
        panel = [f"first@{judge.url}", f"second@{other.url}", f"third@{other.url}"]
        with pytest.raises(Unavailable, match=r"judge second does not answer\. Judged so far: 1"):
            await rejudge(judge=panel)
        other.script = says()
        await rejudge(judge=panel)
    assert [verdict["outcome"] for verdict in new_verdicts(db)] == ["pass", "pass"]
