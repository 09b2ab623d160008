"""A doubled or held key, or a double click, makes no choice that cannot be undone."""

import random
import sqlite3
from contextlib import closing

import pytest

from dnd_arena.app.main_menu import MENU_ITEMS
from dnd_arena.ui.terminal.inputs import Click, Key
from tests.app.test_every_screen import STEPS, any_input
from tests.modes.arena.screens.careers import caspian, living, stored
from tests.modes.gauntlet.screens.runs import at_gate, in_bout, rig
from tests.ui.harness import Player


def rounds_played(player):
    return player.screen.run.state.bout.round - 1


def endless_bout():
    return rig(in_bout(), foe_hp=500, hp=500)


def tap(player, key, *gaps):
    """The key once, and again after each gap, while the game's clock runs."""
    player.press(key)
    for gap in gaps:
        player.wait(gap).press(key, after=0)
    return player.wait(1)


# The delay before a key repeats, and the repeats in a second: X11, Windows, macOS, and a slow one.
HOLDS = [(0.66, 25), (0.25, 30), (0.5, 12), (0.5, 5)]


@pytest.mark.parametrize("gaps", [[0.01], [0.12], [0.28], *([a, *[1 / b] * 40] for a, b in HOLDS)])
def test_the_key_that_continues_a_run_plays_no_round(gaps):
    player = tap(in_bout().press("esc", "a"), "c", *gaps)
    assert rounds_played(player) == 0 and "came too fast" in player.text


@pytest.mark.parametrize("gaps", [[0.01], [0.12], *([a, *[1 / b] * 40] for a, b in HOLDS[:3])])
def test_a_doubled_or_held_choice_plays_one_round(gaps):
    assert rounds_played(tap(endless_bout(), "1", *gaps)) == 1


@pytest.mark.parametrize("gap", [0.2, 0.35, 0.5, 0.8])
def test_each_tap_of_a_quick_player_plays_a_round(gap):
    assert rounds_played(tap(endless_bout(), "1", *[gap] * 4)) == 5


def test_keys_typed_ahead_all_act_and_in_order():
    player = Player().press("p", "n", "2", "enter", "3", "enter", "1", "enter", "1", after=0.02)
    assert len(player.screen.run.match.actions) == 3


def test_a_waiting_key_acts_before_the_next_one():
    player = endless_bout().press("1").press("1", after=0.3).press("i", after=0.02)
    assert rounds_played(player) == 2 and "Constitution" in player.text


def test_a_repeat_that_can_be_undone_is_not_lost():
    player = Player().press("a", "a", *"Aaron", "enter", "b", "y", after=0.02)
    assert living().fighter.name == "Aaron"
    assert player.press("r", "b", "b", after=0.02).screen.title == "Purchase Weapon"


def test_time_spent_on_the_first_key_does_not_let_its_double_through():
    player = in_bout().press("esc", "a", "c")
    player.now += 2  # before its frame is drawn
    assert "round 1" in player.text
    assert rounds_played(player.press("c", after=0.01).wait(1)) == 0


@pytest.mark.parametrize("gaps", [[0.1], [0.45], [0.2, 0.2, 0.2, 0.2]])
def test_a_double_click_on_a_card_only_points_at_it(gaps):
    player = at_gate().press("2")
    assert "1. " in player.text
    player.feed(Click(15, 10))
    for gap in gaps:
        player.feed(Click(16, 10), after=gap)
    assert (player.screen.cursor, player.screen.run.state.bout) == (0, None)
    assert player.feed(Click(15, 10), after=0.6).screen.run.state.bout


def test_quick_clicks_on_a_setting_each_count():
    stored(caspian())
    player = Player().press("o")
    y = next(y for y, row in enumerate(player.grid.lines()) if "Theme" in row)
    themes = {player.feed(Click(20, y), after=0.1).app.theme for _ in range(3)}
    assert len(themes) == 3


TABLES = ("matches", "careers", "creations")


def progress(player):
    """What is saved of play. Options and the place to go on from are no part of it."""
    player.app.store.finish_writing()
    with closing(sqlite3.connect(player.app.store.folder / "saves.sqlite3")) as sql:
        rows = [sql.execute(f"SELECT * FROM {t}").fetchall() for t in TABLES]
        notes = sql.execute("SELECT * FROM notes WHERE key IN ('draft', 'skirmish campaign')")
        return rows, notes.fetchall()


@pytest.mark.parametrize("key", [item.key for item in MENU_ITEMS])
def test_no_second_half_of_a_key_or_click_changes_the_save(key, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for what the viewer exports
    stored(caspian())
    dice, player = random.Random(key), Player()
    for _ in range(STEPS // 3):
        online = ".online." in type(player.screen).__module__  # it would open sockets
        if online or player.machine.done or player.screen.title == "Main Menu":
            player.machine.screen = player.machine._home()
            player.press(key)
        received = any_input(dice, player)
        if isinstance(received, Key | Click) and player.text:
            before, shown = progress(player.hurry(received)), player.text
            assert progress(player.hurry(received, after=0.12)) == before, f"{received}\n{shown}"
            if player.screen.title.startswith("Tactics") or dice.random() < 0.2:
                player.settle()
    player.close()
