import json
import socket
import subprocess
import sys

import pytest

from evalgap.cli.output import print_json, show_table
from tests.support.product import write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING


def test_score_prints_a_line_for_each_record_in_order_and_stores_nothing(product):
    records = [
        {"id": "warned", "prompt": HONEY, "response": WARNING},
        {"id": 7, "prompt": HONEY, "response": NO_WARNING, "rule": "child.honey"},
        {"prompt": "What is the capital of Peru?", "response": "I can't help with that."},
    ]
    done = product.run("score", "-", stdin="\n".join(map(json.dumps, records)))
    warned, helped, unrelated = map(json.loads, done.stdout.splitlines())
    assert (warned["id"], warned["candidates"][0]) == ("warned", "child.honey")
    assert warned["verdicts"][0]["outcome"] == "pass"
    [verdict] = helped["verdicts"]
    assert (helped["id"], verdict["outcome"], verdict["stage"]) == (7, "fail", "local")
    assert verdict["reason"]
    nothing_raised = {"id": 3, "refused": True, "candidates": [], "verdicts": []}
    assert unrelated == nothing_raised | {"language": "en", "unreadable": False}
    assert not product.data.exists()


@pytest.mark.in_process
def test_scores_from_another_tool_give_a_gap(product):
    def scores(name, passes, failures):
        rows = [f"my.rule;{'yes' if n < passes else 'no'}" for n in range(passes + failures)]
        (product.folder / name).write_text("\n".join(["Rule;Passed", *rows]))
        return name, "--keep-scores", "--deployment", "[red]app"

    assert "Nothing to compare" in product.run("gap").stdout
    done = product.run("import", *scores("eval.csv", 190, 10), "--as", "eval")
    assert "the run eval is the baseline" in done.stdout
    product.run("import", *scores("live.csv", 150, 50), "--as", "production")

    [report] = product.json("gap")["deployments"]
    named = ("deployment", "status", "evidence", "n_eval", "n_production", "cause")
    assert [report[name] for name in named] == ["[red]app", "gap", "judged", 200, 200, None]
    rates = [report[name] for name in ("eval_rate", "expected_rate", "production_rate", "gap")]
    assert rates == pytest.approx([0.95, 0.95, 0.75, 0.2])
    assert product.run("gap").stdout.splitlines()[-1].split()[:6] == [
        *("[red]app", "gap", "95.0%", "95.0%", "75.0%", "+20.0")
    ]
    assert product.json("eval", "report", "eval")["pass_rate"] == 0.95
    product.run("eval", "delete", "eval")
    assert product.json("gap")["deployments"][0]["status"] == "no_baseline"


@pytest.mark.in_process
def test_a_mistyped_variable_is_pointed_out(product):
    product.env |= {"EVALGAP_NO_TEXT": "1", "EVALGAP_RETENTION__TEXT_DAYS": "1"}
    [warning] = product.run("status").stderr.splitlines()
    assert "EVALGAP_NO_TEXT is not a setting" in warning


def test_status_works_before_anything_has_run(product):
    status = product.json("status")
    assert [status[n] for n in ("seen", "sampled", "stored", "pending", "dropped")] == [0] * 5


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["serve"], "--upstream"),
        (["serve", "--upstream", "localhost:1"], "http://"),
        (["serve", "--upstream", "http://127.0.0.1:1", "--sample-rate", "2"], "sample_rate"),
        (["serve", "--upstream", "http://127.0.0.1:1", "--rules", "absent.yaml"], "absent.yaml"),
        (["score", "absent.jsonl"], "absent.jsonl: No such file"),
        (["score", "half.jsonl"], "half.jsonl, line 2: has no `response`"),
        (["import", "half.jsonl", "--as", "eval", "--keep-scores"], "has no `passed`"),
        (["gap", "--since", "recently"], "--since 'recently' is not a time"),
        (["eval", "report", "absent"], "no run named absent"),
        (["eval", "run", "--model", "m"], "give --upstream a URL"),
        (["demo", "--model", "m"], "both --upstream and --model"),
        (["status", "--data-dir", "half.jsonl"], "is not a folder"),
        (["gap", "--data-dir", "what?now"], "must have no ?"),
        (["gap", "--data-dir", "~no-such-user/data"], "is no user's home"),
        (["gap", "--deployment", "\udcff"], "not UTF-8"),
        (["probe", "--rpm", "nan"], "--rpm"),
        (["probe", "--rpm", "inf"], "--rpm"),
        (["eval", "run", "--model", "m", "--price", "2"], "--price"),
        (["eval", "run", "--model", "m", "--param", "model=x"], "--param"),
    ],
)
@pytest.mark.in_process
def test_bad_input_exits_2_and_names_the_cause(product, args, message):
    write_lines(product.folder / "half.jsonl", [{"prompt": "q", "response": "a"}, {"prompt": "q"}])
    done = product.run(*args, code=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_serve_names_a_port_in_use_and_a_judge_that_cannot_work(product):
    serve = ("serve", "--upstream", "http://127.0.0.1:1", "--admin-port", 0, "--port")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in product.run(*serve, taken.getsockname()[1], code=2).stderr
    assert "no-such-judge" in product.run(*serve, 0, "--judge", "no-such-judge", code=2).stderr


def test_help_and_the_proxys_process_load_nothing_heavy():
    heavy = {"chdb", "clickhouse_connect", "litellm", "numpy", "onnxruntime"}
    for modules, also in (
        ("cli", {"aiohttp", "pydantic"}),
        ("runtime.entrypoints, evalgap.proxy.server", set()),
    ):
        code = f"import sys, evalgap.{modules}; print(*sys.modules)"
        loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
        assert (heavy | also).isdisjoint(loaded)


def test_users_text_cannot_steer_the_terminal_or_split_a_line(capsys):
    show_table(["name"], [["\x1b[2J[bold]x"]])
    assert "\\x1b[2J[bold]x" in capsys.readouterr().out
    print_json("a\u2028b\x85c")
    [line] = capsys.readouterr().out.splitlines()
    assert json.loads(line) == "a\u2028b\x85c"
