"""Side A's chances as one or two fields vary: exact where the mode allows, simulated where not."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import asdict, replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.core.mode import Odds
from dnd_arena.core.ruleset import Value
from dnd_arena.lab.axes import Axis
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import StoppingRule, simulate
from dnd_arena.lab.tally import Tally
from dnd_arena.rulesets import get_mode


def whole_percent(chance: float | None) -> str:
    """A cell's figure. Like `percent`, it is never rounded to certain or impossible."""
    if chance is None:
        return "·"
    if chance in (0, 1):
        return f"{100 * chance:.0f}"
    return "<1" if chance < 0.005 else str(min(max(round(100 * chance), 1), 99))


class Cell(Value, frozen=True):
    odds: Odds
    tally: Tally | None = None  # None if the odds are exact


@dataclass
class Sweep:
    """A grid that fills in row by row, and can be shown at any point."""

    base: Job
    axes: tuple[Axis, ...]
    cells: list[Cell] = field(default_factory=list)

    @property
    def exact(self) -> bool:
        return get_mode(self.base.mode).exact_odds is not None

    @property
    def size(self) -> int:
        return prod(len(axis.values) for axis in self.axes)

    def points(self) -> Iterator[tuple[str, ...]]:
        return product(*(axis.values for axis in self.axes))

    def rows(self) -> list[list[float | None]]:
        """A's chance in each cell, with a row for each value of the first axis."""
        chances = [cell.odds.win for cell in self.cells] + [None] * (self.size - len(self.cells))
        width = self.size // len(self.axes[0].values)
        return [chances[start : start + width] for start in range(0, self.size, width)]

    def job_at(self, point: Sequence[str]) -> Job:
        # Exact odds average over what a side leaves open, so there a missing side is an empty one.
        sides = [{} if side is None and self.exact else side for side in self.base.fields]
        for axis, value in zip(self.axes, point, strict=True):
            sides[axis.seat] = {**(sides[axis.seat] or {}), axis.field: value}
        return replace(self.base, fields=(sides[0], sides[1]))

    def shown(self) -> Job:
        """The sides as a heading gives them."""
        return self.job_at(["(varies)"] * len(self.axes))

    def check(self) -> None:
        """Refuse a bad value now, rather than when its turn comes."""
        for point in self.points():
            try:
                matchup = self.job_at(point).matchup()
                if not self.exact:
                    matchup.mode.make_setup(*matchup.sides, matchup.variant, Seed.of(0))
            except InputError as error:
                pairs = zip(self.axes, point, strict=True)
                where = " and ".join(f"{axis.name}={quoted(value)}" for axis, value in pairs)
                raise InputError(f"with {where}: {error}") from None

    def fill(self, runner: Runner, seed: Seed, goal: StoppingRule) -> Iterator[int]:
        """Work out the cells, yielding how many are done."""
        if self.exact:
            work = partial(_exact_cells, Sweep(self.base, self.axes))
            for cells in runner.run(work, range(self.size)):
                self.cells += cells
                yield len(self.cells)
            return
        # Every cell plays the same seeds, so that neighbours differ by the change and not by luck.
        for point in self.points():
            repeats = self.size - len(self.cells) - 1
            tallies = simulate(self.job_at(point), seed, goal, runner, repeats=repeats)
            (tally,) = deque(tallies, maxlen=1)
            self.cells.append(Cell(tally.odds, tally))
            yield len(self.cells)

    def records(self) -> Iterator[dict[str, Any]]:
        """Each finished cell, as JSON shows it."""
        for point, cell in zip(self.points(), self.cells, strict=False):
            record: dict[str, Any] = dict(zip((a.name for a in self.axes), point, strict=True))
            record |= asdict(cell.odds)
            if cell.tally is not None:
                record |= {"n": cell.tally.n, "interval": cell.tally.interval}
            yield record

    def flat_records(self) -> list[dict[str, Any]]:
        """The finished cells as a table's rows, with an interval as `low` and `high`."""
        rows = list(self.records())
        for row in rows:
            if "interval" in row:
                row["low"], row["high"] = row.pop("interval")
        return rows


def _exact_cells(sweep: Sweep, places: range) -> list[Cell]:
    points = list(sweep.points())
    return [Cell(sweep.job_at(points[place]).matchup().odds()) for place in places]
