"""Regenerates the committed files in `provisioning/`. `make dashboards` runs it."""

import shutil
from pathlib import Path

from evalgap.dashboards.design.judges import judges
from evalgap.dashboards.design.matrix import matrix
from evalgap.dashboards.design.overview import overview
from evalgap.dashboards.design.pipeline import pipeline
from evalgap.dashboards.export import DEFAULT_URLS, provisioning_files, write_files
from evalgap.dashboards.rules import DEFAULT_CONSOLE_URL
from evalgap.dashboards.sources import DataSource


def committed_files() -> dict[str, str]:
    """The text of each file that `provisioning/` should hold, by its path."""
    files: dict[str, str] = {}
    for source in DataSource:
        boards = [overview(source), judges(source), pipeline(source)]
        if source is DataSource.CLICKHOUSE:
            boards.append(matrix())
        own = provisioning_files(source, DEFAULT_URLS[source], DEFAULT_CONSOLE_URL, boards)
        files |= {f"{source}/{path}": text for path, text in own.items()}
    return files


if __name__ == "__main__":
    folder, built = Path(__file__).resolve().parents[1] / "provisioning", committed_files()
    shutil.rmtree(folder, ignore_errors=True)
    write_files(folder, built)
