"""Choosing the driver that draws on this terminal, and the device that reads its keys."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from typing import Protocol

from dnd_arena.core.text import printable
from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.renderer import Run

# A name that no database here has, as is usual over ssh, may still show a relative of xterm.
_MANY_COLOURS = re.compile(r"256col|truecolor|24bit|-direct")
_XTERM_FAMILY = re.compile(
    r"xterm|screen|tmux|rxvt|konsole|gnome|vte|putty|mintty|nsterm|iterm|kitty|foot|alacritty"
    r"|terminator|terminology|linux|eterm|dvtm|\bst\b|color",
    re.IGNORECASE,
)


class Driver(Protocol):
    """A driver draws frames on one kind of terminal."""

    colours: int
    keys: dict[str, str]  # the name of each key that this terminal sends in a way of its own
    takes_xterm_escapes: bool  # those for the mouse, pastes and the clipboard

    def full_screen(self) -> AbstractContextManager[None]:
        """Take over the screen, and put it back as it was."""

    def paint(self, runs: Sequence[Run], grid: Grid, fresh: bool) -> None:
        """Write the changed runs. With `fresh` they cover the whole grid, so it may clear first."""


class NoDriverError(Exception):
    """This terminal cannot show a full screen. The message says why."""


def choose_driver(wanted: str | None) -> Driver:
    """Return the named driver, or else the first one that can draw on this terminal."""
    if sys.platform == "win32":
        return _windows_driver(wanted)
    term = printable(os.environ.get("TERM", ""))
    if wanted is None and term in ("", "dumb"):
        raise NoDriverError("TERM=dumb cannot move its cursor" if term else "TERM is not set")
    if wanted != "curses":
        from dnd_arena.ui.terminal.blessed_driver import BlessedDriver

        driver = BlessedDriver()
        if wanted or driver.knows_terminal:
            return driver
    if curses_driver := _curses_driver(terminfo=True):
        return curses_driver
    if wanted:
        raise NoDriverError(f"curses cannot draw on this terminal (TERM={term})")
    if _MANY_COLOURS.search(term):
        return BlessedDriver("xterm-256color")
    if _XTERM_FAMILY.search(term):
        return BlessedDriver("xterm")
    raise NoDriverError(f"no full screen is known for TERM={term} (TERM=xterm suits most)")


def _curses_driver(terminfo: bool) -> Driver | None:
    with suppress(ImportError):
        from dnd_arena.ui.terminal.curses_driver import CursesDriver

        if (driver := CursesDriver(terminfo)).knows_terminal:
            return driver
    return None


if sys.platform == "win32":

    def _windows_driver(wanted: str | None) -> Driver:
        """ANSI escapes, as Microsoft advises, wherever the console acts on them."""
        from dnd_arena.ui.terminal.windows_console import enable_escapes

        if wanted != "curses" and (enable_escapes() or wanted):
            from dnd_arena.ui.terminal.blessed_driver import BlessedDriver

            return BlessedDriver("ms-terminal")
        if driver := _curses_driver(terminfo=False):
            return driver
        raise NoDriverError("this console needs windows-curses, which is not installed")


class Device(Protocol):
    """A device is the operating system's side of a terminal: its modes, size and input."""

    def taking_keys(self, escapes: bool) -> AbstractContextManager[None]:
        """Get each key at once and unechoed. `escapes` says that the driver speaks ANSI."""

    def without_flow_control(self) -> AbstractContextManager[None]:
        """Keep Ctrl-S from freezing the output, while whole lines are read."""

    def set_mouse(self, on: bool) -> None:
        """Do whatever the system needs for the mouse, besides the escapes sent to the terminal."""

    def read(self, timeout: float) -> str:
        """Return what was typed, waiting up to `timeout` seconds. Raise EOFError at the end."""

    def size(self) -> tuple[int, int]:
        """Return the columns and rows. Either is 0 if it is unknown."""

    def suspend(self) -> None:
        """Stop the process until the shell continues it."""


def open_device() -> Device:
    if sys.platform == "win32":
        from dnd_arena.ui.terminal.windows_console import WindowsConsole

        return WindowsConsole()
    from dnd_arena.ui.terminal.posix_tty import PosixTty

    return PosixTty()
