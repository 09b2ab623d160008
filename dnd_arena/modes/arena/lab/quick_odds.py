"""Whether a fighter's odds against a level reach a threshold, without working them out in full.

The odds are a sum over the attacks that the fighter must face: the chance to deal the last blow
after that many, times the chance to have outlasted them. Each half depends on only a few stats,
so careers share nearly all of that work. Only odds very near it are worked out exactly.
"""

from functools import cache, lru_cache
from operator import mul

from dnd_arena.modes.arena.rules.damage_distribution import (
    DamageDistribution,
    attack_chances,
    rolls_after_attack,
)
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.odds import last_blows, odds, possible_attackers
from dnd_arena.modes.arena.rules.sides import Side
from dnd_arena.modes.gladiator.gear import Weapon
from dnd_arena.modes.gladiator.scores import even_score

# An estimate leaves out fights so long that they have less than this chance in all.
ERROR = 1e-6


def chance(fighter: Fighter, level: int) -> float:
    """Return the fighter's exact chance to beat an opponent of that level."""
    strength, dexterity = even_score(fighter.strength), even_score(fighter.dexterity)
    gear = fighter.weapon, fighter.armor
    return _chance(Side(None, fighter.level, strength, dexterity, None, fighter.hp, *gear), level)


@lru_cache(maxsize=4096)
def _chance(side: Side, level: int) -> float:
    return odds(side, Side(level=level)).win


@lru_cache(maxsize=4096)
def is_safe(fighter: Fighter, level: int, least_odds: float) -> bool:
    """Return whether the chance to win is at least `least_odds`, by an estimate if it can."""
    lead = estimate(fighter, level) - least_odds
    return lead > 0 if abs(lead) > 2 * ERROR else chance(fighter, level) >= least_odds


def estimate(fighter: Fighter, level: int) -> float:
    """Return the chance to beat an opponent of that level, to within ERROR."""
    strength, dexterity = even_score(fighter.strength), even_score(fighter.dexterity)
    attacker = Side(level=fighter.level, strength=strength, weapon=fighter.weapon)
    win = 0.0
    for share, weapon, str_mod in _opponents(level):
        faces = attack_chances(weapon, level + str_mod, fighter.armor_class)
        rolls = _rolls_faced(attacker, dexterity, level, faces, weapon.critical_rolls)
        win += share * sum(map(mul, rolls, _outlasting(weapon, str_mod, fighter.hp)))
    return win


@cache
def _opponents(level: int) -> list[tuple[float, Weapon, int]]:
    return possible_attackers(Side(), level)


@lru_cache(maxsize=4096)
def _last_blows(attacker: Side, dexterity: int, level: int) -> list[float]:
    return last_blows(attacker, dexterity, level, ERROR)


@lru_cache(maxsize=16_384)
def _rolls_faced(
    attacker: Side, dexterity: int, level: int, faces: tuple[int, int, int], critical_rolls: int
) -> list[float]:
    """Return the chance that the attacker wins after suffering 0, 1, ... damage rolls."""
    blows = _last_blows(attacker, dexterity, level)
    rolls = [blows[-1]]
    for blow in reversed(blows[:-1]):  # Horner's rule, with an attack for the multiplication
        rolls = rolls_after_attack(rolls, faces, critical_rolls)
        rolls[0] += blow
    return rolls


@lru_cache(maxsize=16_384)
def _outlasting(weapon: Weapon, str_mod: int, hp: int) -> list[float]:
    """Return the chance that `hp` hit points survive 0, 1, ... damage rolls."""
    more_hp = 1 << hp.bit_length()  # one table serves every number below its own
    return _damage(weapon, str_mod, more_hp).standing_with_fewer(more_hp - hp)


@cache
def _damage(weapon: Weapon, str_mod: int, hp: int) -> DamageDistribution:
    return DamageDistribution(weapon, str_mod, [0.0] * hp + [1.0])
