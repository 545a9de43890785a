"""The two kinds of data source, Prometheus and ClickHouse, and how each is queried."""

from enum import StrEnum
from typing import Any

from yarl import URL

Json = dict[str, Any]

READER = "evalgap_grafana"
DATABASE = "evalgap"
_TIME_SERIES, _TABLE = 0, 1


class DataSource(StrEnum):
    PROMETHEUS = "prometheus"
    CLICKHOUSE = "clickhouse"

    @property
    def plugin(self) -> str:
        return "prometheus" if self is DataSource.PROMETHEUS else "grafana-clickhouse-datasource"

    @property
    def uid(self) -> str:
        """The uid of the data source that evalgap creates, which is also its name."""
        return f"evalgap-{self}"

    def query(self, ref: str, text: str, uid: str, *, over_time: bool = False) -> Json:
        common = {"refId": ref, "datasource": {"type": self.plugin, "uid": uid}}
        if self is DataSource.PROMETHEUS:
            # A rate spans four such steps, so it also works where scrapes are a minute apart.
            mode: Json = {"range": True, "interval": "1m"} if over_time else {"instant": True}
            return common | {"editorMode": "code", "expr": text, "range": False} | mode
        return common | {
            "editorType": "sql",
            "rawSql": text,
            "queryType": "timeseries" if over_time else "table",
            "format": _TIME_SERIES if over_time else _TABLE,
        }


def data_source(source: DataSource, url: str, password: str | None = None) -> Json:
    """A data source's definition, which the HTTP API and provisioning files both take.

    For ClickHouse, `url` is its HTTP port, with the user and database if they are not the defaults.
    """
    common = {"uid": source.uid, "name": source.uid, "type": source.plugin, "access": "proxy"}
    if source is DataSource.PROMETHEUS:
        return common | {"url": url, "jsonData": {"httpMethod": "POST"}}
    server = URL(url)
    connection = {
        "host": server.host,
        "port": server.port,
        "protocol": "http",
        "secure": server.scheme == "https",
        "username": server.user or READER,
        "defaultDatabase": server.name or DATABASE,
    }
    secret = {"secureJsonData": {"password": password}} if password else {}
    return common | {"jsonData": connection} | secret
