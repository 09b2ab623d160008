"""Side A's chances as one or two fields vary: exact where the mode allows, simulated where not."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, product
from math import prod
from typing import Any

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name, quoted
from dnd_arena.core.matchup import BOT_FIELD, Matchup, UserBot
from dnd_arena.core.mode import AnyMode, Odds, Part
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import single_line
from dnd_arena.lab.content_keys import with_value
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import OnProgress, last_tally, simulate
from dnd_arena.lab.tally import StoppingRule, Tally
from dnd_arena.modes import MODE_NAMES, get_mode

CELL_LIMIT = 10_000

_VARIES = "(varies)"
_RANGE = re.compile(r"(?<![0-9])([0-9]{1,12}) ?\.\. ?([0-9]{1,12})(?: ?: ?([0-9]{1,12}))?")


class Axis(Value, frozen=True):
    seat: int
    field: str
    values: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{'ab'[self.seat]}.{self.field}"

    @property
    def numeric(self) -> bool:
        return all(value.isascii() and value.isdecimal() for value in self.values)

    def applied(self, job: Job, value: str) -> Job:
        sides = list(job.fields)
        sides[self.seat] = get_mode(job.mode).set_field(sides[self.seat] or {}, self.field, value)
        return replace(job, fields=(sides[0], sides[1]))


class ContentAxis(Axis, frozen=True):
    """Its field is the key of a value in the mode's content. It belongs to neither seat."""

    @property
    def name(self) -> str:
        return self.field

    def applied(self, job: Job, value: str) -> Job:
        if value == _VARIES:
            return job
        changed = with_value(job.mode, job.content, self.field, value)
        return replace(job, content=(*job.content, changed))


def parse_axes(mode: AnyMode, texts: Sequence[str]) -> tuple[Axis, ...]:
    if not 1 <= len(texts) <= 2:
        example = next(field for field, values in mode.fields.items() if values)
        raise InputError(f"give --vary once or twice, such as --vary 'a.{example}=*'")
    return check_axes([parse_axis(mode, text) for text in texts])


def check_axes(axes: Sequence[Axis]) -> tuple[Axis, ...]:
    if len(axes) == 2:
        if fold_name(axes[0].name) == fold_name(axes[1].name):
            raise InputError(f"{axes[0].name} is varied twice; list its values in one --vary")
        if len(axes[0].values) * len(axes[1].values) > CELL_LIMIT:
            raise _too_large()
    return tuple(axes)


def parse_axis(mode: AnyMode, text: str) -> Axis:
    name, equals, listing = text.partition("=")
    if not equals:
        raise InputError(f"--vary takes FIELD=VALUES, such as b.level=1..20, not {quoted(text)}")
    if ";" not in listing and (grouped := re.search(r"[0-9]+,0[0-9]{2}(?![0-9])", listing)):
        raise InputError(f"{quoted(grouped[0])} would be two values; write it without the comma")
    # Semicolons separate values that have commas of their own, as armies do.
    return listed_axis(mode, name, listing.split(";" if ";" in listing else ","))


def listed_axis(mode: AnyMode, name: str, items: Iterable[str]) -> Axis:
    """The axis of a name such as b.level. Each item is a value, a range, `*` or a user's bot."""
    first = fold_name(name.partition(".")[0])
    if first == mode.name:
        return ContentAxis(-1, single_line(name), _axis_values(single_line(name), items, ()))
    if first in MODE_NAMES and "." in name:
        raise InputError(f"{quoted(name)} is content of another mode; add --mode {first}")
    side, dot, given_field = name.rpartition(".")
    field = choose_name("field", given_field, mode.fields)
    if not dot or fold_name(side) not in ("a", "b"):
        raise InputError(f"say whose {field} varies: a.{field} or b.{field}")
    return Axis("ab".index(fold_name(side)), field, _axis_values(field, items, mode.fields[field]))


def _axis_values(field: str, items: Iterable[str], listed: Sequence[str]) -> tuple[str, ...]:
    values: dict[str, str] = {}
    for count, item in enumerate(items):
        if isinstance(item, UserBot):
            _check_bot(field, item, values)
            values[item.casefold()] = item
        else:
            for value in _expand(single_line(item), field, listed):
                values.setdefault(value.casefold(), value)
        if max(len(values), count) > CELL_LIMIT:
            raise _too_large()
    if not values:
        raise InputError(f"no values are given for {field}; try a list, a range 1..20, or *")
    return tuple(values.values())


def _check_bot(field: str, bot: UserBot, earlier: Container[str]) -> None:
    if field != BOT_FIELD:
        raise InputError(f"{field} cannot be the function {quoted(bot)}; only {BOT_FIELD} can")
    if bot.casefold() in earlier:
        raise InputError(f"two bots are called {quoted(bot)}; give each a name of its own")


def _expand(item: str, field: str, listed: Sequence[str]) -> Sequence[str]:
    """Returns the values that one item stands for: itself, a range such as 1..20, or * for all."""
    if item == "*":
        if not listed:
            raise InputError(
                f"* cannot list every {field}; give values, or a range such as 5..50:5"
            )
        return listed
    found = _RANGE.search(item)
    if found is None:
        spellings = {fold_name(value): value for value in listed if not value.isdecimal()}
        return [spellings.get(fold_name(item), item)] if item else []
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if step == 0:
        raise InputError(f"the step of {quoted(item)} must be at least 1")
    numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if len(numbers) > CELL_LIMIT:
        raise _too_large()
    return [f"{item[: found.start()]}{number}{item[found.end() :]}" for number in numbers]


def _too_large() -> InputError:
    return InputError(
        f"the sweep is over the limit of {CELL_LIMIT:,} cells; try a step: 0..1000:50"
    )


class Cell(Value, frozen=True):
    """The result for one combination of the varied values."""

    odds: Odds
    tally: Tally | None = None  # None if the odds are exact

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.tally is None else self.tally.interval


@dataclass
class Sweep:
    """The cells of a sweep. They are worked out row by row, and can be shown at any time."""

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
        """Returns how much this axis's second value adds to A's chance, along the other axis."""
        pairs = zip(*self.series(axis), strict=True)
        return [
            second.odds.win - first.odds.win if first and second else None
            for first, second in pairs
        ]

    @property
    def tallies(self) -> list[Tally]:
        return [cell.tally for cell in self.cells if cell.tally is not None]

    def job_at(self, point: Sequence[str]) -> Job:
        """Returns the job for one cell of the sweep, given the cell's value on each axis."""
        # Exact odds average over what a side leaves open, so there a missing side is an empty one.
        mode = get_mode(self.base.mode)
        sides = [{} if side is None and mode.exact_odds else side for side in self.base.fields]
        job = replace(self.base, fields=(sides[0], sides[1]))
        for axis, value in zip(self.axes, point, strict=True):
            job = axis.applied(job, value)
        return job

    def case_at(self, point: Sequence[str]) -> Matchup | Part:
        """What a cell's exact odds and its sides as used are asked of."""
        return self.job_at(point).matchup()

    def figures(self, odds: Odds) -> dict[str, float]:
        """What a cell's record has besides the chances."""
        return {}

    def heading_job(self) -> Job:
        """The job as a heading shows it, with "(varies)" for the varied fields."""
        return self.job_at([_VARIES] * len(self.axes))

    def sides_as_used(self) -> list[list[list[str]]]:
        """For each finished cell and each side: the lines that give the side's numbers."""
        points = islice(self.points(), len(self.cells))
        return [self.case_at(point).sides_as_used() for point in points]

    def check(self) -> None:
        """Raises InputError if any cell's sides are invalid, before the long work begins."""
        for point in self.points():
            try:
                self.check_cell(point)
            except InputError as error:
                pairs = zip(self.axes, point, strict=True)
                where = " and ".join(f"{axis.name}={quoted(value)}" for axis, value in pairs)
                raise InputError(f"with {where}: {error}") from None

    def check_cell(self, point: Sequence[str]) -> None:
        matchup = self.job_at(point).matchup()
        if not matchup.mode.exact_odds:
            matchup.mode.make_setup(*matchup.sides, matchup.variant, Seed.of(0))

    def fill(
        self,
        runner: Runner,
        seed: Seed,
        goal: StoppingRule,
        on_progress: OnProgress = lambda tally, count: None,
    ) -> Iterator[int]:
        """Work out the cells, yielding how many are done."""
        if self.exact:
            work = partial(_exact_cells, type(self)(self.base, self.axes))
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
            record |= self.figures(cell.odds)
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
    return [Cell(sweep.case_at(points[place]).odds()) for place in places]
