"""Contact points and alert rules through `/api/v1/provisioning`, which Grafana 14 removes."""

from collections.abc import Sequence
from functools import partial

from evalgap.dashboards.api import Grafana
from evalgap.dashboards.export import FOLDER
from evalgap.dashboards.grafana_rules import GROUP, INTERVAL_SECONDS
from evalgap.dashboards.sources import Json
from evalgap.dashboards.steps import Step, change, covers


class LegacyAlerting:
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
