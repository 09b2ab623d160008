"""The driver for ANSI terminals. It is the only module that imports blessed."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from blessed import Terminal

from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.renderer import Run
from dnd_arena.ui.terminal.themes import Pen

# Every terminal with colours knows these, though terminfo has no names for them.
_NOT_BOLD, _NOT_REVERSE = "\x1b[22m", "\x1b[27m"
_INK, _PAPER = 3, 4  # the first digit of a colour's sequence


# blessed parses a terminfo string anew for each colour and each place that it has not met, which
# would take longer than all the rest of a frame. These two write the standard sequences instead.
def _colour(layer: int, number: int | None) -> str:
    if number is None:
        return f"\x1b[{layer}9m"
    return f"\x1b[{layer}{number}m" if number < 8 else f"\x1b[{layer}8;5;{number}m"


def _ansi_move(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def _describe_terminal(kind: str | None) -> Terminal:
    """Return blessed's description of a terminal, without letting it talk to the real one.

    Given the real stream, blessed sends queries, and waits 10 seconds if nothing answers.
    """
    # Under NO_COLOR blessed would not move the cursor either, so the theme honours it instead.
    # COLORTERM often outlives the terminal that set it.
    hidden = {
        name: os.environ.pop(name) for name in ("NO_COLOR", "COLORTERM") if name in os.environ
    }
    try:
        return Terminal(kind, stream=io.StringIO(), force_styling=True)
    finally:
        os.environ.update(hidden)


class BlessedDriver:
    """Draws on the terminal that TERM names, or on one of the given `kind`."""

    def __init__(self, kind: str | None = None) -> None:
        self._terminal = terminal = _describe_terminal(kind)
        self.colours = min(terminal.number_of_colors, 256)
        self.keys: dict[str, str] = {}
        # A terminal without colours is old enough to print the escapes that it does not know.
        self.takes_xterm_escapes = self.colours > 0
        self._is_ansi = terminal.move_xy(0, 0) == _ansi_move(0, 0)
        self._move = _ansi_move if self._is_ansi else terminal.move_xy
        self._cached_switch = cache(self._switch)
        self._pen: Pen | None = None
        self._caret: tuple[int, int] | None = None

    @property
    def knows_terminal(self) -> bool:
        """Whether TERM is in blessed's small database. It takes any other name for an xterm."""
        return self._is_ansi and self._terminal.kind == os.environ.get("TERM")

    @contextmanager
    def full_screen(self) -> Iterator[None]:
        terminal = self._terminal
        try:
            self._write(terminal.enter_fullscreen + terminal.hide_cursor)
            self._pen = self._caret = None
            yield
        finally:
            leave = terminal.exit_fullscreen or terminal.clear
            self._write(terminal.normal + leave + terminal.normal_cursor)

    def paint(self, runs: Sequence[Run], grid: Grid, fresh: bool) -> None:
        terminal, parts = self._terminal, []
        if fresh and runs:
            # The last cell is never written, so it takes the paper of its row from this.
            self._pen, sequence = self._switch(None, runs[-1].pen, blank=False)
            parts += [sequence, terminal.clear]
        for run in runs:
            self._pen, sequence = self._cached_switch(self._pen, run.pen, run.text.isspace())
            parts.append(sequence)
            if not run.follows:
                parts.append(self._move(run.x, run.y))
            parts.append(run.text)
        if grid.caret and (parts or grid.caret != self._caret):
            parts.append(self._move(*grid.caret))
        if bool(grid.caret) != bool(self._caret):
            parts.append(terminal.normal_cursor if grid.caret else terminal.hide_cursor)
        self._caret = grid.caret
        if parts:
            self._write("".join(parts))

    def _switch(self, old: Pen | None, new: Pen, blank: bool) -> tuple[Pen, str]:
        """Return the pen to write with, and the shortest sequence that changes to it."""
        if old and blank and not new.reverse:  # only its paper shows
            new = Pen(old.ink, new.paper, old.bold)
        if old == new:
            return new, ""
        terminal, reset = self._terminal, ""
        if old is None or new.ink is None:
            old, reset = Pen(), terminal.normal
        differences = [
            (terminal.bold if new.bold else _NOT_BOLD) * (old.bold != new.bold),
            (terminal.reverse if new.reverse else _NOT_REVERSE) * (old.reverse != new.reverse),
            _colour(_INK, new.ink) if old.ink != new.ink else "",
            _colour(_PAPER, new.paper) if old.paper != new.paper else "",
        ]
        return new, reset + "".join(differences).replace("m\x1b[", ";")

    def _write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()
