"""The team view, which opens over the battle."""

from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.labels import ENDS, UnitTarget, pip_count, tagged
from dnd_arena.modes.tactics.screens.sheets import SUBPANELS, Subpanel, sheet, tabs
from dnd_arena.ui.menus import next_option
from dnd_arena.ui.screen import Hint
from dnd_arena.ui.widgets import Fixed, Lines, Overlay, Panel, Widget

HINTS = (
    Hint("c", "next character"),
    Hint("Tab", "next subpanel"),
    Hint("v", "other team"),
    Hint("Esc", "close"),
)
_CAMERA = tuple("wasdqe")  # it is hidden, so these do nothing
_STEPS = {"c": 1, "down": 1, "up": -1}
_TURNS = {"tab": 1, "right": 1, "backtab": -1, "left": -1}


class TeamView:
    def __init__(self, setup: Setup) -> None:
        self._players = setup.players
        self._seats = [seat for seat, _ in setup.lineup]
        self.number: int | None = None  # of the character shown, while it is open
        self.subpanel = 0

    @property
    def is_open(self) -> bool:
        return self.number is not None

    def close(self) -> None:
        self.number = None

    def press(self, key: str) -> bool:
        """Take a key while it is open. Returns whether it was one of its own."""
        assert self.number is not None
        seat = self._seats[self.number]
        if key in _STEPS:
            team = self._team(seat)
            self.number = next_option(team, self.number, _STEPS[key])
        elif key in _TURNS:
            self.subpanel = (self.subpanel + _TURNS[key]) % len(SUBPANELS)
        elif key == "v":
            self.number = self._team(1 - seat)[0]
        elif key == "esc":
            self.close()
        else:
            return key in _CAMERA
        return True

    def point(self, target: object) -> None:
        if isinstance(target, Subpanel):
            self.subpanel = target.place
        elif isinstance(target, UnitTarget):
            self.number = target.number
        else:
            self.close()

    def over(self, scene: Widget, state: State, keys: str = "") -> Widget:
        """`keys` names its keys in the frame, for a screen whose footer does not."""
        if self.number is None:
            return scene
        unit = state.units[self.number]
        condition = Role.BAD(f"Out: {ENDS[unit.fate]}") if unit.fate else pip_count(unit)
        title = f"{unit.character.name} the {unit.character.role}"
        names: dict[object, Text] = {
            UnitTarget(n): tagged(state.units[n]) for n in self._team(unit.seat)
        }
        panel = Panel(
            tabs(names, UnitTarget(self.number)),
            "",
            Lines((Role.STRONG(title), "   ", condition)),
            Fixed(16, sheet(unit, state.formulas, self.subpanel)),
            title=f"Team view: {self._players[unit.seat]}",
            note=keys,
            role=SIDE_ROLES[unit.seat],
            padding=3,
        )
        return Overlay(scene, panel, 80)

    def _team(self, seat: int) -> list[int]:
        return [number for number, owner in enumerate(self._seats) if owner == seat]
