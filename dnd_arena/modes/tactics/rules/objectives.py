"""Ways to win besides the knock-out. A game with one is played under version 2 of the rules."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from dnd_arena.core.grid import Square, distance
from dnd_arena.core.ruleset import Tagged
from dnd_arena.modes.tactics.rules.character import Score, require
from dnd_arena.modes.tactics.rules.ground import ground_of
from dnd_arena.modes.tactics.rules.setup import MAP_LIMIT, Map, Setup

STANDARD_GAME, HOLD, LEADER = VARIANTS = ("standard", "hold", "leader")
POINTS_TO_WIN = 3
_LEAST_ZONE = 8  # squares: enough for both teams, with room to spare


class HoldZone(Tagged, frozen=True, tag=HOLD):
    """As a round ends, the team with more characters in the zone scores a point."""

    zone: Annotated[tuple[Square, ...], Meta(min_length=1, max_length=MAP_LIMIT**2)]
    points: Score = POINTS_TO_WIN

    def check(self, layout: Map) -> None:
        require(set(self.zone) <= set(_walkable(layout)), "no path leads to a square of the zone")


class GuardLeader(Tagged, frozen=True, tag=LEADER):
    """A team loses as soon as its first character is out."""


Objective: TypeAlias = HoldZone | GuardLeader


class ObjectiveSetup(Setup, frozen=True):
    objective: Objective

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.objective, HoldZone):
            self.objective.check(self.map)


def objective_of(setup: Setup) -> Objective | None:
    return setup.objective if isinstance(setup, ObjectiveSetup) else None


def variant_of(setup: Setup) -> str:
    if (objective := objective_of(setup)) is None:
        return STANDARD_GAME
    return HOLD if isinstance(objective, HoldZone) else LEADER


def middle_zone(layout: Map) -> tuple[Square, ...]:
    """Return the eight or more walkable squares nearest the centre. Ties are all taken."""
    centre = (layout.width - 1, layout.height - 1)  # in half steps
    steps = {(x, y): distance((2 * x, 2 * y), centre) for x, y in _walkable(layout)}
    radius = sorted(steps.values())[:_LEAST_ZONE][-1]
    return tuple(sorted(square for square in steps if steps[square] <= radius))


def _walkable(layout: Map) -> dict[Square, int]:
    return ground_of(layout).walk(layout.starts[0][0], layout.width * layout.height)
