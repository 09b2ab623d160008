"""An encounter in a fight code, with every figure spelt out."""

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.ruleset import Codec
from dnd_arena.modes.encounter.rules.creatures import VARIANTS, Attack, Creature, Encounter, Roll


def _pack_numbers(bits: BitWriter, *numbers: int) -> None:
    for number in numbers:
        bits.number(abs(number))
        bits.flag(number < 0)


def _unpack_numbers(bits: BitReader, count: int) -> list[int]:
    return [bits.number() * (-1 if bits.flag() else 1) for _ in range(count)]


def _pack(encounter: Encounter, bits: BitWriter) -> None:
    bits.entry(encounter.variant, VARIANTS)
    for group in encounter.groups:
        bits.number(len(group))
        for each in group:
            bits.text(each.name)
            _pack_numbers(bits, each.hp, each.ac, each.init, each.dr, each.regeneration, each.count)
            _pack_numbers(bits, len(each.attacks), len(each.not_counted))
            for attack in each.attacks:
                bits.text(attack.name)
                _pack_numbers(bits, len(attack.bonuses), len(attack.extra))
                _pack_numbers(bits, attack.threat, attack.multiplier, *attack.bonuses)
                for roll in (attack.damage, *attack.extra):
                    _pack_numbers(bits, roll.count, roll.sides, roll.bonus)
            for note in each.not_counted:
                bits.text(note)


def _unpack_attack(bits: BitReader) -> Attack:
    name = bits.text()
    swings, extras, threat, multiplier = _unpack_numbers(bits, 4)
    bonuses = tuple(_unpack_numbers(bits, swings))
    damage, *extra = (Roll(*_unpack_numbers(bits, 3)) for _ in range(1 + extras))
    return Attack(name, bonuses, damage, threat, multiplier, tuple(extra))


def _unpack_creature(bits: BitReader) -> Creature:
    name = bits.text()
    hp, ac, init, dr, regeneration, count, weapons, notes = _unpack_numbers(bits, 8)
    attacks = tuple(_unpack_attack(bits) for _ in range(weapons))
    not_counted = tuple(bits.text() for _ in range(notes))
    return Creature(name, hp, ac, init, attacks, dr, regeneration, count, not_counted)


def _unpack(bits: BitReader) -> Encounter:
    variant = bits.entry(VARIANTS) or ""
    a, b = (tuple(_unpack_creature(bits) for _ in range(bits.number())) for _ in range(2))
    return Encounter(variant, (a, b))


CODEC = Codec(tag=7, pack=_pack, unpack=_unpack)
