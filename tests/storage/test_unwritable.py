"""A save that cannot be written stays whole, and play goes on in memory."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage import schema
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.stakes import at_stake
from tests.storage.faults import edit, full_disk, read_only
from tests.storage.samples import champion_to_be, everything, fight, opening, play_on


def plays_on_unsaved(store, cause):
    """Three more fights go by, with one notice."""
    before = Careers(store).living() or Careers(store).add(champion_to_be())
    for _ in range(3):
        fight(store)
    career = Careers(store).living().career
    assert (career.fights - before.career.fights, store.saving) == (3, False)
    assert [stake.kind for stake in at_stake(store)] == ["career"]
    (notice,) = store.take_notices()
    assert cause in notice and "saves.sqlite3" in notice and "goes on unsaved" in notice


@pytest.fixture
def public_folder():
    """One that any user can reach, unlike pytest's."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def test_a_read_only_folder(start, filled, contents, public_folder):
    shutil.copy(filled, public_folder)
    store = start(public_folder)
    with read_only(public_folder):
        assert everything(store) == contents
        plays_on_unsaved(store, "read-only")
    assert Careers(store).hall_of_fame() == contents["hall"]
    assert (public_folder / filled.name).read_bytes() == filled.read_bytes()


@pytest.mark.parametrize("inside", [".", "new"])
def test_a_read_only_folder_with_no_save_yet(start, filled, public_folder, inside):
    with read_only(public_folder):
        plays_on_unsaved(start(public_folder / inside), "Cannot save")
    assert not list(public_folder.iterdir())


def test_a_read_only_folder_with_a_damaged_save(start, filled, public_folder):
    (public_folder / filled.name).write_text("not a database")
    with read_only(public_folder):
        plays_on_unsaved(start(public_folder), "damaged")
    assert [path.read_text() for path in public_folder.iterdir()] == ["not a database"]


def test_a_file_where_the_folder_should_be(start, home):
    home.touch()
    plays_on_unsaved(start(), "Cannot save")


def test_a_disk_that_is_full_from_the_start(start, save, contents):
    store = start()
    with full_disk(at=0):
        plays_on_unsaved(store, "full")
    assert Careers(store).hall_of_fame() == contents["hall"]
    assert everything(start()) == contents


def test_a_disk_that_fills_up_in_a_commit(start, save):
    store, last_saved = start(), None
    with full_disk(at=save.stat().st_size + 5000):
        while store.saving:
            last_saved = Careers(store).living()
            fight(store)
        assert Careers(store).living().career.fights == last_saved.career.fights + 1
        assert store.matches.count_finished() == last_saved.career.fights + 2
        plays_on_unsaved(store, "full")
    restarted = start()
    assert (Careers(restarted).living(), restarted.take_notices()) == (last_saved, [])


def test_a_match_goes_on_when_a_joint_write_fails_after_its_update(start):
    store = start()
    saved = store.matches.add(opening())
    play_on(saved.match)
    with full_disk(at=(store.folder / "saves.sqlite3").stat().st_size):
        store.transaction(
            lambda: (
                store.matches.update(saved),
                store.notes.put(StorageKey("big", object), "x" * 9999),
            )
        )
    assert not store.saving
    play_on(saved.match)
    store.matches.update(saved)
    assert (store.saving, start().matches.load(saved.id).match.steps) == (True, saved.match.steps)


def test_the_first_write_that_can_saves_all_that_was_played_meanwhile(start, save):
    store = start()
    with full_disk(at=0):
        fight(store)
        fight(store)
        played = everything(store)
    store.transaction(lambda: None)
    assert store.saving and everything(start()) == played


def test_unsaved_play_never_replaces_what_another_game_saved_meanwhile(start, save):
    store, other = start(), start()
    with full_disk(at=0):
        fight(store)
    fight(other)
    fight(other)
    theirs = everything(other)
    fight(store)
    assert not store.saving and "another game" in store.failure
    assert everything(start()) == theirs


def test_a_save_that_another_program_keeps_locked(start, save, contents, monkeypatch):
    monkeypatch.setattr(schema, "LOCK_SECONDS", 0.01)
    with closing(sqlite3.connect(save)) as other:
        other.execute("BEGIN EXCLUSIVE")
        plays_on_unsaved(start(), "locked")
    assert everything(start()) == contents


@pytest.mark.parametrize("in_play", [False, True], ids=["before the start", "during play"])
def test_a_save_from_a_newer_version_is_left_alone(start, save, in_play):
    store = start()
    if in_play:
        fight(store)
    edit(save, "ALTER TABLE careers ADD pet; PRAGMA user_version = 99")
    before = save.read_bytes()
    plays_on_unsaved(store, "newer version")
    assert (save.read_bytes(), list(save.parent.iterdir())) == (before, [save])
