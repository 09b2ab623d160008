"""Whichever one value of a save is changed, the main menu is reached and its entries open."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import settings

from dnd_arena.app.main_menu import MENU_ITEMS, MainMenu
from dnd_arena.modes import MODE_NAMES
from dnd_arena.storage.database import encode
from dnd_arena.storage.saved import Bookmark
from dnd_arena.storage.schema import TABLES
from tests.contract.edits import ODD_VALUES, places, value_at, with_edit
from tests.contract.varied_save import HastyPlayer, write_varied_save

ODD_COLUMNS = [-1, 0, 1, 2**63 - 1, 1.5, "", "x", "\x1b[2J", b"\xff", *MODE_NAMES]
JSON_COLUMNS = ("value", "context", "script")


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("varied")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DND_ARENA_HOME", str(folder))
        return folder, write_varied_save(folder)


@pytest.fixture
def sql(varied, home):
    shutil.copytree(varied[0], home)
    with closing(sqlite3.connect(home / "saves.sqlite3", isolation_level=None)) as connection:
        connection.row_factory = sqlite3.Row
        yield connection


def set_bookmark(sql, bookmark):
    sql.execute("REPLACE INTO notes VALUES ('bookmark', ?)", (encode(bookmark),))


def odd_json(text, dice):
    """The JSON with one part changed, mostly to a value of its own type, which is read further."""
    whole = json.loads(text)
    path = dice.choice([(), *(p for p in places(whole) if p[0] != "actions" or p[1:2] < (2,))])
    alike = [value for value in ODD_VALUES if type(value) is type(value_at(whole, path))]
    return with_edit(whole, path, dice.choice(alike if dice.random() < 0.8 else ODD_VALUES))


def change_one_value(sql, table, bookmarks, dice):
    """Returns what was changed. The bookmark leads to the changed match, if it is one."""
    set_bookmark(sql, dice.choice(bookmarks))
    row = dice.choice(sql.execute(f"SELECT rowid AS place, * FROM {table}").fetchall())
    if table == "matches":
        set_bookmark(sql, dice.choice([b for b in bookmarks if b.match == row[0]] or bookmarks))
    columns = row.keys()[1:]
    column = dice.choice([*columns, *[name for name in columns if name in JSON_COLUMNS] * 9])
    value = odd_json(row[column], dice) if column in JSON_COLUMNS else dice.choice(ODD_COLUMNS)
    if column == "id" and not isinstance(value, int):
        value = -1
    sql.execute(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE rowid = ?", (value, row[0]))
    return f"{table} {tuple(row)[:3]}: {column} = {value!r:.2000}"


def reach_the_main_menu(player):
    """Leave whatever was resumed, as a player would. Nothing here starts another match."""
    for _ in range(12):
        if isinstance(player.screen, MainMenu):
            return
        entries = getattr(player.screen, "entries", list)()
        leave = [entry.key for entry in entries if str(entry.label).startswith("Leave")]
        before = player.screen
        if player.press(*leave or ["esc"]).screen is before:
            player.press("enter")
    pytest.fail(f"the main menu was not reached:\n{player.text}")


@pytest.mark.parametrize("example", range(settings().max_examples // 6))
@pytest.mark.parametrize("table", TABLES)
def test_any_one_value_changed(varied, sql, table, example):
    print(change_one_value(sql, table, varied[1], random.Random(f"{table} {example}")))
    with closing(HastyPlayer()) as player:
        reach_the_main_menu(player)
        for item in MENU_ITEMS:
            assert "\x1b" not in player.enter(item.key).text


@pytest.mark.parametrize("screen", ["skirmisi", *MODE_NAMES])
def test_a_bookmark_to_no_match_of_its_mode_gives_the_main_menu_and_a_message(sql, screen):
    query = "SELECT max(id) FROM matches WHERE mode != ? GROUP BY mode"
    for match_id in [2**63, -1, 999, *(row[0] for row in sql.execute(query, (screen,)).fetchall())]:
        set_bookmark(sql, Bookmark(screen, match_id))
        with closing(HastyPlayer()) as player:
            assert player.screen.title == "Main Menu" and "cannot be resumed" in player.text
            assert player.app.bookmark is None
