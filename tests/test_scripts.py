"""The set-up behind scripts/play, with a stand-in for Python so that nothing is downloaded."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

pytestmark = pytest.mark.posix("a POSIX shell")

ROOT = Path(__file__).parents[1]
STAND_IN = f"""#!/bin/sh
case "$*" in
-V) echo "Python 3.9.2" ;;
*version_info*) [ "$FAULT" != old ] ;;
*fcntl*) exec "{sys.executable}" "$@" ;;
*ensurepip*) [ "$FAULT" != venv ] ;;
"-m venv --clear "*) rm -rf "$4" && mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
"-m pip install "*) echo "$*" >>installs; echo "pip spoke"
    [ "$FAULT" != slow ] || sleep 0.5; [ "$FAULT" != pip ] ;;
*) pwd; printf '%s\\n' "$@"; cat ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my games" / "arena"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("setup.cfg", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    (tmp_path / "python").write_text(STAND_IN)
    (tmp_path / "python").chmod(0o755)
    return folder


@pytest.fixture
def play(checkout, tmp_path):
    def run(*arguments, fault="", python="python", script=checkout / "scripts/play", **variables):
        return subprocess.run(
            [script, *arguments],
            input="keys\n",
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHON": str(tmp_path / python), "FAULT": fault} | variables,
        )

    return run


def installs(checkout):
    return (checkout / "installs").read_text().splitlines()


def test_the_game_gets_the_callers_folder_arguments_input_and_output(play, checkout, tmp_path):
    (checkout / "nearer").symlink_to("scripts/play")
    (tmp_path / "link").symlink_to(checkout / "nearer")
    folder, *passed = play("--seed", "a b*", script=tmp_path / "link").stdout.splitlines()
    assert Path(folder).samefile(tmp_path)
    assert passed == ["-P", "-m", "dnd_arena", "--seed", "a b*", "keys"]
    assert installs(checkout)[0].endswith("--editable .")


def test_it_installs_again_only_when_the_metadata_or_the_folder_changes(play, checkout):
    assert (bool(play().stderr), bool(play().stderr), len(installs(checkout))) == (True, False, 1)
    (checkout / "setup.cfg").write_text("[metadata]")
    assert (play().returncode, len(installs(checkout))) == (0, 2)
    moved = checkout.rename(checkout.with_name("moved"))
    assert (play(script=moved / "scripts" / "play").returncode, len(installs(moved))) == (0, 3)


def test_first_runs_take_turns_with_only_the_tools_that_macos_has(play, checkout, tmp_path):
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in ("cat", "cp", "dirname", "mkdir", "rm", "sleep"):
        (tools / name).symlink_to(shutil.which(name))
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: play(fault="slow", PATH=str(tools)), range(3)))
    assert ([run.returncode for run in runs], len(installs(checkout))) == ([0, 0, 0], 1)


def test_an_installation_that_failed_is_tried_again(play, checkout):
    failed = play(fault="pip")
    assert (failed.returncode, failed.stdout) == (1, "") and "pip spoke" in failed.stderr
    assert (play().returncode, len(installs(checkout))) == (0, 2)


@pytest.mark.parametrize(
    ("trouble", "advice"),
    [
        ({"python": "missing"}, "needs Python 3.11 or later, and found none"),
        ({"fault": "old"}, "needs Python 3.11 or later, and found Python 3.9.2"),
        ({"fault": "venv"}, "apt install python3-venv"),
    ],
)
def test_what_is_missing_is_explained(play, trouble, advice):
    run = play(**trouble)
    assert (run.returncode, run.stdout) == (1, "") and advice in run.stderr
