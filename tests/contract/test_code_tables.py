"""The tables that fight codes index. A change to one would make old codes play other fights."""

from zlib import crc32

import pytest
from msgspec import json

from dnd_arena.modes.arena.rules import frozen_gear
from dnd_arena.modes.army import mode as army
from dnd_arena.modes.gladiator.names import NAMES
from dnd_arena.modes.heroes import mode as heroes
from dnd_arena.modes.terrain import mode as terrain

# A table that is sliced here may grow at its end. No seed draws from it.
TABLES = {
    "arena names": NAMES,
    "arena weapons": frozen_gear.FROZEN_WEAPONS,
    "arena armor": frozen_gear.FROZEN_ARMORS,
    "arena opponents' budgets": (frozen_gear.WEAPON_COSTS, frozen_gear.ARMOR_COSTS),
    "army names": army.ARMY_NAMES,
    "army units": army.CODED_UNITS[:9],
    "army variants": army.VARIANTS[:2],
    "heroes words": heroes._WORDS[:48],
    "heroes variants": heroes.VARIANTS[:2],
    "terrain characters": terrain.WANDERERS,
    "terrain variants": terrain.VARIANTS[:3],
}
CHECKSUMS = {
    "arena names": 0xC9031F17,
    "arena weapons": 0x452FF587,
    "arena armor": 0x184B8654,
    "arena opponents' budgets": 0xEB7C6350,
    "army names": 0x6B8AE171,
    "army units": 0xAA70C628,
    "army variants": 0x33F267F5,
    "heroes words": 0x3FDD0FA4,
    "heroes variants": 0x7C56EC59,
    "terrain characters": 0x0F303C36,
    "terrain variants": 0x990C876D,
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_as_it_was_released(name):
    assert crc32(json.encode(TABLES[name])) == CHECKSUMS[name]
