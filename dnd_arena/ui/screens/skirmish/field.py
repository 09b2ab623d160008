"""The map, drawn as ruled squares that grow with the window."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import fit
from dnd_arena.rulesets.skirmish.state import HEIGHT, WIDTH
from dnd_arena.ui.terminal.canvas import Canvas, Tint
from dnd_arena.ui.widgets import Block, Widget
from dnd_arena.ui.widgets.board import Board, Camera, Tile

_RULER = 2


@dataclass
class SquareStyle:
    """How one square is drawn."""

    symbol: str = "."  # in plain mode
    top: Text = ""
    bottom: Text = ""
    emblem: Text = ""  # above both, if there is room
    flag: Text = ""  # set into the line above the square
    sides: tuple[Text, Text] | None = None  # in place of the lines to its left and right
    tint: Tint = Tint.NONE


def _letter(column: int) -> Text:
    return Role.MUTED(square_name((column, 0))[0])


class Field(Widget):
    """A click points at a square."""

    flexible = True

    def __init__(self, looks: Mapping[Square, SquareStyle]) -> None:
        self._looks = looks

    def height(self, width: int) -> int:
        return 3 * HEIGHT

    def draw(self, canvas: Canvas) -> None:
        wide, tall = (canvas.width - _RULER) // WIDTH, min(canvas.height // HEIGHT, 4)
        canvas = canvas.part(0, (canvas.height - tall * HEIGHT) // 2, canvas.width, canvas.height)
        self._draw_lines(canvas, wide, tall)
        for (x, y), look in self._looks.items():
            left, top = _RULER + x * wide, y * tall + 1
            inside = canvas.part(left, top, wide - 1, tall - 1)
            inside.tint(look.tint)
            for row, text in enumerate((look.emblem, look.top, look.bottom)[1 - tall :]):
                if text:
                    inside.put(0, row, fit(text, inside.width, "^"))
            inside.clickable((x, y))
            if look.flag:
                # Above the first row it covers the ruler, so it takes the column's letter along.
                corner = Role.FRAME("┌") if y else _letter(x)
                canvas.put(left, top - 1, (corner, fit(look.flag, wide - 3, "^"), Role.FRAME("┐")))
        # The cursor's marks go last, since two squares share a line.
        for (x, y), look in sorted(self._looks.items(), key=lambda s: s[1].tint is Tint.CURSOR):
            for side, mark in enumerate(look.sides or ()):
                for row in range(1, tall):
                    canvas.put(_RULER - 1 + (x + side) * wide, y * tall + row, mark)

    def blocks(self) -> Iterable[Block]:
        return Board(
            Camera(WIDTH, HEIGHT), lambda square: Tile((), self._looks[square].symbol), (1, 1)
        ).blocks()

    def _draw_lines(self, canvas: Canvas, wide: int, tall: int) -> None:
        across = Role.FRAME("┼".join(["─" * (wide - 1)] * WIDTH))
        uprights = Role.FRAME("│".join([" " * (wide - 1)] * WIDTH))
        for row in range(1, HEIGHT * tall):
            canvas.put(_RULER, row, uprights if row % tall else across)
        for x in range(WIDTH):
            canvas.put(_RULER + x * wide + wide // 2 - 1, 0, _letter(x))
        for y in range(HEIGHT):
            canvas.put(0, y * tall + tall // 2, Role.MUTED(y + 1))
