"""Works out the accuracy of runs whose ending was never shown, or was left too soon."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.review import accuracy, finished_bouts
from dnd_arena.modes.gauntlet.rules.actions import RoundAction
from dnd_arena.modes.gauntlet.saved import FinishedRun
from dnd_arena.modes.gauntlet.saved_runs import save_accuracy
from dnd_arena.modes.gauntlet.screens.solving import Solving
from dnd_arena.storage.store import Store
from dnd_arena.ui.incremental import all_values, delay_for, work_on


def rate_in_steps(store: Store, runs: Sequence[FinishedRun]) -> Iterator[None]:
    """Reviews each run and saves its accuracy, yielding often so that keys are answered."""
    for run in runs:
        with suppress(InputError):  # the run's match may have been lost to damage
            match = store.matches.load(run.match).match
            if any(isinstance(action, RoundAction) for action in match.actions):
                reviews = Solving(match.steps).reviews(finished_bouts(match.steps))
                while delay_for(reviews) is not None:
                    work_on(reviews)
                    yield None
                save_accuracy(store, run, accuracy(all_values(reviews)))
        yield None
