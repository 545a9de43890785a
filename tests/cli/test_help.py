"""`--help` builds every command, so one careless import would slow them all."""

import subprocess
import sys

LIGHT = {"evalgap", "typer", "click", "rich", "shellingham", "annotated_doc", "typing_extensions"}
LIGHT |= {"markdown_it", "mdurl", "linkify_it", "uc_micro", "pygments", "attr", "msgspec"}
SHOW_HELP = """
import atexit, sys
before = set(sys.modules)
atexit.register(lambda: print(*set(sys.modules) - before, file=sys.stderr))
from evalgap.cli import main
main()
"""


def test_help_loads_only_what_it_takes_to_print_it():
    shown = subprocess.run(
        [sys.executable, "-c", SHOW_HELP, "--help"], capture_output=True, text=True, check=True
    )
    assert "serve" in shown.stdout
    packages = {name.partition(".")[0] for name in shown.stderr.split()}
    assert {name for name in packages - sys.stdlib_module_names if name[0] != "_"} <= LIGHT
