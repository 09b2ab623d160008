"""A battle in a fight code. Own units are spelt out, so it replays without their file."""

import msgspec

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.ruleset import Codec
from dnd_arena.modes.army.rules.army import VARIANTS, Army, Battle
from dnd_arena.modes.army.rules.recruiter import ARMY_NAMES
from dnd_arena.modes.army.rules.units import Unit

# A code holds a place in this table for a unit that is in it, so it only ever grows at the end.
# It stands apart from units.toml so that a change of balance there leaves old codes as they are.
CODED_UNITS = (
    Unit("SCV", 60, 5, 15, 55),
    Unit("Marine", 40, 6, 15, 50),
    Unit("Firebat", 50, 16, 22, 75),
    Unit("Ghost", 45, 10, 22, 55),
    Unit("Vulture", 80, 20, 30, 90),
    Unit("Goliath", 125, 12, 22, 105),
    Unit("Siege Tank", 150, 30, 37, 140),
    Unit("Wraith", 120, 8, 30, 70),
    Unit("Battlecruiser", 500, 25, 30, 255),
)


def _pack(battle: Battle, bits: BitWriter) -> None:
    bits.entry(battle.variant, VARIANTS)
    for army in battle.armies:
        if not bits.entry(army.name, ARMY_NAMES):
            bits.text(army.name)
        bits.number(len(army.units))
        for unit in army.units:
            if not bits.entry(unit, CODED_UNITS):
                bits.text(unit.name)
                for stat in (unit.hit_points, unit.attack, unit.cooldown, unit.cost):
                    bits.number(stat)
        bits.number(len(army.line))
        for place, size in army.line:
            bits.number(place)
            bits.number(size)


def _unpack_unit(bits: BitReader) -> Unit:
    if preset := bits.entry(CODED_UNITS):
        return preset
    spelt_out = [bits.text(), *(bits.number() for _ in range(4))]
    # A Battle divides by these stats as it is built, so they are checked first.
    return msgspec.convert(dict(zip(Unit.__struct_fields__, spelt_out, strict=True)), Unit)


def _unpack_army(bits: BitReader) -> Army:
    name = bits.entry(ARMY_NAMES) or bits.text()
    units = tuple(_unpack_unit(bits) for _ in range(bits.number()))
    return Army(name, units, tuple((bits.number(), bits.number()) for _ in range(bits.number())))


def _unpack(bits: BitReader) -> Battle:
    variant = bits.entry(VARIANTS) or VARIANTS[0]
    return Battle(variant, (_unpack_army(bits), _unpack_army(bits)))


CODEC = Codec(tag=3, pack=_pack, unpack=_unpack)
