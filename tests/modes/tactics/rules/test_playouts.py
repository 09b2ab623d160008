"""What holds at every step of any game."""

from hypothesis import given, settings
from hypothesis import strategies as st

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.grid import path_to, walk
from dnd_arena.core.match import Match
from dnd_arena.modes.tactics.bots import at_random
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.ground import ground_of
from dnd_arena.modes.tactics.rules.orders import orders
from dnd_arena.modes.tactics.rules.ruleset import RULES
from dnd_arena.modes.tactics.rules.stats import HARMABLE, Stat
from tests.modes.tactics.rules.scenes import setup_of

# So small that aimless players come to blows.
PIT = "A.*a B.ob C..c"
teams = st.lists(
    st.sampled_from(list(STANDARD.roster.values())), min_size=1, max_size=3, unique=True
)


def harm_in_events(happened, number, stat):
    dealt = (e for e in happened if isinstance(e, events.Damaged) and e.unit == number)
    heals = (e for e in happened if isinstance(e, events.Healed) and e.target == number)
    healed = sum(trait.amount for e in heals for trait in e.traits if trait.stat is stat)
    return sum(event.damage for event in dealt if event.stat is stat) - healed


@settings(max_examples=25)
@given(teams, teams, st.integers(0, 2**32))
def test_invariants_hold_through_a_random_game(a, b, seed):
    match, dice = Match(RULES, setup_of(PIT, a, b, round_limit=15), Seed.of(seed)), Dice(seed)
    while match.decision:
        before = match.state
        if not before.incoming:
            assert list(match.decision.actions) == [a for o in orders(before) for a in o.actions]
        state = match.act(at_random(match.decision, dice)).state
        squares = [unit.square for unit in state.units if not unit.fate]
        assert len(set(squares)) == len(squares)
        assert all(state.ground.terrain[square].passable for square in squares)
        for was, unit in zip(before.units, state.units, strict=True):
            assert 0 <= unit.pips <= unit.full_pips <= 4
            assert 0 <= unit.stats[Stat.AMMO] <= unit.character.ranged.ammo
            assert 0 <= unit.stats[Stat.HEALS] <= unit.character.heals
            assert unit.character is was.character
            assert unit == was or not was.fate

    happened = match.events
    for number, unit in enumerate(match.state.units):
        for stat in HARMABLE:
            assert unit.harm(stat) == harm_in_events(happened, number, stat) >= 0
        assert happened.count(events.WentOut(number, unit.fate)) == bool(unit.fate)


@given(st.integers(0, 2**32), st.integers(0, 12))
@settings(max_examples=25)
def test_walks_and_paths_are_those_of_the_plain_search(seed, steps):
    layout = STANDARD.maps["Ruins"]
    dice, ground = Dice(seed), ground_of(layout)
    passable = [square for square, terrain in ground.terrain.items() if terrain.passable]
    start, *blocked = dice.sample(passable, 12)
    is_open = set(passable).difference(blocked).__contains__
    expected = walk(start, steps, layout.width, layout.height, is_open)
    assert list(ground.walk(start, steps, blocked).items()) == list(expected.items())
    for goal in expected:
        assert ground.path(start, goal, steps, tuple(blocked)) == path_to(goal, expected)
