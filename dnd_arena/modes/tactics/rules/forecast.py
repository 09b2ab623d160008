"""Exact forecasts: the chances and damage of an attack, and which enemies threaten a square."""

from fractions import Fraction
from functools import lru_cache

from dnd_arena.core.grid import Square, distance
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.tactics.rules.actions import THROW, Attack, Defence
from dnd_arena.modes.tactics.rules.setup import FULL_COVER
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import DOMAINS, Stat
from dnd_arena.modes.tactics.rules.strikes import CERTAIN, Strike, open_defences, strikes_of
from dnd_arena.modes.tactics.rules.unit import Unit


class Impact(Value, frozen=True):
    """What a blow does if nothing stops it."""

    harms: Stat
    low: int
    high: int
    average: Fraction
    fells: Fraction  # the chance that it puts the target out


class Forecast(Value, frozen=True):
    """An attack's chances, if the target answers with its best defence."""

    cover: int
    hit: Fraction
    defence: Defence | None
    stopped: Fraction  # the defence's chance against a hit
    impact: Impact

    @property
    def lands(self) -> Fraction:
        return self.hit * (1 - self.stopped)

    @property
    def fells(self) -> Fraction:
        return self.lands * self.impact.fells


def endurance(unit: Unit, stat: Stat) -> int:
    """The least damage to a pool or attribute that puts the unit out."""
    stats = unit.stats
    for pool, (strength, _, health) in DOMAINS.items():
        if stat is strength:
            return min(stats[stat], stats[pool])
        if stat is health:
            return min(stats[stat], (stats[pool] + 1) // 2)
    return stats[stat]


def impact(strike: Strike, target: Unit) -> Impact:
    damages, limit = strike.damages(target), endurance(target, strike.harms)
    felling = sum(damage >= limit for damage in damages)
    faces = len(damages)
    average = Fraction(sum(damages), faces)
    return Impact(strike.harms, damages[0], damages[-1], average, Fraction(felling, faces))


def forecast(state: State, attack: Attack) -> Forecast:
    """The forecast for one of the active character's legal attacks."""
    target = state.units[attack.target]
    strike = strikes_of(state.actor, state.formulas)[attack.name]
    cover = state.ground.cover(state.actor.square, target.square) if strike.ranged else 0
    chances = open_defences(target, strike, state.formulas)
    best = max(chances, key=chances.__getitem__) if chances else None
    return Forecast(
        cover,
        Fraction(strike.chance(cover), CERTAIN),
        best,
        Fraction(chances[best] if best else 0, CERTAIN),
        impact(strike, target),
    )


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
