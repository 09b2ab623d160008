"""The exact chances and damage of an attack, before any die is rolled."""

from fractions import Fraction

from dnd_arena.core.ruleset import Value
from dnd_arena.modes.tactics.rules.actions import Attack, Defence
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
