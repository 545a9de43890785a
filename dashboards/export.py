"""The files of Grafana's `provisioning` folder, and Prometheus's rule file."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from evalgap.dashboards import contact_points, promql, shipped
from evalgap.dashboards.grafana_rules import GROUP, INTERVAL_SECONDS, grafana_rules
from evalgap.dashboards.prometheus_rules import rule_file
from evalgap.dashboards.sources import Json, Source, data_source
from evalgap.records import InputError

FOLDER = "evalgap"
PASSWORD_VARIABLE = "GRAFANA_CLICKHOUSE_PASSWORD"
DEFAULT_URLS = {
    Source.PROMETHEUS: "http://127.0.0.1:9090",
    Source.CLICKHOUSE: "http://127.0.0.1:8123",
}
_MOUNTED_AT = "/etc/grafana/provisioning"
_HEADING = "# Written by `evalgap grafana export`; see docs/grafana.md.\n"


def provisioning_files(
    source: Source,
    url: str,
    console_url: str,
    dashboards: Sequence[Json],
    receiver: str | None = None,
) -> dict[str, str]:
    """Each file's text, by its path."""
    connection = _literal(data_source(source, url))
    if source is Source.CLICKHOUSE:
        # With braces, Grafana would also expand a `$` within the password.
        connection["secureJsonData"] = {"password": f"${PASSWORD_VARIABLE}"}
    provider = {
        "name": FOLDER,
        "type": "file",
        "folder": FOLDER,
        "options": {"path": f"{_MOUNTED_AT}/{shipped.FOLDER}"},
    }
    group = {
        "name": GROUP,
        "folder": FOLDER,
        "interval": promql.duration(INTERVAL_SECONDS),
        # Grafana leaves the `$` of a query's macros alone.
        "rules": grafana_rules(source, source.uid, console_url, _literal(receiver)),
    }
    example = contact_points.webhook("$GRAFANA_WEBHOOK_URL")
    contact = {"name": example.pop("name"), "receivers": [example]}
    documents = {
        "datasources/evalgap.yaml": {"datasources": [connection]},
        "dashboards/evalgap.yaml": {"providers": [provider]},
        "alerting/evalgap-rules.yaml": {"groups": [group]},
        "alerting/evalgap-contact-point.yaml.example": {"contactPoints": [contact]},
    }
    files = {path: _yaml({"apiVersion": 1} | each) for path, each in documents.items()}
    for dashboard in dashboards:
        path = f"{shipped.FOLDER}/{dashboard['uid']}.json"
        files[path] = json.dumps(dashboard, indent=2, sort_keys=True) + "\n"
    if source is Source.PROMETHEUS:
        files["prometheus-rules.yaml"] = _yaml(rule_file(console_url))
    return files


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """They hold no secret, and Grafana, which runs as another user, must be able to read them."""
    try:
        for name, text in files.items():
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.exists():
                    parent.mkdir()
                    parent.chmod(0o755)
            path.write_text(text, encoding="utf-8")
            path.chmod(0o644)
    except OSError as error:
        raise InputError(f"cannot write {error.filename}: {error.strerror}") from error


def _literal(value: Any) -> Any:
    """Grafana reads `$NAME` in these files as an environment variable, and `$$` as a `$`."""
    if isinstance(value, dict):
        return {key: _literal(each) for key, each in value.items()}
    return value.replace("$", "$$") if isinstance(value, str) else value


def _yaml(document: Json) -> str:
    return _HEADING + yaml.safe_dump(document, sort_keys=False, width=100)
