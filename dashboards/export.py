"""Fits the committed dashboards and alert rules to one installation, as provisioning files.

Also creates the read-only ClickHouse user that Grafana connects as.
"""

import hashlib
import json
import re
import secrets
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from evalgap.dashboards import promql, rules
from evalgap.dashboards.rules import GROUP, INTERVAL_SECONDS, grafana_rules, rule_file
from evalgap.dashboards.sources import DataSource, Json, data_source
from evalgap.records import InputError
from evalgap.settings.sections import ClickHouseSettings

DASHBOARDS = "dashboards/evalgap"
"""The dashboards' folder within a data source's provisioning files."""

VIEWS = ("v_metrics", "v_evaluations", "v_verdicts", "v_votes")
TEXT_VIEWS = ("v_texts", "v_reasons")
# The plugin sets a time limit on each query, which `readonly` alone would refuse.
_READER_SETTINGS = "readonly = 1, max_execution_time = 60 CHANGEABLE_IN_READONLY"

FOLDER = "evalgap"
PASSWORD_VARIABLE = "GRAFANA_CLICKHOUSE_PASSWORD"
DEFAULT_URLS = {
    DataSource.PROMETHEUS: "http://127.0.0.1:9090",
    DataSource.CLICKHOUSE: "http://127.0.0.1:8123",
}
_MOUNTED_AT = "/etc/grafana/provisioning"
_HEADING = "# Written by `evalgap grafana export`; see docs/alerts.md.\n"


def dashboards(source: DataSource, uid: str, console_url: str) -> list[Json]:
    """The committed dashboards, pointed at the data source `uid` and at the console."""
    folder = files("evalgap.dashboards") / "provisioning" / source / DASHBOARDS
    found = [
        json.loads(file.read_bytes())
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".json")
    ]
    for dashboard in found:
        variables = {each["name"]: each for each in dashboard["templating"]["list"]}
        variables["source"]["current"] = {"text": uid, "value": uid}
        variables["console"]["query"] = console_url
    return found


def reader_statements(
    user: str, store: ClickHouseSettings, password: str, *, with_text: bool
) -> list[str]:
    """The SQL that creates Grafana's ClickHouse user, who can read the views and nothing else.

    Running it again revokes whatever else the user had been granted.
    """
    if not re.fullmatch(r"[\w-]+", user, re.ASCII):
        raise InputError("the user's name may hold only letters, digits, - and _")
    if user in ("default", store.username):
        raise InputError(f"give Grafana a user of its own: this would take all rights from {user}")
    database, on_cluster = store.database, f" ON CLUSTER '{store.cluster}'" * bool(store.cluster)
    salt = secrets.token_hex(16)
    digest = hashlib.sha256((password + salt).encode()).hexdigest()
    views = VIEWS + TEXT_VIEWS * with_text
    return [
        f"CREATE USER OR REPLACE `{user}`{on_cluster}"
        f" IDENTIFIED WITH sha256_hash BY '{digest}' SALT '{salt}'"
        f" DEFAULT DATABASE `{database}` SETTINGS {_READER_SETTINGS}",
        *(f"GRANT{on_cluster} SELECT ON `{database}`.{view} TO `{user}`" for view in views),
    ]


def provisioning_files(
    source: DataSource,
    url: str,
    console_url: str,
    dashboards: Sequence[Json],
    receiver: str | None = None,
) -> dict[str, str]:
    """Each file's text, by its path."""
    connection = _escape_dollars(data_source(source, url))
    if source is DataSource.CLICKHOUSE:
        # With braces, Grafana would also expand a `$` within the password.
        connection["secureJsonData"] = {"password": f"${PASSWORD_VARIABLE}"}
    provider = {
        "name": FOLDER,
        "type": "file",
        "folder": FOLDER,
        "options": {"path": f"{_MOUNTED_AT}/{DASHBOARDS}"},
    }
    group = {
        "name": GROUP,
        "folder": FOLDER,
        "interval": promql.duration(INTERVAL_SECONDS),
        # Grafana leaves the `$` of a query's macros alone.
        "rules": grafana_rules(source, source.uid, console_url, _escape_dollars(receiver)),
    }
    example = rules.webhook("$GRAFANA_WEBHOOK_URL")
    contact = {"name": example.pop("name"), "receivers": [example]}
    documents = {
        "datasources/evalgap.yaml": {"datasources": [connection]},
        "dashboards/evalgap.yaml": {"providers": [provider]},
        "alerting/evalgap-rules.yaml": {"groups": [group]},
        "alerting/evalgap-contact-point.yaml.example": {"contactPoints": [contact]},
    }
    files = {path: _yaml({"apiVersion": 1} | each) for path, each in documents.items()}
    for dashboard in dashboards:
        path = f"{DASHBOARDS}/{dashboard['uid']}.json"
        files[path] = json.dumps(dashboard, indent=2, sort_keys=True) + "\n"
    if source is DataSource.PROMETHEUS:
        files["prometheus-rules.yaml"] = _yaml(rule_file(console_url))
    return files


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """Write the files world-readable. They hold no secret, and Grafana runs as another user."""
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


def _escape_dollars(value: Any) -> Any:
    """Escape `$` as `$$`, since Grafana reads `$NAME` in these files as an environment variable."""
    if isinstance(value, dict):
        return {key: _escape_dollars(each) for key, each in value.items()}
    return value.replace("$", "$$") if isinstance(value, str) else value


def _yaml(document: Json) -> str:
    return _HEADING + yaml.safe_dump(document, sort_keys=False, width=100)
