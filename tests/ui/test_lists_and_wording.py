"""What all modes have in common: lists that go on, menus, result keys and spelling."""

import ast
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import dnd_arena
from dnd_arena.core.chances import signed_points
from dnd_arena.core.text import unstyled
from dnd_arena.modes.gauntlet.report import summary_line
from dnd_arena.ui.match.playback import ResultScreen
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.widgets import Choice, Lines, Menu, Table
from tests.modes.arena.screens.careers import caspian, shows, stored
from tests.modes.gauntlet.screens.runs import in_bout
from tests.ui.harness import Player


def drawn(widget, rows):
    widget.draw((grid := Grid(12, rows)).canvas())
    return grid.lines()


@pytest.mark.parametrize(("cursor", "margin"), [(0, "► ▼"), (3, "▲►▼"), (6, "▲ ►")])
def test_a_menu_shows_which_way_it_goes_on(cursor, margin):
    menu = Menu([Choice(key, "Entry") for key in "abcdefg"], cursor)
    assert "".join(row[0] for row in drawn(menu, 3)) == margin
    assert not {"▲", "▼"} & set("".join(drawn(menu, 7)))


@pytest.mark.parametrize("widget", [Lines("a", "b", "c"), Table([["a"], ["b"], ["c"]])])
def test_rows_that_are_cut_off_leave_a_mark(widget):
    assert drawn(widget, 2) == ["a", "b          …"]
    assert drawn(widget, 3) == ["a", "b", "c"]


def test_the_ladder_shows_that_it_goes_on():
    stored(caspian(best_win=19))
    player = Player().press("d")
    assert "▲" in player.text and "▼" not in player.text
    assert "▼" in player.press("left", "left").text and "▲" not in player.text


def test_a_fifth_school_is_pointed_to(tmp_path, small_gauntlet):
    gear = '{ weapon = "Maul", armor = "Vest" }'
    (path := tmp_path / "school.toml").write_text(
        f"[gauntlet.schools]\nFourth = {gear}\nFifth = {gear}"
    )
    player = Player(content=[path]).press("p", "n")
    assert "1 more ►" in player.text and "Fifth" not in player.text
    shows(player.click("1 more"), "5. Fifth", "◄ 1 more")


@pytest.mark.parametrize(("menu", "start", "key"), [("l", "a", "c"), ("m", "a", "e")])
def test_a_menu_offers_to_continue_only_what_there_is(menu, start, key):
    player = Player().press(menu)
    assert "Continue" not in player.text
    shows(player.press(start, "esc", "a"), f"{key}. Continue a")


def test_the_campaign_is_first_in_the_skirmish_menu_and_no_letter_has_moved():
    rows = re.findall(r"^│ (►?) +(\w)\. (\w+)", Player().press("l").text, re.MULTILINE)
    assert rows[:3] == [("►", "e", "Campaign"), ("", "a", "Quick"), ("", "b", "Recruit")]


def arena_result():
    stored(caspian())
    return Player().press("d").type("1")


RESULTS = {
    "arena": arena_result,
    "skirmish": lambda: Player().press("l", "a", "esc", "b", "y"),
    "tactics": lambda: Player().press("m", "a", "esc", "b", "y"),
    "gauntlet": lambda: in_bout().press("esc", "b", "y"),
}


@pytest.mark.parametrize("mode", RESULTS)
def test_every_result_has_the_same_keys(mode, small_gauntlet):
    player = RESULTS[mode]()
    result = player.screen
    assert re.match(r" Enter continue  .*w watch", player.grid.lines()[-1])
    assert isinstance(player.press("w").screen, Viewer)
    assert player.press("esc").screen is result
    assert not isinstance(player.press("enter").screen, type(result) | ResultScreen)


def test_defence_has_one_spelling():
    """The lower-case word alone is a key of content files and observations, and stays."""
    for path in Path(dnd_arena.__file__).parent.rglob("*.py"):
        if "efense" in (source := path.read_text("utf-8")):
            texts = [n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Constant)]
            spelt = {text for text in texts if isinstance(text, str) and "efense" in text}
            assert spelt <= {"defense", "magic_defense"}, path


def test_what_rounds_to_zero_has_no_sign():
    start = SimpleNamespace(hp=30)
    review = SimpleNamespace(start=start, expected=30 + 1e-9, luck=-1e-9, mistakes=0)
    line = "Expected to lose 0.0 hp; luck saved 0.0 hp; no mistakes."
    assert unstyled(summary_line([review])) == line
    assert signed_points(-1e-6) == "0"
