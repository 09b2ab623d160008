import os
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import click
import pytest

from dnd_arena.cli import commands
from dnd_arena.core.shell import shell_command
from tests.storage.faults import edit
from tests.storage.samples import fill

COMMAND = [sys.executable, "-m", "dnd_arena"]
PROGRAM = shell_command(COMMAND)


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
    for command in commands():
        assert f"\n  {command} " in listing
        assert cli(command, "-h").out.startswith(f"Usage: dnd-arena {command} ")


def test_help_is_a_command_too(cli):
    assert cli("help") == cli("HELP") == cli("/?") == cli("--help")
    assert cli("help", "odds") == cli("odds", "--help")
    assert "unknown command 'figth' (nearest: fight)" in cli("help", "figth").refusal


@pytest.mark.parametrize("seed", ["~", "*", "a$$b", "%PATH%"])
def test_an_argument_is_not_expanded_as_click_would_on_windows(cli, seed, monkeypatch):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    assert cli("fight", "--seed", seed, "--json").json["seed"] == seed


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
    head = shell_command([sys.executable, "-c", "print(input())"])
    run = shell(f"fight {side} {side} | {head}")
    assert (run.stdout.count("\n"), run.stderr) == (1, "")


@pytest.mark.parametrize(
    "arguments", [[], ["--help"], ["fight", "--json"], ["odds", "level=5", "level=5"]], ids=str
)
def test_a_closed_pipe_ends_a_command_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        run = subprocess.run([*COMMAND, *arguments], input=b"", stdout=pipe, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (0, b"")


def test_an_error_keeps_its_status_when_nobody_reads_it():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert subprocess.run([*COMMAND, "figth"], stdout=pipe, stderr=pipe).returncode == 2


@pytest.mark.parametrize("arguments", ["", "fight"])
def test_the_null_device_is_no_terminal(arguments, home):
    run = shell(f"{arguments} <{os.devnull} >{os.devnull}")
    assert (run.returncode, run.stderr, list(home.glob("crash*"))) == (0, "", [])


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_output_that_cannot_be_written_is_reported():
    run = shell("fight --json >/dev/full")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1) and "No space" in run.stderr


@pytest.mark.posix("a shell that can close a stream")
def test_closed_streams_are_taken_for_the_null_device(tmp_path):
    path = tmp_path / "fight.json"
    run = shell(f"fight --save {shell_command([str(path)])} <&- >&-")
    assert (run.returncode, run.stderr, path.exists()) == (0, "", True)


def test_a_locale_without_unicode():
    run = shell("fight name=Zoë name=Bo", PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stderr) == (0, "") and "Zoe" in run.stdout


@pytest.mark.parametrize("command", ["odds", "fight"])
def test_a_command_that_repairs_the_save_says_so(cli, home, command):
    edit(fill(home, fights=1), "PRAGMA user_version = 0")
    run = cli(command, "me", "level=1", "--json")
    assert run.json and run.err.startswith("dnd-arena: The save file was damaged")
    assert run.err.count("\n") == 1
