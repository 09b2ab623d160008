"""How many matches a simulation plays: a count, or enough for a target error.

To stop as soon as the interval is narrow enough would understate a rare outcome, since a series
that happens to lack it stops first. So a pilot, played on other dice and then left out, sets the
count beforehand.
"""

from math import ceil

from dnd_arena.core.ruleset import Value
from dnd_arena.lab.tally import Z_95, Tally, wilson

MAX_MATCHES = 10**12
TARGET_ERROR_RANGE = (1e-6, 0.25)

_LARGEST_PILOT = 100_000
# The pilot's share is taken this many standard errors nearer to even. The count then falls short,
# and must be raised, in under 1 series in 100. That moves the mean by about 0.1% of itself.
_CAUTION = 2.5


class StoppingRule(Value, frozen=True):
    """Play `n` matches; or, with an `error`, enough to keep the interval within it, up to `n`."""

    n: int = MAX_MATCHES
    error: float | None = None

    @classmethod
    def of(cls, n: int | None, error: float | None, default: int) -> "StoppingRule":
        return cls(n or (default if error is None else MAX_MATCHES), error)

    @property
    def pilot_size(self) -> int:
        """The matches to play before choosing the count: none, if that could not save any."""
        most = self.count(Tally())
        size = min(ceil(most ** (2 / 3)), _LARGEST_PILOT)
        return size if size + self.count(Tally(wins=size)) < most else 0

    def count(self, evidence: Tally) -> int:
        """The matches to play, judging by `evidence`. With none, it is enough for any chance."""
        if self.error is None:
            return self.n
        rarer = min(evidence.wins, evidence.n - evidence.wins)
        chance = wilson(rarer, evidence.n, _CAUTION)[1] if evidence.n else 0.5
        # Wilson's interval ends at the chance that lies Z_95 of its own standard errors away.
        far_end = min(chance + self.error, 0.5)
        return min(ceil(far_end * (1 - far_end) * (Z_95 / self.error) ** 2), self.n)

    def target_met(self, tally: Tally) -> bool | None:
        """Whether the interval is within the target error. None if there is no target."""
        return None if self.error is None else tally.error <= self.error
