import re
from contextlib import closing

import pytest

from dnd_arena import odds
from dnd_arena.core.chances import fine_percent
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store
from dnd_arena.ui.terminal.inputs import Key
from tests.ui.harness import Player

A, B = get_mode("arena").lab.example_sides


@pytest.fixture
def lab():
    players = []

    def enter(**flags):
        players.append(Player(**flags))
        return players[-1].click("Lab")

    yield enter
    for player in players:
        player.close()


def win(a, b):
    return fine_percent(odds(a, b).win)


def test_the_odds_page_has_the_chart_and_what_gear_is_worth(lab):
    player = lab().press("a")
    assert f"A wins  {win(A, B)}" in player.text and "hit points left" in player.text
    row = ["Greatsword", "20", win(A.replace("Longsword", "Greatsword"), B)]
    assert row in [line.split()[1:4] for line in player.press(" ", " ").text.splitlines()]
    assert player.press("esc").screen.title == "Lab"


def test_the_odds_follow_each_change_and_it_is_all_there_next_time(lab):
    player = lab().press("d", "left", "f").click("Greataxe").press("e").type("70")
    expected = f"A wins  {win(A, 'level=9,weapon=greataxe,hp=70')}"
    assert expected in player.text and expected in lab().text
    assert f"B wins  {expected[8:]}" in player.press("esc", "e").text


def test_a_bad_value_changes_nothing(lab):
    player = lab().press("c", "b").type("35")
    assert "nearest: 30" in player.text
    assert "str=16" in player.press("esc").text and "str=16" in lab().text


def test_own_gear_and_open_fields(lab):
    player = lab().press("c", "f").click("Your own").type("2d8 19-20/x3").press("e").type("")
    assert win(A.replace("Longsword", "2d8 19-20/x3").replace("hp=50,", ""), B) in player.text


def test_the_cursor_reads_a_cell_and_opens_its_odds(lab):
    player = lab().press("g").click("a.str").press("h").click("a.dex").press("b", "up", "right")
    cell = win(A.replace("str=16", "str=15").replace("dex=14", "dex=15"), B)
    assert f"a.str 15, a.dex 15: A wins {cell}" in player.text
    assert "80-100" in player.press("s").text
    assert "str=8, dex=9" in player.point((0, 1)).point((0, 1)).text


def test_the_heat_map_grows_with_the_window(lab):
    def rows_and_levels(player):
        lines = [line.strip("│ ") for line in player.text.splitlines()]
        first, last = (
            next(y for y, line in enumerate(lines) if line.startswith(name))
            for name in ("Unarmed", "Greatsword")
        )
        heading = next(line for line in lines if line.startswith("a.weapon"))
        return last - first, len(re.findall("[0-9]+", heading))

    small = lab().press("b")
    assert rows_and_levels(small) == (14, 10) and "►" in small.text
    assert rows_and_levels(small.press("s")) == (14, 20)
    assert rows_and_levels(lab(size=(160, 48)).press("b")) == (28, 20)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("", "Set up two sides"),
        ("a", "The chart shows"),
        ("b", "Each cell is"),
        ("c", "weapon 2d8 19-20/x3"),
        ("cf", "Changing a side"),
        ("f", "Choose the mode"),
        ("g", "is a field of side A"),
    ],
)
def test_help_describes_its_own_screen(lab, keys, text):
    assert text in " ".join(lab().press(*keys, "?").text.replace("│", " ").split())


def test_the_rules_on_offer_are_those_with_exact_odds(lab):
    text = lab().press("f").text
    for mode in map(get_mode, MODE_NAMES):
        assert (mode.title in text) == (mode.exact_odds is not None)


def test_the_users_content_is_on_offer(lab, tmp_path):
    path = tmp_path / "gear.toml"
    path.write_text('[arena.weapons.Maul]\ndamage = "2d6+1"\nprice = 30\n', encoding="utf-8")
    player = lab(content=[path]).press("c", "f").click("Maul")
    assert fine_percent(odds(A.replace("Longsword", "Maul"), B, content=path).win) in player.text
    without = lab()  # the side is kept, and its refusal stands in place of the odds
    assert "weapon=Maul" in without.text and "unknown weapon 'Maul'" in without.text
    assert without.press("a").screen.title == "Lab"
    assert fine_percent(odds(A, B).win) in without.press("c", "f").click("Longsword").text


def test_a_key_is_taken_before_the_map_is_finished(lab):
    player = lab()
    player.machine.feed(Key("b"))
    player.machine.advance()
    assert "A wins ..." in player.text
    assert player.press("esc").screen.title == "Lab"


@pytest.mark.parametrize(
    "rules", ["Heroes, skilled", "Terrain duels, simple", "Army battles, line"]
)
def test_every_mode_with_exact_odds_has_both_views(lab, rules):
    player = lab().press("f").click(rules)
    assert "Expected rounds" in player.press("a").text and rules in player.text
    assert "A wins ..." not in player.press("esc", "b").text and "A wins" in player.text


def test_a_map_that_the_sides_do_not_allow_says_why(lab):
    player = lab().press("f").click("Army battles, line").press("c", "a").type("1 ghost, 1 scv")
    assert "one kind of unit" in player.press("esc", "b").text and player.screen.title == "Lab"


def test_the_living_gladiator_is_side_a(lab):
    player = lab()
    Careers(player.app.store).add(Career(CareerSeed("1"), CareerSeed("1").recruit(1, "Caspian")))
    assert "A: name=Caspian" in lab().text
    assert "B: name=Caspian" in lab().press("e").text
    assert "A: name=Caspian" in lab().press("i").text


def test_plain_mode_reaches_everything():
    player = Player(plain=True)
    player.say("Lab", "Rules", "Heroes, classic", "Change side A", "Race", "Human")
    assert "Expected rounds" in player.say("esc", "Odds")
    rows = [line.split() for line in player.say("", "Heat map").splitlines()]
    assert ["Wizard", "0", "50", "78", "25"] in rows
    assert "Elf" in player.say("b", "b.race")
    player.close()


def test_a_saved_side_that_is_now_refused_opens_no_page_and_can_be_mended(lab):
    sides = [{"units": "3 marines", "count": "5"}, {"units": "4 marines"}]
    saved = {"variant": "line", "fields": sides, "varied": ["b.units", "b.count"]}
    with closing(Store()) as store:
        store.notes.put(StorageKey("lab", str), "army")
        store.notes.put(StorageKey("lab army", dict), saved)
    player = lab()
    assert "units=3 marines, count=5" in player.text and "two counts" in player.text
    for key in "ab":
        assert player.press(key).screen.title == "Lab"
    mended = player.press("c", "down", "right").text
    assert "units=marines, count=6" in mended and "A wins" in mended
