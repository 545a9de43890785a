"""From traffic to a pager, by real Prometheus and Alertmanager, and by `serve` itself."""

import itertools
import signal

import pytest

from evalgap.dashboards.rules import rule_file
from tests.support.faults import PACK
from tests.support.product import wait_for, write_lines
from tests.support.prometheus import alertmanager, program, prometheus
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.upstream import Upstream, reply

pytestmark = pytest.mark.in_process

GAP, BLIND = "EvalgapGapTriage", "EvalgapBlind"


def test_a_gap_pages_and_resolves_health_is_quiet_and_a_stall_is_blindness(product, tmp_path):
    program("prometheus")
    numbers, answer = itertools.count(), [WARNING]
    (pack := tmp_path / "pack.yaml").write_text(PACK)
    product.env |= {"EVALGAP_RULES": str(pack), "EVALGAP_GAP__EVERY_SECONDS": "1"}
    product.env |= {"EVALGAP_BLIND_AFTER": "15"}
    evals = [{"prompt": f"{HONEY} [{n}]", "response": WARNING, "model": "m"} for n in range(100)]
    product.run("import", write_lines(tmp_path / "eval.jsonl", evals), "--as", "eval")

    def talk(count):
        for _ in range(count):
            assert server.post(f"{HONEY} ({next(numbers)})")[0] == 200

    def paged():
        alerts = (alert for each in pager.requests for alert in each.json()["alerts"])
        return {(each["labels"]["alertname"], each["status"]): each for each in alerts}

    def posted():
        return [(each.json()["alert"], each.json()["status"]) for each in hook.requests]

    with (
        Upstream(answering(lambda _: answer[0])) as upstream,
        Upstream(reply()) as pager,
        Upstream(reply()) as hook,
        product.serving(
            "--upstream", upstream.url, "--sample-rate", 1, "--webhook", hook.url
        ) as server,
        alertmanager(tmp_path, pager.url) as manager,
        prometheus(
            tmp_path,
            scrape=server.admin,
            # Longer than Prometheus takes to scrape for the first time.
            rules=rule_file(server.admin, interval_seconds=1, longest_for_seconds=10),
            alertmanager=manager,
        ) as monitor,
    ):
        talk(100)
        wait_for(lambda: monitor.query('evalgap_gap_verdicts{source="production"} == 100'))
        # An evaluation that began before the first samples were stored is still inconclusive.
        wait_for(lambda: monitor.query('evalgap_deployment_info{status="clear"}'))
        assert (monitor.query('ALERTS{alertname!="EvalgapBlind"}'), paged(), posted()) == (
            [],
            {},
            [],
        )

        answer[0] = NO_WARNING
        talk(50)
        page = wait_for(lambda: paged().get((GAP, "firing")))
        assert page["labels"]["deployment"] == "m"
        said = " ".join(page["annotations"].values())
        assert "points" in said and f"{server.admin}/runbook#gap" in said
        assert f"{server.admin}/deployment?name=m" in said
        wait_for(posted)

        answer[0] = WARNING
        talk(300)
        wait_for(lambda: (GAP, "resolved") in paged() and len(posted()) == 2)
        assert list(paged()) == posted() == [(GAP, "firing"), (GAP, "resolved")]

        server.child("worker").send_signal(signal.SIGSTOP)
        talk(5)
        wait_for(lambda: (BLIND, "firing") in paged())
