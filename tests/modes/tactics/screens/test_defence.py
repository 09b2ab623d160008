import pytest

from dnd_arena.modes.tactics.rules.actions import Decline, Defence, Defend
from dnd_arena.modes.tactics.rules.character import Shield
from tests.modes.tactics.rules.scenes import slow
from tests.modes.tactics.screens.games import about_to_hit, last_action, launch, playing, row_with


def last_target(**options):
    guard = slow(brawling=20, shield=Shield("Targe", 40))
    return playing(about_to_hit(b=[guard]), **options).press("1", "enter")


def test_hot_seat_says_whose_choice_it_is_with_each_chance():
    player = last_target()
    assert "Blue to defend" in player.grid.lines()[0]
    assert "Blue must choose a defence for Zed" in player.text
    assert "60%" in row_with(player, "a. Shield Block")
    assert "45%" in row_with(player, "b. Melee Parry")
    assert "40%" in row_with(player, "c. Dodge")
    assert "30%" in row_with(player, "d. Brawling Parry")
    assert "needs Karate" in row_with(player, "e. Karate Parry")
    assert "10-15 physical" in player.text
    assert "Red to move" in player.press("a").grid.lines()[0]


@pytest.mark.parametrize(
    ("answer", "action"),
    [
        (lambda player: player.press("enter"), Defend(Defence.SHIELD_BLOCK)),
        (lambda player: player.press("down", "enter"), Defend(Defence.MELEE_PARRY)),
        (lambda player: player.click("c. Dodge"), Defend(Defence.DODGE)),
        (lambda player: player.press("e", "n"), Decline()),
    ],
)
def test_the_defender_decides(answer, action):
    assert last_action(answer(last_target())) == action


def test_an_attacker_typing_ahead_does_not_answer_for_the_defender():
    player = last_target().press("enter", "1", "enter", after=0.1)
    assert "must choose" in player.text


def test_the_automatic_setting_is_stored_and_can_be_turned_off_in_a_game():
    assert last_action(last_target().press("o")) == Defend(Defence.SHIELD_BLOCK)
    player = last_target()
    assert last_action(player) == Defend(Defence.SHIELD_BLOCK)
    assert "ask each time" in player.press("esc", "c").text
    assert "must choose" in last_target().text


def test_a_restart_returns_to_an_unanswered_attack():
    last_target()
    assert "Blue must choose a defence for Zed" in launch().text


def test_the_computer_defends_itself():
    assert "must choose" not in (player := last_target(bots=(None, "normal"))).text
    assert player.screen.timeline.step.seat == 1
