import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import Matchup, bot_action
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.modes.skirmish.bots import planner
from dnd_arena.modes.skirmish.bots.planner import PlanScorer
from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.modes.skirmish.rules.actions import Attack, Move
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.state import Setup, Unit
from dnd_arena.modes.skirmish.rules.units import Kind
from tests.modes.skirmish.rules.scenes import (
    SQUARES,
    at,
    battle,
    fighter,
    standard_setup,
    threatened,
    weapon,
)


def play_turn(match, level):
    turn = match.state.turn
    while match.decision and match.state.turn == turn:
        match.act(bot_action(MODE, match, level))
    return match.actions


def party_wins(a, b, battles):
    """Against a rival party of the same three, so that only the players differ."""
    matchup = Matchup.of(MODE, "standard", {"bot": a}, {"bot": b, "team": "Brenna+Wren+Isolde"})
    return sum(matchup.play(Seed.of(n)).outcome.winner == 0 for n in range(battles))


@pytest.mark.parametrize(("better", "worse"), list(zip(BOT_LEVELS[1:], BOT_LEVELS, strict=False)))
def test_each_level_beats_the_one_below_from_either_side(better, worse):
    assert party_wins(better, worse, 20) >= 13
    assert party_wins(worse, better, 20) <= 7


def test_hard_joins_attacks_to_make_a_kill():
    # Each could do a little more to its neighbour, but only both together can fell y.
    drawing = "x A . . B z\n. . y . . ."
    soft = fighter(constitution=3, hp=30)
    match = battle(drawing, x=soft, y=fighter(hp=20), z=soft)
    attacks = [action for action in play_turn(match, "hard") if isinstance(action, Attack)]
    assert [attack.target for attack in attacks] == [3, 3]
    assert match.state.pieces[3].hp == 0


def test_hard_shelters_a_frail_unit_where_normal_does_not():
    drawing = """
        . . . . . .
        . . . . . .
        . . z . . .
        . . . . . .
        . . . . . .
        . . B . . .
        . A . . . .
    """
    cast = {"A": fighter(Kind.STAFF, intelligence=12, hp=5), "z": fighter(hp=200)}
    exposed = {}
    for level in ("normal", "hard"):
        match = battle(drawing, B=fighter(hp=90), **cast)
        play_turn(match, level)
        exposed[level] = match.state.pieces[0].square in threatened(match.state, 0)
    assert exposed == {"normal": True, "hard": False}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_better_weapon_is_used(level):
    match = battle("A z", A=fighter(Kind.SWORD, Kind.STAFF), z=fighter(constitution=14))
    assert play_turn(match, level)[-1] == Attack(0, 1, 1)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_an_archer_at_arms_length_steps_back_into_range(level):
    match = battle("A z", A=fighter(Kind.BOW), z=fighter(Kind.BOW, hp=1))
    move = play_turn(match, level)[0]
    assert isinstance(move, Move)
    assert abs(move.to[0] - at("b1")[0]) + move.to[1] >= 2


def test_the_planners_effort_is_counted(monkeypatch):
    scored, score = [], PlanScorer.score
    monkeypatch.setattr(PlanScorer, "score", lambda *given: scored.append(1) or score(*given))
    monkeypatch.setattr(planner, "PLAN_BUDGET", 10)
    planner.best_plan(Match(RULES, standard_setup(), Seed.of(1)).state)
    assert 10 < len(scored) <= 5 + planner.OPENINGS * (10 + 2)


extreme = st.sampled_from([0, 1, 200])
weapons = st.builds(weapon, st.sampled_from(Kind), extreme, extreme)
fighters = st.builds(
    lambda carried, **stats: fighter(*carried, **stats),
    st.lists(weapons, min_size=1, max_size=2),
    armor=st.tuples(extreme, extreme),
    hp=st.sampled_from([1, 999]),
    **dict.fromkeys(["strength", "dexterity", "intelligence", "wisdom", "luck"], extreme),
)


@settings(max_examples=15)
@given(
    st.lists(fighters, min_size=2, max_size=10),
    st.permutations(SQUARES),
    st.sampled_from([1, 42]),
    st.sampled_from(BOT_LEVELS),
)
def test_any_setup_that_is_accepted_plays_to_an_end(cast, squares, steps, level):
    units = tuple(Unit(member, n % 2, squares[n]) for n, member in enumerate(cast))
    match = Match(RULES, Setup(("A", "B"), ("hard", level), units, steps, 3), Seed.of(1))
    for seat in (0, 1, 0):
        play_turn(match, match.setup.bots[seat])
    assert match.outcome is not None
