"""Where each part of the battle screen goes, at any size of window."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dnd_arena.core.text import Role, Text, line
from dnd_arena.core.typeset import clip, width_of
from dnd_arena.modes.tactics.screens.field import SMALL, TILE_SIZES, TileSize
from dnd_arena.ui.terminal.canvas import Canvas, Tint
from dnd_arena.ui.widgets import Block, Widget

_LEAST_MAP_ROWS, _LEAST_LOG_ROWS, _BAR_ROWS = 12, 4, 2
CONSOLE_ROWS = _LEAST_LOG_ROWS + 1 + _BAR_ROWS
_ROOMY_ROWS = 20
_RULERS = (3, 1)
_WIDE, _TALL = 150, 36  # the size from which the side column has room for the log
_SIDE_LOG_ROWS = 10
_ROOMY_LOG_ROWS = 20


class Box(NamedTuple):
    title: Text
    content: Widget


class LegendItem(NamedTuple):
    text: Text
    tint: Tint = Tint.NONE


@dataclass
class BattleLayout(Widget):
    """The map and a side column over the log and the action bar, all in one frame.

    In a large window the log moves to the side column. The last round is then summed up under the
    map, unless the map can use those rows for larger squares.
    """

    turn_order: Widget
    map_size: tuple[int, int]
    board: Callable[[TileSize], Widget]
    map_note: Text
    details: Widget
    log: Widget
    last_round: Callable[[], Widget]
    plain: Widget  # the form for plain mode
    recap: Widget | None = None  # stands in for a log that has few rows
    legend: Sequence[LegendItem] = ()
    outlook: Box | None = None  # what the order being given would do
    boxes: Sequence[Box] = ()  # these follow it under the details, as far as there is room
    bar: Box | None = None
    console: Box | None = None  # a menu, in place of the action bar
    over_map: tuple[Widget, int] | None = None  # a panel and its width; it leaves the log in view
    role: Role = Role.FRAME

    flexible = True

    def height(self, width: int) -> int:
        return _LEAST_MAP_ROWS + CONSOLE_ROWS + 2

    def blocks(self) -> Iterable[Block]:
        return self.plain.blocks()

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.width, canvas.height
        divider = width - (31 if width < 110 else 37 if width < _WIDE else 49)
        map_rows = height - CONSOLE_ROWS - 2
        tile = self._largest_tile(divider - 1, map_rows)
        wide = width >= _WIDE and height >= _TALL
        if wide and (taller := self._largest_tile(divider - 1, height - _BAR_ROWS - 2)) != tile:
            tile, map_rows = taller, height - self._box_rows() - 2
        else:
            # Rows that the map cannot use go to the side column first, and then to the log.
            least = _ROOMY_ROWS + wide * _SIDE_LOG_ROWS
            map_rows = min(max(self.map_size[1] * tile[1] + _RULERS[1], least), map_rows)
        middle = map_rows + 1
        self._rule(canvas, 0, "┌┐")
        self.turn_order.draw(canvas.part(2, 0, width - 4, 1))
        self._sides(canvas, range(1, middle), (0, divider, width - 1))
        self.board(tile).draw(canvas.part(1, 1, divider - 1, map_rows))
        self._draw_side_column(canvas.part(divider, 1, width - divider, map_rows), with_log=wide)
        self._rule(canvas.part(0, middle, divider + 1, 1), 0, "├┴")
        self._rule(canvas.part(divider, middle, width, 1), 0, "┴┤", self.map_note)
        self._lower(canvas.part(0, middle, width, height), divider, wide)
        if map_rows + self._box_rows() + 2 < height:
            self._legend(canvas.part(2, middle, divider - 2, 1))
        elif wide:  # the action bar's title has the rule under the map
            self._legend(canvas.part(divider + 2, 0, width - divider - 3, 1))
        if self.over_map:
            room = divider - 1 if self.over_map[1] < divider else width - 2
            self._float(canvas.part(1, 1, room, map_rows), *self.over_map)

    def _largest_tile(self, width: int, height: int) -> TileSize:
        """Return the largest size of square at which the whole map fits."""
        columns, rows = self.map_size
        room = (width - _RULERS[0], height - _RULERS[1])
        fitting = (s for s in TILE_SIZES if columns * s[0] <= room[0] and rows * s[1] <= room[1])
        return next(fitting, SMALL)

    def _box_rows(self) -> int:
        return CONSOLE_ROWS if self.console else _BAR_ROWS if self.bar else 0

    def _draw_side_column(self, canvas: Canvas, with_log: bool) -> None:
        inner = canvas.width - 4
        y = max(self.details.height(inner), 6)
        self.details.draw(canvas.part(2, 0, inner, y))
        for place, box in enumerate(filter(None, (self.outlook, *self.boxes))):
            rows = max(box.content.height(inner), 5)
            if place and y + 1 + rows > canvas.height - with_log * _SIDE_LOG_ROWS:
                break
            self._rule(canvas, y, "├┤", box.title)
            box.content.draw(canvas.part(2, y + 1, inner, rows))
            y += 1 + rows
        if with_log:
            self._rule(canvas, y, "├┤", "Log")
            self.log.draw(canvas.part(2, y + 1, inner + 1, canvas.height))

    def _lower(self, canvas: Canvas, divider: int, wide: bool) -> None:
        """Draw what is under the map: the log or the recap, and the action bar or a menu."""
        box, rows = self.console or self.bar, self._box_rows()
        closing = canvas.height - rows - 1
        if closing:
            self._sides(canvas, range(1, closing), (0, canvas.width - 1))
            cramped = closing < _ROOMY_LOG_ROWS
            log = self.last_round() if wide else self.recap if self.recap and cramped else self.log
            log.draw(canvas.part(2, 1, canvas.width - 3, closing - 1))
            self._rule(canvas, closing, "└┘", box.title if box else "")
        else:  # there is no room for the log here
            self._rule(canvas, 0, "└┘")
            canvas.put(divider, 0, self.role("┴"))
            if wide:
                self._title(canvas.part(divider, 0, canvas.width, 1), 0, self.map_note)
            self._title(canvas, 0, box.title if box else "")
        if box:
            box.content.draw(canvas.part(1, closing + 1, canvas.width - 2, rows))

    def _legend(self, canvas: Canvas) -> None:
        x = 0
        for text, tint in self.legend:
            canvas.part(x, 0, width_of(text) + 2, 1).tint(tint)
            x = canvas.put(x, 0, (" ", text, " "))

    def _float(self, canvas: Canvas, panel: Widget, width: int) -> None:
        rows = panel.height(width)
        if canvas.width - width < 8 and canvas.height <= rows:
            canvas.clear()  # slivers of the map around it would only be clutter
        patch = canvas.part((canvas.width - width) // 2, (canvas.height - rows) // 2, width, rows)
        patch.clear()
        panel.draw(patch)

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
