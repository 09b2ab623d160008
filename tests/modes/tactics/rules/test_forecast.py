"""Forecasts against every roll of the dice, played through the rules."""

from collections import Counter
from fractions import Fraction
from math import prod

import pytest

from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Attack
from dnd_arena.modes.tactics.rules.character import Armor, Shield
from dnd_arena.modes.tactics.rules.forecast import damage_to_put_out, forecast
from dnd_arena.modes.tactics.rules.ruleset import RULES, automatic_defence
from dnd_arena.modes.tactics.rules.stats import HARMABLE, Hand, Stat
from tests.modes.tactics.rules.scenes import Scene, enchanted, person, slow


class Odometer:
    """Dice that go through every sequence of faces, one for each time that they are used."""

    def __init__(self):
        self.wheels, self.place = [], 0

    def roll(self, sides):
        if self.place == len(self.wheels):
            self.wheels.append([1, sides])
        self.place += 1
        return self.wheels[self.place - 1][0]

    def advance(self):
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        self.place = 0
        return bool(self.wheels)


def outcomes(state, action):
    """The chance of each state after the action, with whether the blow landed."""
    counts, dice = Counter(), Odometer()
    while True:
        after, happened = RULES.apply(state, action, dice)
        damage = next((event.damage for event in happened if hasattr(event, "damage")), None)
        counts[after, damage, prod(sides for _, sides in dice.wheels)] += 1
        if not dice.advance():
            return [(*key[:2], Fraction(count, key[2])) for key, count in counts.items()]


def bowman(**changes):
    return person(in_hand=Hand.RANGED, **changes)


def guarded(picture, attacker, defender):
    return Scene(picture, [attacker], [defender]).wait(2)


CASES = {
    actions.MELEE_STANDARD: lambda: Scene("Aa", b=[slow(armor=Armor("Plate", 12))]),
    actions.MELEE_HEAVY: lambda: guarded("Aa", person(), slow()).wound(1, Stat.PHYSICAL, 48),
    actions.RANGED_AIMED: lambda: guarded(
        "A.oa ....", bowman(), slow(dexterity=3, shield=Shield("Buckler", 7))
    ).wound(1, Stat.PHYSICAL, 64),
    actions.THROW: lambda: guarded("A.=a ....", person(), slow(karate=90)),
    actions.SLAP: lambda: Scene("Aa").wound(1, Stat.SOCIAL, 67),
    "Hex": lambda: guarded("Aa", person(melee=enchanted(Stat.HEALTH)), slow()).wound(
        1, Stat.PHYSICAL, 55
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_forecast_equals_enumeration(name):
    state, attack = CASES[name]().state, Attack(name, 1)
    hit, fells, damages = 0, 0, Counter()
    for after, damage, chance in outcomes(state, attack):
        hit += chance * bool(after.incoming or damage is not None)
        ends = outcomes(after, automatic_defence(after)) if after.incoming else [(after, damage, 1)]
        for end, dealt, share in ends:
            fells += chance * share * bool(end.units[1].fate)
            if dealt is not None:
                damages[dealt] += chance * share

    expected, lands = forecast(state, attack), damages.total()
    assert (expected.hit, expected.lands, expected.fells) == (hit, lands, fells)
    assert (expected.impact.low, expected.impact.high) == (min(damages), max(damages))
    assert (
        expected.impact.average == sum(dealt * chance for dealt, chance in damages.items()) / lands
    )


@pytest.mark.parametrize("wounds", [0, 54, 55])
def test_endurance_is_the_least_damage_that_fells(wounds):
    scene = Scene("Aa")
    for pool in (Stat.MENTAL, Stat.PHYSICAL, Stat.SOCIAL):
        scene.wound(0, pool, wounds)
    unit = scene.units[0]
    for stat in HARMABLE:
        assert damage_to_put_out(unit, stat) == next(
            n for n in range(99) if unit.suffer(stat, n).fate
        )
