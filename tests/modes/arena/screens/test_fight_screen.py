"""A fight as it is shown: its pace, its keys, and what stops a slip of the hand."""

import re

import pytest

from dnd_arena.core.text import Role
from dnd_arena.ui.terminal.inputs import Pasted, Wheel
from tests.modes.arena.screens.careers import caspian, living, stored
from tests.storage.samples import doomed
from tests.ui.harness import Player


@pytest.fixture
def fighting():
    stored(caspian())
    return Player(speed=1).press("d", "6", "enter")


def blows(player):
    return len(player.screen.timeline.past) - 1


def test_a_round_of_two_attacks_comes_every_two_seconds(fighting):
    assert blows(fighting.wait(1.9)) == 0
    assert blows(fighting.wait(0.2)) == 2
    assert blows(fighting.wait(1.8)) == 2
    assert blows(fighting.wait(0.2)) == 4
    assert re.search(r"Round 2 \(Caspian vs\. Level 6\); \d+hp remaining", fighting.text)


def test_a_setting_puts_the_pause_between_attacks():
    stored(caspian())
    player = Player(speed=1).press("o", "c", "r", "d", "6", "enter")
    assert [blows(player.wait(2.01)) for _ in range(3)] == [1, 2, 3]


def test_pause_speed_and_skip_work_at_once(fighting):
    fighting.press(" ", after=0).wait(60)
    assert blows(fighting) == 0 and "Paused" in fighting.text
    fighting.press(" ", after=0).wait(1.2)
    assert blows(fighting.press("+", after=0)) == 2
    assert blows(fighting.press("-", "-", after=0).wait(3.9)) == 2
    assert fighting.press("enter", after=0).screen.title in ("Victory", "Death")


def test_other_keys_do_not_hold_the_fight_up(fighting):
    assert blows(fighting.press(*"xxxxx", after=0.41)) == 2


def test_damage_dealt_and_taken_have_their_roles(fighting):
    grid = fighting.press("enter", "pageup").grid
    seen = {
        (row.startswith("│ > Caspian"), roles[4])
        for row, roles in zip(grid.lines(), grid.roles, strict=True)
        if row.startswith("│ > ") and " damage" in row
    }
    assert seen == {(True, Role.DAMAGE_DEALT), (False, Role.DAMAGE_TAKEN)}


def test_the_wheel_scrolls_the_log(fighting):
    end = fighting.press("enter").text
    for _ in range(30):
        fighting.feed(Wheel(-1))
    assert "Caspian: level 4, 31hp" in fighting.text
    for _ in range(30):
        fighting.feed(Wheel(1))
    assert fighting.text == end


def test_the_result_is_committed_before_the_first_blow_and_the_rest_shown_on_return(fighting):
    committed = living()
    assert blows(fighting) == 0 and (committed is None or committed.fights == 1)
    fighting.wait(4.1)
    leaving = Player(speed=1)
    assert leaving.press("q", after=0).machine.done
    returned = Player(speed=1)
    assert blows(returned) == 4
    assert returned.press("enter").text == fighting.press("enter").text
    assert living() == committed
    returned.press("x")
    assert Player().screen.title == "Main Menu"


def test_a_window_too_small_says_so_and_holds_everything(fighting):
    before = fighting.text
    fighting.size = (40, 10)
    assert "needs 80x24" in fighting.text
    fighting.press("enter").wait(60)
    fighting.size = (80, 24)
    assert fighting.text == before


def hold(player, key):
    return player.press(key).press(key, after=0.5).press(*[key] * 100, after=0.03)


def test_a_held_enter_skips_the_fight_but_not_the_death_screen():
    stored(doomed())
    player = Player(speed=1).press("d", "2", "0", "enter", "y")
    assert hold(player, "enter").screen.title == "Death"
    assert player.press("enter").screen.title == "Main Menu"


def test_a_key_meant_for_the_fight_does_not_dismiss_the_death_that_just_came():
    stored(doomed())
    player = Player(speed=1).press("d", "2", "0", "enter", "y")
    while player.screen.title != "Death":
        player.wait(0.1)
    assert player.press(" ", after=0.1).screen.title == "Death"


@pytest.mark.parametrize("key", ["enter", "f"])
def test_a_held_key_starts_no_second_fight(key):
    stored(caspian())
    player = Player().press("d", "1")
    hold(player.press("enter") if key == "f" else player, key)
    assert living().fights == (2 if key == "f" else 1)


def test_a_held_enter_does_not_run_from_the_main_menu_into_a_fight():
    stored(caspian())
    assert hold(Player(), "enter").screen.title == "Fight!"


def test_pasted_text_accepts_no_dangerous_question():
    stored(caspian())
    player = Player().press(*"ayyy", after=0.001).feed(Pasted("y\n"))
    assert living() == caspian() and "retire" in player.text
    player.press("y")
    assert living() is None
