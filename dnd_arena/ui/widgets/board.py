"""A map of squares, seen through a camera that pans and turns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from dnd_arena.core.grid import Square, distance, square_name
from dnd_arena.core.text import Role, Span, Text
from dnd_arena.core.typeset import fit, joined
from dnd_arena.ui.terminal.canvas import Canvas, Grid, Tint
from dnd_arena.ui.widgets.base import Block, Widget

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_RULER = 3


@dataclass
class Tile:
    """One square. A map has few kinds of them, so whoever reuses a tile has it typeset once."""

    rows: Sequence[Text]  # each is centred
    symbol: str  # what plain mode prints
    tint: Tint = Tint.NONE
    _picture: Grid | None = field(default=None, init=False, compare=False)

    def picture(self, size: tuple[int, int]) -> Grid:
        """Returns the tile drawn at this size, which is kept for the next call."""
        if self._picture is None or (self._picture.width, self._picture.height) != size:
            self._picture = Grid(*size)
            canvas = self._picture.canvas()
            canvas.tint(self.tint)
            for y, text in enumerate(self.rows):
                canvas.put(0, y, fit(text, canvas.width, "^"))
        return self._picture


class Pointer(NamedTuple):
    """A pointer is an arrow at the edge of the view, towards a square that is out of sight."""

    square: Square
    label: Span  # two cells
    target: object  # what a click on it points at


class Camera:
    """The part of a map in view. A square's place is its column and row once the map is turned."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.turns = 0  # quarters, clockwise
        self.corner = (0, 0)  # the place at the top left of the view
        self._following: Square | None = None
        self._margin, self._lazily = 0, False

    @property
    def size(self) -> tuple[int, int]:
        return (self.height, self.width) if self.turns % 2 else (self.width, self.height)

    def place_of(self, square: Square) -> tuple[int, int]:
        x, y = square
        far_x, far_y = self.width - 1 - x, self.height - 1 - y
        return ((x, y), (far_y, x), (far_x, far_y), (y, far_x))[self.turns]

    def square_at(self, column: int, row: int) -> Square:
        if not self.turns:
            return column, row
        far_column, far_row = self.size[0] - 1 - column, self.size[1] - 1 - row
        return ((column, row), (row, far_column), (far_column, far_row), (far_row, column))[
            self.turns
        ]

    def step(self, square: Square, direction: str) -> Square:
        """Return the next square in a direction on the screen, or the same one at an edge."""
        (column, row), (dx, dy) = self.place_of(square), DIRECTIONS[direction]
        inside = 0 <= column + dx < self.size[0] and 0 <= row + dy < self.size[1]
        return self.square_at(column + dx, row + dy) if inside else square

    def turn(self, quarters: int) -> None:
        self.turns = (self.turns + quarters) % 4

    def pan(self, columns: int, rows: int) -> None:
        self.corner = (self.corner[0] + columns, self.corner[1] + rows)
        self._following = None

    def follow(self, square: Square, margin: int = 1, lazily: bool = False) -> None:
        """Keep a square in view, with `margin` squares around it, until the next pan.

        `lazily`, the view stays still until the square is at its edge. A cursor that is moved a
        step at a time then redraws the whole map seldom, rather than at every step.
        """
        self._following, self._margin, self._lazily = square, margin, lazily

    def frame(self, view: tuple[int, int]) -> None:
        """Move the view so that it stays on the map and shows the followed square."""
        corner = list(self.corner)
        for axis, span in enumerate(view):
            if self._following is not None:
                at = self.place_of(self._following)[axis]
                margin = min(self._margin, (span - 1) // 2)
                if not (self._lazily and corner[axis] < at < corner[axis] + span - 1):
                    corner[axis] = min(max(corner[axis], at + margin + 1 - span), at - margin)
            corner[axis] = max(min(corner[axis], self.size[axis] - span), 0)
        self.corner = (corner[0], corner[1])


class Board(Widget):
    """A board draws a map with rulers that name its squares. A click points at a square."""

    flexible = True

    def __init__(
        self,
        camera: Camera,
        tile: Callable[[Square], Tile],
        tile_size: tuple[int, int],
        pointers: Sequence[Pointer] = (),
        can_hide: Callable[[Square], bool] = lambda square: True,
    ) -> None:
        """A pointer is drawn only over a square that it `can_hide`."""
        self._pointers, self._can_hide = pointers, can_hide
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
        squares = [
            [camera.square_at(left + column, top + row) for column in range(columns)]
            for row in range(rows)
        ]
        across = self._ruler(squares[0], 0, "◄►")
        canvas.put(_RULER, 0, [Span(f"{label.text:^{wide}}", label.role) for label in across])
        for row, label in enumerate(self._ruler([line[0] for line in squares], 1, "▲▼")):
            canvas.put(_RULER - 1 - len(label.text), 1 + row * tall + (tall - 1) // 2, label)
            for column, square in enumerate(squares[row]):
                picture = self._tile(square).picture(self._tile_size)
                canvas.stamp(_RULER + column * wide, 1 + row * tall, picture, square)
        self._draw_pointers(canvas.part(_RULER, 1, columns * wide, rows * tall), columns, rows)

    def _draw_pointers(self, canvas: Canvas, columns: int, rows: int) -> None:
        """Draws an arrow at the board's edge for each pointer whose square is out of view."""
        camera, (wide, tall) = self._camera, self._tile_size
        (left, top), used = camera.corner, set()
        for pointer in self._pointers:
            x, y = camera.place_of(pointer.square)
            x, y = x - left, y - top
            edge = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)
            if edge == (x, y):
                continue
            if abs(x - edge[0]) >= abs(y - edge[1]):
                arrow, places = "◄►"[x > edge[0]], [(edge[0], row) for row in range(rows)]
            else:
                arrow, places = "▲▼"[y > edge[1]], [(column, edge[1]) for column in range(columns)]
            for place in sorted(places, key=partial(distance, edge)):
                if place not in used and self._can_hide(
                    camera.square_at(left + place[0], top + place[1])
                ):
                    used.add(place)
                    patch = canvas.part(place[0] * wide, place[1] * tall, 3, 1)
                    patch.clear()
                    sign = Role.KEY(arrow)
                    patch.put(
                        0, 0, (sign, pointer.label) if arrow == "◄" else (pointer.label, sign)
                    )
                    patch.clickable(pointer.target)
                    break

    def blocks(self) -> Iterable[Block]:
        """Return the whole map for plain mode, which never turns it."""
        width, height = self._camera.width, self._camera.height
        rows = [["", *(square_name((x, 0))[0] for x in range(width))]]
        rows += [
            [str(y + 1), *(self._tile((x, y)).symbol for x in range(width))] for y in range(height)
        ]
        size = max(len(symbol) for row in rows for symbol in row)
        return [Block([joined((fit(symbol, size, ">") for symbol in row), " ") for row in rows])]

    def _ruler(self, squares: Sequence[Square], axis: int, arrows: str) -> list[Span]:
        """Return the labels for the top or the left, with an arrow where the map goes on."""
        camera = self._camera
        names = map(square_name, squares)
        labels = [Role.MUTED(n[0] if axis == camera.turns % 2 else n[1:]) for n in names]
        if camera.corner[axis]:
            labels[0] = Role.KEY(arrows[0])
        if camera.corner[axis] + len(squares) < camera.size[axis]:
            labels[-1] = Role.KEY(arrows[1])
        return labels
