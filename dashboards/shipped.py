"""The committed dashboards, which `design/` builds, fitted to one installation."""

import json
from importlib.resources import files

from evalgap.dashboards.sources import Json, Source

FOLDER = "dashboards/evalgap"
"""Where they lie among a source's provisioning files."""


def dashboards(source: Source, uid: str, console_url: str) -> list[Json]:
    """`uid` is the data source's."""
    folder = files("evalgap.dashboards") / "provisioning" / source / FOLDER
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
