"""The table of what modes add to a report. It is the only shared code here that names a mode."""

from collections.abc import Iterator

from dnd_arena.core.matchup import Matchup
from dnd_arena.lab.reports.odds import Appendix


def _arena(matchup: Matchup) -> Iterator[Appendix | None]:
    from dnd_arena.modes.arena.report import worth_appendix

    return worth_appendix(matchup)


_APPENDICES = {"arena": _arena}


def appendix_in_steps(matchup: Matchup) -> Iterator[Appendix | None]:
    """None after each short slice of the work; then the mode's appendix, if it has one."""
    if matchup.mode.name in _APPENDICES:
        yield from _APPENDICES[matchup.mode.name](matchup)
