import pytest

from dnd_arena.modes.tactics.rules import actions
from dnd_arena.storage.notes import StorageKey
from tests.modes.tactics.rules.scenes import at, person, slow
from tests.modes.tactics.screens.games import (
    about_to_hit,
    in_menu,
    in_scene,
    last_action,
    playing,
    state_of,
)
from tests.ui.harness import run_script


@pytest.mark.parametrize(
    "lines",
    [["aimed zed"], ["  Melee: Aimed   ZED "], ["2 ze"], ["aimed b1"], ["aimed"], ["zed", "aimed"]],
)
def test_an_order_is_previewed_and_then_confirmed(lines):
    player = in_scene("Aa", plain=True)
    printed = player.say(*lines)
    assert "Hits: 85%" in printed and "Damage: 10-15 physical" in printed
    assert last_action(player) is None
    player.say("y")
    assert last_action(player) == actions.Attack("Melee: Aimed", 1)


@pytest.mark.parametrize("word", ["esc", "q", " Quit "])
def test_asking_to_leave_opens_the_battles_menu(word):
    assert "a. Leave" in in_scene("Aa", plain=True).say(word)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("mve c1", "move"),
        ("standard zod", "Zed"),
        ("standard", "too far: 3 away"),
        ("standard ann", "choose an enemy"),
        ("move", "Say where to"),
        ("move z9", "a1 to d1"),
        ("karate kick zed", "needs Karate"),
        ("y", "no order to confirm"),
        ("undo it", "nothing after it"),
        ("look c1", "Zed is 1 away"),
        ("orders", "needs a ranged weapon in hand"),
        ("team zed", "Initiative 20"),
    ],
)
def test_a_question_or_a_slip_is_answered_and_does_nothing(text, answer):
    player = in_scene("A..a", plain=True)
    assert answer in player.say(text)
    player.say("y")
    assert last_action(player) is None


def test_a_cancelled_order_is_gone():
    assert "no order" in in_scene("Aa", plain=True).say("stance", "n", "y")


def test_of_two_namesakes_an_attack_means_the_enemy():
    player = in_scene("BA.a", [person(), slow(intelligence=4)], plain=True)
    player.say("move zed", "y")
    assert state_of(player).actor.square == at("c1")


def test_a_defence_is_chosen_by_its_name():
    player = playing(about_to_hit(), plain=True)
    assert "Blue must choose a defence for Zed" in player.say("attack", "y")
    player.say("dodge")
    assert last_action(player) == actions.Defend(actions.Defence.DODGE)


def test_a_whole_game_through_a_pipe():
    rehearsal, lines = in_menu(plain=True), ["m"]

    def say(*more):
        lines.extend(more)
        return rehearsal.say(*more)

    say("b", "a", "b", "g", "y", "d", "a", "y", "s")
    while not rehearsal.screen.title.startswith("Winner"):
        state = state_of(rehearsal)
        enemy = state.units[state.standing(1)[0]].character.name
        if state.incoming:
            say("a")
        elif "confirm" in say("attack") or "confirm" in say(f"move {enemy}") or say("stance"):
            say("y")
    verdict = rehearsal.screen.title
    rehearsal.app.store.notes.drop(StorageKey("tactics lobby computer", object))
    rehearsal.app.set_bookmark(None)

    played = run_script(lines, "--plain", "--seed", "1")
    assert (played.returncode, played.stderr) == (0, "")
    assert f"== {verdict} ==" in played.stdout and "last team standing" in verdict
    assert "\x1b" not in played.stdout
