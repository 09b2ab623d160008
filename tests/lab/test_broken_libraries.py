"""The lab gives its result, or the cause, when a library under it is damaged."""

import os
import subprocess
import sys

import pytest

from dnd_arena.lab import extras, simulation

SIMULATE = ("simulate", "level=2", "level=2", "--seed", "1", "--json", "-n", "200")


@pytest.mark.skipif(not extras.installed("numba"), reason="needs the lab extra")
def test_an_emptied_numba_cache_is_written_again(tmp_path):
    # A small loop takes the duel's place, since it is the cache that is being tested.
    script = tmp_path / "damage.py"
    script.write_text(
        "import pathlib, sys\n"
        "from dnd_arena.modes.arena.lab.compiled import compile_with_cache\n"
        "def double(n):\n"
        "    return 2 * n\n"
        "compile_with_cache(double, '(int64,)')\n"
        "for pattern, kept in (('*.nbi', 0), ('*.nbc', 0), ('*.nbi', 30), ('*.nbc', 30)):\n"
        "    (path,) = pathlib.Path(sys.argv[1]).rglob(pattern)\n"
        "    path.write_bytes(path.read_bytes()[:kept])\n"
        "    assert compile_with_cache(double, '(int64,)')(21) == 42\n"
        "    assert compile_with_cache(double, '(int64,)').stats.cache_hits\n",
        encoding="utf-8",
    )
    cache = tmp_path / "cache"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    subprocess.run([sys.executable, script, cache], env=environment, check=True)


@pytest.fixture
def broken(monkeypatch, tmp_path):
    """Puts a package that cannot be imported in the place of the one named."""

    def install(package):
        (tmp_path / f"{package}.py").write_text("raise ImportError('needs NumPy 2.0')", "utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, package, raising=False)
        extras._import_failure.cache_clear()

    yield install
    extras._import_failure.cache_clear()


def test_python_plays_if_numba_cannot_be_imported(cli, broken, monkeypatch):
    broken("numba")
    monkeypatch.setattr(simulation, "WORTH_COMPILING", 1)
    assert cli(*SIMULATE).json == cli(*SIMULATE, "--engine", "python").json


@pytest.mark.parametrize(
    ("package", "command"),
    [
        ("numba", (*SIMULATE, "--engine", "numba")),
        ("distributed", (*SIMULATE, "--cluster", " ")),
        ("matplotlib", ("sweep", "--vary", "a.level=1,2", "--plot", "never.png")),
    ],
)
def test_an_option_says_why_its_package_cannot_be_imported(cli, broken, package, command):
    broken(package)
    assert "cannot be imported (ImportError: needs NumPy 2.0)" in cli(*command).refusal


def test_data_that_ends_too_soon_is_not_taken_for_ctrl_d(cli, monkeypatch):
    def cut_short(*_):
        raise EOFError("Ran out of input")

    monkeypatch.setattr(simulation, "play", cut_short)
    status, _, error = cli(*SIMULATE)
    assert (status, error.count("\n")) == (1, 1)
    assert "ended too soon: Ran out of input" in error
