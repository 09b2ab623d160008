"""A grid of cells for widgets to draw on. All text passes through it, and is made safe here."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.core.typeset import cells, is_simple


class Tint(Enum):
    """What a cell's background means. Monochrome shows only BAR and CURSOR."""

    NONE = auto()
    BAR = auto()
    SHADE = auto()  # every other square of a board
    REACH = auto()  # where a unit can go
    RANGE = auto()  # what it can hit
    REACH_AND_RANGE = auto()
    THREAT = auto()
    CURSOR = auto()

    __hash__ = object.__hash__  # as for Role


class _Hotspot(Struct, frozen=True):
    columns: range
    rows: range
    target: object


class Grid:
    """One whole frame."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.cells = [[" "] * width for _ in range(height)]
        self.roles = [[Role.PLAIN] * width for _ in range(height)]
        self.tints = [[Tint.NONE] * width for _ in range(height)]
        self.caret: tuple[int, int] | None = None
        self.hotspots: list[_Hotspot] = []

    def canvas(self) -> "Canvas":
        return Canvas(self, 0, 0, self.width, self.height)

    def target_at(self, x: int, y: int) -> object:
        spots = reversed(self.hotspots)
        return next((spot.target for spot in spots if x in spot.columns and y in spot.rows), None)

    def lines(self) -> list[str]:
        return ["".join(row).rstrip() for row in self.cells]


class Canvas:
    """A rectangle of a grid, with its own origin. Whatever falls outside it is not drawn."""

    def __init__(self, grid: Grid, left: int, top: int, width: int, height: int) -> None:
        self._grid = grid
        self._left = left
        self._top = top
        self.width = width
        self.height = height

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        if not (0 <= x <= x + width <= self.width and 0 <= y <= y + height <= self.height):
            x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
            width, height = max(min(width, self.width - x), 0), max(min(height, self.height - y), 0)
        return Canvas(self._grid, self._left + x, self._top + y, width, height)

    def put(self, x: int, y: int, text: Text) -> int:
        """Write one line over what is there, keeping the tint. Returns the column after it."""
        if not 0 <= y < self.height or x < 0:
            return x
        shown, roles = _cells_and_roles(line(text))
        if (room := self.width - x) <= 0 or not shown:
            return x
        # Half of a wide character cannot stand alone, in the new text or in the old.
        if len(shown) > room:
            shown, roles = shown[:room] if shown[room] else [*shown[: room - 1], " "], roles[:room]
        row, start = self._grid.cells[self._top + y], self._left + x
        end = start + len(shown)
        if not row[start]:
            row[start - 1] = " "
        if end < len(row) and not row[end]:
            row[end] = " "
        row[start:end] = shown
        self._grid.roles[self._top + y][start:end] = roles
        return x + len(shown)

    def stamp(self, x: int, y: int, picture: Grid, target: object) -> None:
        """Copy a small grid to a blank place, if all of it fits, and make it clickable."""
        if not (0 <= x <= self.width - picture.width and 0 <= y <= self.height - picture.height):
            return
        grid, left, top = self._grid, self._left + x, self._top + y
        right, rows = left + picture.width, range(top, top + picture.height)
        for place, row in enumerate(rows):
            grid.cells[row][left:right] = picture.cells[place]
            grid.roles[row][left:right] = picture.roles[place]
            grid.tints[row][left:right] = picture.tints[place]
        grid.hotspots.append(_Hotspot(range(left, right), rows, target))

    def tint(self, tint: Tint) -> None:
        for row in self._grid.tints[self._top : self._top + self.height]:
            row[self._left : self._left + self.width] = [tint] * self.width

    def clear(self) -> None:
        """Blank the rectangle, and hide what could be clicked there."""
        for y in range(self.height):
            self.put(0, y, " " * self.width)
        self.tint(Tint.NONE)
        self.clickable(None)

    def clickable(self, target: object) -> None:
        """Make a click here press `target` if it is a Key, or else pass it to `on_point`."""
        columns = range(self._left, self._left + self.width)
        rows = range(self._top, self._top + self.height)
        self._grid.hotspots.append(_Hotspot(columns, rows, target))

    def show_caret(self, x: int, y: int) -> None:
        if x < self.width and y < self.height:
            self._grid.caret = (self._left + x, self._top + y)


@lru_cache(maxsize=512)
def _cells_and_roles(spans: Line) -> tuple[Sequence[str], Sequence[Role]]:
    """Return each cell's text and role. It is cached, since most lines were in the last frame."""
    shown: list[str] = []
    roles: list[Role] = []
    simple = is_simple("".join([span.text for span in spans]))
    for span in spans:
        whole = span.text if simple else cells(span.text)
        shown += whole
        roles += [span.role] * len(whole)
    return shown, roles
