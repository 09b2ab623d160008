"""A simulation's result, as JSON, CSV and the Python API give it."""

from dataclasses import asdict, dataclass
from typing import Any

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import Casualty
from dnd_arena.lab.engines import match_seed
from dnd_arena.lab.tally import NotableMatch, Tally


@dataclass(frozen=True)
class MatchToWatch:
    """One match of a simulation, and the command that replays it."""

    seed: str
    winner: int | None
    rounds: int
    margin: int
    command: str


@dataclass(frozen=True)
class Simulation:
    """The result of many matches. Shares are side A's, and intervals are at 95%."""

    win: float
    loss: float
    draw: float
    n: int
    interval: tuple[float, float]
    rounds: float
    rounds_interval: tuple[float, float] | None  # None for one match
    seed: str
    longest: MatchToWatch
    closest: MatchToWatch | None  # None if all were draws
    complete: bool
    target_met: bool | None  # None if no target error was given
    down: tuple[Casualty, ...] | None = None  # None in a mode that does not count who goes down


def summarize(
    tally: Tally, matchup: Matchup, series: Seed, target_met: bool | None, complete: bool = True
) -> Simulation:
    def to_watch(match: NotableMatch) -> MatchToWatch:
        seed = match_seed(series, match.place)
        command = matchup.command(seed)
        return MatchToWatch(seed.text, match.winner, match.rounds, match.margin, command)

    assert tally.longest is not None
    down = None
    if tally.down:
        mode = matchup.mode
        members = mode.members(mode.make_setup(*matchup.sides, matchup.variant, series))
        counts = zip(members, tally.down, strict=True)
        down = tuple(Casualty(*member, count / tally.n) for member, count in counts)
    return Simulation(
        win=tally.odds.win,
        loss=tally.odds.loss,
        draw=tally.odds.draw,
        n=tally.n,
        interval=tally.interval,
        rounds=tally.mean_rounds,
        rounds_interval=tally.rounds_interval,
        seed=series.text,
        longest=to_watch(tally.longest),
        closest=None if tally.closest is None else to_watch(tally.closest),
        complete=complete,
        target_met=target_met,
        down=down,
    )


def json_object(result: Simulation) -> dict[str, Any]:
    optional = ("closest", "target_met", "down")
    fields = asdict(result).items()
    return {name: value for name, value in fields if value is not None or name not in optional}


def csv_row(result: Simulation) -> dict[str, object]:
    low, high = result.interval
    rounds_low, rounds_high = result.rounds_interval or (None, None)
    return {
        "win": result.win,
        "loss": result.loss,
        "draw": result.draw,
        "n": result.n,
        "low": low,
        "high": high,
        "rounds": result.rounds,
        "rounds_low": rounds_low,
        "rounds_high": rounds_high,
        "seed": result.seed,
        **{f"{'ab'[each.side]}.down.{each.name}": each.chance for each in result.down or ()},
    }
