"""Writes `provisioning/` afresh; `make dashboards` runs it.

What `provisioning/` should hold.
"""

import shutil
from pathlib import Path

from evalgap.dashboards.design.judges import judges
from evalgap.dashboards.design.matrix import matrix
from evalgap.dashboards.design.overview import overview
from evalgap.dashboards.design.pipeline import pipeline
from evalgap.dashboards.export import DEFAULT_URLS, provisioning_files, write_files
from evalgap.dashboards.rules import DEFAULT_CONSOLE_URL
from evalgap.dashboards.sources import DataSource

folder = Path(__file__).resolve().parents[1] / "provisioning"


def committed_files() -> dict[str, str]:
    files: dict[str, str] = {}
    for source in DataSource:
        boards = [overview(source), judges(source), pipeline(source)]
        if source is DataSource.CLICKHOUSE:
            boards.append(matrix())
        own = provisioning_files(source, DEFAULT_URLS[source], DEFAULT_CONSOLE_URL, boards)
        files |= {f"{source}/{path}": text for path, text in own.items()}
    return files


files = committed_files()
shutil.rmtree(folder, ignore_errors=True)
write_files(folder, files)
