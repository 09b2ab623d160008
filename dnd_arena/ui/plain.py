"""Plain mode: lines are read and appended, with no escapes. For pipes and screen readers."""

import sys
import time
from collections.abc import Sequence
from itertools import takewhile
from queue import Empty, SimpleQueue
from threading import Thread
from weakref import WeakKeyDictionary

from dnd_arena.core.glyphs import encodable
from dnd_arena.core.text import Text, printable, unstyled
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.terminal.inputs import Typed
from dnd_arena.ui.widgets import Block, Scroll

_LINE_LIMIT = 1_000_000


class Transcript:
    """Turns each state of a screen into the lines that have not been said yet."""

    def __init__(self) -> None:
        self._screen: Screen | None = None
        self._said: list[list[str]] = []
        self._logs: WeakKeyDictionary[Scroll, Sequence[Text]] = WeakKeyDictionary()

    def forget(self) -> None:
        self._screen = None

    def news(self, screen: Screen, whole: bool) -> list[str]:
        """Unless `whole`, only the logs: the rest waits until there is something to type."""
        lines = [unstyled(screen.message)] if screen.message else []
        screen.message = ""
        hints = "  ".join(f"[{hint.key}] {hint.label}" for hint in screen.line_hints())
        if screen is not self._screen:
            self._screen, self._said = screen, []
            lines += ["", f"== {screen.title} ==", *([] if whole else [hints])]
        said = []
        for block in (*screen.body().blocks(), Block([screen.status()]), Block([hints])):
            if block.log is not None:
                lines += self._new_end(block.log, block.lines)
            elif whole:
                said.append([text for text in map(unstyled, block.lines) if text])
                lines += said[-1] if said[-1] not in self._said else []
        self._said = said if whole else self._said
        return [printable(text).rstrip() for text in lines]

    def _new_end(self, log: Scroll, lines: Sequence[Text]) -> list[str]:
        pairs = zip(self._logs.get(log, ()), lines, strict=False)
        known = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        self._logs[log] = lines
        return [unstyled(text) for text in lines[known:]]


class _Reader:
    """Reads a line at a time on a thread, since Windows cannot wait on input with a timeout."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._reading = False

    def line(self, timeout: float | None) -> str | None:
        if not self._reading:
            self._reading = True
            Thread(target=self._read, daemon=True).start()
        try:
            data = self._lines.get(timeout=timeout)
        except Empty:
            return None
        self._reading = False
        if not data:
            raise EOFError
        return data.decode(sys.stdin.encoding, errors="ignore").lstrip("\ufeff").rstrip("\r\n")

    def _read(self) -> None:
        # Unbuffered, so that no lock is held when the game exits during a read.
        try:
            with open(0, "rb", buffering=0, closefd=False) as stream:
                self._lines.put(stream.readline(_LINE_LIMIT))
        except OSError:
            self._lines.put(b"")


def run_plain(machine: StateMachine, encoding: str) -> None:
    transcript, reader = Transcript(), _Reader()
    # A script's next line is for the next question; a person may interrupt a fight.
    interactive = bool(sys.stdin and sys.stdin.isatty())
    while not machine.done:
        screen = machine.screen
        delay, wait = screen.delay(), machine.wait()
        if delay == 0:
            if screen.message:
                print(encodable(printable(unstyled(screen.message)), encoding))
                screen.message = ""
            machine.advance()
            continue
        if lines := transcript.news(screen, whole=delay is None):
            print(encodable("\n".join(lines), encoding), flush=True)
        if not interactive and (delay is not None or screen.waiting()):
            time.sleep(wait or 0)
        elif (text := reader.line(wait)) is not None:
            machine.feed(Typed(text))
            if not text.strip() and delay is None and not machine.screen.message:
                transcript.forget()
        machine.advance()
