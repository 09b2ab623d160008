"""The loop that the full-screen drivers share."""

import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Protocol

from dnd_arena.ui.frame import HEIGHT, WIDTH
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.inputs import Input
from dnd_arena.ui.terminal.keyboard import Keyboard
from dnd_arena.ui.terminal.renderer import Renderer, Run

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
    def __init__(self, machine: StateMachine, driver: Driver, encoding: str) -> None:
        self._machine, self._driver, self._encoding = machine, driver, encoding
        self._keyboard = Keyboard()
        self._heard_at = 0.0
        self._signals: set[str] = set()  # those that have come and not yet been dealt with

    def run(self) -> None:
        with self._noting_signals():
            while not self._machine.done:
                with self._driver.owning():
                    self._signals.clear()
                    self._play()
                if "SIGTSTP" in self._signals:
                    self._suspend()

    def _play(self) -> None:
        machine, driver = self._machine, self._driver
        renderer, looks = None, None
        stale, drawn_at = True, 0.0
        # After a SIGSTOP, which cannot be caught, the shell has reset the terminal's modes.
        while not (machine.done or self._signals & {"SIGTSTP", "SIGCONT"}):
            size, theme = terminal_size(), machine.app.theme
            # A window that shrank and grew back has the same size, but has lost its text.
            if looks != (size, theme) or "SIGWINCH" in self._signals:
                self._signals.discard("SIGWINCH")
                renderer, looks, stale = None, (size, theme), True
            if stale and (machine.wait() != 0 or time.monotonic() - drawn_at > _BUSY_FRAME):
                fresh = renderer is None
                renderer = renderer or Renderer(theme, driver.colours, self._encoding)
                grid = machine.draw(*size)
                driver.paint(renderer.changes(grid), grid, fresh)
                stale, drawn_at = False, time.monotonic()
            if inputs := self._listen():
                for received in inputs:
                    machine.feed(received)
                stale, drawn_at = True, 0.0  # what a key did is drawn before any other work
            elif machine.advance():
                stale = True

    def _listen(self) -> list[Input]:
        patience = self._keyboard.patience
        waits = (_SIZE_CHECK, patience, self._machine.wait())
        if text := self._driver.read(min(wait for wait in waits if wait is not None)):
            self._heard_at = time.monotonic()
            return self._keyboard.feed(text)
        if patience is not None and time.monotonic() - self._heard_at >= patience:
            return self._keyboard.give_up()
        return []

    @contextmanager
    def _noting_signals(self) -> Iterator[None]:
        def note(number: int, frame: object) -> None:
            self._signals.add(signal.Signals(number).name)

        with ExitStack() as restore:
            for name in ("SIGTSTP", "SIGCONT", "SIGWINCH"):
                if number := getattr(signal, name, None):  # Windows has none of them
                    restore.callback(signal.signal, number, signal.signal(number, note))
            yield

    def _suspend(self) -> None:
        if sys.platform != "win32":
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(os.getpid(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
