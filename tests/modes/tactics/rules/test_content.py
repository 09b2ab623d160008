from pathlib import Path

import msgspec
import pytest

from dnd_arena.core.grid import distance
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.rules.character import Character
from dnd_arena.modes.tactics.rules.ground import ground_of
from dnd_arena.modes.tactics.rules.narration import effect
from dnd_arena.modes.tactics.rules.stats import ATTRIBUTES, POOLS, Skill, Stat
from dnd_arena.modes.tactics.rules.unit import Unit

WEAPONS = [weapon for each in STANDARD.roster.values() for weapon in (each.melee, each.ranged)]


@pytest.mark.parametrize("character", STANDARD.roster.values(), ids=list(STANDARD.roster))
def test_a_character_is_an_ordinary_person_within_a_setup_s_limits(character):
    assert msgspec.convert(msgspec.to_builtins(character), Character) == character
    assert all(15 <= score <= 35 for score in msgspec.structs.astuple(character.attributes))
    assert character.skills.of(character.melee.skill) and character.skills.of(
        character.ranged.skill
    )
    assert bool(character.heals) == bool(character.skills.magic)
    assert bool(character.shield) == bool(character.skills.shield)


def test_the_roster_uses_every_skill_and_shares_no_initial():
    assert len({name[0] for name in STANDARD.roster}) == len(STANDARD.roster) >= 8
    assert all(any(each.skills.of(skill) for each in STANDARD.roster.values()) for skill in Skill)
    wielded = {weapon.skill for weapon in WEAPONS}
    assert wielded >= set(Skill) - {Skill.SHIELD, Skill.KARATE}


def test_magical_weapons_reach_every_end_and_grant_a_timed_trait():
    harmed = {weapon.spell.blow.harms for weapon in WEAPONS if weapon.spell}
    assert harmed >= {Stat.MENTAL, Stat.SOCIAL} and harmed & set(ATTRIBUTES)
    assert any(weapon.boon for weapon in WEAPONS)


@pytest.mark.parametrize("layout", STANDARD.maps.values(), ids=list(STANDARD.maps))
def test_a_map_is_the_same_for_both_seats_and_starts_them_out_of_reach(layout):
    assert layout.rows == tuple(row[::-1] for row in reversed(layout.rows))
    first, second = layout.starts
    assert second == tuple((layout.width - 1 - x, layout.height - 1 - y) for x, y in first)
    ground = ground_of(layout)
    longest = max(weapon.blow.max_range for weapon in WEAPONS)
    assert all(ground.cover(a, b) == 100 or distance(a, b) > longest for a in first for b in second)
    open_squares = {square for square, kind in ground.terrain.items() if kind.passable}
    assert set(ground.walk(first[0], len(open_squares))) == open_squares


def test_the_manual_gives_the_numbers_that_the_game_uses():
    page = (Path(__file__).parents[4] / "docs" / "tactics.rst").read_text("utf-8")
    words = " ".join(page.split())
    for character in STANDARD.roster.values():
        unit = Unit(character, 0, (0, 0), character.in_hand)
        stats = [*map(unit.left, POOLS), unit.initiative, unit.movement, unit.pips]
        assert " ".join(map(str, [character.name, character.role, *stats])) in words
    for weapon in WEAPONS:
        assert f"{weapon.name} {weapon.skill.label} {weapon.blow.low}-{weapon.blow.high} " in words
        if spell := weapon.spell:
            assert f" {spell.blow.low}-{spell.blow.high} {spell.blow.harms.label} damage" in words
        if boon := weapon.boon:
            assert f"{effect(boon.trait)} for {boon.trait.turns} turns" in words
    for layout in STANDARD.maps.values():
        assert all(row in page.replace("A", ".").replace("B", ".") for row in layout.rows)
