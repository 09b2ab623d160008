"""What the modes' manifests name by text, which mypy and import-linter cannot follow."""

import re
import subprocess
import sys
from pkgutil import resolve_name

import pytest

from dnd_arena.app.main_menu import MENU_ITEMS
from dnd_arena.cli import commands
from dnd_arena.modes import MODE_NAMES, get_manifest, manifests

MAIN_MENU = """
import sys
from dnd_arena.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize("name", MODE_NAMES)
def test_a_manifest_names_only_code_of_its_own_mode(name):
    for path in re.findall(r"'([\w.]+:\w+)'", repr(get_manifest(name))):
        assert path.startswith(f"dnd_arena.modes.{name}.") and resolve_name(path)


def test_no_command_or_letter_is_taken_twice():
    names = [command.name for mode in manifests().values() for command in mode.commands]
    assert sorted(names) == sorted(name for name, path in commands().items() if ".modes." in path)
    assert len({item.key for item in MENU_ITEMS}) == len(MENU_ITEMS)


def test_the_main_menu_imports_no_screens_of_a_mode():
    run = subprocess.run(
        [sys.executable, "-c", MAIN_MENU], input="q\n", capture_output=True, encoding="utf-8"
    )
    imported = run.stderr.split()
    assert run.returncode == 0 and "dnd_arena.app.main_menu" in imported
    assert [name for name in imported if re.match(r"dnd_arena\.modes\.\w+\.screens", name)] == []
