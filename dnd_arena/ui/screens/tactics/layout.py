"""Where each part of the battle screen goes, at any size of window."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dnd_arena.core.text import Role, Text, line
from dnd_arena.core.typeset import clip
from dnd_arena.ui.screens.tactics.field import LARGE, SMALL
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Widget

_LEAST_MAP_ROWS, _LEAST_LOG_ROWS, _BAR_ROWS = 12, 4, 2
CONSOLE_ROWS = _LEAST_LOG_ROWS + 1 + _BAR_ROWS
_ROOMY_ROWS = 20
_RULERS = (3, 1)


class Box(NamedTuple):
    title: Text
    content: Widget


@dataclass
class BattleLayout(Widget):
    """The map and a side column over the log and the action bar, all in one frame."""

    turn_order: Widget
    map_size: tuple[int, int]
    board: Callable[[tuple[int, int]], Widget]  # given the size of a square
    compass: Text
    details: Widget
    log: Widget
    plain: Widget  # the form for plain mode
    legend: Text = ""
    outlook: Box | None = None  # what the order being given would do
    boxes: Sequence[Box] = ()  # these follow it under the details, as far as there is room
    bar: Box | None = None
    console: Box | None = None  # a menu, in place of the action bar
    role: Role = Role.FRAME

    flexible = True

    def height(self, width: int) -> int:
        return _LEAST_MAP_ROWS + CONSOLE_ROWS + 2

    def blocks(self) -> Iterable[Block]:
        return self.plain.blocks()

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.width, canvas.height
        divider = width - (31 if width < 110 else 37)
        room = (divider - 1 - _RULERS[0], height - CONSOLE_ROWS - 2 - _RULERS[1])
        columns, rows = self.map_size
        fits = columns * LARGE[0] <= room[0] and rows * LARGE[1] <= room[1]
        tile = LARGE if fits else SMALL
        # Rows that the map cannot use go to the side column first, and then to the log.
        map_rows = min(max(rows * tile[1] + _RULERS[1], _ROOMY_ROWS), room[1] + _RULERS[1])
        middle = map_rows + 1
        self._rule(canvas, 0, "┌┐")
        self.turn_order.draw(canvas.part(2, 0, width - 4, 1))
        self._sides(canvas, range(1, middle), (0, divider, width - 1))
        self.board(tile).draw(canvas.part(1, 1, divider - 1, map_rows))
        self._side_column(canvas.part(divider, 1, width - divider, map_rows))
        self._rule(canvas.part(0, middle, divider + 1, 1), 0, "├┴", self.legend)
        self._rule(canvas.part(divider, middle, width, 1), 0, "┴┤", self.compass)
        self._lower(canvas.part(0, middle, width, height), divider)

    def _side_column(self, canvas: Canvas) -> None:
        inner = canvas.width - 4
        y = max(self.details.height(inner), 6)
        self.details.draw(canvas.part(2, 0, inner, y))
        for place, box in enumerate(filter(None, (self.outlook, *self.boxes))):
            rows = max(box.content.height(inner), 5)
            if place and y + 1 + rows > canvas.height:
                break
            self._rule(canvas, y, "├┤", box.title)
            box.content.draw(canvas.part(2, y + 1, inner, rows))
            y += 1 + rows

    def _lower(self, canvas: Canvas, divider: int) -> None:
        """From the rule under the map to the bottom."""
        box = self.console or self.bar
        rows = CONSOLE_ROWS if self.console else _BAR_ROWS if self.bar else 0
        closing = canvas.height - rows - 1
        self._sides(canvas, range(1, closing), (0, canvas.width - 1))
        self.log.draw(canvas.part(2, 1, canvas.width - 3, closing - 1))
        if closing:
            self._rule(canvas, closing, "└┘", box.title if box else "")
        elif box:  # the menu has left the log no room
            self._rule(canvas, 0, "└┘")
            canvas.put(divider, 0, self.role("┴"))
            self._title(canvas, 0, box.title)
        if box:
            box.content.draw(canvas.part(1, closing + 1, canvas.width - 2, rows))

    def _sides(self, canvas: Canvas, rows: range, columns: Sequence[int]) -> None:
        side = line(self.role("│"))
        for y in rows:
            for x in columns:
                canvas.put(x, y, side)

    def _rule(self, canvas: Canvas, y: int, ends: str, title: Text = "") -> None:
        canvas.put(0, y, self.role(ends[0] + "─" * (canvas.width - 2) + ends[1]))
        self._title(canvas, y, title)

    def _title(self, canvas: Canvas, y: int, title: Text) -> None:
        if title:
            text = Role.TITLE(title) if isinstance(title, str) else title
            canvas.put(2, y, (" ", clip(text, canvas.width - 5), " "))
