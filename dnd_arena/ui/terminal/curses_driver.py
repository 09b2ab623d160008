"""The driver for terminals that only the system's terminfo knows, and for old Windows consoles."""

import curses
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.renderer import Run
from dnd_arena.ui.terminal.themes import Pen

# By terminfo's names. The function keys are listed so that they are dropped whole.
_KEYS = {f"kf{number}": "" for number in range(1, 13)} | {
    "kcuu1": "up", "kcud1": "down", "kcub1": "left", "kcuf1": "right", "khome": "home",
    "kend": "end", "kpp": "pageup", "knp": "pagedown", "kdch1": "delete", "kcbt": "backtab",
    "kent": "enter",
}  # fmt: skip


def _capability(name: str) -> str:
    return (curses.tigetstr(name) or b"").decode("latin-1")


class CursesDriver:
    """This driver draws with curses. Without `terminfo` that is PDCurses, on a Windows console."""

    def __init__(self, terminfo: bool = True) -> None:
        self.colours = 0
        self.keys: dict[str, str] = {}
        self.takes_xterm_escapes = False
        self.knows_terminal = not terminfo
        self._pairs: dict[tuple[int, int], int] = {}
        if terminfo:
            with suppress(curses.error):
                self._read_terminfo()

    def _read_terminfo(self) -> None:
        curses.setupterm()
        self.knows_terminal = bool(_capability("cup"))
        self.keys = {sent: name for key, name in _KEYS.items() if (sent := _capability(key))}
        self.takes_xterm_escapes = _capability("kmous").startswith("\x1b[")

    @contextmanager
    def full_screen(self) -> Iterator[None]:
        self._window = curses.initscr()
        try:
            self._window.keypad(True)  # so that the keys send what terminfo says
            curses.typeahead(-1)  # or a key that is waiting would cut a frame short
            if curses.has_colors() and not self.colours:
                curses.start_color()
                with suppress(curses.error):
                    curses.use_default_colors()
                self.colours = curses.COLORS if curses.COLORS <= 256 else 8
            self._window.refresh()
            yield
        finally:
            with suppress(curses.error):
                curses.endwin()

    def paint(self, runs: Sequence[Run], grid: Grid, fresh: bool) -> None:
        window = self._window
        if fresh:
            if window.getmaxyx() != (grid.height, grid.width):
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

    def _attributes(self, pen: Pen) -> int:
        """Returns the curses attributes for a pen, making a colour pair for it if one is free."""
        attributes = curses.A_BOLD * pen.bold | curses.A_REVERSE * pen.reverse
        if pen.ink is None or pen.paper is None:
            return attributes
        pair = (pen.ink, pen.paper)
        if pair not in self._pairs and len(self._pairs) + 1 < min(curses.COLOR_PAIRS, 256):
            self._pairs[pair] = len(self._pairs) + 1
            curses.init_pair(self._pairs[pair], *pair)
        return attributes | curses.color_pair(self._pairs.get(pair, 0))
