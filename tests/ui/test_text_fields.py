"""Editing a line, and keys typed in other layouts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.ui.dialogs import LineEditor
from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.inputs import Pasted
from dnd_arena.ui.widgets import Prompt
from tests.ui.harness import Player


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("ab|c", "x", "abx|c"),
        ("ab|c", "left", "a|bc"),
        ("|abc", "left", "|abc"),
        ("abc|", "right", "abc|"),
        ("ab|c", "home", "|abc"),
        ("a|bc", "end", "abc|"),
        ("ab|c", "backspace", "a|c"),
        ("|abc", "backspace", "|abc"),
        ("a|bc", "delete", "a|c"),
        ("one two  |three", "ctrl-w", "one |three"),
        ("one t|wo", "ctrl-u", "|wo"),
        ("one t|wo", "ctrl-k", "one t|"),
        ("one two|", "word-left", "one |two"),
        ("one| two three", "word-right", "one two| three"),
        ("Zoe\u0308|", "backspace", "Zo|"),
        ("Zo|e\u0308!", "right", "Zoe\u0308|!"),
        ("ab|c", "pageup", "ab|c"),
    ],
)
def test_a_key_edits_as_in_a_shell(before, key, after):
    text, caret = LineEditor(before.replace("|", ""), before.index("|")).after_key(key)
    assert f"{text[:caret]}|{text[caret:]}" == after


@given(st.text("a李", max_size=60), st.text("a李", max_size=60), st.sampled_from([1, 4]))
def test_the_caret_is_drawn_after_the_character_before_it(before, after, rows):
    grid = Grid(20, rows)
    Prompt("Name:", f"{before}!?{after}", rows, len(before) + 1).draw(grid.canvas())
    x, y = grid.caret
    assert grid.cells[y][x - 1] == "!" or grid.cells[y][x] == "?"


@pytest.fixture
def player():
    player = Player()
    yield player
    player.close()


def test_a_name_is_edited_in_the_middle(player):
    player.press("a", "a", *"Cas the Bad", "ctrl-w", *"Bold", "home", "word-right")
    assert "Name: Caspian the Bold" in player.feed(Pasted("pian")).text


def test_a_letter_of_another_layout_gets_a_hint_and_does_nothing(player):
    assert "Switch the keyboard to Latin letters" in player.press("ф").text
    assert player.screen.title == "Main Menu"
    roll = player.press("a", "b").screen
    assert "Latin letters" in player.press("\N{CYRILLIC SMALL LETTER EN}").text
    assert player.screen is roll


def test_it_still_counts_as_any_key_and_a_full_width_letter_is_its_letter(player):
    assert "No Character Found" in player.press("\N{FULLWIDTH LATIN SMALL LETTER C}").text
    assert player.press("ф").screen.title == "Main Menu"
