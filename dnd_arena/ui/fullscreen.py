"""The loop that draws frames and reads keys, whatever the driver."""

import signal
import sys
import time
from binascii import b2a_base64
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from dnd_arena.ui.frame import HEIGHT, WIDTH
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.terminal.drivers import Driver, open_device
from dnd_arena.ui.terminal.inputs import Input, Key
from dnd_arena.ui.terminal.keyboard import Keyboard
from dnd_arena.ui.terminal.renderer import Renderer

_MOUSE_MODES = (1000, 1002, 1006)  # clicks, drags, and their extended encoding
_PASTE_MODES = (2004,)
# A resize does not end a wait for keys, and Windows has no signal for one.
_SIZE_CHECK = 0.1
# While a screen works between keys, it is drawn no more often than this.
_BUSY_FRAME = 0.1


def _switch_modes(numbers: tuple[int, ...], on: bool) -> str:
    """Return xterm's escapes that turn modes on or off. blessed would send a query first."""
    return "".join(f"\x1b[?{number}{'h' if on else 'l'}" for number in numbers)


def _copy_to_clipboard(text: str) -> str:
    """Return the OSC 52 escape. A terminal that does not allow it gives no sign."""
    return f"\x1b]52;c;{b2a_base64(text.encode(errors='replace'), newline=False).decode()}\x07"


class FullScreen:
    def __init__(self, machine: StateMachine, driver: Driver, encoding: str) -> None:
        self._machine, self._driver, self._encoding = machine, driver, encoding
        self._device = open_device()
        self._keyboard = Keyboard(driver.keys)
        self._mouse = False
        self._signals: set[str] = set()  # those that have come and not yet been dealt with

    def run(self) -> None:
        """Runs the game full screen until it ends, giving the terminal back during Ctrl-Z."""
        with self._noting_signals():
            while not self._machine.done:
                with self._taking_terminal():
                    self._signals.clear()
                    self._play()
                if "SIGTSTP" in self._signals:
                    self._device.suspend()

    def _play(self) -> None:
        """Draws frames and feeds input until the game ends or is suspended."""
        machine, driver, app = self._machine, self._driver, self._machine.app
        renderer, appearance = None, None
        app.colours = driver.colours
        stale, drawn_at = True, 0.0
        # After a SIGSTOP, which cannot be caught, the shell has reset the terminal's modes.
        while not (machine.done or self._signals & {"SIGTSTP", "SIGCONT"}):
            self._set_mouse(app.settings.mouse)
            size, theme, ascii_frames = wanted = self._size(), app.theme, app.settings.ascii_frames
            # A window that shrank and grew back has the same size, but has lost its text.
            if appearance != wanted or "SIGWINCH" in self._signals:
                self._signals.discard("SIGWINCH")
                renderer, appearance, stale = None, wanted, True
            if stale and (machine.wait() != 0 or time.monotonic() - drawn_at > _BUSY_FRAME):
                fresh = renderer is None
                renderer = renderer or Renderer(theme, driver.colours, self._encoding, ascii_frames)
                grid = machine.draw(*size)
                driver.paint(renderer.changes(grid), grid, fresh)
                stale, drawn_at = False, time.monotonic()
            if inputs := self._read_inputs():
                for received in inputs:
                    if received == Key("ctrl-l"):
                        renderer = None
                    else:
                        self._feed(received)
                stale, drawn_at = True, 0.0  # what a key did is drawn before any other work
            elif machine.advance():
                stale = True

    def _size(self) -> tuple[int, int]:
        columns, rows = self._device.size()
        return columns or WIDTH, rows or HEIGHT

    def _read_inputs(self) -> list[Input]:
        waits = (_SIZE_CHECK, self._keyboard.wait(time.monotonic()), self._machine.wait())
        text = self._device.read(min(wait for wait in waits if wait is not None))
        return self._keyboard.feed(text, time.monotonic())

    def _feed(self, received: Input) -> None:
        self._machine.feed(received)
        if text := self._machine.take_copied():
            self._send(_copy_to_clipboard(text))

    def _set_mouse(self, on: bool) -> None:
        if on != self._mouse:
            self._mouse = on
            self._device.set_mouse(on)
            self._send(_switch_modes(_MOUSE_MODES, on))

    def _send(self, escapes: str) -> None:
        if self._driver.takes_xterm_escapes:
            sys.stdout.write(escapes)
            sys.stdout.flush()

    @contextmanager
    def _taking_terminal(self) -> Iterator[None]:
        with self._driver.full_screen(), self._device.taking_keys(self._driver.takes_xterm_escapes):
            try:
                self._send(_switch_modes(_PASTE_MODES, True))
                yield
            finally:
                self._set_mouse(False)
                self._send(_switch_modes(_PASTE_MODES, False))

    @contextmanager
    def _noting_signals(self) -> Iterator[None]:
        def note(number: int, frame: object) -> None:
            self._signals.add(signal.Signals(number).name)

        with ExitStack() as restore:
            for name in ("SIGTSTP", "SIGCONT", "SIGWINCH"):
                if number := getattr(signal, name, None):  # Windows has none of them
                    restore.callback(signal.signal, number, signal.signal(number, note))
            yield
