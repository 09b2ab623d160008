import re

import pytest

from dnd_arena.modes.terrain.rules.character import Character
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store
from dnd_arena.ui.terminal.inputs import Pasted
from tests.ui.harness import Player

ADA = Character("Ada", (16, 10, 14, 8, 12, 9), "A diver")
BO = Character("Bo", (9, 14, 10, 17, 8, 13))


def saved(player):
    return player.app.store.creations.all(StorageKey("terrain", Character))


def in_the_lobby(a=ADA, b=BO, **flags):
    store = Store()
    for character in (b, a):
        store.creations.put(StorageKey("terrain", object), character.name, character)
    store.close()
    return Player(**flags).press("h", "b", "a", "b")


def test_a_character_is_typed_in_and_saved():
    player = Player().press("h", "a", "h").type("16, 10 14 8 12 9")
    player.press("n").type("Ada").press("o").type("A diver").press("s")
    assert saved(player) == {"Ada": ADA}


def test_one_attribute_is_typed_or_stepped_within_its_range():
    player = Player().press("h", "a").type("17").press(*["left"] * 9, "down", *["+"] * 9, "s")
    assert saved(player)["Stranger"].scores == (17, 3, 18, 10, 10, 10)


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("a", "19", "Strength must be a whole number from 3 to 18, not '19' (nearest: 18)"),
        ("h", "9 9 9 9 2 9", "Wisdom must be a whole number from 3 to 18"),
        ("h", "9 9 9", "Give six numbers, not 3"),
        ("o", "x" * 2001, "the limit is 2,000"),
    ],
    ids=range(4),
)
def test_bad_input_is_refused_and_changes_nothing(key, text, message):
    player = Player(plain=True)
    assert message in player.say("h", "a", key, text)
    player.say("esc", "s")
    assert saved(player) == {"Stranger": Character("Stranger", (10,) * 6)}


def test_a_roll_survives_a_kill():
    player = Player().press("h", "a", "g")
    rolled = re.findall(r"[a-f]\. \w+ +(\d+)", player.text)
    player.close()
    scores = saved(Player(seed="other").press("h", "a", "s"))["Stranger"].scores
    assert scores == tuple(map(int, rolled)) != (10,) * 6


def test_an_edit_is_kept_as_a_draft_unless_it_is_thrown_away():
    player = in_the_lobby().press("c", "right", "esc", "esc")
    assert saved(player)["Ada"] == ADA
    assert re.search("Strength +17", player.press("c").text)
    assert re.search("Strength +16", player.press("esc", "y", "c").text)


def test_editing_renames_in_place_and_hands_the_backstory_back():
    player = in_the_lobby().press("c", "n").type("Ida").press("o").type(", once").press("s")
    assert saved(player) == {"Ida": Character("Ida", ADA.scores, "A diver, once"), "Bo": BO}
    assert "Replace Ida" in player.text


def test_the_lobby_shows_the_reference_odds_and_starts_on_complex():
    text = in_the_lobby().text
    assert re.search(r"simple +0% +▒{20} +100% +0%", text)
    assert re.search(r"moderate +33\.3% +█{7}·▒{12} +60\.0% +6\.7%", text)
    assert re.search(r"► 3\. Fight: complex +46\.7% +\S+ +53\.3%", text)


def test_the_working_appears_a_step_at_a_time():
    player = in_the_lobby(speed=1).press("2")
    assert "Drawing..." in player.text and "draws" not in player.text
    assert "Ada draws" in player.wait(3.1).text and "Bo draws" not in player.text
    player.wait(60)
    assert player.text.count("counts for neither") == player.text.count("adds up") == 2
    totals = re.findall(r"= (\d+) hit points", player.text)
    assert re.findall(r"(\d+)/72", player.text) == totals


def test_a_long_backstory_does_not_bury_the_result():
    player = in_the_lobby().press("c", "o", "ctrl-u").feed(Pasted("Long ago. " * 200))
    player.press("enter", "s", "1")
    assert "Bo wins by 2." in player.text and "under Replays" in player.text


def test_play_again_rolls_new_dice_and_keeps_the_score():
    player = in_the_lobby().press("3")
    assert "f play again" in player.text and "WINNER" in player.text
    player.press(*"fffff")
    results = [listing.result for listing in player.app.store.matches.finished(0, 9)]
    ada = sum("Ada" in result for result in results)
    assert 0 < ada < 6 and f"After 6 fights: Ada {ada}, Bo {6 - ada}." in player.text
    assert player.press("x").screen.title == "Duel"


def test_a_large_window_charts_the_hit_points_of_each_round():
    player = in_the_lobby(size=(160, 48)).press("3")
    chart = re.findall(r"(\w+) +[■·]{16} +(\d+) +[■·]{16} +(\d+)", player.text)
    gauges = re.findall(r"HP +\S+ +(\d+)/(\d+)", player.text)
    assert [row[0] for row in chart] == ["Start", *map(str, range(1, len(chart)))]
    assert list(zip(chart[-1][1:], chart[0][1:], strict=True)) == gauges
    assert "A diver" in player.text and "cuts the foe's attack" in player.text
