"""The table of modes with a fast loop. It is the only shared code here that names a mode."""

from collections.abc import Callable

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import Matchup
from dnd_arena.lab.tally import Tally


def _arena(matchup: Matchup, series: Seed, places: range, compiled: bool) -> Tally:
    from dnd_arena.modes.arena.lab.duels import tally_duels

    if not compiled:
        return tally_duels(*matchup.sides, series.number, places)
    from dnd_arena.modes.arena.lab.compiled import fight_series_compiled

    return tally_duels(*matchup.sides, series.number, places, fight_series_compiled)


# Each tallies the same matches as `Matchup.play` without making events, as Python or compiled.
FAST_LOOPS: dict[str, Callable[[Matchup, Seed, range, bool], Tally]] = {"arena": _arena}
