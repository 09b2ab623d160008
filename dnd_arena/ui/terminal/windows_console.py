"""The Windows console, from which both drivers read events.

blessed would read bytes in the console's code page, and block after a key that types nothing.
PDCurses gives the number pad codes of its own, and some letters the codes of other keys.
"""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"  # which tells mypy to skip the rest elsewhere

import atexit
import msvcrt
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from jinxed import win32  # type: ignore[import-untyped]

from dnd_arena.ui.terminal.console_events import ConsoleEvents


def enable_escapes() -> bool:
    """Ask the console to act on ANSI escapes until the game ends. Returns whether it does."""
    output = msvcrt.get_osfhandle(sys.stdout.fileno())
    before = win32.get_console_mode(output)
    wanted = win32.ENABLE_PROCESSED_OUTPUT | win32.ENABLE_VIRTUAL_TERMINAL_PROCESSING
    try:
        win32.set_console_mode(output, before | wanted)
    except OSError:
        return False
    atexit.register(win32.set_console_mode, output, before)
    # Wine accepts the mode and then prints the escapes, which moves the cursor.
    print("\r\x1b[m", end="", flush=True)
    printed = win32.get_csbi(output).dwCursorPosition.X
    print("\b \b" * printed, end="", flush=True)
    return not printed


class WindowsConsole:
    def __init__(self) -> None:
        self._input = win32.ConsoleInput(sys.stdin.fileno())
        self._events = ConsoleEvents()
        self._mode = 0

    @contextmanager
    def taking_keys(self, escapes: bool) -> Iterator[None]:
        before = win32.get_console_mode(self._input.handle)
        # Ctrl-C stays a signal. Only ANSI input marks a paste.
        self._mode = win32.ENABLE_PROCESSED_INPUT | win32.ENABLE_EXTENDED_FLAGS
        self._mode |= win32.ENABLE_VIRTUAL_TERMINAL_INPUT * escapes
        try:
            self.set_mouse(False)
            yield
        finally:
            win32.set_console_mode(self._input.handle, before)

    def without_flow_control(self) -> AbstractContextManager[None]:
        return nullcontext()  # a console's pause ends at any key

    def set_mouse(self, on: bool) -> None:
        # While QuickEdit is on, the console selects text and passes on no clicks.
        use = win32.ENABLE_MOUSE_INPUT if on else win32.ENABLE_QUICK_EDIT_MODE
        win32.set_console_mode(self._input.handle, self._mode | use)

    def read(self, timeout: float) -> str:
        if self._input.peek() is None:
            self._input.wait(timeout)
        parts = []
        while self._input.peek() is not None:
            parts.append(self._text_of(self._input.read()))
        return "".join(parts)

    def size(self) -> tuple[int, int]:
        # CONOUT$ is whichever buffer is showing. curses draws on one of its own.
        try:
            screen = os.open("CONOUT$", os.O_RDWR)
            try:
                window = win32.get_csbi(msvcrt.get_osfhandle(screen)).srWindow
            finally:
                os.close(screen)
        except OSError:
            return 0, 0
        return window.Right - window.Left + 1, window.Bottom - window.Top + 1

    def suspend(self) -> None:
        pass

    def _text_of(self, record: win32.INPUT_RECORD) -> str:
        """Returns a console key or mouse event as the text that an xterm would send."""
        if record.EventType == win32.KEY_EVENT:
            key = record.Event.KeyEvent
            return self._events.key(
                bool(key.bKeyDown),
                key.wVirtualKeyCode,
                key.uChar,
                key.dwControlKeyState,
                max(key.wRepeatCount, 1),
            )
        if record.EventType == win32.MOUSE_EVENT:
            mouse = record.Event.MouseEvent
            place = mouse.dwMousePosition
            return self._events.mouse(
                place.X, place.Y, mouse.dwButtonState, mouse.dwControlKeyState, mouse.dwEventFlags
            )
        return ""
