"""The terminal as the operating system presents it: its modes, its size and what is typed."""

import sys
from contextlib import AbstractContextManager
from typing import Protocol


class Device(Protocol):
    def taking_keys(self, escapes: bool) -> AbstractContextManager[None]:
        """Get each key at once and unechoed. `escapes` says that the driver speaks ANSI."""

    def without_flow_control(self) -> AbstractContextManager[None]:
        """Keep Ctrl-S from freezing the output, while whole lines are read."""

    def set_mouse(self, on: bool) -> None:
        """Whatever the system needs besides the escapes that ask a terminal for its mouse."""

    def read(self, timeout: float) -> str:
        """Whatever has been sent, waiting at most `timeout` for any. Raises EOFError at its end."""

    def size(self) -> tuple[int, int]:
        """Columns and rows. Either is 0 if it is unknown."""

    def suspend(self) -> None:
        """Stop the process until the shell continues it."""


def open_device() -> Device:
    if sys.platform == "win32":
        from dnd_arena.ui.terminal.windows_console import WindowsConsole

        return WindowsConsole()
    from dnd_arena.ui.terminal.posix_tty import PosixTty

    return PosixTty()
