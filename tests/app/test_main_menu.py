import pytest

from dnd_arena.modes import manifests
from tests.modes.arena.screens.careers import caspian, stored
from tests.modes.gauntlet.screens.runs import in_bout
from tests.ui.harness import Player

RELEASED = {
    "a": "Create Character", "b": "Purchase Equipment", "c": "View Stats", "d": "Fight!",
    "e": "Hall of Fame", "f": "Replays", "g": "Heroes", "h": "Terrain Duels", "i": "Army Battles",
    "l": "Skirmish", "m": "Tactics", "n": "Lab", "o": "Settings", "Q": "Quit",
}  # fmt: skip


def test_every_released_letter_stays_and_the_gauntlet_comes_first():
    player = Player(size=(80, 23))
    assert all(f"{key}. {label}" in player.text for key, label in RELEASED.items())
    assert [entry.key for entry in player.screen.entries()][:5] == [*"pabcd"]
    assert 0 < player.text.index("Start here") < player.text.index("► p. The Gauntlet")
    shown = player.press("?").text
    assert 0 < shown.index("Gauntlet") < shown.index("classic career")
    assert player.press("esc").press("enter").screen.title == "The Gauntlet"


@pytest.mark.parametrize(("alive", "entry"), [(True, "d. Fight!"), (False, "a. Create Character")])
def test_a_player_with_a_classic_career_starts_on_its_next_step(alive, entry):
    stored(caspian() if alive else caspian().retire())
    assert f"► {entry}" in Player().text


def test_it_says_what_is_in_progress(small_gauntlet):
    stored(caspian())
    player = in_bout().press("esc", "a", "esc")
    name = player.app.store.matches.unfinished()[0].title.split()[0]
    assert f"p. The Gauntlet: {name}, bout 1 of 15" in player.text and "Caspian" in player.text
    assert f"p. The Gauntlet: {name}, bout 1 of 15" in Player(plain=True).said


def test_each_hall_of_fame_leads_to_the_others():
    player, titles = Player().press("e"), set()
    for key in "yzx":
        titles.add(player.press(key).screen.title)
    assert len(titles) == sum(bool(mode.hall_of_fame) for mode in manifests().values())
    assert player.press("esc").screen.title == "Main Menu"
