"""Writes `provisioning/` afresh; `make dashboards` runs it."""

import shutil
from pathlib import Path

from evalgap.dashboards.design.files import committed_files
from evalgap.dashboards.export import write_files

folder = Path(__file__).resolve().parents[1] / "provisioning"
files = committed_files()
shutil.rmtree(folder, ignore_errors=True)
write_files(folder, files)
