from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import IllegalActionError
from dnd_arena.core.grid import distance
from dnd_arena.core.match import Match
from dnd_arena.core.narration import transcript
from dnd_arena.core.ruleset import Outcome
from dnd_arena.modes.skirmish.mode import MODE, Side
from dnd_arena.modes.skirmish.rules.actions import Attack, EndTurn, Move
from dnd_arena.modes.skirmish.rules.board import danger_at
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.units import Kind
from tests.modes.skirmish.rules.scenes import (
    at,
    battle,
    fighter,
    standard_setup,
    starred,
    threatened,
    weapon,
)


def legal(match, kind, unit=0):
    return [a for a in match.decision.actions if isinstance(a, kind) and a.unit == unit]


OPEN_GROUND = """
    A * * * * *
    * * * * * .
    * * * * . .
    * * * . . .
    * * . . . .
    * . . . . .
    . . . . . z
"""
THROUGH_AN_ALLY = """
    A w . . . .
    B x * . . .
    * * * * . .
    * * * . . .
    * * . . . .
    * . . . . .
    . . . . . .
"""
ROUND_A_WALL = """
    . . * * * *
    v w x y * *
    * * * A * *
    * * * * * *
    * * * * * *
    . * * * * *
    . . * * * .
"""
BOXED_IN = """
    A y .
    z . .
"""


@pytest.mark.parametrize("drawing", [OPEN_GROUND, THROUGH_AN_ALLY, ROUND_A_WALL, BOXED_IN])
def test_a_unit_can_move_to_the_starred_squares(drawing):
    assert {move.to for move in legal(battle(drawing), Move)} == starred(drawing)


def test_a_move_reports_a_shortest_path_round_enemies():
    (moved,) = battle(ROUND_A_WALL).act(Move(0, at("d1"))).events
    assert moved.path == tuple(map(at, ["d3", "e3", "e2", "e1", "d1"]))


def test_a_fallen_unit_blocks_nothing():
    match = battle("A y .\nz B .", y=fighter(hp=1))
    match.act(Attack(1, 2, 0))
    assert {Move(0, at("b1")), Move(0, at("c1"))} <= set(legal(match, Move))
    assert [attack.target for attack in legal(match, Attack)] == [3]


RANGES = """
    A w . . .
    . x . . .
    . y . . .
    . z . . .
"""
MELEE = [Kind.SWORD, Kind.TWIN_SWORDS, Kind.AXE, Kind.SPEAR, Kind.OTHER]


@pytest.mark.parametrize(
    ("kind", "reach"), [*((kind, [1]) for kind in MELEE), (Kind.BOW, [2, 3]), (Kind.STAFF, [1, 2])]
)
def test_reach_is_counted_in_orthogonal_steps(kind, reach):
    # Unit n stands n steps away.
    assert [attack.target for attack in legal(battle(RANGES, A=fighter(kind)), Attack)] == reach


@pytest.mark.parametrize("kind", Kind)
def test_only_melee_weapons_attack_after_a_move(kind):
    match = battle(RANGES, A=fighter(kind))
    match.act(Move(0, at("a2")))
    assert bool(legal(match, Attack)) == (kind in MELEE)
    assert not legal(match, Move)


def test_the_weapon_is_chosen_at_each_attack():
    match = battle(RANGES, A=fighter(Kind.BOW, Kind.AXE))
    assert legal(match, Attack) == [Attack(0, 1, 1), Attack(0, 2, 0), Attack(0, 3, 0)]
    match.act(Move(0, at("a2")))
    assert legal(match, Attack) == [Attack(0, 2, 1)]


def test_units_act_in_any_order_and_an_attack_ends_a_units_turn():
    match = battle("A z B", z=fighter(hp=99))
    match.act(Attack(1, 2, 0))
    assert match.decision.seat == 0
    assert not legal(match, Move, unit=1) + legal(match, Attack, unit=1)
    match.act(Attack(0, 2, 0))
    assert (match.state.turn, match.decision.seat) == (2, 1)
    match.act(EndTurn())
    assert legal(match, Move, unit=1)


def test_a_move_can_be_taken_back_until_dice_are_rolled():
    match = battle("A . z B", z=fighter(hp=99))
    before = match.state
    match.act(Move(0, at("b1")))
    match.undo(0)
    assert match.state == before
    match.act(Move(0, at("b1")))
    match.act(Attack(1, 2, 0))
    with pytest.raises(IllegalActionError):
        match.undo(0)


def test_the_last_side_standing_wins():
    match = battle("A z", z=fighter(weapon(Kind.AXE, damage=99)))
    match.act(EndTurn())
    match.act(Attack(1, 0, 0))
    assert match.outcome == Outcome(1, "last side standing")
    assert MODE.measure(match.state).margin == 30


@pytest.mark.parametrize(
    ("player", "outcome"), [("hard", Outcome(None, "turn limit")), (None, None)]
)
def test_a_hundred_turns_make_a_draw_between_computer_players(player, outcome):
    match = Match(RULES, standard_setup(Side(player)), Seed.of(1))
    match.play_back([EndTurn()] * 99)
    assert match.outcome is None
    match.act(EndTurn())
    assert match.outcome == outcome


ARCHER = """
    * * . * * .
    * . z . * *
    * * . * * .
    . * * * . .
    . . * . . .
    . . . . . .
    . . . . . A
"""


def test_an_archer_threatens_only_from_where_it_stands():
    assert threatened(battle(ARCHER, z=fighter(Kind.BOW)).state, 0) == starred(ARCHER)


def test_a_unit_that_moves_away_stops_blocking_the_enemy():
    state = battle("z A\nB .").state
    assert threatened(battle("z B\nC . A").state, 0) == {at("b1"), at("a2")}
    opened = threatened(state, 0)
    assert at("f2") in opened and at("b6") in opened
    assert at("f3") not in opened and at("a6") not in opened


MIXED = {"team": "wren+isolde+odo", "gear": "short bow/iron sword+oak staff/short bow+ash spear"}


@settings(max_examples=12)
@given(st.integers(0, 2**32))
def test_random_play_keeps_the_rules(seed):
    match = Match(RULES, standard_setup(MODE.parse_side(MIXED)), Seed.of(seed))
    dice, moved, turn_start = Seed.of(seed).keyed("test"), set(), match.state
    while match.decision and match.state.turn < 30:
        before, actions = match.state, match.decision.actions
        waiting = 1 - before.seat
        attacks = [action for action in actions if isinstance(action, Attack)]
        for attack in attacks:
            kind = before.fighter(attack.unit).weapons[attack.weapon].kind
            assert kind in MELEE or attack.unit not in moved
        action = dice.choice(attacks if attacks and dice.roll(2) == 1 else actions)
        events = match.act(action).events
        squares = [piece.square for piece in match.state.pieces if piece.hp]
        assert len(set(squares)) == len(squares)
        if isinstance(action, Move):
            assert action.unit not in moved
            moved.add(action.unit)
            path = events[0].path
            assert len(path) <= 6
            assert all(distance(a, b) == 1 for a, b in pairwise(path))
            assert not {before.pieces[n].square for n in before.standing(waiting)} & {*path}
        if isinstance(action, Attack) and before.standing(waiting) == turn_start.standing(waiting):
            assert danger_at(
                turn_start, action.target, before.pieces[action.target].square
            ).attackers
        if match.state.turn != before.turn:
            moved, turn_start = set(), match.state


def test_the_log_describes_each_event():
    match = battle("A . . z", A=fighter(Kind.AXE), z=fighter(weapon(Kind.SWORD, hit=0), hp=15))
    match.play_back([Move(0, at("c1")), Attack(0, 1, 0), Attack(1, 0, 0), Attack(0, 1, 0)])
    first, miss, last = (event.roll for event in match.events if hasattr(event, "roll"))
    assert transcript(MODE, match) == [
        "Turn 1: Us",
        "A moves from a1 to c1.",
        f"A hits z for 10 (axe, 100%, rolled {first}): 5 HP left.",
        "Turn 2: Them",
        f"z misses A (sword, 0%, rolled {miss}).",
        "Turn 3: Us",
        f"A hits z for 10 (axe, 100%, rolled {last}).",
        "z falls!",
        "Winner: Us (last side standing)",
    ]
