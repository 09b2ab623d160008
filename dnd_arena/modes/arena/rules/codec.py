"""A duel's fighters in a fight code.

What only rules 2 allow is marked by a value that rules 1 never wrote: a score of 15, or an item
with an empty name. So a fight that the first release could play has the code that it had then.
"""

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.frozen_gear import FROZEN_ARMORS, FROZEN_WEAPONS
from dnd_arena.modes.gladiator.gear import Armor, Weapon
from dnd_arena.modes.gladiator.names import NAMES

_SHORT_SCORES = range(8, 21)
_OTHER_SCORE = 15


def pack_fighter(fighter: Fighter, bits: BitWriter) -> None:
    if not bits.entry(fighter.name, NAMES):
        bits.text(fighter.name)
    bits.fixed(fighter.level, 5)
    for score in fighter.scores:
        if score in _SHORT_SCORES:
            bits.fixed(_SHORT_SCORES.index(score), 4)
        else:
            bits.fixed(_OTHER_SCORE, 4)
            bits.number(score)
    bits.fixed(fighter.hp, 10)
    if not bits.entry(fighter.weapon, FROZEN_WEAPONS):
        _pack_weapon(fighter.weapon, bits)
    if not bits.entry(fighter.armor, FROZEN_ARMORS):
        _pack_armor(fighter.armor, bits)


def unpack_fighter(bits: BitReader) -> Fighter:
    name = bits.entry(NAMES) or bits.text()
    level = bits.fixed(5)
    strength, dexterity, constitution = (_unpack_score(bits) for _ in range(3))
    hp = bits.fixed(10)
    weapon = bits.entry(FROZEN_WEAPONS) or _unpack_weapon(bits)
    armor = bits.entry(FROZEN_ARMORS) or _unpack_armor(bits)
    return Fighter(name, level, strength, dexterity, constitution, hp, weapon, armor)


def _unpack_score(bits: BitReader) -> int:
    place = bits.fixed(4)
    return bits.number() if place == _OTHER_SCORE else _SHORT_SCORES.start + place


def _pack_name(name: str, extended: bool, bits: BitWriter) -> None:
    if extended:
        bits.text("")
    bits.text(name)


def _unpack_name(bits: BitReader) -> tuple[str, bool]:
    """An item's name, and whether it has the fields of rules 2."""
    name = bits.text()
    return (name, False) if name else (bits.text(), True)


def _pack_weapon(weapon: Weapon, bits: BitWriter) -> None:
    extended = bool(weapon.bonus or weapon.extra_dice)
    _pack_name(weapon.name, extended, bits)
    for stat in (weapon.dice, weapon.sides, weapon.critical_from, weapon.critical_rolls):
        bits.number(stat)
    if extended:
        bits.flag(weapon.bonus < 0)
        bits.number(abs(weapon.bonus))
        bits.number(len(weapon.extra_dice))
        for count, sides in weapon.extra_dice:
            bits.number(count)
            bits.number(sides)


def _unpack_weapon(bits: BitReader) -> Weapon:
    name, extended = _unpack_name(bits)
    stats = bits.number(), bits.number(), bits.number(), bits.number()
    if not extended:
        return Weapon(name, *stats)
    bonus = (-1 if bits.flag() else 1) * bits.number()
    extra_dice = tuple((bits.number(), bits.number()) for _ in range(bits.number()))
    return Weapon(name, *stats, bonus, extra_dice)


def _pack_armor(armor: Armor, bits: BitWriter) -> None:
    _pack_name(armor.name, armor.ac is not None, bits)
    bits.number(armor.bonus)
    bits.number(0 if armor.max_dex is None else armor.max_dex + 1)
    if armor.ac is not None:
        bits.number(armor.ac)


def _unpack_armor(bits: BitReader) -> Armor:
    name, flat = _unpack_name(bits)
    bonus, cap = bits.number(), bits.number()
    return Armor(name, bonus, cap - 1 if cap else None, bits.number() if flat else None)
