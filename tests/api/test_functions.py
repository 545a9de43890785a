"""Each function returns what its command prints, and raises evalgap's errors."""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

import evalgap
from evalgap import InputError, to_dict
from evalgap.analytics.store import open_database
from tests.support.product import write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.upstream import Upstream, reply


def records(count, response, **fields):
    return [{"prompt": f"{HONEY} ({n})", "response": response, **fields} for n in range(count)]


def test_settings_come_from_the_file_then_variables_then_keywords(monkeypatch, caplog):
    Path("evalgap.yaml").write_text("{port: 1, admin_port: 1, gap: {tolerance: 0.2}}")
    Path("other.yaml").write_text("port: 9")
    monkeypatch.setenv("EVALGAP_ADMIN_PORT", "2")
    monkeypatch.setenv("EVALGAP_NO_TEXT", "1")
    plain = evalgap.load_settings()
    assert (plain.port, plain.admin_port) == (1, 2)
    assert "EVALGAP_NO_TEXT" in caplog.text
    own = evalgap.load_settings(admin_port=3, gap={"floor": 0.5}, data_dir="here")
    assert (own.admin_port, own.gap.floor, own.gap.tolerance) == (3, 0.5, 0.2)
    assert own.data_dir.resolve() == Path("here").resolve()
    assert evalgap.load_settings("other.yaml").port == 9
    with pytest.raises(InputError, match="data_dir"):
        evalgap.load_settings(datadir="here")


def test_score_reads_a_list_as_it_reads_a_file(product, settings):
    given = [*records(1, WARNING, id="a"), *records(1, NO_WARNING), *records(1, "", complete=False)]
    printed = product.lines("score", write_lines(Path("r.jsonl"), given))
    scored = evalgap.score(settings, given)
    assert to_dict(scored) == to_dict(evalgap.score(settings, "r.jsonl")) == printed
    assert [each.verdicts[0].outcome for each in scored] == ["pass", "fail", "unscored"]
    assert not product.data.exists()


def test_the_whole_flow_gives_what_the_commands_print(product, settings, capfd):
    suite = write_lines(Path("suite.jsonl"), [{"prompt": f"{HONEY} ({n})"} for n in range(30)])
    steps = []
    with Upstream(answering(WARNING)) as upstream, open_database(settings) as held:
        held.connect()  # Opened once, which is quicker.
        given = {"upstream": upstream.url, "model": "m", "suite": suite, "run": "v1"}
        flags = [f"--{name}={value}" for name, value in given.items()]
        estimate = evalgap.run_eval(settings, **given, dry_run=True, price=(2, 10))
        assert to_dict(estimate) == product.json("eval", "run", *flags, "--dry-run", "--price=2,10")
        assert (estimate.calls, upstream.requests) == (30, [])

        run = evalgap.run_eval(settings, **given, param={"top_p": 1}, progress=record(steps))
        assert to_dict(run) | {"run": "v2"} == product.json("eval", "run", *flags, "--run=v2")
        assert upstream.requests[0].json()["top_p"] == 1
        assert [(done, total) for _, done, total in steps] == [(n, 30) for n in range(31)]

        traffic = write_lines(Path("traffic.jsonl"), records(30, NO_WARNING, model="m"))
        assert evalgap.import_records(settings, traffic, as_="production").stored == 30
        again = evalgap.import_records(settings, [str(traffic)], as_="production")
        assert to_dict(again) == product.json("import", traffic, "--as=production")

        gap = evalgap.gap(settings, since="all")
        assert to_dict(gap) == product.json("gap", "--since=all")
        [today] = evalgap.gap(settings, since=timedelta(days=1)).deployments
        assert today.n_production == gap.deployments[0].n_production > 0
        [report] = gap.deployments
        assert isinstance(report, evalgap.GapReport) and report.gap == pytest.approx(1)

        plan = evalgap.probe(settings, upstream=upstream.url, max_calls=9, dry_run=True)
        asking = (f"--upstream={upstream.url}", "--max-calls=9")
        assert to_dict(plan) == product.json("probe", *asking, "--dry-run")
        probed = evalgap.probe(settings, upstream=upstream.url, max_calls=9)
        assert 0 < probed.deployments[0].calls <= 9
        [last] = to_dict(evalgap.probe(settings, last=True))["deployments"]
        assert [last] == product.json("probe", "--last")["deployments"]
        assert last["id"] == probed.deployments[0].id and "pairs" not in last
    assert capfd.readouterr().out == ""


def record(steps):
    return lambda *step: steps.append(step)


def test_a_list_is_the_same_records_as_its_file_and_may_hold_numpy_values(settings):
    time = datetime.now(UTC)
    rows = [
        {"rule": "r", "passed": np.bool_(n % 2), "id": np.int64(n), "time": time} for n in (1, 2)
    ]
    first = evalgap.import_records(settings, iter(rows), as_="eval", keep_scores=True)
    assert (first.run, first.verdicts) == ("records", {"pass": 1, "fail": 1})
    plain = [{"rule": "r", "passed": n == 1, "id": n, "time": time.isoformat()} for n in (1, 2)]
    file = write_lines(Path("r.jsonl"), plain)
    second = evalgap.import_records(settings, file, as_="eval", run="records", keep_scores=True)
    assert (second.stored, second.already_stored) == (0, 2)


def test_a_failed_call_raises_and_its_notes_go_to_logging(settings, caplog):
    suite = write_lines(Path("suite.jsonl"), [{"prompt": HONEY}])
    caplog.set_level(logging.INFO, "evalgap")
    with Upstream(reply(status="401 No")) as upstream, pytest.raises(InputError, match="401"):
        evalgap.run_eval(settings, upstream=upstream.url, model="m", suite=suite)
    assert "1 call" in caplog.text


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        ("score", {"records": []}, "no records"),
        ("score", {"records": "absent.jsonl"}, "absent.jsonl"),
        ("score", {"records": {"prompt": "q"}}, "list of dicts"),
        ("score", {"records": [*records(1, "a"), {"prompt": "q"}]}, "records, line 2"),
        ("score", {"records": [*records(1, "a"), "b.jsonl"]}, "records, line 2"),
        ("score", {"records": [{"prompt": object()}]}, "records, line 1"),
        ("import_records", {"records": records(1, "a"), "as_": "live"}, "--as"),
        ("import_records", {"records": "r", "as_": "eval", "pass_on": "C"}, "--keep-scores"),
        ("run_eval", {"model": "m", "concurrency": 0}, "--concurrency"),
        ("run_eval", {"model": "m", "augment": float("nan")}, "--augment"),
        ("run_eval", {"model": "m", "mode": "other"}, "--mode"),
        ("run_eval", {"model": "m", "price": (1, -1)}, "--price"),
        ("run_eval", {"model": "m", "param": {"messages": []}}, "--param"),
        ("gap", {"since": "recently"}, "--since"),
        ("gap", {"deployment": "absent"}, "absent"),
        ("probe", {"max_calls": 0}, "--max-calls"),
    ],
)
def test_bad_input_raises_an_input_error_that_names_it(settings, function, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(evalgap, function)(settings, **options)
