"""The functions of the public Python API, which `dnd_arena` exports."""

import pickle
from collections import deque
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.core.matchup import GivenSide
from dnd_arena.core.mode import AnyMode, Odds
from dnd_arena.lab.balance import MAX_SIZE, Balance, Plan, Study
from dnd_arena.lab.job import Job
from dnd_arena.lab.parts import find_part_job, find_sweep, part_of
from dnd_arena.lab.reports.balance import balance_json
from dnd_arena.lab.runner import MAX_JOBS, Runner
from dnd_arena.lab.simulation import Simulation, last_tally, summarize
from dnd_arena.lab.simulation import simulate as play_series
from dnd_arena.lab.sweep import Axis, check_axes, listed_axis, parse_axis
from dnd_arena.lab.tally import MAX_MATCHES, TARGET_ERROR_RANGE, StoppingRule
from dnd_arena.modes import DEFAULT_MODE, get_mode
from dnd_arena.scripting.bots import FunctionBot, python_side
from dnd_arena.scripting.game import ContentPaths, Fight, Side, content_paths, fight_of
from dnd_arena.scripting.game import Game as Game
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.replays import find_match
from dnd_arena.storage.store import store_that_warns


def fight(
    a: Side = None,
    b: Side = None,
    *,
    seed: str | int | None = None,
    mode: str = DEFAULT_MODE,
    variant: str | None = None,
    content: ContentPaths = None,
) -> Fight:
    """Play one match. Sides left out are drawn from the seed, and a seed left out is drawn."""
    matchup = _job(a, b, mode, variant, content).matchup()
    return fight_of(matchup.play(Seed.given_or_drawn(seed)))


def replay(source: str | int | PathLike[str]) -> Fight:
    """Play a fight code, a record file or a seed again, as the command `replay` does."""
    text = str(source) if isinstance(source, str | int) else fspath(Path(source).absolute())
    with store_that_warns() as store:
        return fight_of(find_match(store, text, find_matchup()).match)


def odds(
    a: Side,
    b: Side,
    *,
    mode: str = DEFAULT_MODE,
    variant: str | None = None,
    content: ContentPaths = None,
) -> Odds:
    """The exact chances that `a` wins, loses and draws."""
    if get_mode(mode).part_odds:
        return part_of(find_part_job(*_given(a, b, mode, variant, content))).odds()
    return _job(a, b, mode, variant, content).matchup().odds()


def simulate(
    a: Side = None,
    b: Side = None,
    n: int | None = None,
    seed: str | int | None = None,
    mode: str = DEFAULT_MODE,
    *,
    variant: str | None = None,
    content: ContentPaths = None,
    campaign: str | None = None,
    target_error: float | None = None,
    jobs: int = 1,
) -> Simulation:
    """Play `n` matches, or enough for `target_error`, and sum them up. A seed left out is drawn."""
    job = _job(a, b, mode, variant, content).with_campaign(campaign)
    job.matchup()  # checks the sides before any work
    series = Seed.given_or_drawn(seed)
    goal = _goal(n, target_error, job.profile.default_matches)
    with _runner(jobs, job) as runner:
        tally = last_tally(play_series(job, series, goal, runner))
    return summarize(tally, job, series, goal.target_met(tally))


def sweep(
    a: Side = None,
    b: Side = None,
    vary: Mapping[str, object] | None = None,
    mode: str = DEFAULT_MODE,
    *,
    n: int | None = None,
    seed: str | int | None = None,
    variant: str | None = None,
    content: ContentPaths = None,
    target_error: float | None = None,
    jobs: int = 1,
) -> list[dict[str, Any]]:
    """Side A's chances as one or two fields vary: a dict for each cell, with the columns of --csv.

    `vary` is such as {"a.weapon": ["dagger", "mace"], "b.level": range(1, 21)}. Text in place of a
    list is read as --vary reads it, so "*" is every value.
    """
    if not isinstance(vary, Mapping) or not 1 <= len(vary) <= 2:
        raise InputError('vary takes one or two fields, such as {"b.level": range(1, 21)}')
    grid = find_sweep(
        _given(a, b, mode, variant, content),
        map(str, vary),
        lambda found: check_axes([_axis(found, *item) for item in vary.items()]),
    )
    grid.check()
    goal = _goal(n, target_error, grid.base.profile.default_matches_per_cell)
    with _runner(jobs, grid) as runner:
        deque(grid.fill(runner, Seed.given_or_drawn(seed), goal), maxlen=0)
    numeric = [axis.name for axis in grid.axes if axis.numeric]
    return [row | {name: int(row[name]) for name in numeric} for row in grid.flat_records()]


def balance(
    mode: str,
    *,
    n: int | None = None,
    only: str | Iterable[str] = (),
    seed: str | int = 1,
    content: ContentPaths = None,
    jobs: int = 1,
) -> dict[str, Any]:
    """Measure a mode's content against its targets. The result is that of `balance --json`."""
    job, series = _job(None, None, mode, None, content), Seed.of(seed)
    size = Plan.of(job.mode).default_n if n is None else _count("n", n, MAX_SIZE)
    measured = Balance(job.mode, size, series.text)
    parts = only.split(",") if isinstance(only, str) else only
    with _runner(jobs, job) as runner:
        measured.measure(Study(job, size, series, runner), parts)
    return balance_json(measured)


def _given(
    a: Side, b: Side, mode: str, variant: str | None, content: ContentPaths
) -> tuple[GivenSide, GivenSide, str, str | None, Iterable[Path]]:
    return python_side(a), python_side(b), mode, variant, content_paths(content)


def _job(a: Side, b: Side, mode: str, variant: str | None, content: ContentPaths) -> Job:
    return Job.find(*_given(a, b, mode, variant, content))


def _axis(mode: AnyMode, name: str, values: object) -> Axis:
    if isinstance(values, str):
        return parse_axis(mode, f"{name}={values}")
    items = values if isinstance(values, Iterable) else [values]
    return listed_axis(mode, str(name), map(_value_text, items))


def _value_text(value: object) -> str:
    if callable(value):
        return FunctionBot.of(value)
    if not isinstance(value, str | Integral) or isinstance(value, bool):
        raise InputError(f"a varied value is text or a whole number, not {quoted(value)}")
    return str(value)


def _goal(n: int | None, error: float | None, default: int) -> StoppingRule:
    low, high = TARGET_ERROR_RANGE
    if error is not None and not (isinstance(error, Real) and low <= float(error) <= high):
        raise InputError(f"target_error is a fraction from {low:f} to {high}, not {quoted(error)}")
    count = None if n is None else _count("n", n, MAX_MATCHES)
    return StoppingRule.of(count, None if error is None else float(error), default)


def _runner(jobs: int, work: object) -> Runner:
    """Returns a runner with that many jobs, and refuses work that cannot be sent to them."""
    count = _count("jobs", jobs, MAX_JOBS)
    if count > 1:
        try:
            pickle.dumps(work)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise InputError("with jobs, a bot must be a function at the top of a module") from None
    return Runner(count)


def _count(name: str, value: object, most: int) -> int:
    """A whole number, which may be a float such as 1e6."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if number.is_integer() and 1 <= number <= most:
            return int(number)
    raise InputError(f"{name} must be a whole number from 1 to {most:,}, not {quoted(repr(value))}")
