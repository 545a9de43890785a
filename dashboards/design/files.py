"""What `provisioning/` should hold."""

from evalgap.dashboards.annotations import DEFAULT_CONSOLE_URL
from evalgap.dashboards.design.judges import judges
from evalgap.dashboards.design.matrix import matrix
from evalgap.dashboards.design.overview import overview
from evalgap.dashboards.design.pipeline import pipeline
from evalgap.dashboards.export import DEFAULT_URLS, provisioning_files
from evalgap.dashboards.sources import Source


def committed_files() -> dict[str, str]:
    files: dict[str, str] = {}
    for source in Source:
        boards = [overview(source), judges(source), pipeline(source)]
        if source is Source.CLICKHOUSE:
            boards.append(matrix())
        own = provisioning_files(source, DEFAULT_URLS[source], DEFAULT_CONSOLE_URL, boards)
        files |= {f"{source}/{path}": text for path, text in own.items()}
    return files
