"""The engines that play a chunk of a series of matches. They all give the same Tally."""

from pkgutil import resolve_name

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.splitmix import series_seed
from dnd_arena.core.text import join_with_and
from dnd_arena.lab import extras
from dnd_arena.lab.job import Job
from dnd_arena.lab.tally import Tally
from dnd_arena.modes import get_manifest, manifests

ENGINES = ("auto", "python", "numba")


def match_seed(series: Seed, place: int) -> Seed:
    return Seed.of(series_seed(series.number, place))


def tally_matches(matchup: Matchup, series: Seed, places: range) -> Tally:
    """Whole matches of any mode, played just as `fight` plays them."""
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


def compiles(engine: str) -> bool:
    """Whether the engine means numba on this machine."""
    return engine == "numba" or (engine == "auto" and extras.usable("numba"))


def play(job: Job, series: Seed, engine: str, places: range) -> Tally:
    matchup = job.matchup()
    fast_loop = get_manifest(job.mode).fast_loop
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
