"""Compares each frame with the last, and finds the cells that must be written."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from msgspec import Struct

from dnd_arena.core.glyphs import encodable
from dnd_arena.core.text import Role
from dnd_arena.core.typeset import is_simple
from dnd_arena.ui.terminal.canvas import Grid, Tint
from dnd_arena.ui.terminal.themes import Pen, pen_for

# Rewriting this many unchanged cells costs no more than moving the cursor over them.
_GAP = 4


class Run(Struct, frozen=True, gc=False):
    """Text in one pen. `follows` says that the cursor is already in place from the run before."""

    x: int
    y: int
    text: str
    pen: Pen
    follows: bool


class Renderer:
    """A renderer finds what changed between frames. Make a new one for each size and theme."""

    def __init__(self, theme: str, colours: int, encoding: str, ascii_frames: bool = False) -> None:
        self.theme = theme
        self._pens = {style: pen_for(*style, theme, colours) for style in product(Role, Tint)}
        self._encoding = encoding
        self._ascii_frames = ascii_frames
        self._shown: Grid | None = None

    def changes(self, grid: Grid) -> list[Run]:
        runs: list[Run] = []
        for y in range(grid.height):
            for start, end in _stretches(self._changed_columns(grid, y)):
                runs += self._runs(grid, y, start, end)
        self._shown = grid
        return runs

    def _changed_columns(self, grid: Grid, y: int) -> list[int]:
        # Writing the last cell of all would scroll some terminals.
        columns = range(grid.width - (y == grid.height - 1))
        if self._shown is None:
            return list(columns)
        cells, roles, tints = new = grid.cells[y], grid.roles[y], grid.tints[y]
        old_cells, old_roles, old_tints = old = (
            self._shown.cells[y],
            self._shown.roles[y],
            self._shown.tints[y],
        )
        if new == old:
            return []
        return [
            x
            for x in columns
            if roles[x] is not old_roles[x]
            or cells[x] != old_cells[x]
            or tints[x] is not old_tints[x]
        ]

    def _runs(self, grid: Grid, y: int, start: int, end: int) -> Iterable[Run]:
        """Splits part of a row into runs of text that are each drawn with one pen."""
        cells, roles, tints = grid.cells[y], grid.roles[y], grid.tints[y]
        text, pens = "".join(cells[start:end]), self._pens
        if len(text) != end - start or not is_simple(text):
            return self._unusual_runs(grid, y, start, end)
        text = " " * start + encodable(text, self._encoding, self._ascii_frames)
        cuts = [
            x
            for x in range(start + 1, end)
            if roles[x] is not roles[x - 1] or tints[x] is not tints[x - 1]
        ]
        return [
            Run(x, y, text[x:stop], pens[roles[x], tints[x]], x > start)
            for x, stop in pairwise([start, *cuts, end])
        ]

    def _unusual_runs(self, grid: Grid, y: int, start: int, end: int) -> Iterator[Run]:
        """End a run after each unusual character, since a terminal may give it another width."""
        cells, styles = grid.cells[y], list(zip(grid.roles[y], grid.tints[y], strict=True))
        cuts = [
            x
            for x in range(start + 1, end)
            if cells[x]
            and (styles[x] != styles[x - 1] or not (cells[x - 1] and is_simple(cells[x - 1])))
        ]
        follows = False
        for x, stop in pairwise([start, *cuts, end]):
            text = "".join(cells[x:stop])
            written = encodable(text, self._encoding, self._ascii_frames)
            yield Run(x, y, written, self._pens[styles[x]], follows)
            follows = bool(text) and is_simple(text)


def _stretches(columns: list[int]) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each group of columns, joining those with a small gap."""
    if not columns:
        return
    start = last = columns[0]
    for x in columns:
        if x - last > _GAP:
            yield start, last + 1
            start = x
        last = x
    yield start, last + 1
