"""What the chart renders, and what it refuses."""

import json
import runpy
from functools import cache
from pathlib import Path

import pytest
import yaml

from evalgap import __version__
from evalgap.dashboards import export
from evalgap.dashboards.rules import rule_file
from evalgap.dashboards.sources import DataSource
from tests.support.kubernetes import CHART, IMAGE, by_name, example, helm, pod_templates, render
from tests.support.shared import ROOT

CONSOLE = "https://evalgap.example.com"
rendered = cache(render)


def secrets_of(template):
    [container] = template["spec"]["containers"]
    keys = {e["valueFrom"]["secretKeyRef"]["key"] for e in container["env"] if "valueFrom" in e}
    return keys | {v["secret"]["secretName"] for v in template["spec"]["volumes"] if "secret" in v}


def selected(selector, objects):
    templates = pod_templates(objects).items()
    return [
        part for part, each in templates if selector.items() <= each["metadata"]["labels"].items()
    ]


def refusal(profile, /, **values):
    return helm("template", CHART, "--values", example(profile), values=IMAGE | values, ok=False)


def test_the_schema_and_the_version_are_current():
    written = json.loads((CHART / "values.schema.json").read_text())
    made = runpy.run_path(ROOT / "helm" / "values_schema.py")["schema"]()
    assert written == made, "run: python helm/values_schema.py"
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == __version__


def test_with_no_values_it_names_all_that_is_missing():
    error = helm("template", CHART, ok=False)
    assert all(name in error for name in ("image.repository", "secrets.name", "settings.upstream"))


@pytest.mark.parametrize(
    ("profile", "values", "said"),
    [
        ("embedded", {"proxy": {"replica": 3}}, ["replica"]),
        ("embedded", {"settings": {"gap": {"tolerence": 0.1}}}, ["tolerence"]),
        ("embedded", {"settings": {"console_url": 'https://a/"{{'}}, ["console_url"]),
        ("embedded", {"image": {"repository": "evalgap:1"}}, ["repository"]),
        ("embedded", {"profile": "gateway"}, ["kafka.servers", "clickhouse.url"]),
        ("gateway", {"profile": "embedded"}, ["need the profile gateway"]),
        ("gateway", {"profile": "sidecar"}, ["modelServer.container", "remove settings.upstream"]),
        (
            "gateway",
            {"settings": {"port": 80, "kafka": {"partitions": 3}}, "networkPolicy": {"admin": []}},
            ["use ports.proxy", "only 3 would work", "keep Prometheus out"],
        ),
        (
            "vllm",
            {"modelServer": {"port": 8080}, "proxy": {"autoscaling": {"enabled": True}}},
            ["modelServer.port", "proxy.autoscaling.metrics"],
        ),
        (
            "gateway",
            {
                "settings": {
                    "rules": "built-in, a.yaml",
                    "deployments": {"d": {"rules": ["b.yml"]}},
                },
                "proxy": {"rollingUpdate": {"maxSurge": 0}},
                "worker": {"autoscaling": {"maxReplicas": 1}},
            },
            ["pack a.yaml", "pack b.yml", "proxy.rollingUpdate", "worker.autoscaling.minReplicas"],
        ),
    ],
)
def test_values_that_cannot_work_are_refused_by_name(profile, values, said):
    error = refusal(profile, **values)
    assert [each for each in said if each not in error] == []


def test_a_secret_in_the_values_is_refused_and_not_repeated():
    secret = "hunter2hunter2hunter2"
    settings = {
        "hash_key": secret,
        "tokens": {"admin": secret},
        "webhook": [secret],
        "kafka": {"password": secret},
        "clickhouse": {"password": secret},
    }
    error = refusal("gateway", settings=settings)
    assert error.count("would put a secret in a ConfigMap") == len(settings)
    assert secret not in error


def test_each_pod_gets_only_the_secrets_that_it_needs():
    more = {"ingestToken": {"key": "ingest"}, "webhook": {"name": "paging", "key": "webhook"}}
    objects = render("gateway", secrets=more | {"files": {"clickhouse": "store-ca"}})
    queue, store = {"hash-key", "kafka-password", "kafka-ca"}, {"clickhouse-password", "store-ca"}
    assert {part: secrets_of(each) for part, each in pod_templates(objects).items()} == {
        "proxy": queue | {"metrics-token", "ingest"},
        "worker": queue | store | {"openai-key"},
        "console": queue | store | {"metrics-token", "ingest", "admin-token", "webhook"},
        "migration": store,
    }


def test_the_console_has_the_ca_file_without_which_it_sends_no_webhook():
    objects = render("gateway", secrets={"files": {"upstream": "own-ca"}})
    assert "own-ca" in secrets_of(pod_templates(objects)["console"])


def test_a_new_judge_or_pack_restarts_no_proxy():
    def with_judging(**judging):
        deployments = {"support": {"prefix": "/support", **judging.pop("support", {})}}
        packs = {"own.yaml": judging.pop("pack", "")}
        settings = {"deployments": deployments, **judging}
        return pod_templates(render("vllm", settings=settings, packs=packs))

    before = with_judging()
    for after in (
        with_judging(judge=["openai/gpt-4o"], support={"rules": ["own.yaml"]}),
        with_judging(pack="rules: []"),
    ):
        assert [part for part in before if before[part] != after[part]] == ["worker", "console"]


def test_a_proxy_that_makes_the_topics_knows_how_long_text_may_be_kept():
    objects = render("gateway", settings={"retention": {"text_days": 1}})
    settings = yaml.safe_load(objects["ConfigMap", "evalgap-proxy"]["data"]["evalgap.yaml"])
    assert settings["retention"] == {"text_days": 1}


def test_an_upgrade_that_cannot_work_neither_replaces_the_workers_nor_migrates_later():
    objects = rendered("gateway")
    assert objects["Deployment", "evalgap-worker"]["spec"]["minReadySeconds"] >= 30
    assert objects["Job", "evalgap-migration"]["spec"]["activeDeadlineSeconds"] == 900


def test_a_value_that_is_left_blank_is_not_given():
    blank = {
        "packs": None,
        "networkPolicy": {"proxyRules": None},
        "secrets": {"modelKeys": None},
        "settings": {"clickhouse": {"ca_file": None}},
    }
    [job] = pod_templates(render("vllm", **blank))["migration"]["spec"]["containers"]
    assert "EVALGAP_CLICKHOUSE__CA_FILE" not in [each["name"] for each in job["env"]]


def test_a_label_that_an_operator_selects_by_replaces_the_chart_s_own():
    theirs = {"labels": {"app.kubernetes.io/instance": "theirs"}}
    values = IMAGE | dict.fromkeys(("serviceMonitor", "prometheusRule", "dashboards"), theirs)
    text = helm("template", "evalgap", CHART, "--values", example("gateway"), values=values)
    labelled = [each for each in text.split("\n---\n") if "instance: theirs" in each]
    assert len(labelled) > 2
    assert {each.count("app.kubernetes.io/instance") for each in labelled} == {1}


def test_only_proxies_run_the_slim_image():
    digest = "sha256:" + "0" * 64
    objects = render("vllm", proxyImage={"repository": "localhost:5000/slim", "digest": digest})
    images = {
        part: t["spec"]["containers"][0]["image"] for part, t in pod_templates(objects).items()
    }
    assert images.pop("proxy") == f"localhost:5000/slim:{__version__}@{digest}"
    assert set(images.values()) == {f"registry.example/evalgap:{__version__}"}


def test_the_model_server_is_stopped_after_the_proxy_and_has_time_for_it():
    pod = pod_templates(rendered("vllm"))["proxy"]["spec"]
    [model], [proxy] = pod["initContainers"], pod["containers"]
    assert (model["name"], model["restartPolicy"], proxy["args"]) == ("vllm", "Always", ["proxy"])
    waiting = proxy["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pod["terminationGracePeriodSeconds"] > waiting + 600 + 30 + 30


@pytest.mark.parametrize("profile", ["embedded", "gateway", "vllm"])
def test_every_container_has_a_read_only_root_and_no_service_links(profile):
    for template in pod_templates(rendered(profile)).values():
        pod = template["spec"]
        assert pod["enableServiceLinks"] is False
        for container in pod["containers"] + pod.get("initContainers", []):
            assert container["securityContext"]["readOnlyRootFilesystem"]


def ingress(objects):
    """Who may reach each part's ports. None is anyone."""
    policies = [each["spec"] for (kind, _), each in objects.items() if kind == "NetworkPolicy"]
    return {
        part: {rule["ports"][0]["port"]: rule.get("from") for rule in policy.get("ingress", [])}
        for policy in policies
        for part in selected(policy["podSelector"]["matchLabels"], objects)
    }


def test_the_proxy_s_clients_cannot_reach_an_admin_port():
    assert ingress(rendered("embedded")) == {"embedded": {8080: None}}
    assert ingress(rendered("vllm")) == {"proxy": {8080: None}, "worker": {}, "console": {}}
    peers = yaml.safe_load(example("gateway").read_text())["networkPolicy"]
    assert ingress(rendered("gateway")) == {
        "proxy": {8080: peers["clients"], 8081: peers["admin"]},
        "console": {8081: peers["admin"]},
        "worker": {},
    }


@pytest.mark.parametrize(
    ("profile", "parts"), [("embedded", ["embedded"]), ("gateway", ["console", "proxy"])]
)
def test_prometheus_scrapes_each_proxy_and_the_console_once(profile, parts):
    allowed = {"admin": [{"podSelector": {}}]}
    objects = render(profile, serviceMonitor={"enabled": True}, networkPolicy=allowed)
    monitor = objects["ServiceMonitor", "evalgap-metrics"]["spec"]
    [endpoint], [among] = monitor["endpoints"], monitor["selector"]["matchExpressions"]
    scraped = [
        part
        for (kind, _), service in objects.items()
        if kind == "Service"
        and monitor["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
        and service["metadata"]["labels"][among["key"]] in among["values"]
        and endpoint["port"] in [port["name"] for port in service["spec"]["ports"]]
        for part in selected(service["spec"]["selector"], objects)
    ]
    assert sorted(scraped) == parts
    assert endpoint["authorization"]["credentials"] == {"name": "evalgap", "key": "metrics-token"}


def test_the_rules_are_the_product_s_own_and_link_to_the_console():
    assert rendered("gateway")["PrometheusRule", "evalgap-alerts"]["spec"] == rule_file(CONSOLE)


@pytest.mark.parametrize("source", DataSource)
def test_so_are_the_dashboards(source):
    objects = render("gateway", dashboards={"source": source, "dataSourceUid": "ours"})
    found = [
        json.loads(text)
        for each in objects.values()
        if "grafana_dashboard" in each["metadata"]["labels"]
        for text in each["data"].values()
    ]
    assert found == export.dashboards(source, "ours", CONSOLE)


def test_the_longest_release_name_gives_names_that_fit():
    text = helm("template", "x" * 53, CHART, "--values", example("gateway"), values=IMAGE)
    names = [name for _, name in by_name(text)]
    assert len(names) == len(rendered("gateway"))
    assert max(map(len, names)) <= 63


@pytest.mark.parametrize("release", ["7b", "qwen2.5"])
def test_a_release_name_that_no_service_can_have_is_refused(release):
    command = ("template", release, CHART, "--values", example("embedded"))
    assert "fullnameOverride" in helm(*command, values=IMAGE, ok=False)
    helm(*command, values=IMAGE | {"fullnameOverride": "qwen"})


def test_another_chart_can_put_the_proxy_in_its_own_pods():
    manual = (ROOT / "docs" / "kubernetes.md").read_text()
    template = manual.partition("```gotemplate\n")[2].partition("```")[0]
    Path("own/templates").mkdir(parents=True)
    Path("own/templates/model.yaml").write_text(template)
    dependency = {"name": "evalgap", "version": "*"}
    chart = {"apiVersion": "v2", "name": "own", "version": "1.0.0", "dependencies": [dependency]}
    Path("own/Chart.yaml").write_text(json.dumps(chart))
    # A package must hold the files that the checkout only links to.
    helm("package", CHART, "--destination", "own/charts")
    values = yaml.safe_load(example("vllm").read_text()) | IMAGE
    values |= {"modelServer": {}, "proxy": {"create": False}, "prometheusRule": {"enabled": True}}

    objects = by_name(helm("template", "evalgap", "own", values={"evalgap": values}))

    assert objects["PrometheusRule", "evalgap-alerts"]["spec"] == rule_file()
    assert selected(objects["Service", "evalgap"]["spec"]["selector"], objects) == ["model"]
    own, usual = pod_templates(objects)["model"], pod_templates(rendered("vllm"))["proxy"]
    for field in ("containers", "terminationGracePeriodSeconds"):
        assert own["spec"][field] == usual["spec"][field]
    assert own["metadata"]["annotations"].items() < usual["metadata"]["annotations"].items()
