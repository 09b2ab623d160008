"""The widget that draws a heat map, with cells as large as the window allows."""

from collections.abc import Iterable

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined, recolour
from dnd_arena.lab.reports.sweep import HeatLayout
from dnd_arena.lab.sweep import Sweep
from dnd_arena.ui.terminal.canvas import Canvas, Tint
from dnd_arena.ui.widgets import Block, Widget

# A's chance in fifths: the shade, ink and background of each.
_BANDS = (
    (".", Role.SIDE_B, Tint.RANGE),
    ("-", Role.SIDE_B, Tint.NONE),
    ("▒", Role.STRONG, Tint.NONE),
    ("▓", Role.SIDE_A, Tint.NONE),
    ("█", Role.SIDE_A, Tint.REACH),
)
_WIDEST_CELL = 16
_TALLEST_CELL = 5


def shade_legend() -> Text:
    shades = enumerate(_BANDS)
    return joined(role(f"{shade * 2} {20 * n}-{20 * n + 20}") for n, (shade, role, _) in shades)


def _window(count: int, room: int, cursor: int) -> range:
    """The rows or columns to show: as many as there is room for, around the cursor."""
    start = max(min(cursor - room // 2, count - room), 0)
    return range(count)[start : start + room]


class HeatGrid(Widget):
    flexible = True

    def __init__(self, sweep: Sweep, cursor: tuple[int, int], shaded: bool) -> None:
        self._sweep, self._cursor, self._shaded = sweep, cursor, shaded

    def height(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas) -> None:
        down, across = self._sweep.axes
        layout = HeatLayout(self._sweep, canvas.width, not self._shaded, _WIDEST_CELL)
        legend = ["", *names] if (names := layout.legend()) else []
        spare_rows = canvas.height - 1 - len(legend)
        cell_height = min(max(spare_rows // len(down.values), 1), _TALLEST_CELL)
        rows = _window(len(down.values), (canvas.height - 1) // cell_height, self._cursor[0])
        columns = _window(len(across.values), layout.columns, self._cursor[1])
        width, height = layout.margin + len(columns) * layout.cell, 1 + len(rows) * cell_height
        top = max(canvas.height - height - len(legend), 0) // 2
        for y, line in enumerate(legend, top + height):
            canvas.put(0, y, line)
        # One more column, where there is one, holds the mark for scrolling right.
        grid = canvas.part((canvas.width - width) // 2, top, width + 1, height)
        self._draw_rows(grid, layout, rows, columns, cell_height)
        if rows.start:
            grid.put(layout.margin - 1, 1, Role.KEY("▲"))
        if rows.stop < len(down.values):
            grid.put(layout.margin - 1, height - 1, Role.KEY("▼"))
        if columns.start:
            grid.put(layout.margin - 1, 0, Role.KEY("◄"))
        if columns.stop < len(across.values):
            grid.put(grid.width - 1, 0, Role.KEY("►"))

    def _draw_rows(
        self, grid: Canvas, layout: HeatLayout, rows: range, columns: range, cell_height: int
    ) -> None:
        names, chances = self._sweep.axes[0].values, self._sweep.rows()
        grid.put(0, 0, layout.heading(columns))
        for place, row in enumerate(rows):
            y = 1 + place * cell_height
            role = Role.KEY if row == self._cursor[0] else Role.PLAIN
            grid.put(0, y + (cell_height - 1) // 2, recolour(layout.label(names[row]), role))
            for x, column in enumerate(columns):
                cell = grid.part(layout.margin + x * layout.cell, y, layout.cell, cell_height)
                self._draw_cell(cell, layout, chances[row][column], (row, column))

    def _draw_cell(
        self, cell: Canvas, layout: HeatLayout, chance: float | None, place: tuple[int, int]
    ) -> None:
        shade, role, tint = " ", Role.FRAME, Tint.NONE
        if chance is not None:
            shade, role, tint = _BANDS[min(int(chance * len(_BANDS)), len(_BANDS) - 1)]
        if place == self._cursor:
            shade, role, tint = "+", Role.STRONG, Tint.CURSOR
        if self._shaded:
            for y in range(cell.height):
                cell.put(0, y, role(shade * cell.width))
        else:
            cell.put(0, (cell.height - 1) // 2, role(layout.padded(layout.number(chance))))
        cell.tint(tint)
        cell.clickable(place)

    def blocks(self) -> Iterable[Block]:
        layout, lines = HeatLayout(self._sweep, 80), list[Text]()
        for columns in layout.bands():
            lines.append(layout.heading(columns))
            for value, row in zip(self._sweep.axes[0].values, self._sweep.rows(), strict=True):
                numbers = [layout.padded(layout.number(row[column])) for column in columns]
                lines.append((layout.label(value), numbers))
        return [Block([*lines, *layout.legend()])]
