"""A damaged save is copied aside and named, and what can be read of it carries on."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dnd_arena.core.errors import InputError
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage import schema
from dnd_arena.storage.database import Database
from dnd_arena.storage.store import Store
from tests.storage.faults import edit, full_disk
from tests.storage.samples import champion_to_be, everything, fight

PAGE = 4096
NOTHING = {"living": None, "hall": [], "theme": None, "armies": {}, "matches": []}


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def salvaged(start, save):
    """What the game finds in a damaged save, having checked that it is copied, named and usable."""
    damaged, store = save.read_bytes(), start()
    found = everything(store)
    (notice,) = store.take_notices()
    aside = save.with_name("saves.damaged-1.sqlite3")
    assert str(aside) in notice and aside.read_bytes() == damaged
    assert sorted(save.parent.iterdir()) == [aside, save]
    found["living"] or Careers(store).add(champion_to_be())
    saved, restarted = fight(store), start()
    assert saved.career.ranked and Careers(restarted).living() == saved
    assert restarted.take_notices() == []
    return found


def test_a_file_that_is_no_database(start, save):
    overwrite(save, 0, b"\xff" * 200)
    assert salvaged(start, save) == NOTHING


@pytest.mark.parametrize("table", ["recipes (dish)", "notes (a, b, c)", "careers (a, b, c, d)"])
def test_another_programs_database(start, save, table):
    save.unlink()
    edit(save, f"CREATE TABLE {table}; INSERT INTO {table.split()[0]} DEFAULT VALUES")
    assert salvaged(start, save) == NOTHING


def test_a_file_cut_short(start, save, contents):
    save.write_bytes(save.read_bytes()[: -PAGE - 100])
    found = salvaged(start, save)
    assert found | {"matches": []} == contents | {"matches": []}
    assert len(found["matches"]) > 20 and found["matches"][-20:] == contents["matches"][-20:]


def test_a_page_lost_among_the_matches(start, save, contents):
    overwrite(save, save.stat().st_size - 3 * PAGE, bytes(PAGE))
    found = salvaged(start, save)
    assert found | {"matches": []} == contents | {"matches": []}
    assert {contents["matches"][0], contents["matches"][-1]} < set(found["matches"])


@pytest.mark.parametrize(
    ("script", "lost"),
    [
        ("DROP TABLE creations", "armies"),
        ("UPDATE notes SET value = '{'", "theme"),
        ("UPDATE notes SET value = CAST(x'22ff' AS TEXT)", "theme"),
        ("UPDATE creations SET name = x'00'", "armies"),
        ("UPDATE careers SET value = replace(value, 'dead', 'deaf') WHERE NOT alive", "hall"),
        ("UPDATE careers SET value = replace(value, ':900', ':-900') WHERE alive", "living"),
        ("UPDATE careers SET value = json_set(value, '$.best_win', -5) WHERE alive", "living"),
        ("UPDATE careers SET value = json_set(value, '$.origin.seed', '') WHERE alive", "living"),
        ("UPDATE careers SET revision = 'one' WHERE alive", "living"),
        ("UPDATE matches SET played_at = 'noon'", "matches"),
        ("UPDATE matches SET title = char(27) || '[2J'", "matches"),
    ],
)
def test_bad_rows_cost_only_themselves(start, save, contents, script, lost):
    edit(save, script)
    assert salvaged(start, save) == contents | {lost: NOTHING[lost]}


@pytest.mark.parametrize(
    "mistake",
    [
        "SELEKT 1",
        "SELECT colour FROM notes",
        "SELECT * FROM heroes",
        "INSERT INTO notes VALUES ('theme', '1')",
        "INSERT INTO careers VALUES ('one', 1, 0, '')",
        "SELECT ?",
    ],
)
def test_a_mistake_in_the_games_own_sql_is_raised_and_the_file_is_untouched(save, mistake):
    before = save.read_bytes()
    with closing(Database(save.parent)) as database:
        with pytest.raises(sqlite3.Error):
            database.write(lambda sql: (sql.execute("DELETE FROM matches"), sql.execute(mistake)))
        assert (database.saving, database.notices) == (True, [])
    assert (save.read_bytes(), list(save.parent.iterdir())) == (before, [save])


def test_so_is_a_mistake_in_a_migration(start, save, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("ALTER TABLE heroes ADD x",)))
    before = save.read_bytes()
    with pytest.raises(sqlite3.OperationalError, match="heroes"):
        Careers(start()).living()
    assert (save.read_bytes(), list(save.parent.iterdir())) == (before, [save])


def test_a_flag_that_is_damaged_does_not_bring_back_the_dead(start, save):
    edit(save, "DELETE FROM careers WHERE alive; UPDATE careers SET alive = 1")
    assert salvaged(start, save)["living"] is None


def test_a_match_whose_script_is_damaged_is_refused(start, save):
    edit(save, "UPDATE matches SET script = substr(script, 1, 99) WHERE id = 3")
    with pytest.raises(InputError, match="cannot open this saved match: it is cut short"):
        start().matches.load(3)


def test_a_career_in_play_outlives_the_file(start, save):
    store = start()
    saved = Careers(store).living()
    overwrite(save, 0, bytes(save.stat().st_size))
    saved = Careers(store).update(saved, saved.career.fight(1)[0])
    assert "damaged" in store.take_notices()[0] and Careers(start()).living() == saved


def test_each_damaged_file_is_copied(start, save):
    for text in ("first", "second"):
        save.write_text(text * 99)
        everything(start())
    copies = sorted(save.parent.glob("saves.damaged-*"))
    assert [path.read_text() for path in copies] == ["first" * 99, "second" * 99]


def test_damage_on_a_full_disk_changes_nothing(start, save, contents):
    edit(save, "UPDATE notes SET value = '{'")
    damaged, store = save.read_bytes(), start()
    with full_disk(at=PAGE):
        assert everything(store) == contents | {"theme": None}
    assert "unsaved" in store.take_notices()[0]
    assert (save.read_bytes(), list(save.parent.iterdir())) == (damaged, [save])


# Pages keep their structure at the start and their first rows at the end.
offsets = st.integers(0, 120) | st.integers(PAGE - 900, PAGE - 1)
scribbles = st.tuples(st.integers(0, 11), offsets, st.binary(min_size=1, max_size=20))


@example(scribbles=[(0, 3635, b"A")])  # a career's id stops being its primary key
@given(scribbles=st.lists(scribbles, min_size=1, max_size=4))
def test_no_scribble_stops_play_or_brings_back_the_dead(filled, scribbles):
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        save = Path(folder, filled.name)
        save.write_bytes(filled.read_bytes())
        for page, offset, data in scribbles:
            overwrite(save, page * PAGE + offset, data)
        found = everything(store)
        for listing in found["matches"][-2:]:
            with suppress(InputError):
                store.matches.load(listing.id)
        saved = Careers(store).living() or Careers(store).add(champion_to_be())
        assert saved.career.fighter.name != "Bo"
        assert fight(store).career.fights == saved.career.fights + 1
