"""`?` begins with the screen that it was opened on."""

import pytest

from tests.ui.harness import Player

HERO = "ga111x"


@pytest.mark.parametrize(
    ("keys", "heading"),
    [
        ("g", "This menu"),
        ("ga", "Creating a hero"),
        ("ga111", "A hero's sheet"),
        (f"{HERO}b", "Who faces the trials"),
        (f"{HERO}ba", "Choosing a trial"),
        (f"{HERO}ba1", "The result"),
        (f"{HERO}d", "Your saved list"),
        (f"{HERO}da", "A sheet"),
        (f"{HERO}dax", "A sheet"),
        ("gc", "Choosing who fights"),
        ("gczz", "Before the fight"),
        ("h", "This menu"),
        ("ha", "Editing a character"),
        ("han", "Editing a character"),
        ("ic", "Your saved list"),
        ("f", "Replays"),
        ("fv", "Filters"),
        ("f/", "Filters"),
        ("fz", "Codes, seeds and files"),
        ("fz1\n", "The viewer"),
        ("fz1\ng", "The viewer"),
        ("fz1\nx", "Exporting"),
    ],
)
def test_help_begins_with_its_own_screen(keys, heading):
    player = Player().press(*("enter" if key == "\n" else key for key in keys))
    assert player.screen.help[0] == f"# {heading}"
    assert f"│ {heading}  " in player.press("?").text


def test_a_fight_in_progress_has_help_of_its_own():
    assert "Watching a fight" in Player(speed=1).press(*"hbzz3?").text
