"""Compares each frame with the last, and finds the cells that must be written."""

from collections.abc import Iterator

from msgspec import Struct

from dnd_arena.core.glyphs import encodable
from dnd_arena.core.typeset import is_simple
from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.themes import Pen, pen_for

# Rewriting this many unchanged cells costs no more than moving the cursor over them.
_GAP = 4


class Run(Struct, frozen=True):
    """Text in one pen. `follows` says that the cursor is already in place from the run before."""

    x: int
    y: int
    text: str
    pen: Pen
    follows: bool


class Renderer:
    """One is made for each size and theme, and its first frame covers every cell."""

    def __init__(self, theme: str, colours: int, encoding: str, ascii_frames: bool = False) -> None:
        self.theme = theme
        self._colours = colours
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
            if cells[x] != old_cells[x]
            or roles[x] is not old_roles[x]
            or tints[x] is not old_tints[x]
        ]

    def _runs(self, grid: Grid, y: int, start: int, end: int) -> Iterator[Run]:
        cells, roles, tints = grid.cells[y], grid.roles[y], grid.tints[y]
        simple = is_simple("".join(cells[start:end]))
        follows = False
        while start < end:
            role, tint, stop = roles[start], tints[start], start + 1
            while stop < end and (
                not cells[stop]
                or (
                    roles[stop] is role
                    and tints[stop] is tint
                    # A terminal may disagree about a width, so each such character ends a run.
                    and (simple or (cells[stop - 1] and is_simple(cells[stop - 1])))
                )
            ):
                stop += 1
            text = "".join(cells[start:stop])
            pen = pen_for(role, tint, self.theme, self._colours)
            yield Run(start, y, encodable(text, self._encoding, self._ascii_frames), pen, follows)
            follows, start = bool(text) and (simple or is_simple(text)), stop


def _stretches(columns: list[int]) -> Iterator[tuple[int, int]]:
    if not columns:
        return
    start = last = columns[0]
    for x in columns:
        if x - last > _GAP:
            yield start, last + 1
            start = x
        last = x
    yield start, last + 1
