"""The driver for terminals that only the system's terminfo knows, such as a VT52."""

import codecs
import curses
import select
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.keyboard import SEQUENCES
from dnd_arena.ui.terminal.renderer import Run
from dnd_arena.ui.terminal.themes import Pen

# curses decodes this terminal's keys, and they go on as the ANSI sequences that Keyboard reads.
_ANSI = {name: sequence for sequence, name in SEQUENCES.items()} | {"backspace": "\b"}
_KEYS = {
    curses.KEY_UP: "up", curses.KEY_DOWN: "down", curses.KEY_LEFT: "left",
    curses.KEY_RIGHT: "right", curses.KEY_HOME: "home", curses.KEY_END: "end",
    curses.KEY_PPAGE: "pageup", curses.KEY_NPAGE: "pagedown", curses.KEY_DC: "delete",
    curses.KEY_BTAB: "backtab", curses.KEY_ENTER: "enter", curses.KEY_BACKSPACE: "backspace",
}  # fmt: skip
_BUTTONS = {
    curses.BUTTON1_PRESSED: 0,
    curses.BUTTON3_PRESSED: 2,
    curses.BUTTON4_PRESSED: 64,
    getattr(curses, "BUTTON5_PRESSED", 0): 65,
}


def knows_terminal() -> bool:
    try:
        curses.setupterm()
    except curses.error:
        return False
    return sys.platform == "win32" or bool(curses.tigetstr("cup"))


class CursesDriver:
    def __init__(self) -> None:
        self.colours = 0
        self._pairs: dict[tuple[int, int], int] = {}
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="ignore")

    @contextmanager
    def owning(self) -> Iterator[None]:
        self._window = curses.initscr()
        try:
            curses.cbreak()
            curses.noecho()
            self._window.keypad(True)
            if sys.platform != "win32":
                curses.set_escdelay(40)
            curses.mousemask(sum(_BUTTONS))
            curses.mouseinterval(0)
            if curses.has_colors() and not self.colours:
                curses.start_color()
                with suppress(curses.error):
                    curses.use_default_colors()
                self.colours = curses.COLORS if curses.COLORS <= 256 else 8
            yield
        finally:
            with suppress(curses.error):
                curses.endwin()

    def read(self, timeout: float) -> str:
        # curses reports a hang-up as it does silence, so select tells them apart.
        sent = sys.platform != "win32" and bool(select.select([sys.stdin], [], [], timeout)[0])
        self._window.timeout(round(timeout * 1000) if sys.platform == "win32" else 0)
        codes = []
        while (code := self._window.getch()) != curses.ERR:
            codes.append(self._text_of(code))
            self._window.timeout(0)
        if sent and not codes and not sys.stdin.isatty():
            raise EOFError
        return "".join(codes)

    def paint(self, runs: Sequence[Run], grid: Grid, fresh: bool) -> None:
        window = self._window
        if fresh:
            with suppress(curses.error):
                curses.resize_term(grid.height, grid.width)
            window.clear()
        for run in runs:
            with suppress(curses.error):  # the window may have shrunk since it was measured
                window.addstr(run.y, run.x, run.text, self._attributes(run.pen))
        with suppress(curses.error):
            window.move(*reversed(grid.caret or (grid.width - 1, grid.height - 1)))
            curses.curs_set(bool(grid.caret))
        window.refresh()

    def _text_of(self, code: int) -> str:
        if code < 256:
            return chr(code) if sys.platform == "win32" else self._decoder.decode(bytes([code]))
        if code == curses.KEY_MOUSE:
            with suppress(curses.error):
                _, x, y, _, state = curses.getmouse()
                pressed = (number for mask, number in _BUTTONS.items() if state & mask)
                return "".join(f"\x1b[<{number};{x + 1};{y + 1}M" for number in pressed)
        return _ANSI[_KEYS[code]] if code in _KEYS else ""

    def _attributes(self, pen: Pen) -> int:
        attributes = curses.A_BOLD * pen.bold | curses.A_REVERSE * pen.reverse
        if pen.ink is None or pen.paper is None:
            return attributes
        pair = (pen.ink, pen.paper)
        if pair not in self._pairs and len(self._pairs) + 1 < min(curses.COLOR_PAIRS, 256):
            self._pairs[pair] = len(self._pairs) + 1
            curses.init_pair(self._pairs[pair], *pair)
        return attributes | curses.color_pair(self._pairs.get(pair, 0))
