"""Playing a series of matches with one of the engines, and summing it up."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Any, TypeAlias

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import Casualty
from dnd_arena.core.splitmix import series_seed
from dnd_arena.core.text import join_with_and
from dnd_arena.lab import extras
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.tally import NotableMatch, StoppingRule, Tally
from dnd_arena.modes import get_manifest, manifests

ENGINES = ("auto", "python", "numba")


def match_seed(series: Seed, place: int) -> Seed:
    return Seed.of(series_seed(series.number, place))


def tally_matches(matchup: Matchup, series: Seed, places: range) -> Tally:
    """Plays the series' matches at these places just as `fight` would, and totals them."""
    tally = Tally()
    for place in places:
        match = matchup.play(match_seed(series, place))
        assert match.outcome is not None
        tally += Tally.of(place, match.outcome.winner, matchup.mode.measure(match.state))
    return tally


def _tally_batch(matchup: Matchup, series: Seed, places: range) -> Tally:
    """The same as `tally_matches`, for a mode that can play many matches at once."""
    assert matchup.mode.play_batch is not None
    setup = matchup.mode.make_setup(*matchup.sides, matchup.variant, series)
    results = matchup.mode.play_batch(setup, [series_seed(series.number, at) for at in places])
    return sum((Tally.of(at, *result) for at, result in zip(places, results, strict=True)), Tally())


def _tally_campaigns(matchup: Matchup, name: str, series: Seed, places: range) -> Tally:
    assert matchup.mode.campaigns is not None
    play_one = partial(matchup.mode.campaigns.play, name, matchup.sides)
    each = (Tally.of(at, *play_one(match_seed(series, at), matchup.play_out)) for at in places)
    return sum(each, Tally())


def compiles(engine: str) -> bool:
    """Returns whether this choice of engine runs numba here."""
    return engine == "numba" or (engine == "auto" and extras.usable("numba"))


def play(job: Job, series: Seed, engine: str, places: range) -> Tally:
    """Totals the series' matches at these places, in the quickest way that the mode has."""
    matchup = job.matchup()
    fast_loop = get_manifest(job.mode).fast_loop
    if job.campaign:
        return _tally_campaigns(matchup, job.campaign, series, places)
    if matchup.mode.play_batch:
        return _tally_batch(matchup, series, places)
    if fast_loop is None:
        return tally_matches(matchup, series, places)
    if compiles(engine):
        extras.require("numba", "--engine numba")
    tally: Tally = resolve_name(fast_loop)(matchup, series, places, compiles(engine))
    return tally


def check_engine(engine: str, mode: str) -> None:
    if engine == "numba":
        if not get_manifest(mode).fast_loop:
            only = join_with_and([name for name, each in manifests().items() if each.fast_loop])
            raise InputError(f"the numba engine plays {only} only; use --engine python for {mode}")
        extras.require("numba", "--engine numba")


# From about this many matches, numba makes up for the time that it takes to load.
WORTH_COMPILING = 50_000

# Called with the tally so far and the number of matches planned, during the pilot too.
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
    """Plays a series of matches, and yields the running total after each chunk of them.

    `repeats` is how many like simulations will follow. More make workers or numba worth starting.
    """
    check_engine(engine, job.mode)

    def play_on(series: Seed, tally: Tally, count: int) -> Iterator[Tally]:
        planned = count * (1 + repeats)
        small = engine == "auto" and planned < WORTH_COMPILING
        chosen = "python" if small or not get_manifest(job.mode).fast_loop else engine
        work = partial(play, job, series, chosen)
        places = range(tally.n, count)
        on_progress(tally, count)
        threaded, least = compiles(chosen), job.profile.smallest_batch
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
    longest: MatchToWatch | None  # None for campaigns, which no command replays
    closest: MatchToWatch | None  # None if all were draws
    complete: bool
    target_met: bool | None  # None if no target error was given
    sides: tuple[tuple[str, ...], ...]  # each side's numbers as the rules used them, in lines
    down: tuple[Casualty, ...] | None = None  # None in a mode that does not count who goes down

    @property
    def figures(self) -> dict[str, Any]:
        """What only this mode reports, such as a mean score. Each is also an attribute."""
        return {key: value for key, value in vars(self).items() if key not in self.__match_args__}


def summarize(
    tally: Tally, job: Job, series: Seed, target_met: bool | None, complete: bool = True
) -> Simulation:
    """Turns a tally into the simulation's result, with its intervals and matches to watch."""
    matchup, profile = job.matchup(), job.profile

    def to_watch(match: NotableMatch | None) -> MatchToWatch | None:
        if match is None or job.campaign:
            return None
        seed = match_seed(series, match.place)
        command = matchup.command(seed)
        return MatchToWatch(seed.text, match.winner, match.rounds, match.margin, command)

    figures: dict[str, Any] = {key: tally.sums[key] / tally.n for key in profile.means}
    if profile.endings:
        commonest = sorted(tally.endings.items(), key=lambda item: (-item[1], item[0]))
        figures[profile.endings[0]] = dict(commonest)
    down = None
    if tally.down:
        mode = matchup.mode
        members = mode.members(mode.make_setup(*matchup.sides, matchup.variant, series))
        counts = zip(members, tally.down, strict=True)
        down = tuple(Casualty(*member, count / tally.n) for member, count in counts)
    result = Simulation(
        win=tally.odds.win,
        loss=tally.odds.loss,
        draw=tally.odds.draw,
        n=tally.n,
        interval=tally.interval,
        rounds=tally.mean_rounds,
        rounds_interval=tally.rounds_interval,
        seed=series.text,
        longest=to_watch(tally.longest),
        closest=to_watch(tally.closest),
        complete=complete,
        target_met=target_met,
        sides=((), ()) if job.campaign else tuple(map(tuple, matchup.sides_as_used())),
        down=down,
    )
    vars(result).update(figures)
    return result


def json_object(result: Simulation) -> dict[str, Any]:
    optional = ("longest", "closest", "target_met", "down")
    fields = asdict(result) | result.figures
    return {name: each for name, each in fields.items() if each is not None or name not in optional}


def csv_row(result: Simulation) -> dict[str, object]:
    low, high = result.interval
    rounds_low, rounds_high = result.rounds_interval or (None, None)
    figures: dict[str, object] = {}
    for key, value in result.figures.items():
        is_table = isinstance(value, dict)
        figures |= {f"{key}.{name}": n for name, n in value.items()} if is_table else {key: value}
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
        **figures,
    }
