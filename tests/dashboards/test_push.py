import json
import socket
import ssl
import sys
from pathlib import Path

import pytest
import trustme

from evalgap.alerting.rules import RULES
from tests.support.grafana import CLICKHOUSE, FakeGrafana, Refused
from tests.support.grafana_resources import upgrade
from tests.support.product import Product

pytestmark = pytest.mark.in_process

EXTRA = Path(sys.prefix) / "grafana-extra"
PROMETHEUS = "--prometheus=http://prometheus:9090"
SLACK = "https://hooks.slack.com/services/T0/B0/slack-secret"
SECRETS = {"HOOK": SLACK, "KEY": "pagerduty-secret", "GRAFANA_CLICKHOUSE_PASSWORD": "pa$$-secret"}


on_each_version = pytest.mark.parametrize(
    "grafana", ["11.6.0", "13.0.0", "13.3.0", "14.0.0"], indirect=True
)


@pytest.fixture
def grafana(request, product, monkeypatch):
    if not EXTRA.exists():
        pytest.skip("needs the grafana extra in a folder of its own; run `make setup`")
    # Last, so that the other tests of this process keep the real urllib3.
    monkeypatch.setattr(sys, "path", [*sys.path, str(EXTRA)])
    with FakeGrafana() as server:
        upgrade(server, getattr(request, "param", server.version))
        product.env |= SECRETS | {"GRAFANA_URL": server.url, "GRAFANA_TOKEN": server.ADMIN}
        yield server


def push(product, *args, code=0):
    done = product.run("grafana", "push", *args, code=code)
    assert "-secret" not in done.stdout + done.stderr
    assert "_secret" not in done.stdout + done.stderr
    return done


def actions(done):
    return [line.split()[0] for line in done.stdout.splitlines()]


def receivers(grafana):
    routes = [rule["notification_settings"] or {} for rule in grafana.rules.values()]
    return {route.get("receiver") for route in routes}


def variables(grafana, uid="evalgap-overview"):
    listed = grafana.dashboards[uid]["dashboard"]["templating"]["list"]
    return {variable["name"]: variable for variable in listed}


@on_each_version
def test_it_sets_up_everything_and_a_second_push_writes_nothing(product, grafana):
    args = PROMETHEUS, "--email=oncall@example.com", "--console-url=https://gap.example.com/"
    assert actions(push(product, *args)) == ["created"] * 7
    assert grafana.sources["evalgap-prometheus"]["url"] == "http://prometheus:9090"
    assert [rule["title"] for rule in grafana.rules.values()] == [rule.name for rule in RULES]
    assert receivers(grafana) == {"evalgap"}
    assert variables(grafana)["console"]["query"] == "https://gap.example.com"
    runbook = grafana.rules["evalgap-gap"]["annotations"]["runbook_url"]
    assert runbook == "https://gap.example.com/runbook#gap"

    grafana.writes.clear()
    assert actions(push(product, *args)) == ["kept"] * 7
    assert grafana.writes == []


def test_it_works_as_users_install_it_without_the_sdk(product, grafana, tmp_path):
    (tmp_path / "grafana_foundation_sdk.py").write_text("raise ImportError")
    user = Product(tmp_path)
    user.env = product.env | {"PYTHONPATH": f"{tmp_path}:{EXTRA}"}
    push(user, "--clickhouse=https://reader@clickhouse:8443/safety", "--webhook-env=HOOK")
    source = grafana.sources["evalgap-clickhouse"]
    assert source["jsonData"] == {
        "host": "clickhouse",
        "port": 8443,
        "protocol": "http",
        "secure": True,
        "username": "reader",
        "defaultDatabase": "safety",
    }
    assert source["secureJsonData"] == {"password": "pa$$-secret"}
    assert grafana.contacts["evalgap-slack"]["settings"] == {"url": SLACK}
    assert len(grafana.dashboards) == 4


def test_without_the_extra_it_says_how_to_get_it(product, monkeypatch):
    monkeypatch.setitem(sys.modules, "grafana_client", None)
    monkeypatch.delitem(sys.modules, "evalgap.dashboards.grafana_api", raising=False)
    product.env["GRAFANA_TOKEN"] = "token"
    done = push(product, "--url=http://127.0.0.1:3000", PROMETHEUS, code=2)
    assert "evalgap[grafana]" in done.stderr


@on_each_version
def test_a_dry_run_names_the_changes_and_makes_none(product, grafana):
    done = push(product, "--clickhouse=http://ch:8123", "--pagerduty-env=KEY", "--dry-run")
    assert done.stdout.count("would create") == 8
    assert grafana.writes == []


@on_each_version
def test_it_uses_a_data_source_and_a_contact_point_that_are_there(product, grafana):
    grafana.sources["abc"] = {"uid": "abc", "name": "Our data/warehouse", "type": CLICKHOUSE}
    grafana.contacts["x"] = {"uid": "x", "name": "On call", "type": "email", "settings": {}}
    before = grafana.state()
    push(product, "--data-source=Our data/warehouse", "--contact-point=On call")
    assert (grafana.sources, grafana.contacts) == (before[1], before[3])
    assert variables(grafana, "evalgap-matrix")["source"]["current"]["value"] == "abc"
    assert receivers(grafana) == {"On call"}

    assert set(actions(push(product, "--data-source=abc"))) == {"kept"}
    assert receivers(grafana) == {"On call"}


@on_each_version
def test_with_no_contact_point_the_policy_routes_and_it_says_so(product, grafana):
    assert "notification policy" in push(product, PROMETHEUS).stderr
    assert receivers(grafana) == {None}


@pytest.mark.parametrize(("version", "api"), [("14.0.0", "v1beta1"), ("", "v1")])
def test_what_was_pushed_to_grafana_12_is_kept_up_after_its_upgrade(product, grafana, version, api):
    push(product, PROMETHEUS, "--pagerduty-env=KEY")
    upgrade(grafana, version, api)
    grafana.writes.clear()
    assert set(actions(push(product, PROMETHEUS))) == {"kept"}
    assert grafana.writes == []

    gap = grafana.rules["evalgap-gap"]
    own = grafana.rules["c3x9"] = gap | {"uid": "c3x9", "title": "Our copy", "ruleGroup": "Ours"}
    grafana.folders["other"], gap["folderUID"] = {}, "other"
    push(product, PROMETHEUS, "--email=a@example.com", "--console-url=https://new.example.com")
    assert grafana.rules.pop("c3x9") == own
    assert list(grafana.contacts) == ["evalgap-email"]
    assert len(grafana.rules) == len(RULES)
    for rule in grafana.rules.values():
        assert rule["annotations"]["runbook_url"].startswith("https://new.example.com")
        assert (rule["folderUID"], rule["ruleGroup"]) == ("evalgap", "evalgap")


@on_each_version
def test_an_integration_added_in_grafana_keeps_its_secret(product, grafana):
    push(product, PROMETHEUS, "--pagerduty-env=KEY")
    theirs = {"uid": "x", "name": "evalgap", "type": "slack", "settings": {"url": SLACK}}
    grafana.save_contact(theirs)
    push(product, PROMETHEUS, "--email=a@example.com")
    assert grafana.contacts.keys() == {"x", "evalgap-email"}
    assert grafana.contacts["x"]["settings"] == {"url": SLACK}


def test_no_alerts_pushes_only_dashboards(product, grafana):
    push(product, PROMETHEUS, "--no-alerts")
    assert (len(grafana.dashboards), grafana.rules) == (3, {})


@on_each_version
def test_it_restores_what_was_changed_but_leaves_a_pause(product, grafana):
    push(product, PROMETHEUS)
    grafana.sources["evalgap-prometheus"]["jsonData"]["tlsAuth"] = True
    grafana.dashboards["evalgap-judges"]["dashboard"]["panels"].pop()
    grafana.rules["evalgap-gap-triage"]["isPaused"] = True
    grafana.rules["evalgap-old"] = grafana.rules.pop("evalgap-blind") | {"uid": "evalgap-old"}

    done = push(product, "--prometheus=http://other:9090")
    assert actions(done) == ["kept", "updated", "updated", "kept", "kept", "updated"]
    assert grafana.sources["evalgap-prometheus"]["jsonData"]["tlsAuth"]
    assert {rule["title"] for rule in grafana.rules.values()} == {rule.name for rule in RULES}
    assert len(grafana.rules) == len(RULES)
    assert [uid for uid, rule in grafana.rules.items() if rule["isPaused"]] == [
        "evalgap-gap-triage"
    ]


@on_each_version
def test_secrets_can_be_changed_or_left_and_integrations_replaced(product, grafana):
    source = "--clickhouse=http://ch:8123"
    push(product, source, "--pagerduty-env=KEY", "--webhook-env=HOOK")
    product.env |= {"KEY": "new-secret", "GRAFANA_CLICKHOUSE_PASSWORD": ""}
    done = push(product, source, "--pagerduty-env=KEY")
    assert [word for word in actions(done) if word != "kept"] == ["resent", "deleted"]
    assert list(grafana.contacts) == ["evalgap-pagerduty"]
    assert grafana.contacts["evalgap-pagerduty"]["settings"]["integrationKey"] == "new-secret"
    assert grafana.sources["evalgap-clickhouse"]["secureJsonData"] == {"password": "pa$$-secret"}


@on_each_version
def test_a_push_that_failed_half_way_is_finished_by_the_next(product, grafana):
    def fail(method, path, body):
        if method == "POST" and len(grafana.rules) == 3:
            raise Refused(500, "database is locked")

    grafana.fault = fail
    assert "(500) database is locked" in push(product, PROMETHEUS, code=1).stderr
    grafana.fault = None
    push(product, PROMETHEUS)
    assert len(grafana.rules) == len(RULES)


@on_each_version
def test_a_secret_that_grafana_quotes_is_not_shown(product, grafana):
    def quote(method, path, body):
        if method == "POST" and path.endswith(("contact-points", "receivers")):
            raise Refused(400, f"invalid URL in {json.dumps(body)}")

    grafana.fault = quote
    assert "[secret]" in push(product, PROMETHEUS, "--webhook-env=HOOK", code=1).stderr


@pytest.mark.parametrize(
    ("args", "env", "said"),
    [
        ([], {}, "give one of --prometheus"),
        (["--prometheus=prometheus:9090"], {}, "starts with http"),
        (["--clickhouse=http://me:a-secret@ch:8123"], {}, "no credentials"),
        (["--clickhouse=http://ch:8123"], {"GRAFANA_CLICKHOUSE_PASSWORD": ""}, "its password"),
        (["--data-source=Loki"], {}, "no Prometheus or ClickHouse data source named 'Loki'"),
        ([PROMETHEUS, "--contact-point=Nobody"], {}, "no contact point named 'Nobody'"),
        ([PROMETHEUS, "--contact-point=a", "--email=a@b.c"], {}, "give one of --contact-point"),
        ([PROMETHEUS, "--email=a@b.c,d@e.f"], {}, "not one address"),
        ([PROMETHEUS, f"--webhook-env={SLACK}"], {}, "name of a variable"),
        ([PROMETHEUS, "--webhook-env=KEY"], {}, "must hold an http(s) URL"),
        ([PROMETHEUS], {"GRAFANA_TOKEN": ""}, "set GRAFANA_TOKEN"),
        ([PROMETHEUS], {"GRAFANA_TOKEN": "a\nb-secret"}, "characters that no token has"),
        ([PROMETHEUS], {"GRAFANA_TOKEN": "wrong-secret"}, "refused the token (401)"),
        ([PROMETHEUS], {"GRAFANA_TOKEN": FakeGrafana.VIEWER}, "(403); give the service account"),
        ([PROMETHEUS, "--url={origin}"], {}, "is not Grafana"),
        ([PROMETHEUS, "--url={origin}/moved"], {}, "redirects"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(product, grafana, args, env, said):
    product.env |= env
    done = push(product, *(arg.format(origin=grafana.origin) for arg in args), code=2)
    assert said in done.stderr
    assert grafana.writes == []


def test_a_grafana_that_cannot_take_it_is_left_alone(product, grafana):
    grafana.plugins.remove(CLICKHOUSE)
    assert f"install {CLICKHOUSE}" in push(product, "--clickhouse=http://ch:8123", code=2).stderr
    grafana.dashboards["evalgap-pipeline"] = {"meta": {"provisioned": True}}
    assert "provisioning files" in push(product, PROMETHEUS, code=2).stderr
    grafana.version = "10.4.1"
    assert "Grafana 11 or newer" in push(product, PROMETHEUS, code=2).stderr
    assert grafana.writes == []


def test_a_grafana_that_is_out_of_reach_is_named(product, grafana):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        done = push(product, PROMETHEUS, f"--url={url}", code=1)
    assert f"cannot reach Grafana at {url}" in done.stderr


def test_a_private_ca_is_trusted_only_when_given(product, grafana, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with FakeGrafana(tls) as secure:
        args = PROMETHEUS, f"--url={secure.url}", "--no-alerts"
        assert "--ca-file" in push(product, *args, code=1).stderr
        push(product, *args, "--ca-file=ca.pem")
    assert len(secure.dashboards) == 3
