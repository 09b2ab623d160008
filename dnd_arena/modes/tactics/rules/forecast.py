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
    """The damage that a blow does if no defence stops it."""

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


def damage_to_put_out(unit: Unit, stat: Stat) -> int:
    """Return the least damage to a pool or attribute that puts the character out."""
    stats = unit.stats
    for pool, (strength, _, health) in DOMAINS.items():
        if stat is strength:
            return min(stats[stat], stats[pool])
        if stat is health:
            return min(stats[stat], (stats[pool] + 1) // 2)
    return stats[stat]


def impact(strike: Strike, target: Unit) -> Impact:
    """Return the damage that the attack does to the target if it lands."""
    damages, limit = strike.damages(target), damage_to_put_out(target, strike.harms)
    felling = sum(damage >= limit for damage in damages)
    faces = len(damages)
    average = Fraction(sum(damages), faces)
    return Impact(strike.harms, damages[0], damages[-1], average, Fraction(felling, faces))


def forecast(state: State, attack: Attack) -> Forecast:
    """Return the exact chances and damage of one of the active character's legal attacks."""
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
    """List the enemies of `seat` that could attack the square after at most one Move.

    With two or three Moves they would reach nearly all of a map, and have little left to attack
    with. Throws and the weapon that is not in hand are left out for the same reason.
    """
    threats = []
    for number, ranges, places in _firing_positions(state, 1 - seat):
        enemy, (x, y) = state.units[number], square
        if distance(enemy.square, square) <= enemy.movement + max(ranges):
            in_range = (at for at in places if abs(at[0] - x) + abs(at[1] - y) in ranges)
            if any(state.ground.cover(at, square) < FULL_COVER for at in in_range):
                threats.append(number)
    return threats


@lru_cache(maxsize=8)
def _firing_positions(state: State, seat: int) -> list[tuple[int, set[int], list[Square]]]:
    """List each of a seat's characters, the ranges of its attacks, and where it can move to."""
    found = []
    for number in state.standing(seat):
        unit = state.units[number]
        # The active character is not in the way, since it is deciding where to go.
        moving = (number, state.active)
        others = [u for n, u in enumerate(state.units) if n not in moving and not u.fate]
        blocked = [other.square for other in others if other.seat != seat]
        taken = {other.square for other in others}
        walk = state.ground.walk(unit.square, unit.movement, blocked)
        strikes = [s for s in strikes_of(unit, state.formulas).values() if s.name != THROW]
        ranges = {steps for s in strikes for steps in range(s.min_range, s.max_range + 1)}
        found.append((number, ranges, [square for square in walk if square not in taken]))
    return found
