"""A battle in a fight code. Own units are spelt out, so it replays without their file."""

import msgspec

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.ruleset import Codec
from dnd_arena.rulesets.army.army import VARIANTS, Army, Battle
from dnd_arena.rulesets.army.recruiter import ARMY_NAMES
from dnd_arena.rulesets.army.units import EVERY_PRESET, Unit


def _pack(battle: Battle, bits: BitWriter) -> None:
    bits.entry(battle.variant, VARIANTS)
    for army in battle.armies:
        if not bits.entry(army.name, ARMY_NAMES):
            bits.text(army.name)
        bits.number(len(army.units))
        for unit in army.units:
            if not bits.entry(unit, EVERY_PRESET):
                bits.text(unit.name)
                for figure in (unit.hit_points, unit.attack, unit.cooldown, unit.cost):
                    bits.number(figure)
        bits.number(len(army.line))
        for place, size in army.line:
            bits.number(place)
            bits.number(size)


def _unpack_unit(bits: BitReader) -> Unit:
    if preset := bits.entry(EVERY_PRESET):
        return preset
    spelt_out = [bits.text(), *(bits.number() for _ in range(4))]
    # A Battle divides by these figures as it is built, so they are checked first.
    return msgspec.convert(dict(zip(Unit.__struct_fields__, spelt_out, strict=True)), Unit)


def _unpack_army(bits: BitReader) -> Army:
    name = bits.entry(ARMY_NAMES) or bits.text()
    units = tuple(_unpack_unit(bits) for _ in range(bits.number()))
    return Army(name, units, tuple((bits.number(), bits.number()) for _ in range(bits.number())))


def _unpack(bits: BitReader) -> Battle:
    variant = bits.entry(VARIANTS) or VARIANTS[0]
    return Battle(variant, (_unpack_army(bits), _unpack_army(bits)))


CODEC = Codec(tag=3, pack=_pack, unpack=_unpack)
