"""The loop that the full-screen drivers share."""

import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

from dnd_arena.ui.canvas import Grid
from dnd_arena.ui.frame import HEIGHT, WIDTH
from dnd_arena.ui.inputs import Input
from dnd_arena.ui.keyboard import Keyboard
from dnd_arena.ui.machine import Machine
from dnd_arena.ui.renderer import Renderer, Run

# A resize does not end a wait for keys, and Windows has no signal for one.
_SIZE_CHECK = 0.1
# While a screen works between keys, it is drawn no more often than this.
_BUSY_FRAME = 0.05


class Driver(Protocol):
    @property
    def colours(self) -> int: ...

    def owning(self) -> AbstractContextManager[None]:
        """Take over the terminal, and put it back as it was."""

    def read(self, timeout: float) -> str:
        """Whatever has been sent, waiting at most `timeout` for any. Raises EOFError at its end."""

    def paint(self, runs: Sequence[Run], grid: Grid, fresh: bool) -> None:
        """`fresh` says that the runs cover the whole grid, and nothing shown is worth keeping."""


def terminal_size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    except OSError:
        columns = rows = 0
    return columns or WIDTH, rows or HEIGHT


class FullScreen:
    def __init__(self, machine: Machine, driver: Driver, encoding: str) -> None:
        self._machine, self._driver, self._encoding = machine, driver, encoding
        self._keyboard = Keyboard()
        self._heard_at = 0.0
        self._stopping = self._continued = False

    def run(self) -> None:
        with self._job_control():
            while not self._machine.done:
                with self._driver.owning():
                    self._stopping = self._continued = False
                    self._play()
                if self._stopping:
                    self._suspend()

    def _play(self) -> None:
        machine, driver = self._machine, self._driver
        renderer, size = None, terminal_size()
        stale, drawn_at = True, 0.0
        while not (machine.done or self._stopping or self._continued):
            wait = machine.wait()
            if size != (size := terminal_size()) or (
                renderer and renderer.theme != machine.game.theme
            ):
                renderer, stale = None, True
            if stale and (wait != 0 or time.monotonic() - drawn_at > _BUSY_FRAME):
                fresh = renderer is None
                renderer = renderer or Renderer(machine.game.theme, driver.colours, self._encoding)
                grid = machine.draw(*size)
                driver.paint(renderer.changes(grid), grid, fresh)
                stale, drawn_at, wait = False, time.monotonic(), machine.wait()
            for received in self._listen(_SIZE_CHECK if wait is None else min(wait, _SIZE_CHECK)):
                machine.feed(received)
                stale, drawn_at = True, 0.0
            if drawn_at and machine.advance():  # a key's effect is drawn before any more work
                stale = True

    def _listen(self, timeout: float) -> list[Input]:
        patience = self._keyboard.patience
        if text := self._driver.read(timeout if patience is None else min(timeout, patience)):
            self._heard_at = time.monotonic()
            return self._keyboard.feed(text)
        if patience is not None and time.monotonic() - self._heard_at >= patience:
            return self._keyboard.give_up()
        return []

    @contextmanager
    def _job_control(self) -> Iterator[None]:
        if sys.platform == "win32":
            yield
            return
        before = (
            signal.signal(signal.SIGTSTP, lambda *_: setattr(self, "_stopping", True)),
            # After a SIGSTOP, which cannot be caught, the shell has reset the terminal.
            signal.signal(signal.SIGCONT, lambda *_: setattr(self, "_continued", True)),
        )
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, before[0])
            signal.signal(signal.SIGCONT, before[1])

    def _suspend(self) -> None:
        if sys.platform != "win32":
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(os.getpid(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
