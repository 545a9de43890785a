"""Reads and writes contact points and alert rules, through either of Grafana's APIs."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self
from urllib.parse import quote

from evalgap.dashboards import promql
from evalgap.dashboards.export import FOLDER
from evalgap.dashboards.grafana_api import Grafana, Step, change, covers
from evalgap.dashboards.rules import GROUP, INTERVAL_SECONDS
from evalgap.dashboards.sources import Json

_VERSIONS = ("v1beta1", "v1")
_FOLDER_KEY, _GROUP_KEY = "grafana.app/folder", "grafana.com/group"
_IN_FOLDER = {"labelSelector": f"{_FOLDER_KEY}={FOLDER}"}
_DURATIONS = ("for", "interval", "from", "to")
_SECONDS = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1}


class _Resources:
    """The resources of one kind, in the token's organization."""

    def __init__(self, grafana: Grafana, api_version: str, kind: str) -> None:
        self._grafana, self._client = grafana, grafana.apis
        self._type = {"apiVersion": api_version, "kind": kind}
        self._path = f"/{api_version}/namespaces/{grafana.namespace}/{kind.lower()}s"

    @classmethod
    def served(cls, grafana: Grafana, group: str, kind: str) -> Self | None:
        for version in _VERSIONS:
            resources = cls(grafana, f"{group}.alerting.grafana.app/{version}", kind)
            page = grafana.find(partial(grafana.apis.GET, resources._path, params={"limit": 1}))
            if isinstance(page, dict):
                return resources
        return None

    def all(self, **query: str) -> list[Json]:
        page = self._client.GET(self._path, params=query)
        items, more = list(page["items"] or ()), page.get("metadata", {}).get("continue")
        return items + self.all(**query | {"continue": more}) if more else items

    def get(self, name: str) -> Json | None:
        return self._grafana.find(partial(self._client.GET, self._at(name))) or None

    def save(self, resource: Json) -> None:
        """Replace a resource that was read, unless it has changed since, or create a new one."""
        if resource["metadata"].get("resourceVersion"):
            self._client.PUT(self._at(resource["metadata"]["name"]), json=resource | self._type)
        else:
            self._client.POST(self._path, json=resource | self._type)

    def delete(self, name: str) -> None:
        self._client.DELETE(self._at(name))

    def _at(self, name: str) -> str:
        return f"{self._path}/{quote(name, safe='')}"


class Alerting:
    """Alerting through the Kubernetes-style APIs of Grafana 13.3 and later."""

    def __init__(self, rules: _Resources, receivers: _Resources, *, has_folder: bool) -> None:
        self._rules, self._receivers = rules, receivers
        found = rules.all(**_IN_FOLDER) if has_folder else []
        self._ours = {rule["metadata"]["name"]: rule for rule in found if _is_ours(rule)}

    @classmethod
    def served(cls, grafana: Grafana, *, has_folder: bool) -> Self | None:
        """Return None if this Grafana lacks either API."""
        rules = _Resources.served(grafana, "rules", "AlertRule")
        receivers = rules and _Resources.served(grafana, "notifications", "Receiver")
        return cls(rules, receivers, has_folder=has_folder) if rules and receivers else None

    def integrations(self) -> list[Json]:
        """Return the integrations of every contact point, each with the contact point's `name`."""
        return [
            integration | {"name": receiver["spec"]["title"]}
            for receiver in self._receivers.all()
            for integration in receiver["spec"].get("integrations") or ()
        ]

    def add_integration(self, integration: Json) -> None:
        new = {key: integration[key] for key in ("uid", "type", "settings")} | {"version": "v1"}
        self._edit(integration, lambda _: [new])

    def update_integration(self, before: Json, settings: Json) -> None:
        def updated(old: Json) -> list[Json]:
            # Grafana keeps the stored value of each secret that is listed here.
            kept = {k: v for k, v in (old.get("secureFields") or {}).items() if k not in settings}
            return [old | {"settings": old.get("settings", {}) | settings, "secureFields": kept}]

        self._edit(before, updated)

    def delete_integration(self, integration: Json) -> None:
        self._edit(integration, lambda _: [])

    def receiver(self) -> str | None:
        """Return the contact point that evalgap's rules name now."""
        routes = (rule["spec"].get("notificationSettings") or {} for rule in self._ours.values())
        return next((route["receiver"] for route in routes if route.get("receiver")), None)

    def rules_step(self, what: str, rules: Sequence[Json]) -> Step:
        """Return the step that installs these rules, and deletes evalgap's other rules."""
        specs = {rule["uid"]: _spec(rule) for rule in rules}
        changed = {uid: spec for uid, spec in specs.items() if not self._has(uid, spec)}
        retired = self._ours.keys() - specs.keys()

        def write() -> None:
            for uid, spec in changed.items():
                # A rule that is missing from the folder may have been moved to another.
                self._save_rule(uid, spec, self._ours.get(uid) or self._rules.get(uid))
            for uid in retired:
                self._rules.delete(uid)

        if not self._ours:
            return Step("create", what, write)
        return change(what, write, not changed and not retired)

    def _edit(self, integration: Json, edit: Callable[[Json], list[Json]]) -> None:
        """Replace one integration of its contact point, which is saved as a whole."""
        title, uid = integration["name"], integration["uid"]
        found = (each for each in self._receivers.all() if each["spec"]["title"] == title)
        receiver: Json = next(found, {"metadata": {}, "spec": {"title": title}})
        by_uid = {each["uid"]: each for each in receiver["spec"].get("integrations") or ()}
        edited = edit(by_uid.pop(uid, {}))
        receiver["spec"]["integrations"] = [*by_uid.values(), *edited]
        self._receivers.save(receiver)

    def _has(self, uid: str, spec: Json) -> bool:
        existing = self._ours.get(uid, {}).get("spec", {})
        same_queries = existing.get("expressions", {}).keys() == spec["expressions"].keys()
        return same_queries and covers(_in_seconds(existing), _in_seconds(spec))

    def _save_rule(self, uid: str, spec: Json, before: Json | None) -> None:
        metadata: Json = before["metadata"] if before else {"name": uid}
        for key in "annotations", "labels":
            metadata[key] = (metadata.get(key) or {}) | {_FOLDER_KEY: FOLDER}
        paused = bool(before and before["spec"].get("paused"))
        self._rules.save({"metadata": metadata, "spec": spec | {"paused": paused}})


def _is_ours(rule: Json) -> bool:
    """Return whether a push created the rule. Only the older API puts a new rule in a group."""
    metadata = rule["metadata"]
    grouped = (metadata.get("labels") or {}).get(_GROUP_KEY) == GROUP
    in_folder = metadata["annotations"].get(_FOLDER_KEY) == FOLDER
    return bool(in_folder and (grouped or metadata["name"].startswith("evalgap-")))


def _spec(rule: Json) -> Json:
    """Convert a rule from the provisioning format to the `spec` of Grafana's `AlertRule`."""
    kept = ("title", "for", "noDataState", "execErrState", "labels", "annotations")
    spec: Json = {key: rule[key] for key in kept} | {
        "trigger": {"interval": promql.duration(INTERVAL_SECONDS)},
        "expressions": {query["refId"]: _expression(query) for query in rule["data"]},
    }
    spec["expressions"][rule["condition"]]["source"] = True
    if route := rule.get("notification_settings"):
        spec["notificationSettings"] = {
            "type": "SimplifiedRouting",
            "receiver": route["receiver"],
            "groupBy": route["group_by"],
        }
    return spec


def _expression(query: Json) -> Json:
    if query["datasourceUid"] == "__expr__":
        return {"model": query["model"]}
    span = {end: promql.duration(seconds) for end, seconds in query["relativeTimeRange"].items()}
    source = query["datasourceUid"]
    return {"model": query["model"], "datasourceUID": source, "relativeTimeRange": span}


def _in_seconds(value: Any, key: str = "") -> Any:
    """Convert each duration in a value to seconds, since Grafana returns `5m` as `5m0s`."""
    if isinstance(value, dict):
        return {name: _in_seconds(each, name) for name, each in value.items()}
    if key in _DURATIONS and isinstance(value, str):
        return sum(int(n) * _SECONDS[unit] for n, unit in re.findall(r"(\d{1,9})([wdhms])", value))
    return value


class LegacyAlerting:
    """The methods of `Alerting` through `/api/v1/provisioning`, which Grafana 14 removes."""

    def __init__(self, grafana: Grafana, *, has_folder: bool) -> None:
        self._grafana = grafana
        self._api = grafana.api.alertingprovisioning
        read = partial(self._api.get_rule_group, FOLDER, GROUP)
        self._group: Json = (has_folder and grafana.find(read)) or {}
        self._rules = {rule["uid"]: rule for rule in self._group.get("rules") or ()}

    def integrations(self) -> list[Json]:
        return list(self._api.get_contactpoints())

    def add_integration(self, integration: Json) -> None:
        self._api.create_contactpoint(integration, disable_provenance=True)

    def update_integration(self, before: Json, settings: Json) -> None:
        whole = before | {"settings": before["settings"] | settings}
        self._api.update_contactpoint(before["uid"], whole, disable_provenance=True)

    def delete_integration(self, integration: Json) -> None:
        # grafana-client's own call fails on the empty answer that some versions give.
        path = f"/v1/provisioning/contact-points/{integration['uid']}"
        self._grafana.api.client.DELETE(path, accept_empty_json=True)

    def receiver(self) -> str | None:
        routes = (rule.get("notification_settings") for rule in self._rules.values())
        return next((route["receiver"] for route in routes if route), None)

    def rules_step(self, what: str, rules: Sequence[Json]) -> Step:
        paused = {uid for uid, rule in self._rules.items() if rule.get("isPaused")}
        place = {"folderUID": FOLDER, "ruleGroup": GROUP}
        rules = [rule | place | {"isPaused": rule["uid"] in paused} for rule in rules]
        group = {"title": GROUP, "folderUid": FOLDER, "interval": INTERVAL_SECONDS, "rules": rules}
        write = partial(self._write, group)
        if not self._rules:
            return Step("create", what, write)
        return change(what, write, covers(self._group, group))

    def _write(self, group: Json) -> None:
        organization = {"orgID": self._grafana.api.organization.get_current_organization()["id"]}
        rules = [rule | organization for rule in group["rules"]]
        # Some versions refuse a group that holds a uid which they have not seen.
        for rule in rules:
            read = partial(self._api.get_alertrule, rule["uid"])
            if rule["uid"] not in self._rules and not self._grafana.find(read):
                self._api.create_alertrule(rule, disable_provenance=True)
        whole = group | {"rules": rules}
        self._api.update_rule_group(FOLDER, GROUP, whole, disable_provenance=True)
