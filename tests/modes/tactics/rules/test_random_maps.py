import pytest
from msgspec import convert, to_builtins
from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.grid import distance
from dnd_arena.modes.tactics.content.catalogue import FORMULAS, STANDARD
from dnd_arena.modes.tactics.content.maps import random_map
from dnd_arena.modes.tactics.rules.ground import ground_of
from dnd_arena.modes.tactics.rules.objectives import middle_zone
from dnd_arena.modes.tactics.rules.setup import Map
from dnd_arena.modes.tactics.rules.stats import Hand
from dnd_arena.modes.tactics.rules.strikes import strikes_of
from dnd_arena.modes.tactics.rules.unit import Unit


@pytest.fixture(scope="module")
def maps():
    return [random_map(Seed.of(seed)) for seed in range(40)]


def first_turn_reach(character):
    """How far off it could strike in one turn, on open ground and with a friend's Jig."""
    jig = STANDARD.weapons["Mocking Lute"].boon.trait
    unit = Unit(character, 0, (0, 0), character.in_hand).gain(jig)
    return max(
        (unit.pips - strike.pips - (hand is not unit.in_hand)) * unit.movement + strike.max_range
        for hand in Hand
        for strike in strikes_of(replace(unit, in_hand=hand), FORMULAS).values()
    )


def test_a_seed_gives_one_map_and_seeds_give_many(maps):
    assert random_map(Seed.of(0)) == maps[0] == convert(to_builtins(maps[0]), Map)
    assert len({layout.rows for layout in maps}) == len(maps)
    assert len({layout.name for layout in maps}) == 4


def test_a_map_its_starts_and_its_zone_are_the_same_for_both_seats(maps):
    for layout in (*maps, *STANDARD.maps.values()):

        def turned(squares, layout=layout):
            return [(layout.width - 1 - x, layout.height - 1 - y) for x, y in squares]

        assert layout.rows == tuple(row[::-1] for row in reversed(layout.rows))
        assert list(layout.starts[1]) == turned(layout.starts[0])
        zone = middle_zone(layout)
        assert set(zone) == set(turned(zone)) and len(zone) >= 8


def test_every_open_square_can_be_walked_to(maps):
    for layout in maps:
        ground = ground_of(layout)
        open_squares = {square for square, terrain in ground.terrain.items() if terrain.passable}
        assert set(ground.walk(layout.starts[0][0], len(open_squares))) == open_squares


def test_nobody_can_be_attacked_on_a_starting_square_in_a_first_turn(maps):
    longest = max(map(first_turn_reach, STANDARD.roster.values()))
    for first, second in (layout.starts for layout in maps):
        assert min(distance(a, b) for a in first for b in second) > longest


def test_cover_bears_on_many_shots_and_walls_block_few(maps):
    dice = Dice(1)
    for layout in maps:
        ground = ground_of(layout)
        squares = [square for square, terrain in ground.terrain.items() if terrain.passable]
        pairs = [(dice.choice(squares), dice.choice(squares)) for _ in range(600)]
        covers = [ground.cover(a, b) for a, b in pairs if 4 <= distance(a, b) <= 12]
        assert 0.2 < sum(0 < cover < 100 for cover in covers) / len(covers) < 0.8
        assert covers.count(100) / len(covers) < 0.5
