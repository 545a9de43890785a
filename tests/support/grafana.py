"""Stand-ins for Grafana: what it does to a query before sending it, and its HTTP API.

Both follow its documentation and source. Neither has been compared with a running Grafana.
"""

import copy
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

import msgspec

from evalgap.records import Unavailable

CLICKHOUSE = "grafana-clickhouse-datasource"
_KINDS = {"String": "string", "DateTime": "time", "Float": "number", "Int": "number"}
_FORMATS = {"raw": str, "percentencode": lambda value: quote(value, safe="")}


def expand(text, start, end, step=60, **variables):
    """Times are in seconds. A macro, variable or format that is not known is an error."""
    seconds = f"toDateTime({start})", f"toDateTime({end})"
    millis = (f"fromUnixTimestamp64Milli({start}000)", f"fromUnixTimestamp64Milli({end}000)")
    macros = {
        "toTime": lambda _: seconds[1],
        "timeFilter": lambda column: f"{column} >= {seconds[0]} AND {column} <= {seconds[1]}",
        "timeFilter_ms": lambda column: f"{column} >= {millis[0]} AND {column} <= {millis[1]}",
        "timeInterval": lambda of: f"toStartOfInterval(toDateTime({of}), INTERVAL {step} second)",
        "interval_s": lambda _: str(step),
        "rate_interval": lambda _: f"{4 * step}s",
    }

    def one(found):
        if found["macro"]:
            return macros[found["macro"]](found["column"])
        return _FORMATS[found["format"]](variables[found["name"]])

    pattern = r"\$(?:__(?P<macro>\w+)(?:\((?P<column>\w+)\))?|\{(?P<name>\w+):(?P<format>\w+)\})?"
    return re.sub(pattern, one, text)


def ask_clickhouse(db, sql):
    """The columns' kinds by name, and the rows, under a server's default settings."""
    typed = f"SELECT *, [* APPLY toTypeName] AS types FROM ({sql})"
    try:
        rows = db.select(dict, f"{typed} SETTINGS prefer_column_name_to_alias = 0")
    except Unavailable as error:
        raise AssertionError(f"{error.__cause__}\n{sql}") from None
    types = [row.pop("types") for row in rows]
    if not rows:
        return {}, []
    kinds = (_KINDS[re.search("|".join(_KINDS), name)[0]] for name in types[0])
    return dict(zip(rows[0], kinds, strict=True)), rows


class Refused(Exception):
    def __init__(self, status, message):
        self.status, self.message = status, message


def need(condition, message, status=400):
    if not condition:
        raise Refused(status, message)


def _need_uid(uid):
    need(re.fullmatch(r"[\w-]{1,40}", uid, re.ASCII), "invalid UID")


class _Routing(msgspec.Struct, forbid_unknown_fields=True):
    receiver: str
    group_by: list[str] = []


class _Query(msgspec.Struct, forbid_unknown_fields=True):
    refId: str
    datasourceUid: str
    relativeTimeRange: dict[str, int]
    model: dict


class _Rule(msgspec.Struct, forbid_unknown_fields=True):
    uid: str
    orgID: int
    folderUID: str
    ruleGroup: str
    title: str
    condition: str
    data: list[_Query]
    noDataState: str
    execErrState: str
    wait: str = msgspec.field(name="for")
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    isPaused: bool = False
    notification_settings: _Routing | None = None


class _Group(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    folderUid: str
    interval: int
    rules: list[dict]


_REQUIRED = {"email": "addresses", "webhook": "url", "slack": "url", "pagerduty": "integrationKey"}
SECURE = {"slack": "url", "pagerduty": "integrationKey"}
_PROVISIONING = "/v1/provisioning"


class FakeGrafana:
    """Served under a sub-path. It has no route for the notification policy."""

    ADMIN, VIEWER = "glsa_admin_secret", "glsa_viewer_secret"

    def __init__(self, tls=None):
        self.version, self.provisioning, self.resources = "12.4.0", True, None
        """Its version, whether it has `/api/v1/provisioning`, and what answers under `/apis`."""
        self.plugins = ["prometheus", CLICKHOUSE]
        self.folders, self.sources, self.dashboards, self.contacts, self.rules = {}, {}, {}, {}, {}
        self.interval = 60
        self.writes = []
        self.fault = None
        """A function of the method, path and body, which may raise Refused."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.grafana = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/grafana"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def state(self):
        return copy.deepcopy(
            [self.folders, self.sources, self.dashboards, self.contacts, self.rules]
        )

    def answer(self, method, path, query, token, body):
        need(token in (self.ADMIN, self.VIEWER), "Invalid API key", 401)
        if path == "/frontend/settings":
            return 200, {"buildInfo": {"version": self.version}, "namespace": "org-7"}
        need(token == self.ADMIN, "You'll need additional permissions", 403)
        if self.fault:
            self.fault(method, path, body)
        if method != "GET":
            self.writes.append(f"{method} {path}")
        if path.startswith("/apis/") and self.resources:
            return self.resources.answer(method, path, query, body)
        need(self.provisioning or not path.startswith(_PROVISIONING), "Not found", 404)
        group = f"{_PROVISIONING}/folder/([^/]+)/rule-groups/([^/]+)"
        for route, status, handle in (
            ("GET /org", 200, lambda: {"id": 7, "name": "Main Org."}),
            ("GET /plugins", 200, lambda: [{"id": name} for name in self.plugins]),
            ("GET /folders/([^/]+)", 200, lambda uid: found_in(self.folders, uid)),
            ("POST /folders", 200, self._add_folder),
            ("GET /datasources", 200, lambda: [self._source(uid) for uid in self.sources]),
            ("GET /datasources/uid/([^/]+)", 200, self._source),
            ("POST /datasources", 200, self._add_source),
            ("PUT /datasources/uid/([^/]+)", 200, self._put_source),
            ("GET /dashboards/uid/([^/]+)", 200, lambda uid: found_in(self.dashboards, uid)),
            ("POST /dashboards/db", 200, self._save_dashboard),
            (f"GET {_PROVISIONING}/contact-points", 200, self._contacts),
            (f"POST {_PROVISIONING}/contact-points", 202, self._add_contact),
            (f"PUT {_PROVISIONING}/contact-points/([^/]+)", 202, self._put_contact),
            (f"DELETE {_PROVISIONING}/contact-points/([^/]+)", 202, self._delete_contact),
            (
                f"GET {_PROVISIONING}/alert-rules/([^/]+)",
                200,
                lambda uid: found_in(self.rules, uid),
            ),
            (f"POST {_PROVISIONING}/alert-rules", 201, self._add_rule),
            (f"GET {group}", 200, self._group),
            (f"PUT {group}", 200, self._put_group),
        ):
            if found := re.fullmatch(route, f"{method} {path}"):
                try:
                    return status, handle(*found.groups(), *([] if body is None else [body]))
                except msgspec.ValidationError as error:
                    raise Refused(400, f"bad request data: {error}") from None
        raise Refused(404, "Not found")

    def _add_folder(self, body):
        _need_uid(body["uid"])
        need(body["title"].strip(), "folder title cannot be empty")
        need(body["uid"] not in self.folders, "a folder with the same uid already exists", 409)
        return self.folders.setdefault(body["uid"], body | {"id": 1})

    def _source(self, uid):
        source = dict(found_in(self.sources, uid))
        return source | {"secureJsonFields": dict.fromkeys(source.pop("secureJsonData", {}), True)}

    def _add_source(self, body):
        _need_uid(body["uid"])
        taken = any(body["name"] == other["name"] for other in self.sources.values())
        need(not taken and body["uid"] not in self.sources, "data source already exists", 409)
        self.sources[body["uid"]] = {"version": 0}
        return self._put_source(body["uid"], body)

    def _put_source(self, uid, body):
        before = found_in(self.sources, uid)
        need(body["name"] and body["type"] and body["access"] in ("proxy", "direct"), "bad data")
        need(body.get("version", before["version"]) == before["version"], "already updated", 409)
        secure = before.get("secureJsonData", {}) | body.get("secureJsonData", {})
        more = {"id": 1, "version": before["version"] + 1, "secureJsonData": secure}
        self.sources[uid] = {"url": ""} | body | more
        return {"datasource": self._source(uid)}

    def _save_dashboard(self, body):
        board = body["dashboard"]
        _need_uid(board["uid"])
        need(board["title"], "Dashboard title cannot be empty")
        need(not board.get("id"), "Dashboard not found", 404)
        need(body["folderUid"] in self.folders, "folder not found")
        before = self.dashboards.get(board["uid"])
        need(not before or body.get("overwrite"), "changed by someone else", 412)
        need(not (before and before["meta"]["provisioned"]), "Cannot save provisioned dashboard")
        version = before["dashboard"]["version"] + 1 if before else 1
        self.dashboards[board["uid"]] = {
            "dashboard": board | {"id": 1, "version": version},
            "meta": {"folderUid": body["folderUid"], "provisioned": False},
        }
        return {"status": "success", "uid": board["uid"], "version": version}

    def _contacts(self):
        return [
            each
            | {
                "settings": {
                    key: "[REDACTED]" if key == SECURE.get(each["type"]) else value
                    for key, value in each["settings"].items()
                }
            }
            for each in self.contacts.values()
        ]

    def _add_contact(self, body):
        _need_uid(body["uid"])
        need(body["uid"] not in self.contacts, "receiver with this UID already exists")
        return self.save_contact(body)

    def _put_contact(self, uid, body):
        found_in(self.contacts, uid)
        self.save_contact(body | {"uid": uid})
        return {"message": "contactpoint updated"}

    def save_contact(self, body):
        need(body["name"] and body["type"] in _REQUIRED, "invalid object specification")
        need(body["settings"].get(_REQUIRED[body["type"]]), "failed to validate integration")
        self.contacts[body["uid"]] = {"disableResolveMessage": False} | body
        return body

    def _delete_contact(self, uid):
        name = found_in(self.contacts, uid)["name"]
        last = [each["name"] for each in self.contacts.values()].count(name) == 1
        routes = [rule["notification_settings"] or {} for rule in self.rules.values()]
        need(not (last and name in [r.get("receiver") for r in routes]), "used by a rule", 409)
        del self.contacts[uid]

    def _add_rule(self, body):
        need(body["uid"] not in self.rules, "a conflicting alert rule is found", 409)
        self.rules[body["uid"]] = self.checked_rule(body)
        return self.rules[body["uid"]]

    def _group(self, folder, title):
        place = folder, title
        rules = [r for r in self.rules.values() if (r["folderUID"], r["ruleGroup"]) == place]
        need(rules, "rule group not found", 404)
        return {"title": title, "folderUid": folder, "interval": self.interval, "rules": rules}

    def _put_group(self, folder, title, body):
        group = msgspec.convert(body, _Group)
        need(group.interval > 0 and group.interval % 10 == 0, "interval is no multiple of 10 s")
        for rule in group.rules:
            need(rule["uid"] in self.rules, "could not find alert rule", 500)
        need(len({rule["title"] for rule in group.rules}) == len(group.rules), "same title", 409)
        checked = {rule["uid"]: self.checked_rule(rule) for rule in group.rules}
        others = {uid: rule for uid, rule in self.rules.items() if rule["ruleGroup"] != title}
        self.rules, self.interval = others | checked, group.interval
        return self._group(folder, title)

    def checked_rule(self, body):
        rule = msgspec.convert(body, _Rule)
        _need_uid(rule.uid)
        need(0 < len(rule.title) <= 190 and rule.orgID == 7, "invalid alert rule")
        need(rule.folderUID in self.folders, "folder does not exist")
        need(re.fullmatch(r"(\d+[dhms])+", rule.wait), "not a valid duration")
        need(rule.noDataState in ("Alerting", "NoData", "OK", "KeepLast"), "unknown NoData state")
        need(rule.execErrState in ("Alerting", "Error", "OK", "KeepLast"), "unknown Error state")
        refs = [query.refId for query in rule.data]
        need(rule.condition in refs and len(set(refs)) == len(refs), "condition does not exist")
        for query in rule.data:
            if query.datasourceUid == "__expr__":
                need(query.model["expression"] in refs, "unable to find dependent node")
            else:
                need(query.datasourceUid in self.sources, "data source not found")
                span = query.relativeTimeRange
                need(span["from"] > span["to"], "invalid relative time range")
        if routing := rule.notification_settings:
            names = [each["name"] for each in self.contacts.values()]
            need(routing.receiver in names, f"receiver '{routing.receiver}' does not exist")
            need({"alertname", "grafana_folder"} <= set(routing.group_by), "invalid group by")
        stored = {"id": 1, "notification_settings": None} | copy.deepcopy(body)
        for query in stored["data"]:
            query["model"] |= {"intervalMs": 1000, "maxDataPoints": 43200}
        return stored


def found_in(things, uid):
    need(uid in things, "not found", 404)
    return things[uid]


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        path = urlsplit(self.path).path
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if path.startswith("/moved/"):
            return self._send(301, b"", Location=path.replace("/moved/", "/grafana/"))
        if not path.startswith(("/grafana/api/", "/grafana/apis/")):
            return self._send(200, b"<html>Welcome</html>", "text/html")
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            need(not raw or "json" in self.headers["Content-Type"], "bad request data")
            path = re.sub(r"^/grafana(/api\b)?", "", path)
            query = dict(parse_qsl(urlsplit(self.path).query))
            status, body = self.server.grafana.answer(
                self.command, path, query, token, json.loads(raw or "null")
            )
        except Refused as refusal:
            status, body = refusal.status, {"message": refusal.message}
        return self._send(status, b"" if body is None else json.dumps(body).encode())

    do_GET = do_POST = do_PUT = do_DELETE = _handle

    def _send(self, status, body, kind="application/json", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
