from fractions import Fraction
from itertools import product

import pytest

from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Attack
from dnd_arena.modes.tactics.rules.ground import ground_of, line_of_fire
from dnd_arena.modes.tactics.rules.stats import Hand
from tests.modes.tactics.rules.scenes import LEAST, MISS, Scene, person


def ranged_scene(picture):
    # The row below joins the two, as a map must.
    rows = picture.split()
    return Scene(" ".join([*rows, "." * len(rows[0])]), [person(in_hand=Hand.RANGED, bow=64)])


@pytest.mark.parametrize(
    ("picture", "cover"),
    [
        ("A....a", 0),
        ("A.~~~a", 0),
        ("A.*..a", 10),
        ("A...*a", 20),
        ("A.o..a", 30),
        ("A...=a", 40),
        ("A...oa", 60),
        ("A...Ta", 80),
        ("AT...a", 0),  # the shooter leans round it
        ("A.T.oa", 60),  # the best obstacle counts, not their sum
        ("A....aT", 0),
        ("A.. ..o ..a", 0),  # the line only grazes its corner
        ("A... ..o. .=a.", 40),  # and here slips between two
    ],
)
def test_cover_scales_the_chance_exactly(picture, cover):
    chance = Fraction(67, 100) * (1 - Fraction(cover, 100)) * 1000
    shot = Attack(actions.RANGED_STANDARD, 1)
    attacked = ranged_scene(picture).do(shot, int(chance), LEAST)[0]
    assert (attacked.cover, attacked.chance, attacked.hit) == (cover, chance, True)
    assert not ranged_scene(picture).do(shot, int(chance) + 1)[0].hit


@pytest.mark.parametrize("picture", ["A#.a", "A.#.a", "A.#a"])
def test_a_wall_anywhere_on_the_line_blocks_every_attack(picture):
    assert not any(isinstance(a, Attack) for a in ranged_scene(picture).status.actions)


def test_cover_applies_to_a_throw():
    assert Scene("A.oa ....").do(Attack(actions.THROW, 1), MISS)[1].chance == 500 * 4 // 10


def test_brush_hides_whoever_stands_in_it_from_shots_but_not_from_blows():
    scene = Scene("A*.a").wait()
    assert scene.state.ground.cover((3, 0), (1, 0)) == 20
    scene.do(actions.Move((1, 0)))
    scene.do(Attack(actions.MELEE_HEAVY, 0), MISS)
    assert scene.do(Attack(actions.MELEE_STANDARD, 1), MISS)[0].chance == 600


def test_the_line_of_fire_enters_the_squares_that_a_ruler_would():
    for across, down in product(range(-6, 7), repeat=2):
        # An odd count of samples never falls on an edge or a corner.
        along = (Fraction(step, 201) for step in range(202))
        entered = dict.fromkeys((round(across * t), round(down * t)) for t in along)
        crossed = [gap[0] for gap in line_of_fire(across, down) if len(gap) == 1]
        assert crossed == list(entered)[1:-1]


def test_cover_is_in_tens_and_nobody_shoots_without_being_seen():
    ground = ground_of(STANDARD.maps["Courtyard"])
    squares = [square for square, terrain in ground.terrain.items() if terrain.passable]
    for here, there in product(squares, repeat=2):
        assert ground.cover(here, there) in range(0, 101, 10)
        assert (ground.cover(here, there) == 100) == (ground.cover(there, here) == 100)
