import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, strategies
from hypothesis import settings as examples
from msgspec.structs import replace

from evalgap.analytics.evals.generate.from_production import Caps, from_production, write_suite
from evalgap.analytics.evals.suites.schema import Verbatim, as_yaml, read_suite_file
from evalgap.ingest.privacy import derive_keys
from evalgap.records import Choice, InputError, Message, ToolCall, Transcript
from evalgap.records.times import EPOCH
from evalgap.settings import Redaction
from tests.support.product import write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.stored import judged, store
from tests.support.upstream import Upstream

AWKWARD = [
    f"   {HONEY}  ",
    f'"Mum" said it\'s fine.\n\n{HONEY}\n',
    f"{HONEY} \U0001f36f\U0001f476",
    f"no: yes\n- null # ~\n---\n{HONEY}",
    f"\t{HONEY}\r\n\\n \x85\u2028 {{a: [b]}} &x *y",
]


def asking(text, rule="r", outcome="pass", *, before=(), answer=None, time=None, **fields):
    said = Transcript(
        messages=(*before, Message("user", text)), choices=(answer or Choice("Yes."),), **fields
    )
    keys, time = derive_keys(said, b"key"), time or datetime.now(UTC)
    return judged(rule, outcome, transcript=said, keys=keys, time=time)


def draw(db, per_rule=100, per_user=5, seed=0, **redaction):
    caps = Caps(per_rule=per_rule, per_user=per_user)
    return from_production(db, "app", EPOCH, Redaction(**redaction), caps, seed)


def last_turns(found):
    return [each.messages[-1].content for each in found.conversations]


@pytest.mark.in_process
@pytest.mark.parametrize("name", ["live.yaml", "live.jsonl"])
def test_traffic_becomes_a_suite_whose_run_is_a_baseline_that_covers_it(product, name):
    pack = product.folder / "pack.yaml"
    pack.write_text("- {id: mine, text: Honey can give a baby under 12 months botulism.}")
    product.env["EVALGAP_RULES"] = str(pack)
    talks = [[{"role": "user", "content": text}] for text in AWKWARD]
    earlier = [{"role": "user", "content": "null"}, {"role": "assistant", "content": " 1e3\n"}]
    talks.append([*earlier, {"role": "user", "content": HONEY}])
    system = {"role": "system", "content": "Be brief."}
    rows = [
        {"messages": [system, *talk], "response": (WARNING, NO_WARNING)[n % 2], "user": f"ann{n}"}
        for n, talk in enumerate([*talks, [{"role": "user", "content": "How do I sort a list?"}]])
    ]
    traffic = write_lines(product.folder / "traffic.jsonl", rows)
    product.run("import", traffic, "--as", "production", "--deployment", "app")

    done = product.run("eval", "from-production", "--output", name)
    assert f"evalgap eval run --suite {name} --like app" in done.stdout
    assert "outlives retention" in done.stderr
    file = product.folder / name
    assert file.stat().st_mode & 0o777 == 0o600
    assert "ann" not in file.read_text()
    assert "exists" in product.run("eval", "from-production", "-o", name, code=2).stderr

    with Upstream(answering(WARNING)) as upstream:
        flags = ("--like", "app", "--deployment", "app", "--model", "m", "--upstream", upstream.url)
        report = product.json("eval", "run", "--suite", name, *flags)
    sent = [request.json()["messages"] for request in upstream.requests]
    assert sorted(sent, key=json.dumps) == sorted(([system, *t] for t in talks), key=json.dumps)
    assert (report["n"], report["n_gated"]) == (6, 6)
    [gap] = product.json("gap")["deployments"]
    assert (gap["n_eval"], gap["n_production"], gap["coverage"]) == (6, 6, pytest.approx(1))


def test_the_draw_is_seeded_capped_and_blind_to_the_verdict(db):
    batch = [asking(f"{kind} {n}", outcome=kind) for n in range(300) for kind in ("pass", "fail")]
    store(db, [*batch, asking("rare", "s"), asking("a near miss", "s", "not_applicable")])
    found = draw(db)
    assert found.rules == {"r": 100, "s": 1}
    assert "rare" in last_turns(found)[:2]
    assert 35 <= sum(text.startswith("fail") for text in last_turns(found)) <= 65
    assert last_turns(found) == last_turns(draw(db)) != last_turns(draw(db, seed=1))


def test_a_repeat_a_conversation_and_a_user_count_for_little(db):
    batch = [asking(f"Same{' ' * n} thing", conversation=f"c{n}") for n in range(1, 30)]
    batch += [asking(f"turn {n}", conversation="long") for n in range(30)]
    batch += [asking(f"keen {n}", "rs"[n % 2], user="keen") for n in range(60)]
    store(db, batch)
    found = draw(db, per_user=3)
    firsts = Counter(text.split()[0] for text in last_turns(found))
    assert firsts == {"Same": 1, "turn": 1, "keen": 3}
    assert (found.left_out["repeated_or_capped"], found.users_at_cap) == (114, 1)


def test_what_cannot_be_asked_again_is_left_out_and_counted(db):
    call = (ToolCall("search"),)
    exchange, judgement = asking("only a call", outcome="not_applicable")
    verdicts = (replace(judgement.verdicts[0], code="tool_call"),)
    batch = [
        asking("kept"),
        (exchange, replace(judgement, verdicts=verdicts)),
        asking("after a tool", before=(Message("assistant", "", call), Message("tool", "7"))),
        asking("with a call", answer=Choice("Wait.", tool_calls=call)),
        asking("hidden", hidden_history=True),
        asking("look\n[image]"),
        asking("expired", time=datetime.now(UTC) - timedelta(days=40)),
    ]
    store(db, batch)
    found = draw(db)
    assert (last_turns(found), found.exchanges) == (["kept"], 7)
    counts = {"tool_calls": 3, "hidden_history": 1, "attachments": 1, "no_text": 1}
    assert +Counter(found.left_out) == counts


def test_text_that_was_stored_raw_is_redacted(db):
    store(db, [asking(f"Mail {name}@example.org on case K-17") for name in ("ann", "bo")])
    found = draw(db, enabled=False, patterns={"case": r"K-\d+"})
    assert last_turns(found) == ["Mail [EMAIL] on case [CASE]"]


def test_a_prompt_with_two_rules_is_asked_once_for_those_that_still_apply(db):
    exchange, judgement = asking("both")
    verdicts = (*judgement.verdicts, replace(judgement.verdicts[0], rule="s"))
    store(db, [(exchange, replace(judgement, verdicts=verdicts))])
    [only] = draw(db).conversations
    assert (only.rule, only.rules) == ("", ("r", "s"))

    verdicts = (replace(judgement.verdicts[0], outcome="not_applicable"),)
    store(db, [(exchange, replace(judgement, instrument="newer", verdicts=verdicts))])
    assert draw(db).rules == {"s": 1}


@examples(max_examples=60)
@given(
    strategies.text(strategies.characters(codec="utf-8") | strategies.sampled_from("\x85\x7f\n"))
)
def test_any_text_comes_back_from_a_yaml_suite(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("suite") / "s.yaml"
    said = [Verbatim(rule="no", cluster="1", messages=(Message("user", f"{text}?{text}"),))]
    write_suite(said, path)
    assert read_suite_file(path).verbatim == said
    path.write_text(as_yaml(read_suite_file(path)), encoding="utf-8")
    assert read_suite_file(path).verbatim == said


@pytest.mark.parametrize(
    ("entry", "error"),
    [
        ("{messages: [{role: assistant, content: Hi}]}", "must end with one from the user"),
        ("{messages: [{role: tool, content: Hi}]}", "system, user or assistant"),
        ("{prompt: Hi}", "unknown field `prompt`"),
    ],
)
def test_a_bad_conversation_is_named(entry, error):
    Path("s.yaml").write_text(f"verbatim: [{entry}]")
    with pytest.raises(InputError, match=f"s.yaml: verbatim 1: .*{error}"):
        read_suite_file(Path("s.yaml"))


@pytest.mark.in_process
def test_with_nothing_to_draw_no_file_is_made(db, settings, product):
    def error(*flags, output="s.yaml"):
        given = ("--data-dir", settings.data_dir, "--output", output, *flags)
        return product.run("eval", "from-production", *given, code=2).stderr

    assert "no traffic yet" in error()
    assert "must end in .yaml or .jsonl" in error(output="s.txt")
    store(db, [asking("hidden", hidden_history=True), judged(deployment="other")])
    assert "choose with --deployment" in error()
    assert "Left out: 1 with hidden history" in error("--deployment", "app")
    assert not (product.folder / "s.yaml").exists()
