"""Brings a Grafana up to date. All is read before anything is written.

The notification policy is never touched: each rule names its own contact point.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from evalgap.dashboards import contact_points, shipped
from evalgap.dashboards.api import Grafana
from evalgap.dashboards.export import FOLDER
from evalgap.dashboards.grafana_rules import GROUP, INTERVAL_SECONDS, grafana_rules
from evalgap.dashboards.sources import Json, Source
from evalgap.records import InputError

Action = Literal["create", "update", "resend", "delete", "keep"]
"""Grafana never shows a secret again, so what holds one is resent though it may be the same."""


class Wanted(Struct, frozen=True, kw_only=True):
    console_url: str
    data_source: Json | str
    """One to make, or the name or uid of one to use."""
    contact_point: str | None = None
    """One to use. With neither this nor `integrations`, the rules keep the one that they have."""
    integrations: Sequence[Json] = ()
    alerts: bool = True


class Step(NamedTuple):
    action: Action
    what: str
    write: Callable[[], object] | None = None


class Plan(NamedTuple):
    steps: list[Step]
    receiver: str | None


def plan(grafana: Grafana, wanted: Wanted) -> Plan:
    grafana.check_version()
    with grafana.asked_to("list its data sources"):
        source, uid, connecting = _data_source(grafana, wanted.data_source)
    with grafana.asked_to("show the folder and its dashboards"):
        folder = _folder(grafana)
        boards = shipped.dashboards(source, uid, wanted.console_url)
        steps = [folder, connecting, *(_dashboard(grafana, board) for board in boards)]
    if not wanted.alerts:
        return Plan(steps, None)
    with grafana.asked_to("show its contact points and alert rules"):
        read = partial(grafana.api.alertingprovisioning.get_rule_group, FOLDER, GROUP)
        group = None if folder.write else grafana.find(read)
        receiver = contact_points.NAME if wanted.integrations else wanted.contact_point
        receiver = receiver or _receiver_of(group)
        steps += _contact_point(grafana, receiver, wanted.integrations)
    rules = grafana_rules(source, uid, wanted.console_url, receiver)
    return Plan([*steps, _rule_group(grafana, group, rules)], receiver)


def carry_out(grafana: Grafana, step: Step) -> None:
    if step.write:
        with grafana.asked_to(f"{step.action} the {step.what}"):
            step.write()


def _folder(grafana: Grafana) -> Step:
    folders, what = grafana.api.folder, f"folder {FOLDER}"
    # A folder that does not exist can also be one that the token has no right to.
    if grafana.find(partial(folders.get_folder, FOLDER), absent=(403, 404)):
        return Step("keep", what)
    return Step("create", what, partial(folders.create_folder, FOLDER, uid=FOLDER))


def _data_source(grafana: Grafana, wanted: Json | str) -> tuple[Source, str, Step]:
    api, kinds = grafana.api.datasource, {source.plugin: source for source in Source}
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
    return source, uid, _change(what, write, _covers(existing, shown), secret=shown != wanted)


def _check_new(grafana: Grafana, source: Source, wanted: Json) -> None:
    if not any(plugin["id"] == source.plugin for plugin in grafana.api.plugin.list()):
        raise InputError(
            f"Grafana lacks the plugin {source.plugin}; run `grafana cli plugins install "
            f"{source.plugin}` there, and restart it"
        )
    if source is Source.CLICKHOUSE and "secureJsonData" not in wanted:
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
    same = _covers(existing, {"dashboard": wanted, "meta": {"folderUid": FOLDER}})
    return _change(what, write, same)


def _contact_point(grafana: Grafana, name: str | None, wanted: Sequence[Json]) -> Iterator[Step]:
    if not name:
        return
    api = grafana.api.alertingprovisioning
    every = api.get_contactpoints()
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
            whole = before | {"settings": before["settings"] | given}
            write = partial(api.update_contactpoint, each["uid"], whole, disable_provenance=True)
            yield _change(what, write, _covers(before["settings"], shown), secret=shown != given)
        else:
            create = partial(api.create_contactpoint, each, disable_provenance=True)
            yield Step("create", what, create)
    for each in filter(contact_points.is_ours, existing.values()):
        # grafana-client's own call fails on the empty answer that some versions give.
        path = f"/v1/provisioning/contact-points/{each['uid']}"
        delete = partial(grafana.api.client.DELETE, path, accept_empty_json=True)
        yield Step("delete", f"contact point {name} ({each['type']})", delete)


def _receiver_of(group: Json | None) -> str | None:
    routes = (rule.get("notification_settings") for rule in (group or {}).get("rules") or ())
    return next((route["receiver"] for route in routes if route), None)


def _rule_group(grafana: Grafana, existing: Json | None, rules: Sequence[Json]) -> Step:
    api, what = grafana.api.alertingprovisioning, f"rule group {GROUP} ({len(rules)} rules)"
    before = {rule["uid"]: rule for rule in (existing or {}).get("rules") or ()}
    paused = {uid for uid, rule in before.items() if rule.get("isPaused")}
    place = {"folderUID": FOLDER, "ruleGroup": GROUP}
    rules = [rule | place | {"isPaused": rule["uid"] in paused} for rule in rules]
    group = {"title": GROUP, "folderUid": FOLDER, "interval": INTERVAL_SECONDS, "rules": rules}

    def write() -> None:
        organization = {"orgID": grafana.api.organization.get_current_organization()["id"]}
        whole = [rule | organization for rule in rules]
        # Some versions refuse a group that holds a uid which they have not seen.
        for rule in whole:
            if rule["uid"] not in before and not grafana.find(
                partial(api.get_alertrule, rule["uid"])
            ):
                api.create_alertrule(rule, disable_provenance=True)
        api.update_rule_group(FOLDER, GROUP, group | {"rules": whole}, disable_provenance=True)

    return _change(what, write, _covers(existing, group)) if before else Step("create", what, write)


def _change(what: str, write: Callable[[], object], same: bool, *, secret: bool = False) -> Step:
    if not same:
        return Step("update", what, write)
    return Step("resend", what, write) if secret else Step("keep", what)


def _covers(existing: Any, wanted: Any) -> bool:
    """Equal, but for the fields that Grafana adds, and the zeros that it leaves out."""
    if isinstance(wanted, dict) and isinstance(existing, dict):
        return all(_covers(existing.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(existing, list):
        return len(existing) == len(wanted) and all(map(_covers, existing, wanted))
    return bool(existing == wanted or (existing is None and not wanted))


def _unknown(kind: str, name: str, known: Sequence[Json]) -> InputError:
    names = ", ".join(sorted({each["name"] for each in known})) or "none"
    return InputError(f"Grafana has no {kind} named {name!r}; it has {names}")
