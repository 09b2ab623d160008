"""Finds the ranked runs and races that have moved on unsaved, and takes their ranks away."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.saved import FINISHED_RUNS, RACES, RunContext
from dnd_arena.storage.stakes import Stake
from dnd_arena.storage.store import Store

_COUNTED = ("ranked", "race")


def unsaved_runs(store: Store) -> Iterator[Stake]:
    for table, key, before, row in store.unsaved_changes:
        if row is None or table != "matches" or row[2] != "gauntlet":
            continue
        if msgspec.json.decode(row[-2], type=RunContext).standing in _COUNTED:
            yield Stake("run", key[0], before is not None)


def unrank_run(store: Store, number: int) -> None:
    """Marks a saved run as played unsaved, which takes it out of the rankings and races."""
    with suppress(InputError):  # the run may have been lost to damage
        saved = store.matches.load(number)
        if (context := saved.context(RunContext)).standing in _COUNTED:
            store.matches.change_context(number, replace(context, standing="unsaved"))
            if run := store.creations.all(FINISHED_RUNS).get(str(number)):
                store.creations.put(FINISHED_RUNS, str(number), replace(run, standing="unsaved"))
            for name, race in store.creations.all(RACES).items():
                if race.match == number:
                    store.creations.drop(RACES, name)
