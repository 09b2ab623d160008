"""Plain mode: lines are read and appended, with no escapes. For pipes and screen readers."""

import re
import shutil
import sys
import time
from contextlib import nullcontext
from queue import Empty, SimpleQueue
from threading import Thread

from dnd_arena.core.glyphs import encodable
from dnd_arena.core.text import unstyled
from dnd_arena.core.typeset import width_of, wrap
from dnd_arena.ui.machine import StateMachine
from dnd_arena.ui.terminal.device import open_device
from dnd_arena.ui.terminal.inputs import Typed
from dnd_arena.ui.transcript import Transcript

_LINE_LIMIT = 1_000_000
# Windows does not end a wait for Ctrl-C.
_LONGEST_WAIT = 0.25
# What the arrows, Ctrl-Q and Ctrl-S leave in a typed line.
_STRAY_KEYS = re.compile(r"\x1b[\[O][0-?]*[@-~]|[\x11\x13]")


class _LineReader:
    """Reads a line at a time on a thread, since Windows cannot wait on input with a timeout."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._reading = False
        # A script is UTF-8, even where pipes are said to be in a Windows code page.
        self._encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig"

    def line(self, timeout: float | None) -> str | None:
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
    """A terminal would break a long line inside a word. A command stays whole, to be pasted."""
    if "dnd-arena " in text or any(width_of(word) > width - 2 for word in text.split()):
        return [text]
    return [unstyled(row).rstrip() for row in wrap(text, width, hang=2)]


def run_plain(machine: StateMachine, encoding: str) -> None:
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    with open_device().without_flow_control() if on_terminal else nullcontext():
        _play(machine, encoding)


def _play(machine: StateMachine, encoding: str) -> None:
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
