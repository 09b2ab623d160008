"""What only Windows can show: its console's input, its shell, and the scripts for that shell."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dnd_arena.core.shell import shell_command
from tests.ui.harness import COMMAND

pytestmark = pytest.mark.windows("Windows")

ROOT = Path(__file__).parents[1]


def in_cmd(line, **options):
    return subprocess.run(line, shell=True, input=b"", capture_output=True, **options)


def test_a_console_gives_whole_text_and_shift_alone_does_not_block():
    typed = [[0x10, "\0"], *([0, letter] for letter in "Zoë Иван Milić"), [0x26, "\0"]]
    run = subprocess.run(
        [sys.executable, "-m", "tests.console_typist"],
        input=json.dumps([typed[:1], typed[1:]]).encode(),
        capture_output=True,
        cwd=ROOT,
        creationflags=subprocess.CREATE_NO_WINDOW,
        timeout=120,
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == [[], [*"Zoë Иван Milić", "up"]]


def test_a_printed_command_plays_the_same_match_in_cmd(cli):
    sides = ("--mode", "skirmish", "bot=easy", "bot=easy")
    run = cli("fight", *sides, "--seed", "O'Neil & Sons* (~)")
    command = run.out.splitlines()[-1].removeprefix("Replay: dnd-arena")
    again = in_cmd(shell_command(COMMAND) + command, env=os.environ | {"PYTHONUTF8": "1"})
    assert again.stdout.decode().splitlines() == run.out.splitlines()


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my games (old)"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "setup.cfg").touch()
    (folder / "pyproject.toml").write_text("not TOML")
    return folder


@pytest.mark.parametrize("script", ["play.cmd", "test.cmd"])
def test_a_missing_python_is_explained(checkout, script):
    run = in_cmd(rf"scripts\{script}", cwd=checkout, env=os.environ | {"PYTHON": "nonesuch"})
    assert (run.returncode, run.stdout) == (1, b"") and b"needs Python 3.11" in run.stderr


def test_an_installation_that_failed_is_not_taken_for_done(checkout):
    run = in_cmd(r"scripts\play.cmd", cwd=checkout, env=os.environ | {"PYTHON": sys.executable})
    assert (run.returncode, run.stdout) == (1, b"") and b"installation failed" in run.stderr
    assert not (checkout / ".venv-play-windows" / "recipe").exists()
