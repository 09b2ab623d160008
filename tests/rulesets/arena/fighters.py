"""Fighters and duels for the arena's tests."""

from hypothesis import strategies as st

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.arena.rules import RULES, Setup
from dnd_arena.rulesets.gladiator.gear import (
    ARMORS,
    ARMORS_BY_NAME,
    WEAPONS,
    WEAPONS_BY_NAME,
    Armor,
    Weapon,
)

# The modifier of each score, written out so that it owes nothing to the formula under test.
MODIFIERS = dict(zip(range(8, 21), [-1, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5], strict=True))


def fighter(level=1, scores=(10, 10, 10), hp=10, weapon="Mace", armor="Unarmored", name="Ada"):
    return Fighter(name, level, *scores, hp, WEAPONS_BY_NAME[weapon], ARMORS_BY_NAME[armor])


def duel(a, b, seed=0):
    return Match(RULES, Setup((a, b)), Seed.of(seed))


def armor_class(who):
    agility = MODIFIERS[who.dexterity]
    capped = who.armor.max_dex is not None and agility > who.armor.max_dex
    return 10 + who.armor.bonus + (who.armor.max_dex if capped else agility)


seeds = st.integers(0, 2**64 - 1)
scores = st.integers(8, 20)
names = st.sampled_from(["Aldric", "Zelka", "Þorgeir", "李雷", "a/b:*", "x" * 40])
own_weapons = st.builds(
    Weapon, names, st.integers(1, 20), st.integers(1, 100), st.integers(1, 20), st.integers(2, 3)
)
own_armors = st.builds(Armor, names, st.integers(0, 100), st.none() | st.integers(0, 100))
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
