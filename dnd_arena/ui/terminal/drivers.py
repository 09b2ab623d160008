"""What a full-screen driver does, and the choice of one for this terminal."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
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
    @property
    def colours(self) -> int: ...

    @property
    def keys(self) -> Mapping[str, str]:
        """The names of the keys that this terminal sends in a way of its own, by sequence."""

    @property
    def takes_xterm_escapes(self) -> bool:
        """Whether it may be sent the escapes for the mouse, pastes and the clipboard."""

    def full_screen(self) -> AbstractContextManager[None]:
        """Take over the screen, and put it back as it was."""

    def paint(self, runs: Sequence[Run], grid: Grid, fresh: bool) -> None:
        """`fresh` says that the runs cover the whole grid, and nothing shown is worth keeping."""


class NoDriverError(Exception):
    """This terminal cannot show a full screen. The message says why."""


def choose_driver(wanted: str | None) -> Driver:
    """The driver named, or else the first that can draw here."""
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
