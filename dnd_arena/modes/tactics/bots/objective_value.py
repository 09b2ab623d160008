"""What the objective adds to a plan, on the scale of `attack_value`. With none, it adds nothing."""

from functools import lru_cache

from dnd_arena.core.grid import Square, distance
from dnd_arena.modes.tactics.bots.danger import FAR, walking_distances
from dnd_arena.modes.tactics.rules.ground import Ground
from dnd_arena.modes.tactics.rules.objectives import HoldZone
from dnd_arena.modes.tactics.rules.state import State

POINT = 1.2  # divided by the points that the team ahead still needs
SPARE_HOLDER = 0.35  # what one more character in the zone counts for, if the count is settled
ZONE_PULL = 0.05  # for each Move that is still needed to get there
HOLDER_TARGET = 1.3  # how much more it is worth to hurt an enemy in the zone
LEADER_TARGET = 2.5  # or the enemy's leader
ATTACKER_TARGET = 1.3  # or an enemy that is near one's own leader
NEAR_LEADER = 3
LEADER_CAUTION = 1.3  # how much more harm to one's own leader counts for


@lru_cache(maxsize=8)
def steps_to_zone(ground: Ground, zone: tuple[Square, ...]) -> dict[Square, int]:
    walks = [walking_distances(ground, square) for square in zone]
    return {square: min(walk.get(square, FAR) for walk in walks) for square in walks[0]}


def target_weight(state: State, number: int) -> float:
    """What harm to that enemy counts for."""
    square = state.units[number].square
    if number in state.leaders:
        return LEADER_TARGET
    if state.leaders:
        ours = state.units[state.leaders[state.actor.seat]]
        return ATTACKER_TARGET if distance(square, ours.square) <= NEAR_LEADER else 1
    return HOLDER_TARGET if square in state.zone else 1


def own_weight(state: State, number: int) -> float:
    """What harm to that friend counts for, and so what healing or shielding it does."""
    return LEADER_CAUTION if number in state.leaders else 1


class ZoneValue:
    """What it is worth to the score for the active character to end its turn on a square."""

    def __init__(self, state: State, objective: HoldZone) -> None:
        unit = state.actor
        self._steps = steps_to_zone(state.ground, objective.zone)
        self._movement = max(unit.movement, 1)
        to_come = state.order[state.turn + 1 :]

        def holders(seat: int) -> int:
            """Those inside, and those who have yet to act and could get there."""
            others = ((n, state.units[n]) for n in state.standing(seat) if n != state.active)
            return sum(
                self._steps[other.square] <= (other.movement * 2 if n in to_come else 0)
                for n, other in others
            )

        decisive = holders(1 - unit.seat) - holders(unit.seat) in (0, 1)
        point = POINT / (objective.points - max(state.score))
        self._inside = point * (1 if decisive else SPARE_HOLDER)

    def at(self, square: Square) -> float:
        steps = self._steps[square]
        return -ZONE_PULL * steps / self._movement if steps else self._inside
