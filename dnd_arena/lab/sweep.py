"""Side A's chances as one or two fields vary: exact where the mode allows, simulated where not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, product
from math import prod
from typing import Any

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.core.mode import Odds
from dnd_arena.core.ruleset import Value
from dnd_arena.lab.axes import Axis
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import OnProgress, last_tally, simulate
from dnd_arena.lab.stopping import StoppingRule
from dnd_arena.lab.tally import Tally
from dnd_arena.modes import get_mode


class Cell(Value, frozen=True):
    """The result for one combination of the varied values."""

    odds: Odds
    tally: Tally | None = None  # None if the odds are exact

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.tally is None else self.tally.interval


@dataclass
class Sweep:
    """A grid that fills in row by row, and can be shown at any point."""

    base: Job
    axes: tuple[Axis, ...]
    cells: list[Cell] = field(default_factory=list)

    @cached_property
    def exact(self) -> bool:
        """Whether every cell has exact odds. If one has not, all are simulated alike."""
        exact_odds = get_mode(self.base.mode).exact_odds
        if exact_odds is None or exact_odds.covers is None:
            return exact_odds is not None
        return all(exact_odds.covers(*self.job_at(at).matchup().sides) for at in self.points())

    @property
    def size(self) -> int:
        return prod(len(axis.values) for axis in self.axes)

    def points(self) -> Iterator[tuple[str, ...]]:
        return product(*(axis.values for axis in self.axes))

    def rows(self) -> list[list[float | None]]:
        """A's chance in each cell, with a row for each value of the first axis."""
        return [
            [cell.odds.win if cell else None for cell in row] for row in self.series(self.axes[0])
        ]

    def series(self, axis: Axis) -> list[list[Cell | None]]:
        """For each value of an axis, the cells along the other. None is one not worked out yet."""
        cells: list[Cell | None] = [*self.cells, *[None] * (self.size - len(self.cells))]
        width = self.size // len(self.axes[0].values)
        if axis == self.axes[0]:
            return [cells[start : start + width] for start in range(0, self.size, width)]
        return [cells[column::width] for column in range(width)]

    def differences(self, axis: Axis) -> list[float | None]:
        """For an axis of two values: what the second adds to A's chance, along the other axis."""
        pairs = zip(*self.series(axis), strict=True)
        return [
            second.odds.win - first.odds.win if first and second else None
            for first, second in pairs
        ]

    @property
    def tallies(self) -> list[Tally]:
        return [cell.tally for cell in self.cells if cell.tally is not None]

    def job_at(self, point: Sequence[str]) -> Job:
        # Exact odds average over what a side leaves open, so there a missing side is an empty one.
        mode = get_mode(self.base.mode)
        sides = [{} if side is None and mode.exact_odds else side for side in self.base.fields]
        for axis, value in zip(self.axes, point, strict=True):
            sides[axis.seat] = mode.set_field(sides[axis.seat] or {}, axis.field, value)
        return replace(self.base, fields=(sides[0], sides[1]))

    def heading_job(self) -> Job:
        """The job as a heading shows it, with "(varies)" for the varied fields."""
        return self.job_at(["(varies)"] * len(self.axes))

    def sides_as_used(self) -> list[list[list[str]]]:
        """For each finished cell and each side: the lines that give the side's numbers."""
        points = islice(self.points(), len(self.cells))
        return [self.job_at(point).matchup().sides_as_used() for point in points]

    def check(self) -> None:
        """Refuse a bad value now, rather than when its turn comes."""
        for point in self.points():
            try:
                matchup = self.job_at(point).matchup()
                if not matchup.mode.exact_odds:
                    matchup.mode.make_setup(*matchup.sides, matchup.variant, Seed.of(0))
            except InputError as error:
                pairs = zip(self.axes, point, strict=True)
                where = " and ".join(f"{axis.name}={quoted(value)}" for axis, value in pairs)
                raise InputError(f"with {where}: {error}") from None

    def fill(
        self,
        runner: Runner,
        seed: Seed,
        goal: StoppingRule,
        on_progress: OnProgress = lambda tally, count: None,
    ) -> Iterator[int]:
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
            job = self.job_at(point)
            tally = last_tally(simulate(job, seed, goal, runner, "auto", repeats, on_progress))
            self.cells.append(Cell(tally.odds, tally))
            yield len(self.cells)

    def records(self) -> Iterator[dict[str, Any]]:
        """Each finished cell, as JSON shows it."""
        for point, cell in zip(self.points(), self.cells, strict=False):
            record: dict[str, Any] = {
                axis.name: str(value) for axis, value in zip(self.axes, point, strict=True)
            }
            record |= {"win": cell.odds.win, "loss": cell.odds.loss, "draw": cell.odds.draw}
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
