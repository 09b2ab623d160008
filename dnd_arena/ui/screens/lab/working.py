"""Answers that are worked out a slice at a time, between keys."""

from collections.abc import Iterator
from time import perf_counter
from typing import Generic, TypeVar

from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.rulesets.arena.odds import odds_in_steps, outlook_in_steps

T = TypeVar("T")

_SLICE_SECONDS = 0.003


class Working(Generic[T]):
    """`value` is the latest that the steps have given, other than None."""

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


def odds_steps(matchup: Matchup) -> Iterator[Odds | None]:
    if matchup.mode.name == "arena":
        yield from odds_in_steps(*matchup.sides)
    else:
        yield matchup.odds()


def outlook_steps(matchup: Matchup) -> Iterator[Outlook | None]:
    if matchup.mode.name == "arena":
        yield from outlook_in_steps(*matchup.sides)
    else:
        yield matchup.outlook()
