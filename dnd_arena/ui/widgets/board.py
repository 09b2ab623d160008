"""A map of squares, seen through a camera that pans and turns."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.core.typeset import fit, joined
from dnd_arena.ui.terminal.canvas import Canvas, Grid, Tint
from dnd_arena.ui.widgets.base import Block, Widget

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_RULER = 3


class Tile(NamedTuple):
    rows: Sequence[Text]  # each is centred
    symbol: str  # what plain mode prints
    tint: Tint = Tint.NONE


class Camera:
    """A square's place is its column and row once the map is turned."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.turns = 0  # quarters, clockwise
        self.corner = (0, 0)  # the place at the top left of the view
        self._following: Square | None = None
        self._margin = 0

    @property
    def size(self) -> tuple[int, int]:
        return (self.height, self.width) if self.turns % 2 else (self.width, self.height)

    def place_of(self, square: Square) -> tuple[int, int]:
        x, y = square
        far_x, far_y = self.width - 1 - x, self.height - 1 - y
        return ((x, y), (far_y, x), (far_x, far_y), (y, far_x))[self.turns]

    def square_at(self, column: int, row: int) -> Square:
        far_column, far_row = self.size[0] - 1 - column, self.size[1] - 1 - row
        return ((column, row), (row, far_column), (far_column, far_row), (far_row, column))[
            self.turns
        ]

    def step(self, square: Square, direction: str) -> Square:
        """The next square in a direction on the screen, or the same one at the map's edge."""
        (column, row), (dx, dy) = self.place_of(square), DIRECTIONS[direction]
        inside = 0 <= column + dx < self.size[0] and 0 <= row + dy < self.size[1]
        return self.square_at(column + dx, row + dy) if inside else square

    def turn(self, quarters: int) -> None:
        self.turns = (self.turns + quarters) % 4

    def pan(self, columns: int, rows: int) -> None:
        self.corner = (self.corner[0] + columns, self.corner[1] + rows)
        self._following = None

    def follow(self, square: Square, margin: int = 1) -> None:
        """Keep a square in view, with `margin` squares around it, until the next pan."""
        self._following, self._margin = square, margin

    def frame(self, view: tuple[int, int]) -> None:
        """Settle the corner for a view of this many columns and rows."""
        corner = list(self.corner)
        for axis, span in enumerate(view):
            if self._following is not None:
                at, margin = (
                    self.place_of(self._following)[axis],
                    min(self._margin, (span - 1) // 2),
                )
                corner[axis] = min(max(corner[axis], at + margin + 1 - span), at - margin)
            corner[axis] = max(min(corner[axis], self.size[axis] - span), 0)
        self.corner = (corner[0], corner[1])


@lru_cache(maxsize=512)
def _picture(rows: tuple[Line, ...], tint: Tint, size: tuple[int, int]) -> Grid:
    """A map has hundreds of squares and few kinds of them, so each kind is typeset once."""
    grid = Grid(*size)
    canvas = grid.canvas()
    canvas.tint(tint)
    for y, text in enumerate(rows):
        canvas.put(0, y, fit(text, canvas.width, "^"))
    return grid


class Board(Widget):
    """Rulers name the squares, and show where the map goes on. A click points at a square."""

    flexible = True

    def __init__(
        self, camera: Camera, tile: Callable[[Square], Tile], tile_size: tuple[int, int]
    ) -> None:
        self._camera, self._tile, self._tile_size = camera, tile, tile_size

    def height(self, width: int) -> int:
        return 1 + self._tile_size[1]

    def draw(self, canvas: Canvas) -> None:
        camera, (wide, tall) = self._camera, self._tile_size
        columns = max(min(camera.size[0], (canvas.width - _RULER) // wide), 1)
        rows = max(min(camera.size[1], (canvas.height - 1) // tall), 1)
        camera.frame((columns, rows))
        left, top = camera.corner
        spare_x, spare_y = canvas.width - _RULER - columns * wide, canvas.height - 1 - rows * tall
        canvas = canvas.part(spare_x // 2, spare_y // 2, canvas.width, canvas.height)
        for column in range(columns):
            label = self._label(left + column, 0, 0)
            beyond = (column == 0 and left > 0) - (column + 1 == columns < camera.size[0] - left)
            ruler = Role.KEY("◄" if beyond > 0 else "►") if beyond else Role.MUTED(label)
            canvas.put(_RULER + column * wide, 0, fit(ruler, wide, "^"))
        for row in range(rows):
            beyond = (row == 0 and top > 0) - (row + 1 == rows < camera.size[1] - top)
            label = self._label(0, top + row, 1)
            ruler = Role.KEY("▲" if beyond > 0 else "▼") if beyond else Role.MUTED(label)
            canvas.put(0, 1 + row * tall + (tall - 1) // 2, fit(ruler, _RULER - 1, ">"))
            for column in range(columns):
                square = camera.square_at(left + column, top + row)
                tile = self._tile(square)
                picture = _picture(tuple(map(line, tile.rows)), tile.tint, self._tile_size)
                canvas.stamp(_RULER + column * wide, 1 + row * tall, picture, square)

    def blocks(self) -> Iterable[Block]:
        """The whole map, never turned."""
        width, height = self._camera.width, self._camera.height
        rows = [["", *(square_name((x, 0))[0] for x in range(width))]]
        rows += [
            [str(y + 1), *(self._tile((x, y)).symbol for x in range(width))] for y in range(height)
        ]
        size = max(len(symbol) for row in rows for symbol in row)
        return [Block([joined((fit(symbol, size, ">") for symbol in row), " ") for row in rows])]

    def _label(self, column: int, row: int, axis: int) -> str:
        name = square_name(self._camera.square_at(column, row))
        return name[0] if axis == self._camera.turns % 2 else name[1:]
