"""A series of arena duels with no events: the game's kernel in a loop.

Like the kernel it keeps to integers and tuples, so that it runs as it is or compiled by numba.
"""

from collections.abc import Callable
from typing import TypeAlias

from dnd_arena.core.splitmix import FIGHT_STREAM, SIDE_A_STREAM, SIDE_B_STREAM, derive, series_seed
from dnd_arena.lab.tally import NotableMatch, Tally
from dnd_arena.modes.arena.rules.fighter import MAX_HP, armor_stats, weapon_stats
from dnd_arena.modes.arena.rules.frozen_gear import FROZEN_ARMORS, FROZEN_WEAPONS
from dnd_arena.modes.arena.rules.kernel import (
    OPEN,
    ArmorStats,
    Build,
    Combatant,
    WeaponStats,
    combatant,
    drawn_level,
    duel,
    generate,
)
from dnd_arena.modes.arena.rules.sides import Side, levels

# A side's build and gear, OPEN where they are left to the dice.
Recipe: TypeAlias = tuple[Build, WeaponStats, ArmorStats]
# A duel's place in the series, its winner, its rounds and the winner's hit points.
Result: TypeAlias = tuple[int, int, int, int]
# Side B's wins, the sums of the rounds and of their squares, the longest duel and the closest.
Sums: TypeAlias = tuple[int, int, int, Result, Result]
Loop: TypeAlias = Callable[[int, int, int, Recipe, Recipe], Sums]

_WEAPONS = tuple(map(weapon_stats, FROZEN_WEAPONS))
_ARMORS = tuple(map(armor_stats, FROZEN_ARMORS))


def recipes_of(a: Side | None, b: Side | None) -> tuple[Recipe, Recipe]:
    """Convert two sides to the tuples of integers that the duel loop takes."""
    a_level, b_level = (OPEN, OPEN) if a is None and b is None else levels(a or Side(), b or Side())
    return _recipe(a or Side(), a_level), _recipe(b or Side(), b_level)


def _recipe(side: Side, level: int) -> Recipe:
    weapon = weapon_stats(side.weapon) if side.weapon else (OPEN, 0, 0, 0, 0, 0)
    return side.build(level), weapon, armor_stats(side.armor) if side.armor else (OPEN, 0, 0)


def is_open(recipe: Recipe) -> bool:
    """Return whether any stat that counts in a duel is left to be rolled."""
    (level, strength, dexterity, _, hp, _, _), weapon, armor = recipe
    return min(level, strength, dexterity, hp, weapon[0], armor[0]) == OPEN


def build_combatant(seed: int, stream: int, recipe: Recipe) -> Combatant:
    """Return the same fighter that `make_setup` makes of this side with this seed."""
    build, weapon, armor = recipe
    level, strength, dexterity, constitution, hp, _, _ = build
    if level == OPEN:
        level = drawn_level(seed)
    given = (level, strength, dexterity, constitution, hp, OPEN, OPEN)
    _, strength, dexterity, _, hp, drawn_weapon, drawn_armor = generate(derive(seed, stream), given)
    if weapon[0] == OPEN:
        weapon = _WEAPONS[drawn_weapon]
    if armor[0] == OPEN:
        armor = _ARMORS[drawn_armor]
    return combatant(level, strength, dexterity, hp, weapon, armor)


def fight_series(series: int, start: int, stop: int, a: Recipe, b: Recipe) -> Sums:
    """Fight duels `start` to `stop` of a series, and return their totals."""
    losses = all_rounds = all_squares = 0
    longest = closest = (start, 0, 0, MAX_HP + 1)
    # A side that leaves nothing open is the same fighter under every seed.
    a_open, a_fighter = is_open(a), build_combatant(series, SIDE_A_STREAM, a)
    b_open, b_fighter = is_open(b), build_combatant(series, SIDE_B_STREAM, b)
    for place in range(start, stop):
        seed = series_seed(series, place)
        if a_open:
            a_fighter = build_combatant(seed, SIDE_A_STREAM, a)
        if b_open:
            b_fighter = build_combatant(seed, SIDE_B_STREAM, b)
        winner, rounds, margin = duel(derive(seed, FIGHT_STREAM), a_fighter, b_fighter, None)
        losses += winner
        all_rounds += rounds
        all_squares += rounds * rounds
        if rounds > longest[2]:
            longest = (place, winner, rounds, margin)
        if margin < closest[3]:
            closest = (place, winner, rounds, margin)
    return losses, all_rounds, all_squares, longest, closest


def tally_duels(
    a: Side | None, b: Side | None, series: int, places: range, loop: Loop = fight_series
) -> Tally:
    """Fights the duels at these places in a series of seeds, and returns their totals."""
    losses, rounds, squares, longest, closest = loop(
        series, places.start, places.stop, *recipes_of(a, b)
    )
    wins = len(places) - losses
    return Tally(wins, losses, 0, rounds, squares, NotableMatch(*longest), NotableMatch(*closest))
