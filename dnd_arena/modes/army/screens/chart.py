"""Both armies' strength over time: A above the axis and B below it, on one scale."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Table, Widget

_LEAST_ROWS = 4  # for each army
_PLAIN_ROWS = 8


class StrengthSample(NamedTuple):
    """Both armies after an event."""

    tick: int
    units: tuple[int, int]
    hit_points: tuple[int, int]


class StrengthChart(Widget):
    """While the battle goes on, the chart is blank after the tick `now`."""

    flexible = True

    def __init__(
        self, names: tuple[str, str], history: Sequence[StrengthSample], now: int | None = None
    ) -> None:
        self._names, self._history = names, history
        self._ticks = history[-1].tick
        self._now = self._ticks if now is None else now

    @property
    def legend(self) -> Text:
        keys = zip(SIDE_ROLES, "▲▼", self._names, strict=True)
        return [("  ", clip(role(f"{arrow} {name}"), 24)) for role, arrow, name in keys]

    def height(self, width: int) -> int:
        return 2 * _LEAST_ROWS + 1

    def draw(self, canvas: Canvas) -> None:
        rows, most = (canvas.height - 1) // 2, max(self._history[0].hit_points)
        left = len(f"{most:,}") + 2
        columns = max(canvas.width - left, 2)
        ticks = (self._ticks * x // (columns - 1) for x in range(columns))
        samples = [self._at(tick) for tick in ticks if tick <= self._now]
        for side, role in enumerate(SIDE_ROLES):
            # In half cells, rounded up so that only a dead army shows nothing.
            heights = [-(-2 * rows * sample.hit_points[side] // most) for sample in samples]
            shapes = " ▀█" if side else " ▄█"
            for level in range(rows):
                area = "".join(shapes[min(max(height - 2 * level, 0), 2)] for height in heights)
                y = rows + 1 + level if side else rows - 1 - level
                label = f"{most:,} ┤" if level == rows - 1 else "│"
                canvas.put(0, y, (Role.MUTED(label.rjust(left)), role(area)))
        canvas.put(0, rows, Role.MUTED("0 ┼".rjust(left) + "─" * columns))
        for quarter in (1, 2, 3, 4):
            x = (columns - 1) * quarter // 4
            mark = f" {'tick ' * (quarter == 1)}{self._ticks * x // (columns - 1):,} ┼"
            canvas.put(left + x + 1 - len(mark), rows, Role.MUTED(mark))

    def blocks(self) -> Iterable[Block]:
        ticks = sorted({self._ticks * n // _PLAIN_ROWS for n in range(_PLAIN_ROWS + 1)})
        rows = [[f"{n:,}" for n in (tick, *self._at(tick).hit_points)] for tick in ticks]
        return Table(rows, ("Tick", *self._names), ">>>").blocks()

    def _at(self, tick: int) -> StrengthSample:
        return self._history[bisect_right(self._history, tick, key=lambda each: each.tick) - 1]
