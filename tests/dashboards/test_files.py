import json
import re
import stat
import subprocess

import pytest
import yaml

from evalgap.dashboards.design.__main__ import committed_files
from tests.support.llama import CACHE
from tests.support.prometheus import program, promtool
from tests.support.shared import ROOT

COMMITTED = ROOT / "dashboards" / "provisioning"
SCHEMA = CACHE / "grafana-schema" / "node_modules"

# JSON has an enum's values and not its members. The schema leaves a panel's options open, and
# publishes them by the kind of panel.
_TYPES = """
import type * as schema from "@grafana/schema";
import type * as stat from "%(panels)s/stat/panelcfg/x/StatPanelCfg_types.gen";
import type * as table from "%(panels)s/table/panelcfg/x/TablePanelCfg_types.gen";
import type * as timeseries from "%(panels)s/timeseries/panelcfg/x/TimeSeriesPanelCfg_types.gen";
type Json<T> = T extends string ? `${T}` : T extends object ? { [K in keyof T]: Json<T[K]> } : T;
type stat = { options: stat.Options; custom: {} };
type table = { options: table.Options; custom: Partial<schema.TableFieldOptions> };
type timeseries = { options: timeseries.Options; custom: timeseries.FieldConfig };
""" % {"panels": "@grafana/schema/dist/esm/raw/composable"}  # noqa: UP031


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_text() for p in folder.rglob("*") if p.is_file()}


def test_the_committed_files_are_current():
    built, committed = committed_files(), files_in(COMMITTED)
    stale = [name for name in {*built, *committed} if built.get(name) != committed.get(name)]
    assert stale == [], "run `make dashboards`"


def declarations(board):
    yield "schema.Dashboard", board
    for panel in board["panels"]:
        if (kind := panel["type"]) != "row":
            config = panel["fieldConfig"]
            yield f'{kind}["options"]', panel.get("options", {})
            yield f'{kind}["custom"]', config["defaults"].get("custom", {})
            for override in config["overrides"]:
                named = ((p["id"].partition("custom."), p["value"]) for p in override["properties"])
                for (plain, _, custom), value in named:
                    own = f'{kind}["custom"]' if custom else "schema.FieldConfig"
                    yield own, {custom or plain: value}


def test_the_dashboards_pass_grafanas_schema_and_a_slip_does_not(tmp_path):
    if not (SCHEMA / "@grafana" / "schema").exists():
        pytest.skip("needs @grafana/schema and typescript from npm; see docs/contributing.md")
    boards = [json.loads(path.read_text()) for path in sorted(COMMITTED.rglob("*.json"))]
    slip = json.loads(json.dumps(boards[0]).replace('"absolute"', '"absolut"', 1))
    for name, given in (("committed", boards), ("slip", [slip])):
        declared = (pair for board in given for pair in declarations(board))
        lines = (
            f"const _{n}: Json<{kind}> = {json.dumps(v)};" for n, (kind, v) in enumerate(declared)
        )
        (tmp_path / f"{name}.ts").write_text(_TYPES + "\n".join(lines))
    (tmp_path / "node_modules").symlink_to(SCHEMA)
    flags = ["--strict", "--noEmit", "--skipLibCheck", "--lib", "es2020", "--module", "preserve"]
    command = [program("node"), SCHEMA / "typescript/bin/tsc", *flags, "committed.ts", "slip.ts"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert set(re.findall(r"^(\S+?)\(\d+,\d+\): error", said, re.M)) == {"slip.ts"}, said


def test_panels_do_not_overlap():
    for path in COMMITTED.rglob("*.json"):
        places = [panel["gridPos"] for panel in json.loads(path.read_text())["panels"]]
        cells = [
            (at["x"] + x, at["y"] + y)
            for at in places
            for x in range(at["w"])
            for y in range(at["h"])
        ]
        assert len(cells) == len(set(cells)) == 24 * len({y for _, y in cells}), path.name


@pytest.mark.in_process
def test_export_writes_the_committed_files_by_default_for_grafana_to_read(product, tmp_path):
    product.run("grafana", "export", "new/out")
    out = tmp_path / "new" / "out"
    assert files_in(out) == files_in(COMMITTED / "prometheus")
    assert all(path.stat().st_mode & stat.S_IROTH for path in (out, *out.rglob("*")))
    promtool("check", "rules", out / "prometheus-rules.yaml")


@pytest.mark.in_process
def test_export_takes_the_consoles_address_and_keeps_dollars_from_grafana(product, tmp_path):
    product.env |= {
        "EVALGAP_CONSOLE_URL": "https://$team.example.com/",
        "GRAFANA_CLICKHOUSE_PASSWORD": "a secret",
    }
    product.run("grafana", "export", "out", "--clickhouse=http://ch:8123", "--contact-point=$5 ops")
    files = files_in(tmp_path / "out")
    assert not any(re.search(r"127\.0\.0\.1|a secret", text) for text in files.values())
    (source,) = yaml.safe_load(files["datasources/evalgap.yaml"])["datasources"]
    assert source["secureJsonData"] == {"password": "$GRAFANA_CLICKHOUSE_PASSWORD"}
    (group,) = yaml.safe_load(files["alerting/evalgap-rules.yaml"])["groups"]
    for rule in group["rules"]:
        assert rule.pop("notification_settings")["receiver"] == "$$5 ops"
        assert rule["annotations"]["runbook_url"].startswith("https://%24team.example.com/run")
        (query, *_) = rule.pop("data")
        assert (query["datasourceUid"], "$$" in query["model"]["rawSql"]) == (source["uid"], False)
        assert "$" not in json.dumps(rule)


@pytest.mark.in_process
def test_export_names_a_place_that_it_cannot_write_to(product, tmp_path):
    (tmp_path / "taken").write_text("")
    assert "cannot write taken" in product.run("grafana", "export", "taken", code=2).stderr
