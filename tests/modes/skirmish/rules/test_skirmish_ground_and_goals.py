import heapq
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.grid import distance, neighbours
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.narration import transcript
from dnd_arena.core.ruleset import Outcome
from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.modes.skirmish.rules.actions import Arrived, Attack, EndTurn, Escaped, Move
from dnd_arena.modes.skirmish.rules.board import danger_at, destinations, forecast
from dnd_arena.modes.skirmish.rules.ground import BIT, Ground, mask, squares_in
from dnd_arena.modes.skirmish.rules.ruleset import goal_text
from dnd_arena.modes.skirmish.rules.units import Kind
from tests.modes.skirmish.rules.scenes import at, battle, fighter, starred, weapon

ESCAPE = {"goal": "escape"}
DEADLY = fighter(weapon(Kind.AXE, damage=99))


def play(match, *levels):
    """One turn by each level."""
    for level in levels:
        turn = match.state.turn
        while match.decision and match.state.turn == turn:
            match.act(bot_action(MODE, match, level))
    return match


def test_rock_blocks_and_mud_takes_two_steps():
    drawing = """
        A # . . . .
        * # * . . .
        * * * * . .
        * * # . . .
        . . . . . z
    """
    match = battle(drawing, ground=". .\n. .\n. .\n~ .\n~ ~")
    moves = {action.to for action in match.decision.actions if isinstance(action, Move)}
    assert moves == starred(drawing) == set(destinations(match.state, 0))


def cheapest(rows, start, blocked):
    """Dijkstra's algorithm, square by square."""
    costs, queue = {}, [(0, start)]
    while queue:
        cost, square = heapq.heappop(queue)
        if costs.setdefault(square, cost) == cost:
            for x, y in neighbours(square, len(rows[0]), len(rows)):
                if rows[y][x] != "#" and (x, y) not in blocked and (x, y) not in costs:
                    heapq.heappush(queue, (cost + 1 + (rows[y][x] == "~"), (x, y)))
    return costs


@given(
    st.lists(st.text("..~~#^", min_size=8, max_size=8), min_size=10, max_size=10),
    st.lists(st.sampled_from(list(BIT)), min_size=1, max_size=6, unique=True),
    st.integers(1, 9),
)
def test_path_finding_on_masks_agrees_with_dijkstra(rows, squares, steps):
    (start, *blocked), ground = squares, Ground(rows)
    costs = {at: cost for at, cost in cheapest(rows, start, blocked).items() if cost <= steps}
    assert set(squares_in(ground.reach(BIT[start], steps, mask(blocked)))) == set(costs)
    for goal, cost in costs.items():
        path = ground.path(start, goal, steps, mask(blocked))
        assert (path[0], path[-1]) == (start, goal) and set(path) <= set(costs)
        assert all(distance(a, b) == 1 for a, b in pairwise(path))
        assert sum(1 + (rows[y][x] == "~") for x, y in path[1:]) == cost


def test_trees_shelter_the_target_and_the_log_says_so():
    swordsman = fighter(weapon(Kind.SWORD, hit=80))  # 79% in the open
    match = battle("A . z", ground=". ^", A=swordsman, z=swordsman)
    match.act(Move(0, at("b1")))
    assert forecast(match.state, 0, 1, 0).hit_percent == 79
    assert forecast(match.state, 1, 0, 0).hit_percent == 54
    match.play_back([Attack(0, 1, 0), Attack(1, 0, 0)])
    log = transcript(MODE, match)
    assert "79%" in log[2] and "54%" in log[4]


def test_a_slow_unit_has_its_own_steps():
    state = battle("A . . . . z", placed={"A": {"steps": 1}}).state
    assert destinations(state, 0) == [at("b1"), at("a2")]


@pytest.mark.parametrize(
    ("goal", "ending"), [("hold", Outcome(0, "held out")), ("defeat", Outcome(1, "time ran out"))]
)
def test_the_last_turn_wins_a_hold_and_loses_anything_else(goal, ending):
    match = battle("A . z", terms={"goal": goal, "last_turn": 4}).play_back([EndTurn()] * 3)
    assert match.outcome is None
    assert match.act(EndTurn()).outcome == ending
    assert MODE.measure(match.state).rounds == 4


def test_an_escape_is_won_when_every_survivor_has_left():
    match = battle("> A B z", terms=ESCAPE, z=DEADLY)
    assert match.act(Move(0, at("a1"))).events[-1] == Escaped(0)
    assert match.outcome is None and match.state.standing(0) == [1]
    assert Move(1, at("a1")) in match.decision.actions  # the exit is free again
    match.play_back([EndTurn(), Attack(2, 1, 0)])
    assert match.outcome == Outcome(0, "escaped")


def test_an_enemy_on_an_exit_stays_and_blocks_it():
    match = battle("> z A", terms=ESCAPE).play_back([EndTurn(), Move(1, at("a1")), EndTurn()])
    assert match.state.standing(1) == [1] and Move(0, at("a1")) not in match.decision.actions


@pytest.mark.parametrize(("vital", "winner"), [("B", 1), ("y", 0)])
def test_a_side_loses_when_its_vital_unit_falls(vital, winner):
    match = battle("A y\nB z", placed={vital: {"vital": True}}, A=DEADLY, z=DEADLY)
    match.act(Attack(0, 2, 0))
    if match.decision:
        match.play_back([EndTurn(), Attack(3, 1, 0)])
    assert match.outcome == Outcome(winner, f"{vital} fell")


def test_a_late_enemy_arrives_beside_a_taken_square_and_cannot_act_at_once():
    match = battle("A z y", placed={"z": {"arrives": 2}}, A=DEADLY)
    match.play_back([Move(0, at("b1")), Attack(0, 1, 0)])
    assert match.events[-1] == Arrived(2, at("a1"))
    assert match.decision.actions == (EndTurn(),)  # and so no win by defeating y alone
    match.play_back([EndTurn(), EndTurn()])
    assert Attack(2, 0, 0) in match.decision.actions


def test_the_goal_in_words():
    terms = {"goal": "escape", "last_turn": 9}
    setup = battle("> A B z", terms=terms, placed={"B": {"vital": True}}).setup
    assert goal_text(setup) == "Get everyone to an exit by turn 9. Keep B alive."
    assert goal_text(battle("A z", placed={"z": {"vital": True}}).setup) == "Defeat z."


def test_danger_equals_every_run_of_misses_hits_and_criticals():
    foe = fighter(weapon(Kind.SWORD, hit=71), luck=7)  # 70% to hit for 10, 11% of that for 30
    results = [(0, 0.3), (10, 0.7 * 0.89), (30, 0.7 * 0.11)]
    # Three could come, but in a corner only two have room.
    danger = danger_at(battle("A . x\n. . y\n. . z", x=foe, y=foe, z=foe).state, 0, at("a1"))
    runs = [(a + b, p * q) for (a, p), (b, q) in product(results, repeat=2)]
    assert len(danger.attackers) == 2
    assert danger.damage == pytest.approx(sum(min(lost, 30) * chance for lost, chance in runs))
    assert danger.death == pytest.approx(sum(chance for lost, chance in runs if lost >= 30))


def test_observe_gives_forecasts_and_danger_as_data():
    seen = MODE.observe(battle("A z", A=fighter(weapon(Kind.SWORD, hit=80)), z=fighter(hp=9)).state)
    assert seen["attacks"][0] == {
        "unit": 0, "target": 1, "weapon": 0, "from": [0, 0], "hit": 0.79, "critical": 0,
        "kill": 0.79, "damage": 10, "expected_damage": 7.11,
    }  # fmt: skip
    assert seen["danger"][0] == {
        "unit": 0, "square": [0, 0], "attackers": [1], "expected_damage": 10, "death": 0,
    }  # fmt: skip


levels = pytest.mark.parametrize("level", ["normal", "hard"])
LONG_WAY_ROUND = """
    A # {} . . .
    . # . . . .
    . # . . . .
    . # . . . .
    . # . . . .
    . # . . . .
    . . . . . {}
"""


@levels
def test_the_computer_walks_round_a_wall_to_an_enemy(level):
    match = battle(LONG_WAY_ROUND.format("z", "."), A=DEADLY)
    for _ in range(8):  # the way takes 3 turns, but `hard` hopes for a while to be met
        play(match, level).decision and match.act(EndTurn())
    assert match.outcome == Outcome(0, "last side standing")


@levels
def test_the_computer_makes_for_the_exit(level):
    match = battle(LONG_WAY_ROUND.format(">", "z"), terms=ESCAPE, z=fighter(hp=999))
    for _ in range(3):
        play(match, level).decision and match.act(EndTurn())
    assert match.outcome == Outcome(0, "escaped")


@levels
def test_the_computer_attacks_from_the_trees(level):
    foe = fighter(weapon(Kind.SWORD, damage=0, hit=80))
    match = play(battle("A . z .", ground=". . .\n. . ^", z=foe), level)
    assert match.state.pieces[0].square == at("c2")


@levels
def test_the_computer_goes_for_a_vital_unit_and_keeps_its_own_away(level):
    placed = {"y": {"steps": 1}, "z": {"vital": True, "steps": 1}, "B": {"vital": True}}
    match = battle("A y B\nz . .", placed=placed, B=fighter(hp=10))
    play(match, level)
    assert {action.target for action in match.actions if isinstance(action, Attack)} == {3}
    assert not danger_at(match.state, 1, match.state.pieces[1].square).attackers


@levels
def test_a_party_that_must_hold_out_does_not_go_looking_for_a_fight(level):
    match = battle(LONG_WAY_ROUND.format(".", "z"), terms={"goal": "hold", "last_turn": 9})
    assert play(match, level).actions == [EndTurn()]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_guard_waits_until_it_can_attack(level):
    match = battle(LONG_WAY_ROUND.format(".", "z"), placed={"z": {"guards": True}})
    assert play(match.play_back([EndTurn()]), level).state.pieces[1].square == at("f7")
    match.play_back([Move(0, at("a6")), EndTurn()])
    assert play(match, "normal").state.pieces[0].hp < 30


@levels
def test_an_escort_does_not_leave_before_its_ward(level):
    drawing = "> A . . . B\n# # # # # #\nz"
    match = battle(drawing, terms=ESCAPE, placed={"B": {"vital": True, "steps": 3}})
    assert play(match, level).state.standing(0) == [0, 1]
    play(match.play_back([EndTurn()]), level)
    assert [e.unit for e in match.events if isinstance(e, Escaped)] == [1, 0]
