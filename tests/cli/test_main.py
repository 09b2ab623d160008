import os
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest

from dnd_arena.cli import COMMANDS

PROGRAM = shlex.join([sys.executable, "-m", "dnd_arena"])


def shell(arguments, **environment):
    return subprocess.run(
        f"{PROGRAM} {arguments}",
        shell=True,
        capture_output=True,
        text=True,
        env=os.environ | environment,
    )


def test_help_lists_every_command_and_each_has_its_own(cli):
    listing = cli("--help").out
    for command in COMMANDS:
        assert f"\n  {command} " in listing
        assert cli(command, "-h").out.startswith(f"Usage: dnd-arena {command} ")


def test_the_version(cli):
    assert cli("--version").out == f"dnd-arena, version {version('dnd_arena')}\n"


def test_an_unknown_command_gets_the_nearest(cli):
    assert "unknown command 'figth' (nearest: fight)" in cli("figth").refusal


def test_options_may_come_before_the_command(cli):
    assert cli("--seed", 7, "--speed", "instant", "fight", "--json").json["seed"] == "7"
    assert cli("--seed", 7, "fight", "--seed", 8, "--json").json["seed"] == "8"


def test_a_fight_imports_nothing_heavy():
    run = shell("fight", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 0 and "click" in imported
    assert not imported & {"asyncio", "blessed", "numba", "numpy", "rich", "websockets"}


def test_a_reader_that_stops_early_gets_no_traceback():
    side = "hp=1000,weapon=1d1"
    run = shell(f"fight {side} {side} | head -n 1")
    assert (run.stdout.count("\n"), run.stderr) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_output_that_cannot_be_written_is_reported():
    run = shell("fight --json >/dev/full")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1) and "No space" in run.stderr


def test_closed_streams_are_taken_for_the_null_device(tmp_path):
    path = tmp_path / "fight.json"
    run = shell(f"fight --save {shlex.quote(str(path))} <&- >&-")
    assert (run.returncode, run.stderr, path.exists()) == (0, "", True)


def test_a_locale_without_unicode():
    run = shell("fight name=Zoë name=Bo", PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stderr) == (0, "") and "Zoe" in run.stdout
