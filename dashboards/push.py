"""Brings a Grafana up to date. `plan` reads everything before `apply_step` writes anything.

The notification policy is never touched: each rule names its own contact point.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from evalgap.dashboards import export
from evalgap.dashboards import rules as contact_points
from evalgap.dashboards.export import FOLDER
from evalgap.dashboards.grafana_alerting import Alerting, LegacyAlerting
from evalgap.dashboards.grafana_api import Grafana, Step, change, covers
from evalgap.dashboards.rules import GROUP, grafana_rules
from evalgap.dashboards.sources import DataSource, Json
from evalgap.records import InputError


class PushTarget(Struct, frozen=True, kw_only=True):
    """What Grafana should have after the push."""

    console_url: str
    data_source: Json | str
    """A data source to create, or the name or uid of an existing one."""
    contact_point: str | None = None
    """An existing contact point. With neither this nor `integrations`, the rules keep theirs."""
    integrations: Sequence[Json] = ()
    alerts: bool = True


class PushPlan(NamedTuple):
    steps: list[Step]
    receiver: str | None


def plan(grafana: Grafana, wanted: PushTarget) -> PushPlan:
    grafana.check_version()
    with grafana.asked_to("list its data sources"):
        source, uid, connecting = _data_source(grafana, wanted.data_source)
    with grafana.asked_to("show the folder and its dashboards"):
        folder = _folder(grafana)
        boards = export.dashboards(source, uid, wanted.console_url)
        steps = [folder, connecting, *(_dashboard(grafana, board) for board in boards)]
    if not wanted.alerts:
        return PushPlan(steps, None)
    with grafana.asked_to("show its contact points and alert rules"):
        alerting = _alerting(grafana, has_folder=not folder.write)
        receiver = contact_points.NAME if wanted.integrations else wanted.contact_point
        receiver = receiver or alerting.receiver()
        steps += _contact_point(alerting, receiver, wanted.integrations)
    rules = grafana_rules(source, uid, wanted.console_url, receiver)
    group = alerting.rules_step(f"rule group {GROUP} ({len(rules)} rules)", rules)
    return PushPlan([*steps, group], receiver)


def apply_step(grafana: Grafana, step: Step) -> None:
    if step.write:
        with grafana.asked_to(f"{step.action} the {step.what}"):
            step.write()


def _alerting(grafana: Grafana, *, has_folder: bool) -> Alerting | LegacyAlerting:
    """Return the newer APIs wherever they are served. A Grafana may hide its version."""
    newer = None if 0 < grafana.major < 13 else Alerting.served(grafana, has_folder=has_folder)
    return newer or LegacyAlerting(grafana, has_folder=has_folder)


def _folder(grafana: Grafana) -> Step:
    folders, what = grafana.api.folder, f"folder {FOLDER}"
    # Grafana can answer 403 for a folder that does not exist.
    if grafana.find(partial(folders.get_folder, FOLDER), absent=(403, 404)):
        return Step("keep", what)
    return Step("create", what, partial(folders.create_folder, FOLDER, uid=FOLDER))


def _data_source(grafana: Grafana, wanted: Json | str) -> tuple[DataSource, str, Step]:
    api, kinds = grafana.api.datasource, {source.plugin: source for source in DataSource}
    usable = [each for each in api.list_datasources() if each["type"] in kinds]
    if isinstance(wanted, str):
        for each in usable:
            if wanted in (each["name"], each["uid"]):
                return kinds[each["type"]], each["uid"], Step("keep", f"data source {each['name']}")
        raise _unknown("Prometheus or ClickHouse data source", wanted, usable)

    source, uid, what = kinds[wanted["type"]], wanted["uid"], f"data source {wanted['name']}"
    if not any(each["uid"] == uid for each in usable):
        _check_new(grafana, source, wanted)
        return source, uid, Step("create", what, partial(api.create_datasource, wanted))
    existing = api.get_datasource_by_uid(uid)
    # What was added in Grafana, such as its TLS settings, stays.
    whole = existing | wanted | {"jsonData": existing.get("jsonData", {}) | wanted["jsonData"]}
    write = partial(api.update_datasource_by_uid, uid, whole)
    shown = {key: value for key, value in wanted.items() if key != "secureJsonData"}
    return source, uid, change(what, write, covers(existing, shown), secret=shown != wanted)


def _check_new(grafana: Grafana, source: DataSource, wanted: Json) -> None:
    if not any(plugin["id"] == source.plugin for plugin in grafana.api.plugin.list()):
        raise InputError(
            f"Grafana lacks the plugin {source.plugin}; run `grafana cli plugins install "
            f"{source.plugin}` there, and restart it"
        )
    if source is DataSource.CLICKHOUSE and "secureJsonData" not in wanted:
        raise InputError("a new ClickHouse data source needs its password; see --password-env")


def _dashboard(grafana: Grafana, wanted: Json) -> Step:
    api, what = grafana.api.dashboard, f"dashboard {wanted['title']}"
    body = {"dashboard": wanted, "folderUid": FOLDER, "overwrite": True, "message": "evalgap push"}
    write = partial(api.update_dashboard, body)
    existing = grafana.find(partial(api.get_dashboard, wanted["uid"]))
    if not existing:
        return Step("create", what, write)
    if existing["meta"].get("provisioned"):
        raise InputError(f"the {what} comes from provisioning files; use `grafana export`")
    same = covers(existing, {"dashboard": wanted, "meta": {"folderUid": FOLDER}})
    return change(what, write, same)


def _contact_point(
    alerting: Alerting | LegacyAlerting, name: str | None, wanted: Sequence[Json]
) -> Iterator[Step]:
    if not name:
        return
    every = alerting.integrations()
    existing = {each["uid"]: each for each in every if each["name"] == name}
    if not wanted:
        if not existing:
            raise _unknown("contact point", name, every)
        yield Step("keep", f"contact point {name}")
        return
    for each in wanted:
        what = f"contact point {name} ({each['type']})"
        if before := existing.pop(each["uid"], None):
            given = each["settings"]
            shown = {key: given[key] for key in given.keys() - contact_points.SECRET_SETTINGS}
            write = partial(alerting.update_integration, before, given)
            yield change(what, write, covers(before["settings"], shown), secret=shown != given)
        else:
            yield Step("create", what, partial(alerting.add_integration, each))
    for each in filter(contact_points.is_ours, existing.values()):
        delete = partial(alerting.delete_integration, each)
        yield Step("delete", f"contact point {name} ({each['type']})", delete)


def _unknown(kind: str, name: str, known: Sequence[Json]) -> InputError:
    names = ", ".join(sorted({each["name"] for each in known})) or "none"
    return InputError(f"Grafana has no {kind} named {name!r}; it has {names}")
