"""The totals of many matches. They are integers, so the order of adding cannot change them."""

from itertools import zip_longest
from math import sqrt
from typing import NamedTuple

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


class Tally(Value, frozen=True):
    wins: int = 0
    losses: int = 0
    draws: int = 0
    rounds: int = 0
    rounds_squared: int = 0
    longest: NotableMatch | None = None
    closest: NotableMatch | None = None  # of those that had a winner
    down: tuple[int, ...] = ()  # how often each of the mode's `members` went down

    @classmethod
    def of(cls, place: int, winner: int | None, summary: MatchSummary) -> "Tally":
        """One match."""
        rounds = summary.rounds
        match = NotableMatch(place, winner, rounds, summary.margin)
        wins, losses, draws = (int(winner == seat) for seat in (0, 1, None))
        closest = None if draws else match
        return cls(wins, losses, draws, rounds, rounds**2, match, closest, summary.down)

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
