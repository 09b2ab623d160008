"""The menu of what can be done to a target."""

from collections.abc import Sequence

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import Role
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.action_bar import short_name
from dnd_arena.modes.tactics.screens.aim import Aim, options
from dnd_arena.modes.tactics.screens.labels import pips, tagged
from dnd_arena.modes.tactics.screens.layout import CONSOLE_ROWS, Box
from dnd_arena.modes.tactics.screens.preview import summary
from dnd_arena.ui.widgets import Choice, LabelledValues, Menu, Panel, Row, Widget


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
        unit = None if occupant is None else state.units[occupant]
        self._name = unit.character.name if unit else square_name(square)
        target = tagged(unit) if unit else self._name
        self._title = tagged(state.actor), " ", pips(state.actor), " → ", target
        self._effects = {
            key: summary(state, aim.action) for key, aim in self.aims.items() if aim.action
        }

    @property
    def selected(self) -> Aim:
        return self.aims[self.keys[self.cursor]]

    def chosen(self, key: str) -> str | None:
        if key in ("left", "right") and len(self.keys) > CONSOLE_ROWS:
            across = self._half if self.cursor < self._half else -self._half
            self.cursor = min(self.cursor + across, len(self.keys) - 1)
        return super().chosen(key)

    def box(self) -> Box:
        """A long menu takes two columns, and then gives only the gist of each refusal."""
        if len(self.keys) <= CONSOLE_ROWS:
            return Box(self._title, Menu(self._choices(brief=False), self.cursor))
        choices, half = self._choices(brief=True), self._half
        columns = (
            Menu(choices[:half], self.cursor if self.cursor < half else None),
            Menu(choices[half:], None if self.cursor < half else self.cursor - half),
        )
        return Box(self._title, Row(*columns))

    def plain(self) -> Widget:
        rows = [
            (short_name(aim.order.name).lower(), self._effects.get(key, aim.refusal))
            for key, aim in self.aims.items()
        ]
        return Panel(LabelledValues(*rows), title=f"Orders for {self._name}")

    @property
    def _half(self) -> int:
        return (len(self.keys) + 1) // 2

    def _choices(self, brief: bool) -> list[Choice]:
        def choice(key: str, aim: Aim) -> Choice:
            reason = Role.MUTED(aim.refusal.partition(":")[0] if brief else aim.refusal)
            name = short_name(aim.order.name), Role.GOLD("•" * aim.order.pips)
            return Choice(key, name, [self._effects.get(key, reason)], dim=aim.action is None)

        return [choice(*pair) for pair in self.aims.items()]
