import re
from functools import cache
from itertools import pairwise

import pytest

from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.dice import Seed
from dnd_arena.core.grid import square_name
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.narration import verdict
from dnd_arena.core.record import write_record
from dnd_arena.modes.skirmish.mode import MODE, Side
from dnd_arena.modes.skirmish.rules.actions import Attack, EndTurn, Move
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.units import Kind
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.match.viewer import Viewer
from tests.modes.skirmish.rules import scenes
from tests.modes.skirmish.rules.scenes import SQUARES, at, fighter, starred
from tests.ui.harness import Player, Terminal


@cache
def reference():
    """The first quick battle under `--seed 1`, played without any screen."""
    match = Match(RULES, scenes.standard_setup(Side(None)), Seed.of(1))
    while match.decision:
        match.act(bot_action(MODE, match, ("hard", "normal")[match.decision.seat]))
    return match


def orders():
    """Each of the party's actions, with the state before it and the square that it points at."""
    steps = reference().steps
    for before, step in pairwise(steps):
        if step.seat == 0:
            action, pieces = step.action, before.state.pieces
            aimed = pieces[action.target].square if isinstance(action, Attack) else None
            yield before.state, action, getattr(action, "to", aimed)


def keys_for(state, action, square):
    if isinstance(action, EndTurn):
        return ["e", "y"]
    (x, y), (to_x, to_y) = state.pieces[action.unit].square, square
    across = ["right"] * (to_x - x) + ["left"] * (x - to_x)
    return [str(action.unit + 1), *across, *["down"] * (to_y - y), *["up"] * (y - to_y), "enter"]


def by_keys(player, state, action, square):
    player.press(*keys_for(state, action, square))


def by_mouse(player, state, action, square):
    if isinstance(action, EndTurn):
        player.click("end turn")
        if "anyway?" in player.text:
            player.click("Yes")
        return
    player.point(state.pieces[action.unit].square).point(square)
    if isinstance(action, Attack):
        assert "Kill" in player.text  # the first click only shows the odds
        player.point(square)


def by_lines(player, state, action, square):
    if isinstance(action, EndTurn):
        if "anyway?" in player.say("end turn"):
            player.say("y")
    else:
        player.say(f"{square_name(state.pieces[action.unit].square)} {square_name(square)}")


def finished(player):
    (listing,) = player.app.store.matches.finished(0, 5)
    return write_record(player.app.store.matches.load(listing.id).match)


@pytest.mark.parametrize("give", [by_keys, by_mouse, by_lines])
def test_each_way_of_giving_orders_plays_the_same_battle_to_its_end(give):
    player = Player(plain=give is by_lines).press("l", "a")
    for order in orders():
        give(player, *order)
    assert finished(player) == write_record(reference())
    assert player.screen.title.startswith("Winner")
    assert "Quick battle" in player.press("enter").text


def test_a_battle_through_a_real_terminal_survives_a_kill_with_the_same_dice():
    def play(terminal, some_orders):
        for state, action, square in some_orders:
            terminal.expect(f"─ Turn {state.turn}: Party")
            terminal.expect("end turn")
            terminal.press(*keys_for(state, action, square))

    early = [order for order in orders() if order[0].turn < 5]
    with Terminal("--seed", "1", "--speed", "instant") as terminal:
        terminal.expect("Skirmish")
        terminal.press("l", "a")
        play(terminal, early)
        terminal.expect("─ Turn 5: Party")
    with Terminal("--speed", "instant") as terminal:
        play(terminal, list(orders())[len(early) :])
        terminal.expect(verdict(MODE, reference().setup, reference().outcome))
    assert finished(Player()) == write_record(reference())


def test_a_battle_left_in_the_enemys_turn_goes_on_from_the_menu():
    to_give = orders()
    player = Player(speed=1).press("l", "a")
    while player.screen.ready:
        player.press(*keys_for(*next(to_give)), after=0)
    player.wait(1)
    player.press("esc", "a").close()
    player = Player().press("l", "c", "a")
    for order in to_give:
        by_keys(player, *order)
    assert finished(player) == write_record(reference())


def test_the_enemys_turn_is_shown_step_by_step_and_can_be_skipped():
    player = Player(speed=1).press("l", "a", "e")
    assert "moves from" not in player.text
    assert player.wait(0.6).text.count("moves from") == 1
    assert not player.screen.ready
    assert player.press("enter", after=0).screen.ready
    assert player.screen.timeline.state.turn == 3


def scene(drawing, plain=False, **fighters):
    match = scenes.battle(drawing, **fighters)
    return Player(
        first=lambda game: start_session(game, match, (None, "normal"), lambda: MainMenu(game)),
        plain=plain,
    )


def squares_showing(player, *marks):
    grid = player.grid
    return {
        spot.target
        for spot in grid.hotspots
        if spot.target in SQUARES
        and any(grid.cells[y][x] in marks for y in spot.rows for x in spot.columns)
    }


REACH = """
    A * * * * *
    * * * z * .
    * * * * . .
    * * * . . .
    * * . . . .
    * . . . . .
"""
DANGER = """
    z * * . . .
    * * . . . .
    * . A . . .
"""


def test_the_map_marks_moves_and_attacks_without_colour():
    player = scene(REACH)
    assert squares_showing(player, "○", "♦") == starred(REACH)
    assert squares_showing(player, "♦") == set(map(at, ["d1", "c2", "e2", "d3"]))
    assert "100%" in player.text


def test_a_key_shows_the_damage_to_expect_on_each_threatened_square():
    player = scene(DANGER, z=fighter(Kind.STAFF))  # Damage 17 against Magic Defence 5
    assert not squares_showing(player, "-")
    assert squares_showing(player.press("d"), "-") == starred(DANGER)
    assert player.text.count("-12") == len(starred(DANGER)) and "die" not in player.text


@pytest.mark.parametrize("plain", [False, True])
def test_and_where_the_unit_could_die(plain):
    mage = fighter(scenes.weapon(Kind.STAFF, hit=61))  # it hits 60% of the time
    ground = "z ^ ^\n^ ^"  # leaving a3 in the open
    player = scene(DANGER, plain, ground=ground, z=mage, A=fighter(hp=12)).press("d")
    if plain:
        assert "Chance of dying: a2 35%, a3 60%, b1 35%, b2 35%, c1 35%" in player.said
    else:
        assert (player.text.count("die35%"), player.text.count("die60%")) == (4, 1)


@pytest.mark.parametrize("size", [(80, 23), (80, 24), (160, 48)])
def test_a_hit_chance_in_the_top_row_leaves_the_column_letters_alone(size):
    player = scene("A z")
    player.size = size
    lines = player.grid.lines()
    ruler = next(y for y, row in enumerate(lines) if re.match(r" +a +b +c +d +e +f ", row))
    assert next(y for y, row in enumerate(lines) if "100%" in row) > ruler


def test_the_board_grows_with_the_window():
    player = Player(size=(160, 48)).press("l", "a")
    spots = [spot for spot in player.grid.hotspots if spot.target == at("a1")]
    assert (len(spots[0].columns), len(spots[0].rows)) == (15, 5)


def test_the_odds_are_shown_before_any_die_is_rolled():
    # Brenna's Hit 107, Critical 10 and Damage 26 meet Avoid 24, Dodge 5, Defence 9 and 34 HP.
    player = Player().press("l", "a", "a")
    for fact in ("Hit +82%", "Critical +4% of hits", r"Kill +3\.28%", "Damage +17, crit 51"):
        assert re.search(fact, player.text)
    assert "Iron Sword from b3" in player.text
    assert len(player.screen.session.steps) == 1
    actions = [step.action for step in player.press("enter").screen.session.steps[1:]]
    assert actions == [Move(0, at("b3")), Attack(0, 3, 0)]


def test_a_move_is_taken_back_but_not_after_a_roll():
    player = Player().press("l", "a")
    start = player.text
    assert player.press("up", "enter").text != start
    assert player.press("u").text == start
    assert "only until dice are rolled" in player.press("a", "enter", "u").text


def test_ending_a_turn_with_an_attack_unused_asks_first():
    player = scene("A z")
    assert "A can still attack" in player.press("e").text
    assert player.press("n").screen.timeline.state.turn == 1


@pytest.mark.parametrize(("keys", "weapon"), [((), 1), (("w",), 0), (("w", "w"), 1)])
def test_the_better_weapon_comes_first_and_w_changes_it(keys, weapon):
    player = scene("A z", A=fighter(Kind.SWORD, Kind.STAFF)).press("a", *keys, "enter")
    assert player.screen.session.steps[1].action == Attack(0, 1, weapon)


def test_a_typed_order_may_name_the_weapon():
    player = scene("A z", plain=True, A=fighter(Kind.SWORD, Kind.STAFF))
    player.say("Attack  Z with SWORD")
    assert player.screen.session.steps[1].action == Attack(0, 1, 0)


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["wrenn c4"], "nearest: Wren"),
        (["wren g9"], "they run from a1 to f7"),
        (["wren a1"], "Wren cannot reach a1 in 5 steps"),
        (["wren c7"], "Isolde is on c7"),
        (["chief c2"], "No unit of yours is on c1"),
        (["wren chief"], "range of 2 to 3, and Chief is at 7"),
        (["wren d3", "wren wolf 2 short bow"], "Wren has moved, so cannot use the Short Bow"),
        (["wren d3", "wren d4"], "already moved"),
        (["brenna hexer"], "Brenna cannot get next to Hexer"),
        (["brenna wolf 1 short bow"], "Brenna has no Short Bow"),
        (["a1 a2 a3"], "Name a unit and a square"),
        (["look wolf 2"], "Damage 24, Hit 108"),
    ],
)
def test_a_typed_order_that_cannot_be_obeyed_says_why(lines, answer):
    player = Player(plain=True).press("l", "a")
    assert answer in player.say(*lines)
    assert len(player.screen.session.steps) == len(lines)


def viewing(match):
    return Player(first=lambda game: Viewer(game, match, lambda: MainMenu(game)), speed=1)


def test_the_viewer_shows_the_board_at_every_step():
    player = viewing(reference()).press("home")
    for step in reference().steps:
        assert squares_showing(player, "▲", "▼") == set(step.state.occupants())
        player.press("right")
    assert "Winner" in player.text


@pytest.mark.parametrize(("key", "seat"), [("a", 0), ("b", 1)])
def test_a_finished_battle_can_be_taken_over_from_a_step(key, seat):
    player = viewing(reference()).press("home", *["right"] * 6, "t", key).wait(60)
    battle = player.screen.session
    assert battle.steps[:7] == reference().steps[:7]
    assert battle.steps[7].action.seed != reference().seed.text
    assert player.screen.ready and battle.decision.seat == seat
    played = len(battle.steps)
    player.press("a", "enter", "e")
    assert len(battle.steps) > played


def test_a_record_with_large_numbers_is_still_drawn():
    match = scenes.battle("A z", A=fighter(hp=999, strength=200), z=fighter(hp=999))
    match.act(Attack(0, 1, 0))
    text = viewing(match).press("end").text
    assert "999/999" in text and "-400" in text


def test_enter_on_the_chosen_unit_says_what_to_do():
    assert "First point at a square" in scene(REACH).press("enter").text
