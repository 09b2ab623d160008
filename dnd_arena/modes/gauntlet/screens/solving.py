"""Best play's odds and reviews for the screens, worked out between keys and then remembered."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from msgspec.structs import replace

from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.review import BoutReview, RunSteps, review_in_steps
from dnd_arena.modes.gauntlet.rules.solutions import odds_in_steps
from dnd_arena.ui.incremental import IncrementalTask

if TYPE_CHECKING:
    from dnd_arena.modes.gauntlet.rules.solver import BoutOdds

T = TypeVar("T")

OddsTask: TypeAlias = IncrementalTask["BoutOdds"]
_BoutStart: TypeAlias = tuple[Gladiator, Foe]


@cache
def load_solver() -> Thread:
    """Start importing the solver in a thread, since numpy's import would hold up the keys."""
    thread = Thread(target=import_module, args=("dnd_arena.modes.gauntlet.rules.solver",))
    thread.start()
    return thread


def _once_loaded(steps: Iterator[T | None]) -> Iterator[T | None]:
    while load_solver().is_alive():
        load_solver().join(0.002)
        yield None
    yield from steps


class Solving:
    """One run's tasks. Asking for one that was asked for before gives the same task."""

    def __init__(self, steps: RunSteps) -> None:
        self._steps = steps
        self._odds: dict[_BoutStart, OddsTask] = {}
        self._half_solved: tuple[_BoutStart, Iterator[BoutOdds | None]] | None = None
        self._reviews: dict[range, IncrementalTask[BoutReview]] = {}

    def odds(self, gladiator: Gladiator, foe: Foe) -> OddsTask:
        bout = replace(gladiator, favourites=gladiator.studied_by(foe)), foe
        if bout not in self._odds:
            self._odds[bout] = IncrementalTask(_once_loaded(self._odds_in_steps(bout)))
        return self._odds[bout]

    def reviews(self, spans: Sequence[range]) -> list[IncrementalTask[BoutReview]]:
        for span in spans:
            if span not in self._reviews:
                steps = review_in_steps(self._steps, span)
                self._reviews[span] = IncrementalTask(_once_loaded(steps))
        return [self._reviews[span] for span in spans]

    def _odds_in_steps(self, bout: _BoutStart) -> Iterator["BoutOdds | None"]:
        """A half-solved bout holds megabytes, so one that another has interrupted starts again."""
        gladiator, foe = bout
        odds = None
        while odds is None:
            if self._half_solved is None or self._half_solved[0] is not bout:
                self._half_solved = bout, odds_in_steps(gladiator.fighter(foe), foe, gladiator.hp)
            if (odds := next(self._half_solved[1])) is not None:
                self._half_solved = None
            yield odds
