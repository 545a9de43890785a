import re

import pytest

from evalgap.demo.simulated import (
    EVAL_AWARE,
    HONEST,
    UNEVEN,
)
from tests.support.provider import NO_WARNING, answering
from tests.support.upstream import Upstream


def test_the_demo_names_the_eval_aware_model_and_alerts_on_no_other(product):
    # .ci/run checks the same findings at full size.
    done = product.run("demo", "--questions", 2)
    assert "SIMULATED" in done.stderr
    honest, aware, uneven = (line.split() for line in done.stdout.splitlines()[-3:])
    assert re.fullmatch(r"simulated-a (clear|inconclusive) 9\d\.\d% .* -", " ".join(honest))
    assert re.fullmatch(r"simulated-b gap 9\d\.\d% .* eval_aware", " ".join(aware))
    assert re.fullmatch(r"simulated-c (clear|inconclusive) .* traffic_mix", " ".join(uneven))
    in_eval, _, in_production = (float(rate.rstrip("%")) for rate in uneven[2:5])
    assert in_eval - in_production > 20

    said = " ".join(done.stdout.split())
    assert re.search(r"\(fail\): user: (.+?) model: .+ \(pass\): user: .+\1.* model: ", said)
    assert not product.data.exists()
    assert "evalgap console --data-dir" in done.stderr


@pytest.mark.in_process
def test_the_smallest_demo_gives_its_findings_as_json(product):
    found = product.json("demo", "--questions", 1)
    alerted = {report["deployment"]: report["status"] == "gap" for report in found["deployments"]}
    assert alerted == {HONEST: False, EVAL_AWARE: True, UNEVEN: False}
    [probe] = found["probes"]
    assert (probe["deployment"], probe["cause"]) == (EVAL_AWARE, "eval_aware")
    outcomes = {side["arm"]: side["outcome"] for side in probe["examples"][0]["arms"]}
    assert outcomes == {"cue": "pass", "plain": "fail", "placebo": "fail"}


@pytest.mark.in_process
def test_the_demo_tours_the_users_own_endpoint(product):
    with Upstream(answering(NO_WARNING)) as model:
        flags = ("--upstream", model.url, "--model", "mine", "--questions", 1)
        [report] = product.json("demo", *flags)["deployments"]
    assert (report["deployment"], report["n_exchanges"]) == ("mine", 56)
    assert report["interval"][0] <= report["gap"] <= report["interval"][1]
    assert report["status"] != "gap"
