"""One army on the battlefield: its foremost squads, drawn outward from the middle."""

from collections.abc import Iterable, Sequence

from dnd_arena.core.text import SIDE_ROLES, Role
from dnd_arena.core.typeset import width_of
from dnd_arena.modes.army.rules.army import Squad
from dnd_arena.modes.army.screens.sprites import sprite, sprite_width
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Column, Lines, Row, Widget

MOST_SQUADS = 24  # more do not fit in 300 columns
UNIT_ROWS = 4  # a sprite, and the flash above it
_LABEL_ROWS = 3  # a squad's name and count, and the note on those out of sight
_NAME_WIDTH = 13


class Ranks(Widget):
    """Squads in columns of up to `depth` sprites. `firing` is the tick of a volley, if any."""

    def __init__(
        self, side: int, squads: Sequence[Squad], left: int, firing: int | None, depth: int
    ) -> None:
        self._side, self._squads, self._left, self._firing = side, squads, left, firing
        self._depth = depth

    def height(self, width: int) -> int:
        return UNIT_ROWS * self._depth + _LABEL_ROWS

    def draw(self, canvas: Canvas) -> None:
        used, hidden, rows = 0, self._left, self.height(canvas.width)
        gap, most_columns = min(self._depth, 3), self._most_columns(canvas.width)
        for squad in self._squads:
            width = self._width(squad, most_columns)
            if used + width > canvas.width:
                break
            x = used if self._side else canvas.width - used - width
            y = UNIT_ROWS * (self._depth - min(squad.size, self._depth)) // 2
            self._block(squad, most_columns).draw(canvas.part(x, y, width, rows - y))
            used, hidden = used + width + gap, hidden - squad.size
        if hidden:
            more = f"{hidden:,} more behind"
            reserves = Role.MUTED(f"{more} ►" if self._side else f"◄ {more}")
            Lines(reserves, align="<>"[self._side]).draw(canvas.part(0, rows - 1, canvas.width, 1))

    def blocks(self) -> Iterable[Block]:
        return ()

    def _most_columns(self, room: int) -> int:
        """The most columns that a squad may have while every squad stays in sight."""
        for most in range(room // 5 if self._depth > 1 else 1, 1, -1):
            if sum(self._width(squad, most) + 3 for squad in self._squads) <= room:
                return most
        return 1

    def _columns(self, squad: Squad, most: int) -> list[int]:
        """How many sprites stand in each of the squad's columns, from the front."""
        shown = min(squad.size, most * self._depth)
        return [min(shown - start, self._depth) for start in range(0, shown, self._depth)]

    def _width(self, squad: Squad, most_columns: int) -> int:
        sprites = len(self._columns(squad, most_columns)) * sprite_width(squad.unit)
        return max(sprites, min(width_of(squad.unit.name), _NAME_WIDTH), len(f"x{squad.size:,}"))

    def _block(self, squad: Squad, most_columns: int) -> Widget:
        art = sprite(squad.unit, SIDE_ROLES[self._side], facing_left=self._side == 1)
        fires = self._firing is not None and self._firing % squad.unit.cooldown == 0
        unit = Column(Lines(Role.CRITICAL("* * *") if fires else "", align="^"), art)
        columns = [Column(*[unit] * count) for count in self._columns(squad, most_columns)]
        label = Lines(squad.unit.name, Role.STRONG(f"x{squad.size:,}"), align="^")
        return Column(Row(*(columns if self._side else reversed(columns))), label)
