"""A chance of death in words, since 95.9% and 99.9% look alike and are not."""

from dnd_arena.core.text import Span
from dnd_arena.reports.chances import chance_role

_MILLION = 10**6


def one_in(chance: float) -> str:
    """Such as `1 in 24`, to two digits; or `4 in 10`, where `1 in 2` would be too coarse."""
    if chance > 0.25:
        return f"{round(10 * chance)} in 10"
    if chance * _MILLION < 1:
        return "<1 in 1,000,000"
    count = round(1 / chance)
    return f"1 in {round(count, 2 - len(str(count))):,}"


def risk(win: float | None) -> Span:
    """How many of those who take a fight die in it or, if nearly all do, how many live."""
    if win is None:
        return Span("")
    role = chance_role(win)
    if win < 0.15:
        return role(f"{one_in(win)} lives")
    deaths = one_in(1 - win)
    return role(f"{deaths} {'dies' if deaths.startswith(('1 ', '<1 ')) else 'die'}")
