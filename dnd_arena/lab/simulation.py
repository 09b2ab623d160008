"""A series of matches, played to a count or to a precision."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from dnd_arena.core.dice import Seed
from dnd_arena.core.ruleset import Value
from dnd_arena.lab import engines
from dnd_arena.lab.job import Job
from dnd_arena.lab.modes import FAST_LOOPS
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.tally import Z_95, Tally

MAX_MATCHES = 10**12
FIRST_LOOK = 100
# From about this many duels, numba makes up for the time that it takes to load.
WORTH_COMPILING = 50_000


class StoppingRule(Value, frozen=True):
    """Stop after `n` matches, or sooner once the interval's half-width is within `error`."""

    n: int = MAX_MATCHES
    error: float | None = None

    @classmethod
    def of(cls, n: int | None, error: float | None, usual: int) -> "StoppingRule":
        return cls(n or (usual if error is None else MAX_MATCHES), error)

    def expected(self, tally: Tally) -> int:
        """How many matches it will take in all, judging by those so far."""
        if self.error is None:
            return self.n
        # Wilson's centre is never 0 or 1, so one side's clean sweep still asks for more.
        chance = sum(tally.interval) / 2 if tally.n else 0.5
        return max(min(self.n, ceil(chance * (1 - chance) * (Z_95 / self.error) ** 2)), tally.n)

    def next_look(self, tally: Tally) -> int | None:
        """The count at which to look at the tally again, or None if the goal is met.

        It depends on the tally alone, so a run stops at the same match however it is chunked.
        """
        if tally.n >= self.n or (self.error and tally.n and tally.error <= self.error):
            return None
        if self.error is None:
            return self.n
        wanted = min(max(self.expected(tally), ceil(1.02 * tally.n)), 4 * tally.n)
        return min(max(wanted, FIRST_LOOK), self.n)


def simulate(
    job: Job, seed: Seed, goal: StoppingRule, runner: Runner, engine: str = "auto", repeats: int = 0
) -> Iterator[Tally]:
    """The tally as it grows. Each one is that of the series' first so many matches.

    `repeats` says how many more such runs will follow, which may make a faster start-up pay.
    """
    engines.check_engine(engine, job.mode)
    tally = Tally()
    while (stop := goal.next_look(tally)) is not None:
        # Before the first look, a goal of precision cannot tell how much work it is.
        planned = (max(goal.expected(tally), stop) if tally.n else stop) * (1 + repeats)
        small = engine == "auto" and planned < WORTH_COMPILING
        chosen = "python" if small or job.mode not in FAST_LOOPS else engine
        work = partial(engines.play, job, seed, chosen)
        for part in runner.run(
            work, range(tally.n, stop), planned - stop, threaded=engines.compiles(chosen)
        ):
            tally += part
            yield tally
