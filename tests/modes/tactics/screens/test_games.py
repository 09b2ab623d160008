from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import bot_action
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.screens.aim import keyed_orders
from dnd_arena.modes.tactics.screens.labels import UnitTarget
from dnd_arena.modes.tactics.sides import build_setup
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store
from dnd_arena.ui.match.viewer import Viewer
from tests.modes.tactics.rules.scenes import person, slow
from tests.modes.tactics.screens.games import (
    in_menu,
    in_scene,
    last_action,
    launch,
    playing,
    state_of,
)
from tests.ui.harness import Terminal


def bot_game(seed="3"):
    match = Match(MODE.rules, MODE.make_setup(None, None, "standard", Seed.of(seed)), Seed.of(seed))
    while match.decision:
        match.act(bot_action(MODE, match, "normal"))
    return match


def click_out(player, action):
    """Give any action with the mouse alone."""
    state = state_of(player)
    if state.incoming:
        return player.click(f". {getattr(action, 'defence', 'Decline')}")
    key = next(key for key, order in keyed_orders(state).items() if action in order.actions)
    if isinstance(action, actions.Move):
        return player.point(action.to).point(action.to)
    player.point(UnitTarget(getattr(action, "target", state.active)), right=True)
    return player.click(f" {key}. ")


def test_a_game_by_mouse_can_give_every_order_that_the_computer_gave():
    setup = build_setup((["Edda", "Fenn"], ["Hana", "Isolde"]), ("A", "B"), "Courtyard", None)
    model = Match(MODE.rules, setup, Seed.of("1"))
    player = playing(Match(MODE.rules, setup, Seed.of("1")))
    while model.decision:
        action = model.act(bot_action(MODE, model, "normal")).action
        click_out(player, action)
        assert player.screen.view.timeline.step.action == action
    assert f"{'AB'[model.outcome.winner]} wins" in player.text
    assert "Main Menu" in player.click("Enter continue").text


def test_the_computers_turn_is_shown_step_by_step_and_enter_skips_it():
    player = in_scene("A.........a", bots=(None, "normal"), speed=1).press("f", "f")
    assert "Blue is playing" in player.text and last_action(player) == actions.Stance()
    assert player.wait(0.8).screen.timeline.step.seat == 1
    assert "Ann the Extra" in player.press("c").text
    assert player.press("esc", "enter").screen.ready


def test_resigning_loses_the_game_for_whoever_is_to_move():
    player = in_scene("A..a").press("f", "f", "esc", "b")
    assert "Blue will lose" in player.text
    assert "Winner: Red (Blue resigned)" in player.press("y").text


def test_a_game_that_was_left_can_be_continued():
    player = in_menu().press("a")
    before = state_of(player)
    assert "Continue a game (1)" in player.press("esc", "a").text
    assert state_of(player.press("e", "a")) == before


def test_the_viewer_shows_every_step_and_lets_a_player_take_over():
    match = bot_game()
    player = launch(first=lambda game: Viewer(game, match, lambda: MainMenu(game)), speed=1)
    for step in match.steps[:-1]:
        assert f"]{step.state.actor.character.name[1:]}" in player.text.replace(")", "]")
        player.press("right")
    assert " wins" in player.text
    assert "Team view" in player.press("home", "right", "c").text
    assert "Step 1 of" in player.press("esc", "e", "q").text
    player.press("t", "c")
    assert state_of(player) == match.steps[1].state and player.screen.ready
    assert last_action(player.press("f", "f")) == actions.Stance()


def test_a_record_with_odd_names_keeps_the_screen_in_shape():
    player = in_scene("A.a", [person("龍" * 40)], [slow("é" * 40)])
    for keys in ((), ("1",), ("esc", "enter"), ("esc", "right"), ("c",)):
        assert all(row[-1] in "│┤" for row in player.press(*keys).grid.cells[2:13])


def saved_steps():
    store = Store()
    (listing,) = store.matches.unfinished("tactics")
    steps = store.matches.load(listing.id).match.steps
    store.close()
    return steps


def apart(keys):
    """The keys with an idle one before each, so that two in a row are not taken for a double."""
    return [each for key in keys for each in ("home", key)]


def test_a_hot_seat_game_on_a_terminal_survives_a_kill_and_reaches_its_end():
    opening = ["m", "c", "a", "b", "y", "a", "y"]
    rehearsal, keys = launch().press(*opening), []

    def press(*more):
        keys.extend(more)
        return rehearsal.press(*more)

    # One side keeps a pip each turn, so that both players have defences to choose.
    while not rehearsal.screen.title.startswith("Winner"):
        state = state_of(rehearsal)
        if state.incoming:
            press("a")
        elif state.actor.pips == 1:
            press("f", "f")
        else:
            if rehearsal.screen.dialog.cursor == state.actor.square:
                press("tab")
            press("enter")
            if press("enter").screen.message:
                press("esc", "f", "f")
    verdict = rehearsal.screen.title
    assert "a" in keys
    rehearsal.app.store.notes.drop(StorageKey("tactics lobby hot-seat", object))
    rehearsal.press("enter")

    with Terminal("--seed", "1") as terminal:
        terminal.expect("Main Menu")
        terminal.press(*opening).expect("to move")
        terminal.press(*apart(keys[:3])).expect(" moves from ")
    assert isinstance(saved_steps()[1].action, actions.Move)
    with Terminal() as terminal:
        terminal.expect(" moves from ")
        terminal.press(*apart(keys[3:])).expect(verdict)


def test_a_terminals_mouse_gives_orders_and_drags_the_map():
    with Terminal("--seed", "1", "--ascii") as terminal:
        terminal.expect("Main Menu")
        terminal.press(*apart("mcbbaayby")).expect("Ford, north ^")
        # At either edge of this wide map, a drag toward the middle shows that it goes on both ways.
        to = 16 if ">" in terminal.rows[2][:49] else 34
        terminal.press("\x1b[<16;25;8M", f"\x1b[<48;{to};8M", f"\x1b[<16;{to};8m")
        terminal.expect("|    <  e  f" if to == 16 else "|    <  j  k")
        terminal.click("x Swap").expect("confirm Swap Weapons")
        terminal.click("Enter confirm").expect(" draws the ")
        assert terminal.raw.isascii()
