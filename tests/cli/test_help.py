"""`--help`. It builds every command, so one careless import would slow them all."""

import subprocess
import sys

import pytest
import typer

from evalgap.cli import _app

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


@pytest.mark.parametrize(("words", "first"), [([], "demo"), (["eval"], "run")])
def test_help_lists_every_command_in_a_group_on_one_line(words, first):
    group = typer.main.get_command(_app)
    for word in words:
        group = group.commands[word]
    shown = {name: command for name, command in group.commands.items() if not command.hidden}
    assert group.list_commands(None)[0] == first
    width = 80 - max(map(len, shown)) - len("|    |")
    for name, command in shown.items():
        assert isinstance(command.rich_help_panel, str), name
        assert len(command.help.partition("\n\n")[0]) <= width, name
