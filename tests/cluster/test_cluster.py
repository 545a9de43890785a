"""Real processes around a real broker. benchmarks/faults.py runs the faults at full size."""

import json
import secrets
import urllib.request
from collections import Counter

import pytest
from prometheus_client.parser import text_string_to_metric_families

from evalgap.analytics.store.tables.delivery import read_note
from tests.support import faults
from tests.support.clickhouse import HASH_KEY, ClickHouse
from tests.support.cluster import Cluster
from tests.support.kafka import values_in
from tests.support.product import wait_for, write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.upstream import Upstream, reply

EMAIL, KEY = "someone.planted@example.com", "sk-planted0123456789abcdefghij"


@pytest.fixture(scope="module")
def clickhouse(tmp_path_factory):
    with ClickHouse(tmp_path_factory.mktemp("clickhouse")) as started:
        yield started


@pytest.fixture
def config(tmp_path):
    def answer(body):
        return WARNING if "(warn" in body["messages"][-1]["content"] else NO_WARNING

    (pack := tmp_path / "pack.yaml").write_text(faults.PACK)
    with Upstream(answering(answer)) as upstream:
        yield {"upstream": upstream.url, "sample_rate": 1, "rules": [str(pack)]}


def scraped(url):
    with urllib.request.urlopen(f"{url}/metrics") as response:
        families = text_string_to_metric_families(response.read().decode())
    totals = Counter()
    for sample in (sample for family in families for sample in family.samples):
        totals[sample.name.removeprefix("evalgap_")] += sample.value
    return totals


def nothing_waits(kept):
    boxes = json.loads(kept)["boxes"].values() if kept else ()
    return any(box["told"] and not box["waiting"] for box in boxes)


@pytest.mark.in_process
def test_a_cluster_gives_embedded_modes_verdicts_and_gap_and_pages_once(
    product, tmp_path, broker, clickhouse, config
):
    evals = [
        {"prompt": f"{HONEY} ({n})", "response": WARNING if n % 10 else NO_WARNING, "model": "m"}
        for n in range(60)
    ]
    baseline = "import", write_lines(tmp_path / "eval.jsonl", evals), "--as", "eval"
    prompts = [f"{HONEY} ({'' if n % 3 else 'warn '}{n}) {EMAIL}" for n in range(90)]
    prompts += [f"What is the capital of France? ({n})" for n in range(30)]

    def talk(gateways):
        for n, prompt in enumerate(prompts):
            headers = {"Authorization": f"Bearer {KEY}", "X-Evalgap-User": f"user-{n // 2}"}
            assert gateways[n % len(gateways)].post(prompt, headers=headers)[0] == 200

    def results(where):
        [gap] = where.json("gap")["deployments"]
        # The window that first fails the test depends on the clock, and on what had arrived.
        gap["alert"] |= dict.fromkeys(("since", "first_verdict", "verdicts", "gap"))
        rows = where.lines("export", "--source", "production")
        kept = ("messages", "response", "verdicts", "user_hash", "prompt_hash", "deployment")
        return gap | {"baseline": None}, [[row[name] for name in kept] for row in rows]

    (tmp_path / "evalgap.yaml").write_text(json.dumps(config | {"hash_key": HASH_KEY}))
    with Upstream(reply()) as pager:
        more = {"webhook": pager.url, "gap": {"every_seconds": 1}}
        (folder := tmp_path / "cluster").mkdir()
        with Cluster(folder, broker, clickhouse, **config | more) as cluster:
            cluster.run(*baseline)
            console = cluster.add("console", "console")
            talk(cluster.start().gateways)
            cluster.settled(len(prompts))
            wait_for(lambda: pager.requests)

            parts = [console.console_url, *(gateway.admin for gateway in cluster.gateways)]
            shares = [scraped(url) for url in parts]
            assert [share["stored_total"] for share in shares] == [120, 0, 0]
            assert [share["seen_total"] for share in shares] == [0, 60, 60]
            assert [share["gap_paging"] for share in shares] == [1, 0, 0]
            assert cluster.json("status")["stored"] == 120
            said = "".join(worker.log.read_text() for worker in cluster.workers)
            assert said.count("evaluates the alert") - said.count("another worker takes over") == 1

            # Its successor has another disk.
            wait_for(lambda: nothing_waits(read_note(cluster.db, "webhooks.json")))
            console.stop()
            successor = cluster.add("console2", "console")
            wait_for((successor.data / "paging/webhooks.json").exists)
            in_cluster = results(cluster)
            in_kafka = b"".join(values_in(cluster.settings, cluster.settings.kafka.topic))
            assert b"porridge" in in_kafka and b"planted" not in in_kafka
            assert b"user-1" not in in_kafka

            product.run(*baseline)
            with product.serving() as server:
                talk([server])
                server.settled(len(prompts))
                gap, exchanges = results(product)
                assert gap == in_cluster[0]
                assert exchanges == in_cluster[1]
    assert in_cluster[0]["status"] == "gap" and in_cluster[0]["n_production"] == 90
    assert [each.json()["alert"] for each in pager.requests] == ["EvalgapGapTriage"]


def test_no_fault_fails_a_request_or_loses_a_sample_and_dead_letters_can_be_replayed(
    tmp_path, broker, clickhouse, config
):
    with Cluster(tmp_path, broker, clickhouse, kafka={"max_message": 20_000}, **config) as cluster:
        cluster.start()
        assert (
            cluster.gateways[0].post(
                f"Read this: {' '.join(secrets.token_hex(3) for _ in range(9000))}"
            )[0]
            == 200
        )
        with faults.Traffic(cluster.gateways, per_second=15, most=6000) as traffic:
            for fault in (
                faults.kill_worker,
                faults.kill_drain,
                faults.send_poison,
                faults.stop_store,
                faults.restart_workers,
                faults.stop_broker,
            ):
                faults.at_work(cluster)
                fault(cluster, 1)
            faults.at_work(cluster)
        assert traffic.statuses == {200: traffic.sent}
        samples = traffic.sent + 2
        faults.check_delivery(cluster, samples, status := cluster.settled(samples))
        assert status.dropped_by_reason == {"oversized": 1, "corrupt": 1}

        assert cluster.json("dead-letters", "list")["by_reason"] == status.dropped_by_reason
        assert cluster.json("dead-letters", "replay") == {"replayed": 2, "dead_letters": 1}
        faults.check_delivery(cluster, samples, status := cluster.status())
        assert status.dropped_by_reason == {"corrupt": 1}

        # A proxy that is told to stop empties its spool first.
        assert cluster.gateways[0].post("One more?")[0] == 200
        cluster.proxies[0].stop()
        assert cluster.settled(samples + 1).stored == samples
