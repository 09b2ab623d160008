"""The Lab's heat map, with a cursor that reads any cell."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from dnd_arena.app.lab.odds import OddsPage
from dnd_arena.app.lab.settings import LabSettings
from dnd_arena.core.chances import fine_percent
from dnd_arena.core.errors import InputError
from dnd_arena.core.mode import GroupOdds
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined, recolour
from dnd_arena.lab.reports.sweep import HeatLayout
from dnd_arena.lab.sweep import Cell, Sweep
from dnd_arena.ui.commands import (
    ARROWS,
    Command,
)
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.menus import Picker, option
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.terminal.canvas import Canvas, Tint
from dnd_arena.ui.widgets import Block, Panel, Widget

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
_MOVES = {**ARROWS, "k": ARROWS["up"], "j": ARROWS["down"]}
_HEAT_MAP_HELP = (
    "# The heat map",
    "Each cell is A's chance to win, in percent, as two fields vary and the rest stay as you set "
    "them. An exact chance shows as 0 or 100 only for never and always.",
)
_HEAT_MAP_CURSOR_HELP = (
    "The arrows move the cursor, and scroll a map that does not fit. The line under the map reads "
    "that cell more finely, and Enter opens its odds. Shades are narrower than numbers, so they "
    "show more of a wide map at once."
)
_AXIS_HELP = (
    "# What the heat map varies",
    "a. is a field of side A, and b. one of side B. The map tries each value in the range shown. "
    "Choosing the field that is on the other axis swaps the rows and columns.",
    "Only that field changes. Hit points that you gave, for one, stay the same at every level.",
)


def _shade_legend() -> Text:
    shades = enumerate(_BANDS)
    return joined(role(f"{shade * 2} {20 * n}-{20 * n + 20}") for n, (shade, role, _) in shades)


def _window(count: int, room: int, cursor: int) -> range:
    """Return the rows or columns to show: as many as there is room for, around the cursor."""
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


def _fill(sweep: Sweep) -> Iterator[None]:
    for point in sweep.points():
        for odds in sweep.job_at(point).matchup().odds_in_steps():
            if odds is not None:
                sweep.cells.append(Cell(odds))
            yield None


def pick_axis(lab: LabSettings, place: int, then: ScreenFactory, back: ScreenFactory) -> Screen:
    """Returns the menu that chooses the field that the rows (0) or the columns (1) vary."""

    def choose(name: str) -> Screen:
        lab.set_varied(place, name)
        return then()

    options = [
        option(axis.name, partial(choose, axis.name), f"{axis.values[0]} to {axis.values[-1]}")
        for axis in lab.axes()
    ]
    title = f"Lab: What the {('Rows', 'Columns')[place]} Vary"
    return Picker(lab.app, title, options, back, _AXIS_HELP, lab.varied[place])


class HeatMap(Screen):
    harmless = True
    title = "Lab: Heat Map"
    fills_window = True

    def __init__(self, lab: LabSettings, back: ScreenFactory) -> None:
        super().__init__(lab.app)
        self.help = _HEAT_MAP_HELP if lab.app.plain else (*_HEAT_MAP_HELP, _HEAT_MAP_CURSOR_HELP)
        self._lab, self._back = lab, back
        self._sweep = sweep = lab.sweep()
        for end in (0, -1):  # refuses fields that these sides cannot vary, or not that far
            sweep.job_at([axis.values[end] for axis in sweep.axes]).matchup()
        self.background = IncrementalTask[None](_fill(sweep))
        self._shaded = False
        # Start on the matchup as it was set up, if that is one of the cells.
        row, column = (
            axis.values.index(value) if value in axis.values else 0
            for axis in sweep.axes
            for value in [lab.side(axis.seat).get(axis.field)]
        )
        self._cursor = row, column

    def body(self) -> Widget:
        down, across = self._sweep.axes
        title = f"A's chance in percent: {down.name} down, {across.name} across"
        note = _shade_legend() if self._shaded else self._lab.job.title
        if not self._shaded and any(
            isinstance(c.odds, GroupOdds) and c.odds.n for c in self._sweep.cells
        ):
            note = f"{self._lab.job.title}; groups are simulated"
        return Panel(HeatGrid(self._sweep, self._cursor, self._shaded), title=title, note=note)

    def status(self) -> Text:
        if self.app.plain:
            return ""
        pairs = zip(self._sweep.axes, self._point(), strict=True)
        where = joined(((Role.MUTED(f"{axis.name} "), value) for axis, value in pairs), ", ")
        chance = self._sweep.rows()[self._cursor[0]][self._cursor[1]]
        return where, ": A wins ", Role.STRONG("..." if chance is None else fine_percent(chance))

    def commands(self) -> Sequence[Command]:
        pick = partial(
            pick_axis, self._lab, then=partial(HeatMap, self._lab, self._back), back=lambda: self
        )
        return [
            Command("↑↓←→", "move", self._move, values=_MOVES, only="keys"),
            Command("Enter", "odds", self._show_odds, only="keys"),
            Command("a", "rows", partial(pick, 0)),
            Command("b", "columns", partial(pick, 1)),
            Command("s", "numbers" if self._shaded else "shades", self._toggle_shades, only="keys"),
            Command("Esc", "back", self._back, also="r"),
        ]

    def on_other_line(self, text: str) -> Next:
        if text.strip():
            raise InputError("choose from a, b and esc")
        return None

    def _move(self, step: tuple[int, int]) -> None:
        (row, column), (down, across) = self._cursor, self._sweep.axes
        self._cursor = (row + step[1]) % len(down.values), (column + step[0]) % len(across.values)

    def _show_odds(self) -> Screen:
        return OddsPage(self.app, self._sweep.job_at(self._point()), lambda: self)

    def _toggle_shades(self) -> None:
        self._shaded = not self._shaded

    def on_point(self, target: object, right: bool) -> Next:
        assert isinstance(target, tuple)
        again, self._cursor = target == self._cursor, target
        return self._show_odds() if again else None

    def on_wheel(self, steps: int) -> Next:
        return self.on_key("down" if steps > 0 else "up")

    def _point(self) -> list[str]:
        return [axis.values[at] for axis, at in zip(self._sweep.axes, self._cursor, strict=True)]
