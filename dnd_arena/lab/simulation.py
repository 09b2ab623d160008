"""A series of matches, played to a count or to a target error."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from dnd_arena.core.dice import Seed
from dnd_arena.lab import engines
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.stopping import StoppingRule
from dnd_arena.lab.tally import Tally
from dnd_arena.modes import get_manifest

# From about this many matches, numba makes up for the time that it takes to load.
WORTH_COMPILING = 50_000

# Takes the tally so far, a pilot's too, and the count that it is on its way to.
OnProgress: TypeAlias = Callable[[Tally, int], None]


def simulate(
    job: Job,
    seed: Seed,
    goal: StoppingRule,
    runner: Runner,
    engine: str = "auto",
    repeats: int = 0,
    on_progress: OnProgress = lambda tally, count: None,
) -> Iterator[Tally]:
    """The tally as it grows. Each one is that of the series' first so many matches.

    `repeats` says how many more such simulations will follow, which may make workers or numba pay.
    """
    engines.check_engine(engine, job.mode)

    def play_on(series: Seed, tally: Tally, count: int) -> Iterator[Tally]:
        planned = count * (1 + repeats)
        small = engine == "auto" and planned < WORTH_COMPILING
        chosen = "python" if small or not get_manifest(job.mode).fast_loop else engine
        work = partial(engines.play, job, series, chosen)
        places = range(tally.n, count)
        on_progress(tally, count)
        threaded, least = engines.compiles(chosen), job.profile.smallest_batch
        for part in runner.run(work, places, planned - count, threaded, least):
            tally += part
            on_progress(tally, count)
            yield tally

    tally = pilot = Tally()
    if goal.pilot_size:
        pilot = last_tally(play_on(seed.child("pilot"), pilot, goal.pilot_size))
    count = goal.count(pilot)
    while tally.n < count:
        for tally in play_on(seed, tally, count):  # noqa: B020 (it goes on from the last one)
            yield tally
        if goal.target_met(tally) is False:
            count = goal.count(tally)


def last_tally(tallies: Iterator[Tally]) -> Tally:
    """Plays a simulation to its end."""
    return deque(tallies, maxlen=1)[0]
