"""An action's frame is built while it is committed, and is never shown before that is done."""

import sqlite3
from contextlib import closing, contextmanager
from threading import Event, Timer

import pytest

from dnd_arena.modes.gauntlet.saved import HINTS_SEEN
from dnd_arena.storage import schema
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store
from dnd_arena.ui.terminal.inputs import Key
from tests.modes.gauntlet.screens.runs import in_bout, next_round, placed
from tests.storage.faults import full_disk
from tests.ui.harness import Player

pytestmark = pytest.mark.usefixtures("small_gauntlet")


@contextmanager
def reading(home):
    """Another program in the middle of a read, which lets a write begin but not commit."""
    with closing(sqlite3.connect(home / "saves.sqlite3", check_same_thread=False)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM matches").fetchall()
        yield reader


def commits(home):
    """SQLite counts them in the file's header."""
    return int.from_bytes((home / "saves.sqlite3").read_bytes()[24:28])


@pytest.mark.parametrize(
    "going_on",
    [
        lambda player: player.grid,
        lambda player: player.hurry(Key("down")),
        lambda player: player.app.store.notes.get(HINTS_SEEN),
        lambda player: player.app.store.close(),
    ],
    ids=["a frame", "the next key", "a read", "closing"],
)
def test_whatever_follows_an_action_waits_for_a_slow_commit(home, going_on):
    player, released = placed(in_bout()), Event()
    with reading(home) as reader:
        assert "round 2" in player.hurry(Key("enter")).screen.title
        release = Timer(0.1, lambda: (released.set(), reader.rollback()))
        release.start()
        going_on(player)
        assert released.is_set()
        release.join()
    assert "round 2" in Player().text


@pytest.mark.parametrize("cause", ["locked", "full"])
def test_a_commit_that_fails_is_reported_before_the_new_dice_are_seen(home, monkeypatch, cause):
    monkeypatch.setattr(schema, "LOCK_SECONDS", 0.01)
    player = placed(in_bout())
    with reading(home) if cause == "locked" else full_disk(at=0):
        warning = player.hurry(Key("enter")).text
        assert "Cannot save" in warning and cause in warning and "round 2" not in warning
        assert "round 2" in player.press("enter").text and "NOT SAVING" in player.text
        saved = next_round(player).screen.run.session.saved
        assert player.app.store.matches.load(saved.id).match.steps == saved.match.steps
        assert not player.app.store.may_reveal(saved.match.seed.text)
    assert "round 1" in Player().text


def test_a_hint_is_saved_as_seen_in_the_commit_of_its_action(home):
    player = placed(in_bout())
    before = commits(home)
    player.press("enter")
    assert commits(home) == before + 1
    assert len(Player().app.store.notes.get(HINTS_SEEN)) == 1


def test_a_note_that_waits_for_the_next_write_is_saved_on_closing():
    key = StorageKey("seen", int)
    with closing(Store()) as store:
        store.notes.put_with_next_write(key, 3)
    with closing(Store()) as store:
        assert store.notes.get(key) == 3
