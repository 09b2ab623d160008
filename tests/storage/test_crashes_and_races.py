"""Games that are killed, and games that share a folder."""

import multiprocessing
import os
import random
import signal
import sys
import time
from contextlib import closing, suppress
from itertools import count

import pytest
from msgspec.structs import replace

from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage.database import StaleError
from dnd_arena.storage.store import Store
from tests.storage.faults import edit
from tests.storage.samples import champion_to_be, doomed, everything, fight, opening, play_on

LIFE = 5  # the fight in which each character of `play` dies

# Forking makes a game cheap enough to kill dozens of times.
processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
# On Windows SIGTERM is as sudden, and the exit status is its number with either sign.
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def play(turns, shown):
    """Fight and die, as a game does, and count each fight once it is committed."""
    store = Store()
    for _ in turns:
        with suppress(StaleError):
            saved = Careers(store).living() or Careers(store).add(champion_to_be())
            if saved.career.fights == LIFE - 1:
                career, duel = replace(doomed(), fights=LIFE - 1).fight(20)
            else:
                career, duel = saved.career.fight(1)
            store.transaction(
                lambda: (store.matches.add(duel), Careers(store).update(saved, career))  # noqa: B023
            )
            shown.value += 1
    sys.exit(" ".join(store.take_notices()) or 0)


def fights_saved():
    """How many there are, having checked that careers and matches agree."""
    with closing(Store()) as store:
        dead, living = Careers(store).hall_of_fame(), Careers(store).living()
        assert all((career.fate, career.fights) == ("dead", LIFE) for career in dead)
        fights = LIFE * len(dead) + (living.career.fights if living else 0)
        assert (store.matches.count_finished(), store.take_notices()) == (fights, [])
        return fights


def test_a_game_killed_at_any_moment_keeps_all_that_it_showed():
    moments, shown = random.Random(1), processes.RawValue("i")
    for _ in range(30):
        before = shown.value
        game = processes.Process(target=play, args=(count(), shown))
        game.start()
        while before and shown.value == before and game.is_alive():
            time.sleep(0.001)
        time.sleep(moments.uniform(0, 0.02))
        game.kill()
        game.join()
        assert abs(game.exitcode) == KILL
        assert fights_saved() - shown.value in (0, 1)
        shown.value = fights_saved()


def repair_until_killed(at_step):
    """Die just before the nth time that a file is opened, copied, renamed or removed."""
    steps = count()

    def watch(event, _):
        if event.startswith(("os.", "open", "shutil.", "sqlite3.")) and next(steps) == at_step:
            os.kill(os.getpid(), KILL)

    sys.addaudithook(watch)
    everything(Store())


def test_a_game_killed_while_it_repairs_a_save_loses_nothing(save, contents):
    edit(save, "DROP TABLE notes")
    damaged = save.read_bytes()
    for step in count():
        save.write_bytes(damaged)
        game = processes.Process(target=repair_until_killed, args=(step,))
        game.start()
        game.join()
        with closing(Store()) as store:
            assert everything(store) == contents | {"theme": None}
        if abs(game.exitcode) != KILL:
            break
    assert game.exitcode == 0 and step > 5


def test_games_that_race_from_an_empty_folder_lose_no_fight():
    counts = [processes.RawValue("i") for _ in range(3)]
    games = [processes.Process(target=play, args=(range(40), shown)) for shown in counts]
    for game in games:
        game.start()
    for game in games:
        game.join()
    assert [game.exitcode for game in games] == [0, 0, 0]
    assert fights_saved() == sum(shown.value for shown in counts) >= 40


def test_a_second_game_cannot_bring_back_the_dead(start):
    first, second = start(), start()
    Careers(first).add(doomed())
    remembered = Careers(second).living()
    dead = fight(first, 20).career
    career, duel = remembered.career.fight(1)
    with pytest.raises(StaleError):
        second.transaction(
            lambda: (second.matches.add(duel), Careers(second).update(remembered, career))
        )
    assert (Careers(second).living(), Careers(second).hall_of_fame()) == (None, [dead])
    assert second.matches.count_finished() == 1


def test_a_second_game_cannot_add_a_second_living_character(start):
    saved = Careers(start()).add(champion_to_be())
    with pytest.raises(StaleError):
        Careers(start()).add(doomed())
    assert Careers(start()).living() == saved


def test_a_second_game_cannot_overwrite_a_match(start):
    first, second = start(), start()
    ours = first.matches.add(opening())
    theirs = second.matches.load(ours.id)
    ours.match.concede(0)
    first.matches.update(ours)
    play_on(theirs.match)
    with pytest.raises(StaleError):
        second.matches.update(theirs)
    assert second.matches.load(ours.id).match.steps == ours.match.steps


@pytest.mark.posix("to replace a file that another game has open")
def test_a_game_follows_the_save_that_another_has_repaired(start, save):
    first, second = start(), start()
    fight(first)
    edit(save, "DROP TABLE notes")
    everything(second)
    saved = fight(second)
    assert everything(first)["living"] == saved
    assert fight(first) == Careers(second).living()
    assert (first.take_notices(), len(second.take_notices())) == ([], 1)


@pytest.mark.windows("a system that will not replace a file that another game has open")
def test_a_repair_that_another_game_blocks_waits_for_a_later_start(start, save, contents):
    first, second = start(), start()
    everything(first)
    edit(save, "DROP TABLE notes")
    assert everything(second) == contents | {"theme": None}
    assert not second.saving and "cannot be repaired" in second.take_notices()[-1]
    first.close()
    later = start()
    assert everything(later) == contents | {"theme": None} and later.saving


@pytest.mark.posix("to replace a file that another game has open")
def test_what_was_lost_with_a_file_does_not_overwrite_what_took_its_place(start, home):
    first = start()
    career, match = Careers(first).add(doomed()), first.matches.add(opening())
    os.truncate(home / "saves.sqlite3", 50)
    second = start()
    successor = Careers(second).add(champion_to_be())
    other = second.matches.add(successor.career.fight(1)[1])
    assert (successor.id, other.id) == (career.id, match.id)
    with pytest.raises(StaleError):
        Careers(first).update(career, career.career.retire())
    with pytest.raises(StaleError):
        first.matches.update(match)
    assert Careers(second).living() == successor
    assert second.matches.load(other.id).match.steps == other.match.steps
