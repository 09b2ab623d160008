"""Which enemies could attack a square in their next turns."""

from functools import lru_cache

from dnd_arena.core.grid import Square, distance
from dnd_arena.modes.tactics.rules.actions import THROW
from dnd_arena.modes.tactics.rules.setup import FULL_COVER
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.strikes import strikes_of


def threats_to(state: State, seat: int, square: Square) -> list[int]:
    """The enemies of that seat that could attack the square after at most one Move.

    With two or three Moves they would reach nearly all of a map, and have little left to attack
    with. Throws and the weapon that is not in hand are left out for the same reason.
    """
    return [number for number, reach in _reaches(state, 1 - seat).items() if reach.covers(square)]


class _Reach:
    """What one character could attack."""

    def __init__(self, state: State, number: int) -> None:
        unit = state.units[number]
        self._ground, self._square = state.ground, unit.square
        # The active character is not in the way, since it is deciding where to go.
        others = [
            other
            for n, other in enumerate(state.units)
            if n not in (number, state.active) and not other.fate
        ]
        blocked = [other.square for other in others if other.seat != unit.seat]
        taken = {other.square for other in others}
        walk = self._ground.walk(unit.square, unit.movement, blocked)
        self._places = [place for place in walk if place not in taken]
        self._ranges = {
            steps
            for strike in strikes_of(unit, state.formulas).values()
            if strike.name != THROW
            for steps in range(strike.min_range, strike.max_range + 1)
        }
        self._farthest = unit.movement + max(self._ranges)

    def covers(self, square: Square) -> bool:
        if distance(self._square, square) > self._farthest:
            return False
        (x, y), ranges = square, self._ranges
        return any(
            self._ground.cover(place, square) < FULL_COVER
            for place in self._places
            if abs(place[0] - x) + abs(place[1] - y) in ranges
        )


@lru_cache(maxsize=8)
def _reaches(state: State, seat: int) -> dict[int, _Reach]:
    return {number: _Reach(state, number) for number in state.standing(seat)}
