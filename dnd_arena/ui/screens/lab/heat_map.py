"""The Lab's heat map, with a cursor that reads any cell."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, percent
from dnd_arena.core.typeset import joined, recolour
from dnd_arena.lab.sweep import Cell, Sweep, whole_percent
from dnd_arena.reports.sweep import HeatLayout
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.screens.lab.help import HELP
from dnd_arena.ui.screens.lab.odds import OddsPage
from dnd_arena.ui.screens.lab.pickers import pick
from dnd_arena.ui.screens.lab.settings import LabSettings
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
_MOVES = {
    "up": (-1, 0),
    "k": (-1, 0),
    "down": (1, 0),
    "j": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
}


def _fill(sweep: Sweep) -> Iterator[None]:
    for point in sweep.points():
        for odds in sweep.job_at(point).matchup().odds_in_steps():
            if odds is not None:
                sweep.cells.append(Cell(odds))
            yield None


def _window(count: int, room: int, cursor: int) -> range:
    start = max(min(cursor - room // 2, count - room), 0)
    return range(count)[start : start + room]


class _Map(Widget):
    flexible = True

    def __init__(self, sweep: Sweep, cursor: tuple[int, int], shaded: bool) -> None:
        self._sweep, self._cursor, self._shaded = sweep, cursor, shaded

    def height(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas) -> None:
        down, across = self._sweep.axes
        layout, chances = HeatLayout(self._sweep, canvas.width), self._sweep.rows()
        rows = _window(len(down.values), canvas.height - 1, self._cursor[0])
        columns = _window(len(across.values), layout.columns, self._cursor[1])
        canvas.put(0, 0, layout.heading(columns))
        for y, row in enumerate(rows, 1):
            role = Role.KEY if row == self._cursor[0] else Role.PLAIN
            canvas.put(0, y, recolour(layout.label(down.values[row]), role))
            for x, column in enumerate(columns):
                cell = canvas.part(layout.margin + x * layout.cell, y, layout.cell, 1)
                self._draw_cell(cell, layout, chances[row][column], (row, column))
        for y, line in enumerate(layout.legend(), len(rows) + 2):
            canvas.put(0, y, line)
        if rows.start:
            canvas.put(0, 1, Role.MUTED("▲"))
        if rows.stop < len(down.values):
            canvas.put(0, len(rows), Role.MUTED("▼"))
        if columns.start:
            canvas.put(layout.margin - 1, 0, Role.MUTED("◄"))
        if columns.stop < len(across.values):
            canvas.put(canvas.width - 1, 0, Role.MUTED("►"))

    def _draw_cell(
        self, cell: Canvas, layout: HeatLayout, chance: float | None, place: tuple[int, int]
    ) -> None:
        text, role, tint = layout.padded(whole_percent(chance)), Role.FRAME, Tint.NONE
        if chance is not None:
            shade, role, tint = _BANDS[min(int(chance * len(_BANDS)), len(_BANDS) - 1)]
            text = shade * layout.cell if self._shaded and place != self._cursor else text
        if place == self._cursor:
            role, tint = Role.STRONG, Tint.CURSOR
        cell.put(0, 0, role(text))
        cell.tint(tint)
        cell.clickable(place)

    def blocks(self) -> Iterable[Block]:
        layout, lines = HeatLayout(self._sweep, 80), list[Text]()
        for columns in layout.bands():
            lines.append(layout.heading(columns))
            for value, row in zip(self._sweep.axes[0].values, self._sweep.rows(), strict=True):
                figures = [layout.padded(whole_percent(row[column])) for column in columns]
                lines.append((layout.label(value), figures))
        return [Block([*lines, *layout.legend()])]


def pick_axis(lab: LabSettings, place: int, then: ScreenFactory, back: ScreenFactory) -> Screen:
    def choose(name: str) -> Screen:
        lab.set_varied(place, name)
        return then()

    options = [
        (axis.name, f"{axis.values[0]} to {axis.values[-1]}", partial(choose, axis.name))
        for axis in lab.axes()
    ]
    title = f"Lab: What the {('Rows', 'Columns')[place]} Vary"
    return pick(lab.app, title, options, lab.varied[place], back)


class HeatMap(Screen):
    title = "Lab: Heat Map"
    help = HELP

    def __init__(self, lab: LabSettings, back: ScreenFactory) -> None:
        super().__init__(lab.app)
        self._lab, self._back = lab, back
        self._sweep = sweep = lab.sweep()
        sweep.job_at(next(sweep.points())).matchup()  # refuses fields that these sides cannot vary
        self._filling = IncrementalTask[None](_fill(sweep))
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
        legend = joined(
            (role(f"{shade * 2} " * self._shaded + f"{20 * place}-{20 * place + 20}"))
            for place, (shade, role, _) in enumerate(_BANDS)
        )
        note = legend if self._shaded else self._lab.job.title
        return Panel(_Map(self._sweep, self._cursor, self._shaded), title=title, note=note)

    def status(self) -> Text:
        if self.app.plain:
            return ""
        pairs = zip(self._sweep.axes, self._point(), strict=True)
        where = joined(((Role.MUTED(f"{axis.name} "), value) for axis, value in pairs), ", ")
        chance = self._sweep.rows()[self._cursor[0]][self._cursor[1]]
        return where, ": A wins ", Role.STRONG("..." if chance is None else percent(chance))

    def hints(self) -> Sequence[Hint]:
        looks = Hint("s", "figures" if self._shaded else "shades")
        return [Hint("↑↓←→", "move"), Hint("Enter", "odds"), *self._axis_hints(looks)]

    def line_hints(self) -> Sequence[Hint]:
        return self._axis_hints()

    def _axis_hints(self, *more: Hint) -> list[Hint]:
        return [Hint("a", "rows"), Hint("b", "columns"), *more, Hint("Esc", "back")]

    def delay(self) -> float | None:
        return self._filling.delay()

    def on_tick(self) -> None:
        self._filling.work()

    def on_key(self, key: str) -> Next:
        if key in ("esc", "r"):
            return self._back()
        if key in ("a", "b"):
            anew = partial(HeatMap, self._lab, self._back)
            return pick_axis(self._lab, "ab".index(key), anew, lambda: self)
        if self.app.plain:
            if key != "enter":
                raise InputError("choose from a, b and esc")
        elif key == "enter":
            return OddsPage(self.app, self._sweep.job_at(self._point()), lambda: self)
        elif key == "s":
            self._shaded = not self._shaded
        elif key in _MOVES:
            steps = zip(self._cursor, _MOVES[key], self._sweep.axes, strict=True)
            row, column = ((at + step) % len(axis.values) for at, step, axis in steps)
            self._cursor = row, column
        return None

    def on_point(self, target: object, right: bool) -> Next:
        assert isinstance(target, tuple)
        again, self._cursor = target == self._cursor, target
        return self.on_key("enter") if again else None

    def on_wheel(self, steps: int) -> Next:
        return self.on_key("down" if steps > 0 else "up")

    def _point(self) -> list[str]:
        return [axis.values[at] for axis, at in zip(self._sweep.axes, self._cursor, strict=True)]
