"""One army on the battlefield: its foremost squads, drawn outward from the middle."""

from collections.abc import Iterable, Sequence

from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.core.typeset import width_of
from dnd_arena.rulesets.army.army import Squad
from dnd_arena.ui.screens.army.sprites import sprite
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Column, Lines, Widget

MOST_SQUADS = 6  # more never fit
ROWS = 7
_NAME_WIDTH = 13


class Ranks(Widget):
    """`firing` is the tick on which they fire, if they do."""

    def __init__(self, side: int, squads: Sequence[Squad], left: int, firing: int | None) -> None:
        self._side, self._squads, self._left, self._firing = side, squads, left, firing

    def height(self, width: int) -> int:
        return ROWS

    def draw(self, canvas: Canvas) -> None:
        used, hidden = 0, self._left
        for squad in self._squads:
            art = sprite(squad.unit, SIDE_ROLES[self._side], facing_left=self._side == 1)
            count = f"x{squad.size:,}"
            name_width = min(width_of(squad.unit.name), _NAME_WIDTH)
            width = max(name_width, width_of(art.texts[0]), len(count))
            if used + width > canvas.width:
                break
            fires = self._firing is not None and self._firing % squad.unit.cooldown == 0
            flash: Text = Role.CRITICAL("* * *") if fires else ""
            label = Lines(squad.unit.name, Role.STRONG(count), align="^")
            x = used if self._side else canvas.width - used - width
            Column(Lines(flash, align="^"), art, label).draw(canvas.part(x, 0, width, ROWS))
            used, hidden = used + width + 1, hidden - squad.size
        if hidden:
            more = f"{hidden:,} more behind"
            reserves = Role.MUTED(f"{more} ►" if self._side else f"◄ {more}")
            Lines(reserves, align="<>"[self._side]).draw(canvas.part(0, ROWS - 1, canvas.width, 1))

    def blocks(self) -> Iterable[Block]:
        return ()
