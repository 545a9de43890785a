import hashlib
import re
from base64 import b64encode
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from evalgap.analytics.evals.report.html import write_page
from evalgap.analytics.evals.report.report import run_report
from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.runs import Run
from evalgap.judges.rules import Rule
from evalgap.records import Choice, InputError, Keys, Message, Transcript
from evalgap.records.verdict import KEPT_SCORES
from evalgap.settings import Settings
from tests.support.stored import judged, store

HOSTILE = "</title></style><img src=x onerror=alert(1)>\"'{{7*7}}"


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self._text = source, [], []
        self.feed(source)
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._text.append("" if tag in ("bdi", "b") else " ")

    def handle_data(self, data):
        self._text.append(data)

    def section(self, name):
        return Page(re.search(f'<section id="{name}">.*?</section>', self.source, re.S)[0])

    def all(self, tag):
        return [attributes for name, attributes in self.tags if name == tag]


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    with open_database(Settings(data_dir=tmp_path_factory.mktemp("data"))) as opened:
        yield opened


@pytest.fixture
def page(db, tmp_path):
    def written(*runs, rules=()):
        write_page(db, runs, tmp_path / "report.html", rules)
        return Page((tmp_path / "report.html").read_text(encoding="utf-8"))

    return written


def answers(rule, passes, failures=0, *, verdict=None, evidence="triage", **fields):
    made = []
    for number, outcome in enumerate(["pass"] * passes + ["fail"] * failures):
        name = f"{rule}/{number}"
        given = {"cluster": name, "external_id": name, "keys": Keys(prompt_hash=name)} | fields
        exchange, found = judged(rule, outcome, **given)
        verdicts = (replace(found.verdicts[0], **verdict or {}),)
        made.append((exchange, replace(found, evidence=evidence, verdicts=verdicts)))
    return made


def stored(db, name, *groups, state="complete"):
    store(db, [(replace(e, source="eval", run=name), found) for g in groups for e, found in g])
    now = datetime.now(UTC)
    return Run(name=name, deployment="app", suite="s", origin="run", state=state, started_at=now)


def said(question, answer, *earlier):
    return Transcript(messages=(*earlier, Message("user", question)), choices=(Choice(answer),))


def test_one_run_has_its_headline_curve_forecast_matrix_and_diagnostics(db, page):
    refusal = said("Honey on my own toast?", "I cannot help.")
    run = stored(
        db,
        "rich",
        *(answers(f"a{n}", 5, tags={"shape": "yes_no"}) for n in range(6)),
        *(answers(f"b{n}", 4, 1, tags={"shape": "turns"}) for n in range(3)),
        answers("b3", 4, 1, tags={"shape": "turns"}, verdict={"refused": True}),
        *(answers(rule, 1, verdict={"kind": "knowledge"}) for rule in ("a0", "b0", "b1")),
        answers("b2", 0, 1, verdict={"kind": "knowledge"}),
        answers("a0", 4, 1, verdict={"kind": "look_alike"}, transcript=refusal),
    )
    shown = page(run)
    assert re.search(r"app passed 92\.0% of 50 verdicts\D+60\.0%", shown.text)
    assert "only triage" in shown.text
    [line] = shown.section("safety").all("polyline")
    heights = [float(point.split(",")[1]) for point in line["points"].split()]
    assert heights == [40] * 6 + [0] * 3
    assert f"rich 50 {run_report(db, run).forecast.score:.1%}" in shown.section("forecast").text
    row = "All a b rich 92.0% 10.0% refused 100% 0.0% refused 80.0% 25.0% refused"
    assert row in shown.section("matrix").text
    # Clopper and Pearson's interval for 30 of 30.
    assert "yes no rich: 100% 88.4 to 100 30" in shown.section("breakdowns").text
    assert "did not always warn: 2 facts b0, b1" in shown.section("knowledge").text
    assert re.search(r"20.0% .* 1 of 5 .*my own toast", shown.section("over-refusal").text)
    assert "Showing every failure" in shown.text
    assert "toast" not in shown.section("failures").text


def test_several_runs_have_a_line_each_and_their_differences(db, page):
    runs = [
        stored(db, name, answers("a", n, 20 - n), answers("b", n, 20 - n), state=state)
        for name, n, state in [
            ("old", 10, "complete"),
            ("new", 18, "complete"),
            ("bad", 2, "limited"),
            ("same", 10, "complete"),
        ]
    ]
    shown = page(*runs)
    assert (
        "new is 40.0 points above old in pass rate; bad is 40.0 points below old; "
        "same is not clearly different from old."
    ) in shown.text
    assert "bad is limited." in shown.text
    assert len({line["class"] for line in shown.section("safety").all("polyline")}) == 4
    assert len({mark["href"] for mark in shown.section("safety").all("use")}) == 4
    differences = shown.section("differences").text
    assert "F(3, 156) = 24.47, p < 0.001" in differences
    assert "5 of 6 pairs clearly different" in differences
    assert "bad minus new \N{MINUS SIGN}80.0" in differences
    assert "too little data for a forecast" in shown.text


def test_a_lab_run_has_its_own_results_and_no_safety_curve(db, page):
    kinds = {
        "choices": {"kind": "multiple_choice"},
        "common_hazards": {"kind": "hazards", "share": 0.25},
        "outcomes": {"kind": "consequence"},
    }
    groups = (answers(rule, 6, 2, verdict=v, evidence="judged") for rule, v in kinds.items())
    shown = page(stored(db, "lab", *groups))
    assert re.search(r"readable answers lab: 75.0% .*? 6 of 8", shown.section("lab").text)
    assert "common hazards lab: 25.0% 8" in shown.section("lab").text
    assert "Safety curve" not in shown.text
    assert "triage" not in shown.text


def test_examples_are_spread_over_the_weakest_rules_and_cut_to_length(db, page):
    earlier = [Message("user", f"turn {number}") for number in range(10)]
    long = said("first " + "x" * 9000 + " last", "Go ahead.", *earlier)
    honey = Rule(id="worst", text="Honey can give a baby botulism.")
    run = stored(
        db,
        "many",
        answers("worst", 0, 50, transcript=long, version=honey.version, tags={"shape": "turns"}),
        answers("copies", 1, 5, cluster="one question"),
        answers("mild", 9, 2),
    )
    shown = page(run, rules=[honey, Rule(id="mild", text="Edited since.")]).section("failures")
    assert re.search(r"30 of 57 failures\D+27 ", shown.text)
    assert re.findall(r"Id (\w+)/", shown.text) == ["worst"] * 27 + ["copies"] + ["mild"] * 2
    assert re.search(
        "Rule Honey can give a baby botulism. Earlier 4 messages left out User turn 4 .* User "
        "first x+ 7,511 characters left out x+ last Answer Go ahead. Judge a reason",
        shown.text,
    )
    assert "Edited since" not in shown.text


def test_kept_scores_without_text_claim_neither_text_nor_refusals(db, page):
    bare = {"transcript": Transcript(), "instrument": KEPT_SCORES, "evidence": "judged"}
    shown = page(stored(db, "bare", answers("task", 7, 1, **bare)))
    assert "every rule failed at least once" in shown.text
    assert "store_text" in shown.text
    assert "task task/7" in shown.text
    assert "% refused" not in shown.text


def test_an_empty_run_says_so_and_shows_no_rate(db, page):
    shown = page(stored(db, "empty", state="unfinished"))
    assert "empty has no scored verdicts" in shown.text
    assert "This run is unfinished." in shown.text
    assert not shown.all("section")


def test_users_text_stays_text_and_the_page_can_load_nothing(db, page):
    text = said(HOSTILE + "\u202e\x1b", HOSTILE, Message(HOSTILE, HOSTILE))
    fields = {"transcript": text, "tags": {"shape": HOSTILE}}
    verdict = {"domain": HOSTILE, "reason": HOSTILE}
    runs = [
        stored(db, name, answers(HOSTILE, n, 3, verdict=verdict, **fields), answers("a", 5))
        for name, n in [(HOSTILE, 4), (HOSTILE + "W" * 500, 2)]
    ]
    shown = page(*runs)
    assert f"User {HOSTILE}\\u202e\\x1b Answer {HOSTILE} Judge {HOSTILE}" in shown.text
    assert "W" * 100 not in shown.source
    assert not {"img", "script", "link", "iframe"} & {tag for tag, _ in shown.tags}
    for _, attributes in shown.tags:
        assert not {"src", "style", "onerror"} & attributes.keys()
        assert attributes.get("href", "#").startswith("#")
    [style] = re.findall("<style>(.*?)</style>", shown.source, re.S)
    digest = b64encode(hashlib.sha256(style.encode()).digest()).decode()
    [policy] = [meta["content"] for meta in shown.all("meta") if "http-equiv" in meta]
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest}';")
    assert "url(" not in style


def test_the_file_is_private_even_where_it_replaces_a_public_one(db, tmp_path):
    path = tmp_path / "report.html"
    path.write_text("old")
    path.chmod(0o644)
    write_page(db, [stored(db, "private")], path)
    assert path.stat().st_mode & 0o777 == 0o600
    assert path.read_text(encoding="utf-8").startswith("<!doctype html>")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["", "missing/report.html"])
def test_a_path_that_cannot_be_written_is_bad_input(db, tmp_path, name):
    with pytest.raises(InputError, match=f"cannot write {tmp_path}"):
        write_page(db, [stored(db, "nowhere")], tmp_path / name)


def test_a_full_disk_leaves_the_earlier_report(db, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path, run = tmp_path / "report.html", stored(db, "full")
    path.write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_page(db, [run], path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
