"""The Lab's heat map, with a cursor that reads any cell."""

from collections.abc import Iterator, Sequence
from functools import partial

from dnd_arena.app.lab.heat_grid import HeatGrid, shade_legend
from dnd_arena.app.lab.help import AXIS_HELP, HEAT_MAP_CURSOR_HELP, HEAT_MAP_HELP
from dnd_arena.app.lab.odds import OddsPage
from dnd_arena.app.lab.pickers import pick
from dnd_arena.app.lab.settings import LabSettings
from dnd_arena.core.chance_text import fine_percent
from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined
from dnd_arena.lab.sweep import Cell, Sweep
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Panel, Widget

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


def pick_axis(lab: LabSettings, place: int, then: ScreenFactory, back: ScreenFactory) -> Screen:
    def choose(name: str) -> Screen:
        lab.set_varied(place, name)
        return then()

    options = [
        (axis.name, f"{axis.values[0]} to {axis.values[-1]}", partial(choose, axis.name))
        for axis in lab.axes()
    ]
    title = f"Lab: What the {('Rows', 'Columns')[place]} Vary"
    return pick(lab.app, title, options, lab.varied[place], back, AXIS_HELP)


class HeatMap(Screen):
    harmless = True
    title = "Lab: Heat Map"
    fills_window = True

    def __init__(self, lab: LabSettings, back: ScreenFactory) -> None:
        super().__init__(lab.app)
        self.help = HEAT_MAP_HELP if lab.app.plain else (*HEAT_MAP_HELP, HEAT_MAP_CURSOR_HELP)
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
        note = shade_legend() if self._shaded else self._lab.job.title
        return Panel(HeatGrid(self._sweep, self._cursor, self._shaded), title=title, note=note)

    def status(self) -> Text:
        if self.app.plain:
            return ""
        pairs = zip(self._sweep.axes, self._point(), strict=True)
        where = joined(((Role.MUTED(f"{axis.name} "), value) for axis, value in pairs), ", ")
        chance = self._sweep.rows()[self._cursor[0]][self._cursor[1]]
        return where, ": A wins ", Role.STRONG("..." if chance is None else fine_percent(chance))

    def hints(self) -> Sequence[Hint]:
        shading = Hint("s", "numbers" if self._shaded else "shades")
        return [Hint("↑↓←→", "move"), Hint("Enter", "odds"), *self._axis_hints(shading)]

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
