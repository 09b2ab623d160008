"""Solves and reviews a run's bouts between keys, each only once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from threading import Thread
from typing import TypeVar

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.hindsight import JudgedOffer, offers_in_steps
from dnd_arena.modes.gauntlet.review import BoutReview, RunSteps, review_in_steps
from dnd_arena.modes.gauntlet.rules.state import AnyBout
from dnd_arena.modes.gauntlet.solver.solutions import Judge, judge_in_steps
from dnd_arena.ui.incremental import IncrementalTask

T = TypeVar("T")


@cache
def load_solver() -> Thread:
    """Starts importing the solver in a thread, since numpy's import would hold up the keys."""
    thread = Thread(target=import_module, args=("dnd_arena.modes.gauntlet.solver.exact",))
    thread.start()
    return thread


def once_loaded(steps: Iterator[T | None]) -> Iterator[T | None]:
    """Waits for the solver's import, then runs the steps. A bout too large ends with no result."""
    while load_solver().is_alive():
        load_solver().join(0.002)
        yield None
    with suppress(InputError):
        yield from steps


class Solving:
    """Holds one run's solving and reviewing tasks. Asking twice gives the same task."""

    def __init__(self, steps: RunSteps) -> None:
        self._steps = steps
        # Only for a finished run.
        self.offers = IncrementalTask(once_loaded(self._offers_in_steps()))
        self.judged_every_offer = False
        self._latest: tuple[AnyBout, IncrementalTask[Judge]] | None = None
        self._reviews: dict[range, IncrementalTask[BoutReview]] = {}

    def judge(self, start: AnyBout) -> IncrementalTask[Judge]:
        """Returns the task that solves this bout. It is large, so only the latest is kept."""
        if self._latest is None or self._latest[0] is not start:
            self._latest = start, IncrementalTask(once_loaded(_lazily(start)))
        return self._latest[1]

    def reviews(self, spans: Sequence[range]) -> list[IncrementalTask[BoutReview]]:
        for span in spans:
            if span not in self._reviews:
                steps = review_in_steps(self._steps, span, self._judge_in_steps)
                self._reviews[span] = IncrementalTask(once_loaded(steps))
        return [self._reviews[span] for span in spans]

    def _offers_in_steps(self) -> Iterator[tuple[JudgedOffer, ...] | None]:
        yield from offers_in_steps(self._steps)
        self.judged_every_offer = True

    def _judge_in_steps(self, start: AnyBout) -> Iterator[Judge | None]:
        task = self.judge(start)
        while not task.done:
            task.work()
            yield None
        if task.value is None:
            raise InputError("this bout is too large to solve")
        yield task.value


def _lazily(start: AnyBout) -> Iterator[Judge | None]:
    yield from judge_in_steps(start)
