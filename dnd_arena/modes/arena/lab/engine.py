"""The lab's fast loop for arena duels."""

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import Matchup
from dnd_arena.lab.tally import Tally
from dnd_arena.modes.arena.lab.duels import tally_duels


def tally_series(matchup: Matchup, series: Seed, places: range, compiled: bool) -> Tally:
    """Tally the same duels as `Matchup.play` without making events, as Python or compiled."""
    if not compiled:
        return tally_duels(*matchup.sides, series.number, places)
    from dnd_arena.modes.arena.lab.compiled import fight_series_compiled

    return tally_duels(*matchup.sides, series.number, places, fight_series_compiled)
