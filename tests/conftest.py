import json
import os
import signal
import sys
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from dnd_arena.cli import main
from tests.modes.gauntlet.rules.bouts import CONTENT, as_built_in

# `quick` is seeded, so a failure always repeats. HYPOTHESIS_PROFILE=deep searches at random.
_patient = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=24, derandomize=True, database=None, **_patient)
settings.register_profile("deep", max_examples=2000, derandomize=False, **_patient)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# A script's background job starts with Ctrl-C ignored, and so would every game that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if marker := item.get_closest_marker("posix" if sys.platform == "win32" else "windows"):
        pytest.skip(f"needs {marker.args[0]}")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, never the player's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DND_ARENA_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture
def small_gauntlet():
    """Gives the Gauntlet the tests' own content. Call it with other content to change to that."""
    with ExitStack() as stack:
        stack.enter_context(as_built_in(CONTENT))
        yield lambda content: stack.enter_context(as_built_in(content))


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line with which bad input is refused."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `dnd-arena ARGUMENTS` in this process, as if into a pipe."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["dnd-arena", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        return Run(exited.value.code or 0, *capsys.readouterr())

    return run
