"""Answers that are worked out a slice at a time, between keys."""

from collections.abc import Iterator
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.003


class IncrementalTask(Generic[T]):
    """Runs an iterator a few milliseconds at a time. `value` is its latest item other than None."""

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
