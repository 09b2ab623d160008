"""The squares that a team could attack in its next turns."""

from functools import lru_cache

from dnd_arena.core.grid import Square, distance
from dnd_arena.rulesets.tactics.actions import THROW
from dnd_arena.rulesets.tactics.setup import FULL_COVER
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.rulesets.tactics.strikes import strikes_of


@lru_cache(maxsize=8)
def threatened_squares(state: State, seat: int) -> dict[int, frozenset[Square]]:
    """For each of a seat's characters, where it could attack after at most one Move.

    Two or three Moves would reach nearly all of a map, and leave little to attack with. Throws and
    the weapon that is not in hand are left out for the same reason. The active character is taken
    not to be in the way, since these are the squares that it may move to.
    """
    return {number: _threatened_by(state, number) for number in state.standing(seat)}


def _threatened_by(state: State, number: int) -> frozenset[Square]:
    unit, ground = state.units[number], state.ground
    others = [
        other
        for n, other in enumerate(state.units)
        if n not in (number, state.active) and not other.fate
    ]
    blocked = [other.square for other in others if other.seat != unit.seat]
    places = set(ground.walk(unit.square, unit.movement, blocked)) - {o.square for o in others}
    ranges = {
        (strike.min_range, strike.max_range)
        for strike in strikes_of(unit, state.formulas).values()
        if strike.name != THROW
    }
    in_range = {steps for least, greatest in ranges for steps in range(least, greatest + 1)}
    return frozenset(
        square
        for square, terrain in ground.terrain.items()
        if terrain.passable
        and any(
            distance(place, square) in in_range and ground.cover(place, square) < FULL_COVER
            for place in places
        )
    )
