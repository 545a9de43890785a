"""A stand-in for Grafana's alerting APIs under `/apis`, after its documentation and source.

As in Grafana, they are another view of the same rules and contact points.
"""

import base64
import hashlib
import json
import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tests.support.grafana import SECURE, Refused, found_in, need

_FOLDER, _GROUP, _PAGE = "grafana.app/folder", "grafana.com/group", 5
_Duration = Annotated[str, Meta(pattern=r"^(\d+d)?(\d+h)?(\d+m)?(\d+s)?$")]


def upgrade(grafana, version, api="v1beta1"):
    """An empty version stands for a new Grafana that hides it."""
    number = tuple(map(int, (version or "14").split(".")))
    grafana.version, grafana.provisioning = version, number < (14,)
    grafana.resources = _Resources(grafana, api) if number >= (13, 3) else None


class _Expression(Struct, forbid_unknown_fields=True):
    model: dict
    datasourceUID: str = "__expr__"
    relativeTimeRange: dict[Literal["from", "to"], _Duration] = {}
    source: bool = False


class _Routing(Struct, forbid_unknown_fields=True):
    type: Literal["SimplifiedRouting"]
    receiver: str
    groupBy: list[str]


class _RuleSpec(Struct, forbid_unknown_fields=True, kw_only=True):
    title: str
    trigger: dict[Literal["interval"], _Duration]
    expressions: dict[str, _Expression]
    noDataState: Literal["NoData", "Ok", "Alerting", "KeepLast"]
    execErrState: Literal["Error", "Ok", "Alerting", "KeepLast"]
    wait: _Duration = msgspec.field(name="for", default="0s")
    paused: bool = False
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    notificationSettings: _Routing | None = None


class _Integration(Struct, forbid_unknown_fields=True):
    uid: str
    type: str
    version: Literal["v1"]
    settings: dict
    disableResolveMessage: bool = False
    secureFields: dict[str, bool] = {}


class _Resources:
    def __init__(self, grafana, api):
        self._grafana = grafana
        self._route = rf"/apis/(\w+\.alerting\.grafana\.app/{api})/namespaces/([^/]+)/(\w+)/?(.*)"

    def answer(self, method, path, query, body):
        need(found := re.fullmatch(self._route, path), "Not found", 404)
        api, namespace, plural, name = found.groups()
        need(namespace == "org-7", "invalid namespace", 403)
        kind, view, save = {
            ("rules", "alertrules"): ("AlertRule", self._rules, self._save_rule),
            ("notifications", "receivers"): ("Receiver", self._receivers, self._save_receiver),
        }[api.partition(".")[0], plural]
        there = view()
        for each in there.values():
            each["metadata"]["resourceVersion"] = hashlib.md5(json.dumps(each).encode()).hexdigest()
        if method == "GET":
            return 200, found_in(there, name) if name else _page(there, query)
        if method == "DELETE":
            del self._grafana.rules[name]
            return 200, there[name]
        need((body["apiVersion"], body["kind"]) == (api, kind), "wrong kind")
        before = found_in(there, name)["metadata"] if method == "PUT" else {}
        need(body["metadata"].get("resourceVersion") == before.get("resourceVersion"), "old", 409)
        try:
            save(body["metadata"], body["spec"], before)
        except msgspec.ValidationError as error:
            raise Refused(422, str(error)) from None
        return 200 if before else 201, body

    def _rules(self):
        return {uid: _as_resource(rule) for uid, rule in self._grafana.rules.items()}

    def _save_rule(self, metadata, spec, before):
        uid, spec = metadata["name"], msgspec.convert(spec, _RuleSpec)
        need(before or uid not in self._grafana.rules, "already exists", 409)
        group = metadata.get("labels", {}).get(_GROUP, "")
        need(not group or before.get("labels", {}).get(_GROUP), "cannot set a group")
        [condition] = [ref for ref, each in spec.expressions.items() if each.source]
        need(_seconds(spec.trigger["interval"]) == 60, "the stand-in keeps one interval")
        route = spec.notificationSettings
        rule = {
            "uid": uid,
            "orgID": 7,
            "folderUID": metadata["annotations"][_FOLDER],
            "ruleGroup": group,
            "title": spec.title,
            "condition": condition,
            "data": [
                {
                    "refId": ref,
                    "datasourceUid": each.datasourceUID,
                    "relativeTimeRange": {
                        k: _seconds(v) for k, v in each.relativeTimeRange.items()
                    },
                    "model": each.model,
                }
                for ref, each in spec.expressions.items()
            ],
            "for": spec.wait,
            "noDataState": spec.noDataState,
            "execErrState": spec.execErrState,
            "labels": spec.labels,
            "annotations": spec.annotations,
            "isPaused": spec.paused,
            "notification_settings": route
            and {"receiver": route.receiver, "group_by": route.groupBy},
        }
        self._grafana.rules[uid] = self._grafana.checked_rule(rule)

    def _receivers(self):
        receivers = {}
        for each in self._grafana.contacts.values():
            name = base64.urlsafe_b64encode(each["name"].encode()).decode().rstrip("=")
            new = {"metadata": {"name": name}, "spec": {"title": each["name"], "integrations": []}}
            secret = SECURE.get(each["type"])
            receivers.setdefault(name, new)["spec"]["integrations"].append(
                {
                    "uid": each["uid"],
                    "type": each["type"],
                    "version": "v1",
                    "settings": {k: v for k, v in each["settings"].items() if k != secret},
                    "secureFields": {secret: True} if secret else {},
                }
            )
        return receivers

    def _save_receiver(self, metadata, spec, before):
        grafana, title = self._grafana, spec["title"]
        old = {uid: each for uid, each in grafana.contacts.items() if each["name"] == title}
        need(before or not metadata.get("name"), "object's metadata.name should be empty")
        need(before or not old, "already exists", 409)
        integrations = msgspec.convert(spec["integrations"], list[_Integration])
        for each in integrations:
            kept = {key: old[each.uid]["settings"][key] for key in each.secureFields}
            settings = each.settings | kept
            grafana.save_contact(
                {"uid": each.uid, "name": title, "type": each.type, "settings": settings}
            )
        for uid in old.keys() - {each.uid for each in integrations}:
            del grafana.contacts[uid]


def _page(resources, query):
    key, _, value = query.get("labelSelector", "").partition("=")
    items = [r for r in resources.values() if not key or r["metadata"]["labels"].get(key) == value]
    start = int(query.get("continue", 0))
    more = {"continue": str(start + _PAGE)} if items[start + _PAGE :] else {}
    return {"metadata": more, "items": items[start : start + _PAGE]}


def _as_resource(rule):
    spec = {key: rule[key] for key in ("title", "noDataState", "execErrState", "labels")}
    spec |= {"annotations": rule["annotations"], "trigger": {"interval": "1m"}, "expressions": {}}
    for query in rule["data"]:
        expression = spec["expressions"][query["refId"]] = {"model": query["model"]}
        if query["refId"] == rule["condition"]:
            expression["source"] = True
        if query["datasourceUid"] != "__expr__":
            span = {end: _as_go_prints(n) for end, n in query["relativeTimeRange"].items()}
            expression |= {"datasourceUID": query["datasourceUid"], "relativeTimeRange": span}
    if wait := _seconds(rule["for"]):
        spec["for"] = _as_go_prints(wait)
    if rule["isPaused"]:
        spec["paused"] = True
    if route := rule["notification_settings"]:
        routing = {"receiver": route["receiver"], "groupBy": route["group_by"]}
        spec["notificationSettings"] = routing | {"type": "SimplifiedRouting"}
    folder, group = {_FOLDER: rule["folderUID"]}, rule["ruleGroup"]
    labels = folder | ({_GROUP: group} if group else {})
    metadata = {"name": rule["uid"], "annotations": folder, "labels": labels}
    return {"metadata": metadata, "spec": spec}


def _seconds(duration):
    units = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
    return sum(int(n) * units[unit] for n, unit in re.findall(r"(\d+)(\w)", duration))


def _as_go_prints(seconds):
    return f"{seconds // 60}m{seconds % 60}s" if seconds >= 60 else f"{seconds}s"
