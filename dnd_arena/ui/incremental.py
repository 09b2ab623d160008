"""Answers that are worked out a slice at a time, between keys."""

from collections.abc import Iterable, Iterator, Sequence
from time import perf_counter
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.001  # a key may have to wait this long


class IncrementalTask(Generic[T]):
    """Runs an iterator a millisecond at a time. `value` is its latest item other than None."""

    def __init__(self, steps: Iterator[T | None]) -> None:
        self.value: T | None = None
        self.done = False
        self._steps = steps

    def delay(self) -> float | None:
        return None if self.done else 0

    def work(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        for step in self._steps:
            self.value = self.value if step is None else step
            if perf_counter() > until:
                return
        self.done = True

    def finish(self) -> T | None:
        while not self.done:
            self.work()
        return self.value


def delay_for(tasks: Iterable[IncrementalTask[Any]]) -> float | None:
    """Return a screen's `delay()` for these tasks: 0 while any is unfinished, and then None."""
    return None if all(task.done for task in tasks) else 0


def work_on(tasks: Iterable[IncrementalTask[Any]]) -> None:
    """Do one slice of the first task that is not done."""
    if task := next((task for task in tasks if not task.done), None):
        task.work()


def all_values(tasks: Sequence[IncrementalTask[T]]) -> list[T]:
    """Return the value of each task, or an empty list while any of them has none."""
    values = [task.value for task in tasks if task.value is not None]
    return values if len(values) == len(tasks) else []
