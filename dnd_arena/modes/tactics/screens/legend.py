"""The line under the map that says what its tints or marks mean, and the note beside it."""

from dnd_arena.core.text import SIDE_ROLES, Role, Span, Text
from dnd_arena.modes.tactics.rules.objectives import HoldZone
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.field import BOTH, DANGER, RANGE, REACH
from dnd_arena.modes.tactics.screens.labels import LEADER_MARK, span
from dnd_arena.modes.tactics.screens.layout import LegendItem
from dnd_arena.modes.tactics.screens.panels import ammunition, weapon_reach
from dnd_arena.modes.tactics.screens.terrain_art import ZONE_GLYPH, ZONE_ROLE
from dnd_arena.ui.terminal.canvas import Tint


def _item(label: str, tint: Tint, mark: Span, colour: bool) -> LegendItem:
    return LegendItem(label, tint) if colour else LegendItem((mark, f" {label}"))


def turn_legend(state: State, colour: bool) -> list[LegendItem]:
    actor = state.actor
    items = [
        _item(f"move {actor.movement}", Tint.REACH, REACH, colour),
        *aiming_legend(weapon_reach(actor), hostile=True, colour=colour),
        _item("both", Tint.REACH_AND_RANGE, BOTH, colour),
    ]
    shots = ammunition(actor).removeprefix(", ")
    return [*items, LegendItem(Role.MUTED(shots))] if shots else items


def aiming_legend(reach: tuple[int, int], hostile: bool, colour: bool) -> list[LegendItem]:
    return [_item(f"range {span(*reach)}", Tint.RANGE if hostile else Tint.REACH, RANGE, colour)]


def danger_legend(colour: bool) -> list[LegendItem]:
    counts = (Role.WARNING(" ".join(DANGER[1:])), " enemies can attack")
    safe = _item("safe move", Tint.REACH, REACH, colour)
    return [safe, LegendItem(counts, Tint.RANGE if colour else Tint.NONE)]


def map_note(state: State, turns: int) -> Text:
    """The objective as it stands, or else the map's name. `turns` are the camera's."""
    north = f"north {'↑→↓←'[turns]}"
    if isinstance(state.objective, HoldZone):
        first, second = (role(points) for role, points in zip(SIDE_ROLES, state.score, strict=True))
        score = (ZONE_ROLE(ZONE_GLYPH), " ", first, "-", second)
        goal: Text = (score, f", first to {state.objective.points}")
    elif state.leaders:
        goal = (Role.GOLD(LEADER_MARK), " Guard your leader")
    else:
        return Role.MUTED(f"{state.map.name}, {north}")
    return goal, Role.MUTED(f", N {north[-1]}" if turns else "")
