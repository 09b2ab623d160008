"""Sets of squares as the bits of an integer, for the planner's many path searches."""

from collections.abc import Iterable
from functools import cache

from dnd_arena.core.grid import Square, distance
from dnd_arena.rulesets.skirmish.board import SQUARES
from dnd_arena.rulesets.skirmish.state import WIDTH

_ROW = WIDTH + 1  # a spare column stops a step from wrapping round the edge
BIT = {(x, y): 1 << (y * _ROW + x) for x, y in SQUARES}


def mask(squares: Iterable[Square]) -> int:
    return sum(BIT[square] for square in squares)


EVERYWHERE = mask(SQUARES)


@cache
def ring(centre: Square, reach: range) -> int:
    return mask(square for square in SQUARES if distance(centre, square) in reach)


def spread(start: int, steps: int, passable: int) -> int:
    """The squares within `steps` of `start`."""
    for _ in range(steps):
        start |= (start << 1 | start >> 1 | start << _ROW | start >> _ROW) & passable
    return start
