"""The duel and the making of opponents, in integers and tuples only.

The game calls these functions as they are and the lab compiles the same source with numba, so
they use nothing that numba cannot: no objects, no dicts and no tuples of mixed types.
"""

from collections.abc import Iterable
from typing import TypeAlias

from dnd_arena.core.splitmix import SETUP_STREAM, derive, roll
from dnd_arena.modes.arena.rules.frozen_gear import ARMOR_COSTS, WEAPON_COSTS
from dnd_arena.modes.gladiator.scores import modifier

MAX_LEVEL = 20
OPEN = -1  # a value that is left to the dice
NO_CAP = 1000

# Level, Strength, Dexterity, Constitution, hit points, and places in the frozen gear tables.
Build: TypeAlias = tuple[int, int, int, int, int, int, int]
# Dice, sides, the lowest critical roll, damage rolls on a critical, packed extra dice, the bonus.
WeaponStats: TypeAlias = tuple[int, int, int, int, int, int]
# The armor class before Dexterity, and the least and the most DexMod that count.
ArmorStats: TypeAlias = tuple[int, int, int]
# Hit points, attack bonus, armor class, DexMod, damage bonus, then the first five WeaponStats.
Combatant: TypeAlias = tuple[int, int, int, int, int, int, int, int, int, int]
# The two initiative rolls and who goes first; then, for each attack, its natural roll and the
# target's hit points left, followed by the sums of its damage rolls.
Log: TypeAlias = list[list[int]]


def _pool(prices: Iterable[int], budget: int) -> tuple[int, int, int, int]:
    """Return the number of items an opponent may draw, then their indexes, padded to three."""
    dearest = sorted((cost, place) for place, cost in enumerate(prices) if cost <= budget)[-3:]
    first, second, third = [*(place for _, place in dearest), 0, 0][:3]
    return len(dearest), first, second, third


_LEVELS = range(MAX_LEVEL + 1)
WEAPON_POOLS = tuple(_pool(WEAPON_COSTS, 2 * level) for level in _LEVELS)
ARMOR_POOLS = tuple(_pool(ARMOR_COSTS, 6 * (level - 1) ** 2) for level in _LEVELS)


def pack_dice(dice: Iterable[tuple[int, int]]) -> int:
    """Pack counts and sides into one integer, so that all weapons have one type in numba."""
    return sum((count << 8 | sides) << 16 * place for place, (count, sides) in enumerate(dice))


def roll_packed(state: int, packed: int) -> tuple[int, int]:
    """Roll dice packed by `pack_dice`, and return the next state and their sum."""
    total = 0
    while packed:
        for _ in range(packed >> 8 & 255):
            state, face = roll(state, packed & 255)
            total += face
        packed >>= 16
    return state, total


def first_hit_points(constitution: int) -> int:
    return 10 + modifier(constitution)


def level_hit_points(face: int, constitution: int) -> int:
    """Return the hit points that a new level adds when its d10 shows `face`."""
    return max(1, face + modifier(constitution))


def opponent_score(face: int, level: int) -> int:
    """Return an opponent's Strength, Dexterity or Constitution when its d4 shows `face`."""
    return 7 + face + level // 5


def armor_class(dexterity: int, armor: ArmorStats) -> int:
    base, least, most = armor
    return base + max(least, min(modifier(dexterity), most))


def hits(natural: int, attack_bonus: int, target_class: int) -> bool:
    return natural == 20 or natural + attack_bonus >= target_class


def damage_of(dice_total: int, damage_bonus: int) -> int:
    damage = dice_total + damage_bonus
    return damage if damage > 1 else 1  # in the duel's inner loop, where max() is slow


def drawn_level(seed: int) -> int:
    """Return the level that the seed picks for both fighters when no side is given."""
    return roll(derive(seed, SETUP_STREAM), MAX_LEVEL)[1]


def generate(state: int, given: Build) -> Build:
    """Roll every OPEN value of a build, as for an opponent, and return the full build."""
    level, strength, dexterity, constitution, hp, weapon, armor = given
    # These are rolled even if given, so that fixing one value shifts no other.
    state, strength_face = roll(state, 4)
    state, dexterity_face = roll(state, 4)
    state, constitution_face = roll(state, 4)
    state, weapon_face = roll(state, WEAPON_POOLS[level][0])
    state, armor_face = roll(state, ARMOR_POOLS[level][0])
    if strength == OPEN:
        strength = opponent_score(strength_face, level)
    if dexterity == OPEN:
        dexterity = opponent_score(dexterity_face, level)
    if constitution == OPEN:
        constitution = opponent_score(constitution_face, level)
    if weapon == OPEN:
        weapon = WEAPON_POOLS[level][weapon_face]
    if armor == OPEN:
        armor = ARMOR_POOLS[level][armor_face]
    if hp == OPEN:
        hp = first_hit_points(constitution)
        for _ in range(level - 1):
            state, face = roll(state, 10)
            hp += level_hit_points(face, constitution)
    return level, strength, dexterity, constitution, hp, weapon, armor


def combatant(
    level: int, strength: int, dexterity: int, hp: int, weapon: WeaponStats, armor: ArmorStats
) -> Combatant:
    dice, sides, critical_from, critical_rolls, extra, weapon_bonus = weapon
    to_hit, bonus = level + modifier(strength), weapon_bonus + modifier(strength)
    defence, dex_mod = armor_class(dexterity, armor), modifier(dexterity)
    return hp, to_hit, defence, dex_mod, bonus, dice, sides, critical_from, critical_rolls, extra


def initiative(state: int, a_modifier: int, b_modifier: int, log: Log | None) -> tuple[int, int]:
    """Roll for initiative, and return the next state and the seat that strikes first."""
    while True:
        state, a_roll = roll(state, 20)
        state, b_roll = roll(state, 20)
        lead = a_roll + a_modifier - b_roll - b_modifier
        if lead == 0:
            lead = a_modifier - b_modifier
        if lead != 0:
            first = 0 if lead > 0 else 1
            if log is not None:
                log.append([a_roll, b_roll, first])
            return state, first


def strike(
    state: int, attacker: Combatant, target_class: int, hp: int, log: Log | None
) -> tuple[int, int]:
    """Make one attack. Return the next state and the target's hit points, even below 0."""
    _, attack_bonus, _, _, bonus, dice, sides, critical_from, critical_rolls, extra = attacker
    state, natural = roll(state, 20)
    if log is not None:
        log.append([natural, hp])
    if hits(natural, attack_bonus, target_class):
        # Making a range() for one or two turns would cost more than the turns do.
        rolls_left = critical_rolls
        while True:
            state, total = roll(state, sides)
            dice_left = dice - 1
            while dice_left:
                dice_left -= 1
                state, face = roll(state, sides)
                total += face
            if extra:
                state, more = roll_packed(state, extra)
                total += more
            hp -= damage_of(total, bonus)
            if log is not None:
                log[-1][1] = max(hp, 0)
                log[-1].append(total)
            rolls_left -= 1
            if natural < critical_from or rolls_left == 0:
                break
    return state, hp


def duel(state: int, a: Combatant, b: Combatant, log: Log | None) -> tuple[int, int, int]:
    """Fight to the death. Returns the winner's seat, the rounds, and the winner's hit points."""
    state, first = initiative(state, a[3], b[3], log)
    leader, follower = (a, b) if first == 0 else (b, a)
    leader_hp, follower_hp = leader[0], follower[0]
    rounds = 0
    while True:
        rounds += 1
        state, follower_hp = strike(state, leader, follower[2], follower_hp, log)
        if follower_hp <= 0:
            return first, rounds, leader_hp
        state, leader_hp = strike(state, follower, leader[2], leader_hp, log)
        if leader_hp <= 0:
            return 1 - first, rounds, follower_hp
