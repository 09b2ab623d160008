"""Plain mode: lines are read and appended, with no escapes. For pipes and screen readers."""

import re
import shutil
import sys
import time
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import takewhile
from queue import Empty, SimpleQueue
from threading import Thread
from weakref import WeakKeyDictionary

from dnd_arena.core.glyphs import encodable
from dnd_arena.core.text import Text, printable, unstyled
from dnd_arena.core.typeset import width_of, wrap
from dnd_arena.ui.commands import Hint
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.terminal.drivers import open_device
from dnd_arena.ui.terminal.inputs import Typed
from dnd_arena.ui.widgets import Block, Scroll

_LINE_LIMIT = 1_000_000
# Windows does not end a wait for Ctrl-C.
_LONGEST_WAIT = 0.25
# What the arrows, Ctrl-Q and Ctrl-S leave in a typed line.
_STRAY_KEYS = re.compile(r"\x1b[\[O][0-?]*[@-~]|[\x11\x13]")


class Transcript:
    def __init__(self) -> None:
        self._screen: Screen | None = None  # the one whose heading was printed last
        self._playing: Screen | None = None  # one whose log may have grown since it was printed
        self._printed: list[list[str]] = []
        self._logs: WeakKeyDictionary[Scroll, Sequence[Text]] = WeakKeyDictionary()

    def forget(self) -> None:
        """Forget what was printed, so that the whole screen is printed again."""
        self._screen = None

    def new_lines(self, machine: StateMachine) -> list[str]:
        """Return the lines that have not been printed yet. Call it after every input and tick."""
        screen, delay = machine.screen, machine.screen.delay()
        left = None if screen.covers else self._playing
        lines = self._rest_of_log(left) if left and left is not screen else []
        self._playing = screen if delay is not None and screen.scroll else None
        lines += machine.take_notices()
        if screen.message:
            lines.append(unstyled(screen.message))
            screen.message = ""
        if delay != 0 and not machine.done:  # work between keys is printed when it is over
            lines += self._screen_lines(screen, awaits_input=delay is None)
        return [printable(text).rstrip() for text in lines]

    def _rest_of_log(self, screen: Screen) -> list[str]:
        """Return the unprinted end of the log of a screen that has just been left."""
        lines = [
            text
            for block in screen.body().blocks()
            if block.log is not None
            for text in self._new_end(block.log, block.lines[: len(block.lines) - block.closing])
        ]
        return [*self._heading(screen), *lines] if lines else []

    def _heading(self, screen: Screen) -> list[str]:
        if screen is self._screen:
            return []
        self._screen, self._printed = screen, []
        return ["", f"== {screen.title} =="]

    def _screen_lines(self, screen: Screen, awaits_input: bool) -> list[str]:
        """Return the screen's new lines. While it is not waiting for input, only its logs count."""
        hints = [*screen.hints(), Hint("?", "help")]
        prompt = "  ".join(f"[{hint.key}] {hint.label}" for hint in hints)
        lines = self._heading(screen)
        if lines and not awaits_input:
            lines.append(prompt)
        printed = []
        for block in (*screen.body().blocks(), Block([screen.status()]), Block([prompt])):
            if block.log is not None:
                lines += self._new_end(block.log, block.lines)
            elif awaits_input:
                rows = [text for text in map(unstyled, block.lines) if text]
                printed.append([_unpadded(row) for row in rows])
                if printed[-1] not in self._printed:
                    lines += self._changed_rows(rows) if block.by_row else rows
        if awaits_input:
            self._printed = printed
        return lines

    def _changed_rows(self, rows: list[str]) -> list[str]:
        """Return the rows of a block that changed since it was printed, under its title if any."""
        now = set(map(_unpadded, rows))
        before = max(self._printed, key=lambda block: len(now.intersection(block)), default=[])
        changed = [row for row in rows if _unpadded(row) not in before]
        titled = changed and rows[0].endswith(":") and rows[0] not in changed
        return [rows[0], *changed] if titled else changed

    def _new_end(self, log: Scroll, lines: Sequence[Text]) -> list[str]:
        pairs = zip(self._logs.get(log, ()), lines, strict=False)
        known = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        self._logs[log] = lines
        return [unstyled(text) for text in lines[known:]]


def _unpadded(row: str) -> str:
    """Collapse a row's spaces, so that it compares equal after its table's columns have moved."""
    return " ".join(row.split())


class _LineReader:
    """Reads a line at a time on a thread, since Windows cannot wait on input with a timeout."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._reading = False
        # A script is UTF-8, even where pipes are said to be in a Windows code page.
        self._encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig"

    def line(self, timeout: float | None) -> str | None:
        """Returns the next typed line, or None after the timeout. Raises EOFError at the end."""
        if not self._reading:
            self._reading = True
            Thread(target=self._read, daemon=True).start()
        while True:
            try:
                data = self._lines.get(timeout=_LONGEST_WAIT if timeout is None else timeout)
                break
            except Empty:
                if timeout is not None:
                    return None
        self._reading = False
        if not data:
            raise EOFError
        return _STRAY_KEYS.sub("", data.decode(self._encoding, "replace").rstrip("\r\n"))

    def _read(self) -> None:
        # Unbuffered, so that no lock is held when the game exits during a read.
        try:
            with open(0, "rb", buffering=0, closefd=False) as stream:
                self._lines.put(stream.readline(_LINE_LIMIT))
        except OSError:
            self._lines.put(b"")


def wrapped_at_spaces(text: str, width: int) -> list[str]:
    """Wrap a line between words, unless it holds a command or code that may be pasted."""
    if "dnd-arena " in text or any(width_of(word) > width - 2 for word in text.split()):
        return [text]
    return [unstyled(row).rstrip() for row in wrap(text, width, hang=2)]


def run_plain(machine: StateMachine, encoding: str) -> None:
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    with open_device().without_flow_control() if on_terminal else nullcontext():
        _play(machine, encoding)


def _play(machine: StateMachine, encoding: str) -> None:
    """Prints what is new and reads a line, over and over, until the game ends."""
    transcript, reader = Transcript(), _LineReader()

    def print_news() -> None:
        if lines := transcript.new_lines(machine):
            if sys.stdout.isatty():
                width = max(shutil.get_terminal_size().columns, 20)
                lines = [row for text in lines for row in wrapped_at_spaces(text, width)]
            ascii_frames = machine.app.settings.ascii_frames
            print(encodable("\n".join(lines), encoding, ascii_frames), flush=True)

    # A script's next line is for the next question; a person may interrupt a fight.
    interactive = sys.stdin.isatty()
    print_news()
    while not machine.done:
        screen = machine.screen
        delay, wait = screen.delay(), machine.wait()
        if delay == 0 or (not interactive and (delay is not None or screen.waiting())):
            time.sleep(wait or 0)
        elif (text := reader.line(wait)) is not None:
            machine.feed(Typed(text))
            if not text.strip() and delay is None and not machine.screen.message:
                transcript.forget()
            print_news()
        if machine.advance():
            print_news()
