"""A doubled or held key, or a double click, makes no choice that cannot be undone."""

import random
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from dnd_arena.app.main_menu import MENU_ITEMS
from dnd_arena.ui.terminal.inputs import Click, Key
from tests.app.test_every_screen import STEPS, any_input
from tests.modes.arena.screens.careers import caspian, living, stored
from tests.modes.gauntlet.rules.bouts import as_built_in, with_foes
from tests.modes.gauntlet.screens.runs import at_gate, in_bout, placed, rig_state
from tests.ui.harness import Player

pytestmark = pytest.mark.usefixtures("small_gauntlet")


def rounds_played(player):
    return player.screen.run.state.bout.round - 1


def endless_bout():
    with as_built_in(with_foes(hp=80, damage=0)):
        return in_bout()


def tap(player, key, *gaps):
    """The key once, and again after each gap, while the game's clock runs."""
    player.press(key)
    for gap in gaps:
        player.wait(gap).press(key, after=0)
    return player.wait(1)


# The delay before a key repeats, and the repeats in a second: X11, Windows, macOS, and a slow one.
HOLDS = [(0.66, 25), (0.25, 30), (0.5, 12), (0.5, 5)]


@pytest.mark.parametrize("gaps", [[0.01], [0.12], [0.28], *([a, *[1 / b] * 40] for a, b in HOLDS)])
def test_the_key_that_continues_a_run_chooses_no_foe(gaps):
    player = at_gate().press("esc", "a")
    assert "► c. Continue" in player.text
    assert tap(player, "enter", *gaps).screen.run.state.bout is None
    assert "came too fast" in player.text


@pytest.mark.parametrize("gaps", [[0.01], [0.12], *([a, *[1 / b] * 40] for a, b in HOLDS[:3])])
def test_a_doubled_or_held_choice_plays_one_round(gaps):
    assert rounds_played(tap(placed(endless_bout()), "enter", *gaps)) == 1


@pytest.mark.parametrize("gaps", [[0.01], [0.12], *([a, *[1 / b] * 40] for a, b in HOLDS[:3])])
def test_a_doubled_or_held_key_rerolls_once(gaps):
    assert tap(endless_bout().press("r"), "1", *gaps).screen.state.bout.rerolls == 1


@pytest.mark.parametrize("gap", [0.05, 0.1, 0.2, 0.5])
def test_a_quick_player_loses_no_round(gap):
    player = endless_bout()
    for key in ["1", "2", "enter"] * 5:
        player.wait(gap).press(key, after=0)
    assert rounds_played(player.wait(1)) == 5


def test_keys_typed_ahead_all_act_and_in_order():
    player = Player().press("p", "n", "2", "enter", "3", "enter", "1", "enter", after=0.02)
    player.press("1", "2", "enter", after=0.02)
    assert len(player.screen.run.match.actions) == 3


def test_a_waiting_key_acts_before_the_next_one():
    player = at_gate()
    rig_state(player, gold=99, gladiator=replace(player.screen.state.gladiator, wounds=12))
    player.press("s").press("s", after=0.3).press("i", after=0.02)
    assert player.screen.run.state.gladiator.wounds == 2 and "Constitution" in player.text


def test_a_repeat_that_can_be_undone_is_not_lost():
    player = Player().press("a", "a", *"Aaron", "enter", "b", "y", after=0.02)
    assert living().fighter.name == "Aaron"
    assert player.press("r", "b", "b", after=0.02).screen.title == "Purchase Weapon"


def test_time_spent_on_the_first_key_does_not_let_its_double_through():
    player = Player().press("p", "n", "enter", "enter")
    player.now += 2  # before its frame is drawn
    assert "choose a foe" in player.text
    assert player.press("enter", after=0.01).wait(1).screen.run.state.bout is None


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
