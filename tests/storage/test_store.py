import sqlite3
from itertools import zip_longest

import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import Match
from dnd_arena.core.record import write_compact_record
from dnd_arena.modes import get_mode
from dnd_arena.modes.arena.rules.career import CareerSeed
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage import schema
from dnd_arena.storage.database import FILE_NAME, data_folder
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store
from tests.storage.samples import champion_to_be, everything, fight, opening, play_on


def test_the_data_folder(monkeypatch, home):
    assert data_folder() == home
    Store().close()
    assert not home.exists()  # nothing is made before it is needed
    monkeypatch.setenv("DND_ARENA_HOME", "~no-such-user/saves")
    assert data_folder().name == "saves"
    monkeypatch.delenv("DND_ARENA_HOME")
    assert data_folder().name == "dnd-arena"


def test_notes(start):
    start().notes.put(StorageKey("speed", object), 2)
    start().notes.put(StorageKey("speed", object), 4)
    assert start().notes.get(StorageKey("speed", int)) == 4
    start().notes.drop(StorageKey("speed", object))
    assert start().notes.get(StorageKey("speed", int)) is None


@pytest.mark.parametrize("name", ["Þorgeir", "李雷", "a/b:*", "'); DROP TABLE careers;--", "007"])
def test_any_name_saves_and_loads(start, name):
    store = start()
    Careers(store).add(champion_to_be(name))
    store.creations.put(StorageKey("heroes", object), name, 1)
    saved = fight(store)
    assert Careers(start()).living() == saved
    assert start().creations.all(StorageKey("heroes", int)) == {name: 1}
    assert start().matches.finished(0, 1)[0].title.startswith(f"{name} vs. ")


def test_creations_are_by_key_and_name_with_the_latest_first(start):
    creations = start().creations
    for number, (key, name) in enumerate(["ha", "hb", "hc", "ta", "ha"]):
        creations.put(StorageKey(key, int), name, number)
    creations.drop(StorageKey("h", int), "c")
    assert list(creations.all(StorageKey("h", int)).items()) == [("a", 4), ("b", 1)]
    assert creations.all(StorageKey("t", int)) == {"a": 3}


def test_the_hall_of_fame(start):
    fates = {
        "seeded": {"best_win": 20, "champion_after": 20, "origin": CareerSeed("1", chosen=True)},
        "early": {"best_win": 2, "fate": "dead"},
        "slow": {"best_win": 20, "champion_after": 150, "fate": "dead"},
        "late": {"best_win": 19},
        "quick": {"best_win": 20, "champion_after": 90, "fate": "alive"},
    }
    careers = Careers(start())
    for name, fate in fates.items():
        careers.add(replace(champion_to_be(name), **{"fate": "retired"} | fate))
    names = [career.fighter.name for career in careers.hall_of_fame()]
    assert names == ["quick", "slow", "late", "early", "seeded"]


def test_the_living_are_in_the_hall_only_as_champions(contents):
    assert [career.fighter.name for career in contents["hall"]] == ["Bo"]


def test_saving_an_action_leaves_the_pages_of_the_setup_alone(start, home):
    def pages():
        data = (home / FILE_NAME).read_bytes()
        return [data[at : at + 4096] for at in range(0, len(data), 4096)]

    mode, seed = get_mode("gauntlet"), Seed.of(1)  # the built-in content fills many pages
    match = mode.new_match(mode.make_setup(None, None, "standard", seed), seed)
    matches = start().matches
    saved, changed = matches.add(match), []
    assert len(write_compact_record(match)) > 5 * 4096
    for _ in range(7):
        before = pages()
        play_on(match)
        matches.update(saved)
        changed.append(sum(old != new for old, new in zip_longest(before, pages())))
    assert sorted(changed)[-2] <= 5  # but for the one at which the row may have grown
    assert start().matches.load(saved.id).match.actions == match.actions


def test_a_match_resumes_at_its_last_action(start):
    store = start()
    saved = store.matches.add(opening(), {"human": 0})
    play_on(saved.match)
    store.matches.update(saved)

    store = start()
    (listing,) = store.matches.unfinished("skirmish")
    resumed = store.matches.load(listing.id)
    assert resumed.match.steps == saved.match.steps
    assert resumed.context(dict[str, int]) == {"human": 0}
    with pytest.raises(InputError, match="damaged"):
        resumed.context(int)

    resumed.match.concede(0)
    store.matches.update(resumed)
    assert (store.matches.unfinished("skirmish"), store.matches.count_finished()) == ([], 1)
    assert store.matches.finished(0, 1)[0].result.endswith("(Party resigned)")


def test_a_practice_match_is_listed_as_one(start):
    matches = start().matches
    matches.add(opening().take_over(0, Seed.of(2)))
    assert matches.unfinished("skirmish")[0].title.startswith("Practice: ")


def test_finished_matches_come_in_pages_from_the_latest(start, save):
    matches = start().matches
    assert [listing.id for listing in matches.finished(2, 3)] == [39, 38, 37]
    with pytest.raises(InputError, match="no longer"):
        matches.load(42)


def test_writes_made_together_are_all_lost_or_all_kept(start, save, contents):
    store = start()
    with pytest.raises(ZeroDivisionError):
        store.transaction(
            lambda: (fight(store), store.notes.put(StorageKey("theme", object), "dark"), 1 / 0)
        )
    assert everything(store) == everything(start()) == contents


def test_a_migration_keeps_the_old_data_and_is_all_or_nothing(start, save, contents, monkeypatch):
    released, before = schema.MIGRATIONS, save.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, ("DROP TABLE notes", "NONSENSE")))
    connection = sqlite3.connect(save, isolation_level=None)
    with pytest.raises(sqlite3.OperationalError):
        schema.migrate(connection)
    assert save.read_bytes() == before
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, ("CREATE TABLE pets (name)",)))
    assert everything(start()) == contents
    assert connection.execute("PRAGMA user_version").fetchone() == (len(released) + 1,)
    connection.close()


def test_a_result_is_settled_with_the_last_action_or_not_at_all(start):
    store, pay = start(), StorageKey("pay", int)
    setup = get_mode("skirmish").make_setup(None, None, "standard", Seed.of(1))

    def settle(saved):
        store.notes.put(pay, 25)
        return "paid"

    saved = store.matches.add(Match(get_mode("skirmish").rules, setup, Seed.of(1)), "open", settle)
    store.matches.update(saved, settle)
    assert store.notes.get(pay) is None

    saved.match.concede(1)
    with pytest.raises(ZeroDivisionError):
        store.matches.update(saved, lambda saved: (settle(saved), 1 / 0))
    assert start().notes.get(pay) is None
    assert start().matches.load(saved.id).match.outcome is None

    store.matches.update(saved, settle)
    assert (start().notes.get(pay), start().matches.load(saved.id).context(str)) == (25, "paid")
