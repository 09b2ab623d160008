"""The races that a player has finished, and which dice they have already seen."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.challenges.runs import SharedRun, read_run
from dnd_arena.modes.gauntlet.saved import FINISHED_RUNS, RACES, FinishedRace
from dnd_arena.storage.store import Store


class OwnRun(NamedTuple):
    match: int
    run: SharedRun


class Race(NamedTuple):
    """The player's first try at a run, and a rival's result in the same run."""

    match: int
    own: SharedRun
    rival: SharedRun


def races(store: Store) -> list[Race]:
    """Returns the finished races, the latest first."""
    listed = []
    for race in store.creations.all(RACES).values():
        with suppress(InputError):  # a damaged race must not hide the others
            listed.append(Race(race.match, read_run(race.code), read_run(race.rival)))
    return listed


def list_race(store: Store, race: Race) -> None:
    rival = race.rival.code
    store.creations.put(RACES, rival, FinishedRace(race.match, race.own.code, rival))


def first_try(store: Store, rival: SharedRun) -> OwnRun | None:
    """Returns the player's first finished try at the rival's run, whether a race or not."""
    tries = (own for own in _own_runs(store) if own.run.course.is_same_as(rival.course))
    return min(tries, key=lambda own: own.match, default=None)


def has_played(store: Store, seed: Seed) -> bool:
    """Whether any run in this save file, finished or not, had this seed or its number."""
    try:
        texts = {seed.text, str(seed.number)}
        return any(any(store.matches.with_seed("gauntlet", text)) for text in texts)
    except InputError:  # such a run exists, though it is damaged
        return True


def has_seen_dice(store: Store, seed: Seed) -> bool:
    """Whether a code's dice have been played here. A code may hold only its seed's number."""
    numbers = (own.run.course.seed.number for own in _own_runs(store))
    return has_played(store, seed) or seed.number in numbers


def may_share(store: Store, run: SharedRun) -> bool:
    """Whether the run's code may be shown. It gives the dice away, so it is as secret as a seed."""
    return all(Seed.of(text).number != run.course.seed.number for text in store.withheld_seeds)


def _own_runs(store: Store) -> Iterator[OwnRun]:
    yield from (OwnRun(race.match, race.own) for race in races(store))
    for run in store.creations.all(FINISHED_RUNS).values():
        with suppress(InputError):  # a run that can have no code is skipped
            yield OwnRun(run.match, read_run(run.code))
