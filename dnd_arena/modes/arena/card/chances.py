"""A fighter's exact chance against a level, worked out a slice at a time between keys."""

from collections.abc import Iterable, Iterator

from dnd_arena.core.mode import Odds
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.odds import odds_in_steps
from dnd_arena.modes.arena.rules.sides import Side
from dnd_arena.ui.incremental import IncrementalTask, delay_for, work_on

_Pairing = tuple[Fighter, int]


def odds_against(fighter: Fighter, level: int) -> Iterator[Odds | None]:
    """None after each short slice of the work; then the odds."""
    return odds_in_steps(Side.of(fighter), Side(level=level))


def chance_against(fighter: Fighter, level: int) -> float:
    return next(odds for odds in odds_against(fighter, level) if odds is not None).win


class Chances:
    """The pairings that a screen shows. They are worked out in the order given."""

    def __init__(self, pairings: Iterable[_Pairing] = ()) -> None:
        self._tasks: dict[_Pairing, IncrementalTask[Odds]] = {}
        self.add(pairings)

    def add(self, pairings: Iterable[_Pairing]) -> None:
        for pairing in pairings:
            self._tasks.setdefault(pairing, IncrementalTask(odds_against(*pairing)))

    def delay(self) -> float | None:
        return delay_for(self._tasks.values())

    def work(self) -> None:
        work_on(self._tasks.values())

    def so_far(self, fighter: Fighter, level: int) -> float | None:
        task = self._tasks.get((fighter, level))
        return task.value.win if task and task.value else None

    def now(self, fighter: Fighter, level: int) -> float:
        self.add([(fighter, level)])
        odds = self._tasks[fighter, level].finish()
        assert odds is not None
        return odds.win
