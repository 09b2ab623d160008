"""Exact odds of one part of a match, such as a bout: for one pair of sides, or as a sweep."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.matchup import BotSide, GivenSide
from dnd_arena.core.mode import AnyMode, Odds, Part, PartOdds
from dnd_arena.lab.job import Job
from dnd_arena.lab.sweep import Axis, ContentAxis, Sweep
from dnd_arena.modes import get_mode
from dnd_arena.storage.lookup import side_fields


def _part_odds(mode: AnyMode) -> PartOdds:
    assert mode.part_odds is not None
    return mode.part_odds


def find_part_job(
    a: GivenSide, b: GivenSide, mode: str, variant: str | None, content: Iterable[Path]
) -> Job:
    """A job whose side A has the part's fields, and whose side B is an opponent's name."""
    job = Job.find(None, None, mode, variant, content)
    found = job.find_mode()
    part = _part_odds(found)
    if isinstance(a, BotSide) or isinstance(b, BotSide):
        raise InputError("exact odds are for best play, so they take no bot")
    if isinstance(b, str):
        b = {part.opponent: re.sub(rf"(?i)^\s*{part.opponent}\s*=", "", b)}
    a_fields = side_fields(replace(found, fields=part.fields, bare_field=None), "A", a)
    b_fields = side_fields(replace(found, fields={part.opponent: ()}), "B", b)
    return structs.replace(job, fields=(a_fields, b_fields))


def part_of(job: Job) -> Part:
    part, (a, b) = _part_odds(job.find_mode()), job.fields
    if a is None or not b:
        raise InputError(f"give side A ({', '.join(part.fields)}), and then an opponent's name")
    return part.read(a, b[part.opponent])


class PartSweep(Sweep):
    """A sweep whose every cell is one part, solved exactly."""

    @cached_property
    def exact(self) -> bool:
        return True

    @property
    def part_odds(self) -> PartOdds:
        return _part_odds(self.base.find_mode())

    def case_at(self, point: Sequence[str]) -> Part:
        return part_of(self.job_at(point))

    def check_cell(self, point: Sequence[str]) -> None:
        self.case_at(point)

    def figures(self, odds: Odds) -> dict[str, float]:
        return {key: getattr(odds, key) for key in self.part_odds.figures}


def find_sweep(
    given: tuple[GivenSide, GivenSide, str, str | None, Iterable[Path]],
    varied: Iterable[str],
    read_axes: Callable[[AnyMode], tuple[Axis, ...]],
) -> Sweep:
    """The sweep of these sides and varied names. It is of parts if either speaks of one."""
    mode = get_mode(given[2])
    if (part := mode.part_odds) is not None:
        only_there = {*part.fields, part.opponent} - set(mode.fields)
        names = (fold_name(name) for name in varied)
        if given[1] is not None or any(
            n[:2] in ("a.", "b.") and n[2:] in only_there for n in names
        ):
            return _part_sweep(find_part_job(*given), read_axes)
    job = Job.find(*given)
    return Sweep(job, read_axes(job.find_mode()))


def _part_sweep(job: Job, read_axes: Callable[[AnyMode], tuple[Axis, ...]]) -> PartSweep:
    """Reads and checks the axes to vary, and returns the sweep without running it."""
    mode = job.find_mode()
    part = _part_odds(mode)
    axes = read_axes(replace(mode, fields={**part.fields, part.opponent: part.opponents}))
    for axis in axes:
        if not isinstance(axis, ContentAxis) and axis.seat != (axis.field == part.opponent):
            raise InputError(f"there is no {axis.name}; vary {'ba'[axis.seat]}.{axis.field}")
    return PartSweep(job, axes)
