"""Fighters and duels for the arena's tests."""

from hypothesis import strategies as st

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.ruleset import RULES, Setup
from dnd_arena.modes.gladiator.gear import (
    ARMORS,
    ARMORS_BY_NAME,
    WEAPONS,
    WEAPONS_BY_NAME,
    Armor,
    Weapon,
)

# The modifier of each score, written out so that it owes nothing to the formula under test.
MODIFIERS = dict(zip(range(8, 21), [-1, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5], strict=True))
MODIFIERS |= {3: -3, 4: -3, 5: -2, 6: -2, 7: -1, 21: 5, 22: 6, 23: 6, 24: 7, 25: 7}
MODIFIERS |= {26: 8, 27: 8, 28: 9, 29: 9, 30: 10}


def fighter(level=1, scores=(10, 10, 10), hp=10, weapon="Mace", armor="Unarmored", name="Ada"):
    return Fighter(name, level, *scores, hp, WEAPONS_BY_NAME[weapon], ARMORS_BY_NAME[armor])


def duel(a, b, seed=0):
    return Match(RULES, Setup((a, b)), Seed.of(seed))


def dice_of(weapon):
    """The sides of each die in a damage roll."""
    kinds = [(weapon.dice, weapon.sides), *weapon.extra_dice]
    return [sides for count, sides in kinds for _ in range(count)]


def armor_class(who):
    if who.armor.ac is not None:
        return who.armor.ac
    agility = MODIFIERS[who.dexterity]
    capped = who.armor.max_dex is not None and agility > who.armor.max_dex
    return 10 + who.armor.bonus + (who.armor.max_dex if capped else agility)


seeds = st.integers(0, 2**64 - 1)
scores = st.integers(8, 20) | st.integers(3, 30)
names = st.sampled_from(["Aldric", "Zelka", "Þorgeir", "李雷", "a/b:*", "x" * 40])
own_weapons = st.builds(
    Weapon, names, st.integers(1, 20), st.integers(1, 100), st.integers(1, 20), st.integers(2, 3)
)
own_weapons |= st.builds(
    Weapon,
    names,
    *(st.integers(*ends) for ends in ((1, 5), (1, 100), (1, 20), (2, 6), (-20, 100))),
    st.lists(st.tuples(st.integers(1, 5), st.integers(1, 100)), max_size=3).map(tuple),
)
own_armors = st.builds(
    Armor,
    names,
    st.integers(0, 100),
    st.none() | st.integers(0, 100),
    st.none() | st.integers(1, 100),
)
fighters = st.builds(
    Fighter,
    names,
    st.integers(1, 20),
    scores,
    scores,
    scores,
    st.integers(1, 150),
    st.sampled_from(WEAPONS) | own_weapons,
    st.sampled_from(ARMORS) | own_armors,
)
duels = st.builds(duel, fighters, fighters, seeds)
