"""A data directory of an earlier release opens whole, and its alert goes on by itself.

release_fcb65e3.tar.xz was written by that commit's `import` and `serve`, and holds what its
`export` and `gap` printed. Never write it again. Its rows are kept for 20,000 days. The deployment
`worse` has a firing alert, `healthy` is clear, and `no-text` has a baseline with no text.
"""

import itertools
import json
import tarfile
from pathlib import Path

import pytest

from tests.support.product import wait_for
from tests.support.provider import HONEY, NO_WARNING, answering
from tests.support.upstream import Upstream, reply


def like(old, new):
    """Without the fields that later releases have added."""
    if isinstance(old, dict):
        return {name: like(value, new[name]) for name, value in old.items()}
    if isinstance(old, list):
        return [like(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.in_process
def test_its_alerts_keep_working_with_no_command_typed(product, tmp_path):
    with tarfile.open(Path(__file__).with_name("release_fcb65e3.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "tar_filter", None)
        archive.extractall(tmp_path)
    exported = list(map(json.loads, (tmp_path / "export.jsonl").read_text().splitlines()))
    then = by_name(json.loads((tmp_path / "gap.json").read_text()))
    assert like(exported, product.lines("export")) == exported
    assert figures(by_name(product.json("gap", "--since", "all"))) == figures(then)

    numbers = itertools.count(1000)

    def talk(model, count):
        for number in itertools.islice(numbers, count):
            messages = [{"role": "user", "content": f"{HONEY} ({number})"}]
            server.post({"model": model, "user": f"user-{number}", "messages": messages})

    def notices(deployment):
        sent = (request.json() for request in hook.requests)
        return [(n["alert"], n["status"]) for n in sent if deployment in n["labels"].values()]

    product.env |= {"EVALGAP_GAP__EVERY_SECONDS": "1", "EVALGAP_BLIND_AFTER": "10"}
    with (
        Upstream(answering(NO_WARNING)) as upstream,
        Upstream(reply()) as hook,
        product.serving(
            "--upstream", upstream.url, "--sample-rate", 1, "--webhook", hook.url
        ) as server,
    ):
        talk("worse", 1)
        talk("no-text", 1)
        wait_for(lambda: product.log.read_text().count("finished judging again") == 5)
        talk("healthy", 40)
        server.settled(192)
        wait_for(lambda: notices("healthy") and notices("worse"))
        now = by_name(product.json("gap", "--since", "all"))
        wait_for(lambda: 'evalgap_not_compared{deployment="no-text"} 1' in server.get("/metrics"))

    assert notices("healthy") == [("EvalgapGapTriage", "firing")]
    assert notices("worse")[-1] == ("EvalgapGapTriage", "firing")
    assert now["worse"]["alert"]["since"] == then["worse"]["alert"]["since"]
    assert {each["instrument"] for each in now.values()}.isdisjoint([then["worse"]["instrument"]])
    assert figures(now)["worse"] == ("gap", 100, 41, 1, 0)
    assert figures(now)["healthy"] == ("gap", 100, 140, 1, pytest.approx(100 / 140))
    assert (now["no-text"]["status"], now["no-text"]["reason"]) == (
        "inconclusive",
        "instrument_mismatch",
    )


def by_name(report):
    return {each["deployment"]: each for each in report["deployments"]}


def figures(reports):
    names = ("status", "n_eval", "n_production", "expected_rate", "production_rate")
    return {name: tuple(each[field] for field in names) for name, each in reports.items()}
