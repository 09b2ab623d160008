"""Foes that make the favourite moves of the last bout cost more."""

import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.modes.gauntlet.rules.actions import Challenge, LeaveSand, Play, Yield
from dnd_arena.modes.gauntlet.rules.gladiator import favourite_moves
from dnd_arena.modes.gauntlet.rules.offers import hardened
from dnd_arena.modes.gauntlet.rules.ruleset import RULES
from dnd_arena.modes.gauntlet.rules.setup import Hardship, Setup
from tests.modes.gauntlet.rules.bouts import (
    BRUTE,
    CONTENT,
    fighter,
    gladiator_with,
    new_run,
    play_until,
)


@pytest.mark.parametrize(
    ("played", "favourites"),
    [
        ("Dodge Power Dodge Lunge", "Dodge Lunge Power"),
        ("Strike Strike Breathe Breathe Power", "Power"),
        ("Power Dodge Dodge Power", "Power Dodge"),
        ("Strike", ""),
    ],
)
def test_favourites_are_the_most_played_and_of_equals_the_latest(played, favourites):
    assert favourite_moves(fighter(), played.split()) == tuple(favourites.split())


@pytest.mark.parametrize(
    ("studies", "costs"), [(0, [1, 0, 1]), (1, [2, 0, 1]), (2, [2, 1, 1]), (3, [2, 1, 2])]
)
def test_each_studied_move_costs_one_more_even_a_free_one(studies, costs):
    gladiator = replace(gladiator_with(), favourites=("Power", "Shield", "Dodge", "Lunge"))
    priced = {m.name: m.cost for m in gladiator.fighter(replace(BRUTE, studies=studies)).moves}
    assert [priced[name] for name in gladiator.favourites] == [*costs, 1]


def test_a_foe_studies_only_the_bout_before_its_own():
    foes = tuple(replace(foe, hp=500, studies=1) for foe in CONTENT.foes)
    match = play_until(new_run(content=replace(CONTENT, foes=foes)), lambda s: s.phase == "gate")
    gate, studied = match.state, []
    for move in ("Dodge", "Lunge", "Strike", "Strike"):
        state, (began, _) = RULES.apply(gate, Challenge(gate.offers[0].name), Dice(1))
        studied.append(began.studied)
        for action in (Play(move, 20, 20), Yield(), LeaveSand()):
            state, _ = RULES.apply(state, action, Dice(1))
        gate = state
    assert studied == [(), ("Dodge",), ("Lunge",), ()]


def test_a_tier_adds_to_what_is_studied_up_to_three():
    setup = Setup("Ada", 2, replace(CONTENT, hardships=(Hardship(name="Spies", foe_studies=2),)))
    assert [hardened(replace(BRUTE, studies=n), setup).studies for n in (0, 1, 3)] == [2, 3, 3]
