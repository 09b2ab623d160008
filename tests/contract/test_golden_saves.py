"""A save of every released format opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from dnd_arena.core.record import write_compact_record
from dnd_arena.modes import MODE_NAMES
from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.arena.saved import CareerFightResult, Careers
from dnd_arena.storage.database import decode, encode
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.saved import Players
from dnd_arena.storage.schema import MIGRATIONS
from dnd_arena.storage.store import Store
from tests.contract.golden_save import CREATIONS, NOTES
from tests.contract.goldens import GOLDEN
from tests.ui.harness import Player


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1), ids="format {}".format)
def store(request, home):
    home.mkdir()
    shutil.copyfile(GOLDEN / "saves" / f"format-{request.param}.sqlite3", home / "saves.sqlite3")
    with closing(Store()) as store:
        assert Careers(store).living()
        yield store
        assert store.take_notices() == []
    assert not list(home.glob("*damaged*"))


def rows(store, query):
    with closing(sqlite3.connect(store.folder / "saves.sqlite3")) as connection:
        found = connection.execute(query).fetchall()
    assert found
    return found


def holds(now, stored):
    """Whether nothing stored was dropped on the way in. Fields may have been added since."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_every_stored_value_is_read_without_loss(store):
    values = [(text, Career) for (text,) in rows(store, "SELECT value FROM careers")]
    for key, text in rows(store, "SELECT key, value FROM notes"):
        values.append((text, type(NOTES[key])))
    for kind, text in rows(store, "SELECT kind, value FROM creations"):
        values.append((text, type(CREATIONS[kind])))
    for mode, text in rows(store, "SELECT mode, context FROM matches WHERE context != 'null'"):
        values.append((text, CareerFightResult if mode == "arena" else Players))
    for text, kind in values:
        assert holds(json.loads(encode(decode(text, kind, "", 0))), json.loads(text)), text


def test_the_careers(store):
    living = Careers(store).living().career
    assert (living.fighter.name, living.fights, living.gold) == ("Caspian", 1, 60)
    hall_of_fame = Careers(store).hall_of_fame()
    assert [(c.fighter.name, c.fate, c.champion_after, c.ranked) for c in hall_of_fame] == [
        ("李雷", "retired", 20, True),
        ("Þorgeir", "dead", None, True),
        ("a/b:*", "retired", None, False),
    ]


def test_every_match_plays_as_it_did(store):
    for match_id, finished, script in rows(store, "SELECT id, finished, script FROM matches"):
        match = store.matches.load(match_id).match
        assert (match.outcome is not None) == finished
        assert holds(json.loads(write_compact_record(match)), json.loads(script))
    listings = store.matches.finished(0, 99)
    assert {listing.mode for listing in listings} >= set(MODE_NAMES[:6])
    assert len(store.matches.unfinished("skirmish") + store.matches.unfinished("tactics")) == 2


def test_the_game_resumes_its_fight_with_its_settings(store):
    with closing(Player(speed=None)) as player:
        assert "Caspian vs. Level 1" in player.text
        assert (player.app.theme, player.app.speed) == ("light", 4)


@pytest.mark.parametrize("key", "bcdefghilmno")
def test_every_entry_of_the_main_menu_opens_on_it(store, key):
    store.notes.drop(StorageKey("bookmark", object))
    with closing(Player()) as player:
        assert player.screen is not player.press(key).screen
        assert "Main Menu" not in player.text.splitlines()[0]
        assert player.app.store.take_notices() == []
