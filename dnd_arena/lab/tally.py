"""The totals of many matches, their intervals, and how many matches to play."""

from itertools import zip_longest
from math import ceil, sqrt
from typing import NamedTuple

from msgspec import field

from dnd_arena.core.mode import MatchSummary, Odds
from dnd_arena.core.ruleset import Value

Z_95 = 1.959963984540054


def wilson(count: float, n: int, z: float = Z_95) -> tuple[float, float]:
    """Wilson's interval, at 95% unless `z` is given, for a chance seen `count` times in `n`."""
    centre = (count + z**2 / 2) / (n + z**2)
    reach = z * sqrt(count * (n - count) / n + z**2 / 4) / (n + z**2)
    return 0.0 if count == 0 else centre - reach, 1.0 if count == n else centre + reach


class NotableMatch(NamedTuple):
    """A match worth watching, by its place in the series."""

    place: int
    winner: int | None
    rounds: int
    margin: int


def _closeness(match: NotableMatch) -> tuple[bool, int, int]:
    """The narrowest win sorts first. An ending with no margin to measure sorts last."""
    return match.margin == 0, match.margin, match.place


def _added(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return one | {key: one.get(key, 0) + count for key, count in other.items()} if other else one


class Tally(Value, frozen=True):
    """The totals of some matches. They are integers, so the order of adding changes nothing."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    rounds: int = 0
    rounds_squared: int = 0
    longest: NotableMatch | None = None
    closest: NotableMatch | None = None  # of those that had a winner
    down: tuple[int, ...] = ()  # how often each of the mode's `members` went down
    sums: dict[str, int] = field(default_factory=dict)  # of the summaries' figures
    endings: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, place: int, winner: int | None, summary: MatchSummary) -> "Tally":
        """Makes the tally of one match."""
        rounds = summary.rounds
        match = NotableMatch(place, winner, rounds, summary.margin)
        wins, losses, draws = (int(winner == seat) for seat in (0, 1, None))
        closest = None if draws else match
        sums, endings = dict(summary.figures or {}), {summary.ending: 1} if summary.ending else {}
        more = summary.down, sums, endings
        return cls(wins, losses, draws, rounds, rounds**2, match, closest, *more)

    def __add__(self, other: "Tally") -> "Tally":
        longest = filter(None, (self.longest, other.longest))
        closest = filter(None, (self.closest, other.closest))
        return Tally(
            self.wins + other.wins,
            self.losses + other.losses,
            self.draws + other.draws,
            self.rounds + other.rounds,
            self.rounds_squared + other.rounds_squared,
            min(longest, key=lambda match: (-match.rounds, match.place), default=None),
            min(closest, key=_closeness, default=None),
            tuple(map(sum, zip_longest(self.down, other.down, fillvalue=0))),
            _added(self.sums, other.sums),
            _added(self.endings, other.endings),
        )

    @property
    def n(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def odds(self) -> Odds:
        return Odds(self.wins / self.n, self.losses / self.n, self.draws / self.n)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.n)

    @property
    def error(self) -> float:
        """How far the interval reaches from A's share of wins, on its longer side."""
        low, high = self.interval
        return max(self.odds.win - low, high - self.odds.win)

    @property
    def mean_rounds(self) -> float:
        return self.rounds / self.n

    @property
    def rounds_interval(self) -> tuple[float, float] | None:
        """The normal 95% interval for the mean, once there are two matches to go by."""
        n = self.n
        if n < 2:
            return None
        reach = Z_95 * sqrt((n * self.rounds_squared - self.rounds**2) / (n * n * (n - 1)))
        return max(self.mean_rounds - reach, 0.0), self.mean_rounds + reach


MAX_MATCHES = 10**12
TARGET_ERROR_RANGE = (1e-6, 0.25)

_LARGEST_PILOT = 100_000
# The pilot's share is taken this many standard errors nearer to even. The count then falls short,
# and must be raised, in under 1 series in 100. That moves the mean by about 0.1% of itself.
_CAUTION = 2.5


class StoppingRule(Value, frozen=True):
    """Play `n` matches; or, with an `error`, enough to keep the interval within it, up to `n`.

    Stopping as soon as the interval is narrow would understate a rare outcome, since a series that
    lacks it stops first. So a pilot, played on other dice and not counted, sets the count.
    """

    n: int = MAX_MATCHES
    error: float | None = None

    @classmethod
    def of(cls, n: int | None, error: float | None, default: int) -> "StoppingRule":
        return cls(n or (default if error is None else MAX_MATCHES), error)

    @property
    def pilot_size(self) -> int:
        """How many matches the pilot plays. It is 0 if a pilot could not save any."""
        most = self.count(Tally())
        size = min(ceil(most ** (2 / 3)), _LARGEST_PILOT)
        return size if size + self.count(Tally(wins=size)) < most else 0

    def count(self, evidence: Tally) -> int:
        """Returns how many matches to play, judging by a tally. An empty one assumes even odds."""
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
