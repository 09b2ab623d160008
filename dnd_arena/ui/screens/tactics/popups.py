"""The menu of what can be done to a target."""

from collections.abc import Sequence

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import Role
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.ui.screens.tactics.action_bar import short_name
from dnd_arena.ui.screens.tactics.aim import Aim, options
from dnd_arena.ui.screens.tactics.marks import tagged
from dnd_arena.ui.screens.tactics.prospects import summary
from dnd_arena.ui.widgets import Choice, Menu, Panel, Widget


class KeyList:
    """A cursor over keys."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys, self.cursor = list(keys), 0

    def chosen(self, key: str) -> str | None:
        """The entry that a key picks, if it picks one rather than moving the cursor."""
        step = (key in ("down", "tab")) - (key in ("up", "backtab"))
        self.cursor = self.keys.index(key) if key in self.keys else self.cursor + step
        self.cursor %= len(self.keys)
        return self.keys[self.cursor] if key == "enter" or key in self.keys else None


class TargetMenu(KeyList):
    def __init__(self, state: State, square: Square) -> None:
        self.aims = options(state, square)
        super().__init__(list(self.aims))
        occupant = state.occupant(square)
        self._title = square_name(square) if occupant is None else tagged(state.units[occupant])
        self._choices = [
            Choice(
                key,
                short_name(aim.order.name),
                (
                    Role.GOLD("•" * aim.order.pips),
                    summary(state, aim.action) if aim.action else Role.MUTED(aim.refusal),
                ),
                dim=aim.action is None,
            )
            for key, aim in self.aims.items()
        ]

    @property
    def selected(self) -> Aim:
        return self.aims[self.keys[self.cursor]]

    def widget(self) -> Widget:
        return Panel(Menu(self._choices, self.cursor), title=self._title, role=Role.KEY, padding=0)
