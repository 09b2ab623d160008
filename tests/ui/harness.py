"""Three ways to play in a test: with no terminal, through a pipe, and through a real pty."""

import codecs
import math
import os
import re
import subprocess
import sys
import time

import pexpect
import pyte
import pytest

from dnd_arena.app.launch import opening_screen
from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.dice import Seed
from dnd_arena.storage.store import Store
from dnd_arena.ui.app import App
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.plain import Transcript
from dnd_arena.ui.settings import DisplayOptions
from dnd_arena.ui.terminal.inputs import Click, Key, Typed

COMMAND = [sys.executable, "-m", "dnd_arena"]


def _place(rows, text):
    for y, row in enumerate(rows):
        if text in row:
            return row.index(text), y
    raise AssertionError(f"{text!r} is not on the screen:\n" + "\n".join(rows))


class Player:
    """The state machine on a clock of its own. Each input is followed by all due ticks."""

    def __init__(self, seed="1", first=opening_screen, size=(80, 24), speed=math.inf, **flags):
        self.size = size
        self.now = 0.0
        content = flags.pop("content", ())
        display = DisplayOptions(speed=speed, **flags)
        self.app = App(Store(), display, seed and Seed.of(seed), content)
        self.machine = StateMachine(
            self.app, first(self.app), lambda: MainMenu(self.app), lambda: self.now
        )
        self._transcript = Transcript()
        self.said = []  # in plain mode: every line so far
        self.settle()

    @property
    def screen(self):
        return self.machine.screen

    @property
    def grid(self):
        return self.machine.draw(*self.size)

    @property
    def text(self):
        return "\n".join(self.grid.lines())

    def settle(self):
        """Deliver every tick that is due now."""
        while True:
            if self.app.plain:
                self.said += self._transcript.new_lines(self.machine)
            if not self.machine.advance():
                return self

    def wait(self, seconds):
        """Let time pass, a tick at a time."""
        end = self.now + seconds
        while (wait := self.machine.wait()) is not None and self.now + wait <= end:
            self.now += wait + 1e-9
            self.settle()
        self.now = max(self.now, end)
        return self

    def feed(self, received, after=1.0):
        """An input that comes `after` seconds; at one second, the guard takes it as deliberate."""
        return self.hurry(received, after).settle()

    def hurry(self, received, after=1.0):
        """An input from a player who will not wait for what its screen works out between keys."""
        self.now += after
        self.machine.feed(received)
        return self

    def press(self, *keys, after=1.0):
        for key in keys:
            self.feed(Key(key), after)
        return self

    def type(self, text):
        return self.press(*text, "enter")

    def say(self, *lines):
        """Lines in plain mode. Returns what was printed in answer."""
        start = len(self.said)
        for text in lines:
            self.feed(Typed(text))
        return "\n".join(self.said[start:])

    def click(self, text, right=False):
        return self.feed(Click(*_place(self.grid.lines(), text), right))

    def point(self, target, right=False):
        """Click where a target, such as a square, is drawn."""
        grid = self.grid
        spots = [spot for spot in grid.hotspots if spot.target == target]
        cells = ((x, y) for spot in spots for y in spot.rows for x in spot.columns)
        return self.feed(Click(*next(c for c in cells if grid.target_at(*c) == target), right))

    def close(self):
        self.app.on_exit.close()
        self.app.store.close()


def run_script(lines, *args, env=None):
    """The real command, with lines on its standard input."""
    return subprocess.run(
        [*COMMAND, *args],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=120,
    )


KEYS = {
    "enter": "\r", "esc": "\x1b", "tab": "\t", "backspace": "\x7f", "up": "\x1b[A",
    "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H", "end": "\x1b[F",
    "pageup": "\x1b[5~", "pagedown": "\x1b[6~",
}  # fmt: skip
# pyte raises on some private sequences, and prints the choice of a character set.
_UNKNOWN_TO_PYTE = re.compile(r"\x1b\[[?>][0-9;]*[cm]|\x1b\(B|\x1b\[[0-9;]*t")


class Terminal:
    """The real command on a pty, with pyte as its screen. Use it in a `with`."""

    def __init__(self, *args, term="xterm-256color", size=(80, 24), env=None, command=COMMAND):
        if sys.platform == "win32":
            pytest.skip("needs a pty")
        inherited = os.environ.keys() - {"COLORTERM", "LINES", "COLUMNS"}
        environment = {name: os.environ[name] for name in inherited}
        environment |= {"TERM": term, "LC_ALL": "C.UTF-8", **(env or {})}
        self.child = pexpect.spawn(
            command[0], [*command[1:], *args], env=environment, dimensions=size[::-1]
        )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = self.child.delayafterclose = 0.01
        self.raw = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._held = ""
        self._clicked = (-math.inf, 0, 0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.child.close(force=True)

    @property
    def rows(self):
        buffer, screen = self.screen.buffer, self.screen
        return [
            "".join(buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines)
        ]

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.rows)

    def read(self, timeout=0.05):
        """Take in what comes within `timeout`. Returns whether anything did."""
        try:
            data = self.child.read_nonblocking(65536, timeout)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        text = self._held + self._decoder.decode(data)
        cut = re.search(r"\x1b[\[(]?[0-9;?>]*\Z", text)
        text, self._held = (text[: cut.start()], cut[0]) if cut else (text, "")
        self._stream.feed(_UNKNOWN_TO_PYTE.sub("", text))
        return True

    def expect(self, *texts, timeout=60):
        """Wait until one of the texts is on the screen, and return it."""
        deadline = time.monotonic() + timeout
        while True:
            while self.read(0.01):
                pass
            if found := next((text for text in texts if text in self.text), None):
                return found
            assert time.monotonic() < deadline, f"none of {texts} came:\n{self.text}"
            assert self.read() or self.child.isalive(), f"the game ended:\n{self.text}"

    def press(self, *keys):
        for key in keys:
            self.child.send(KEYS.get(key, key).encode())
            if key == "esc":
                time.sleep(0.2)  # or it would begin a sequence with the next key
        return self

    def insist(self, key, *texts):
        """Press a guarded key as a person would: after a look, and again if it came too fast."""
        while True:
            time.sleep(0.35)
            self.press(key)
            time.sleep(0.05)
            if (found := self.expect(*texts, "came too fast")) in texts:
                return found

    def click(self, text, button=0):
        x, y = _place(self.rows, text)
        when, *last = self._clicked
        if math.dist(last, (x, y)) < 2:  # or the two would be a double click
            time.sleep(max(when + 0.6 - time.monotonic(), 0))
        self._clicked = (time.monotonic(), x, y)
        return self.press(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def kill(self):
        if self.child.isalive():
            self.child.kill(9)
            self.child.wait()

    def finish(self, timeout=30):
        """Wait for the game to end by itself, and return its exit status."""
        deadline = time.monotonic() + timeout
        while self.read() or self.child.isalive():
            assert time.monotonic() < deadline, f"the game did not end:\n{self.text}"
        return self.child.exitstatus
