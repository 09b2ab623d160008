"""Geometry and path-finding for the games played on squares."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted

# Column and row from the top left corner. (2, 3) is named c4, so a map has at most 26 columns.
Square: TypeAlias = tuple[int, int]


def distance(a: Square, b: Square) -> int:
    """Orthogonal steps between two squares, ignoring whatever stands between them."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def neighbours(square: Square, width: int, height: int) -> Iterator[Square]:
    x, y = square
    for next_x, next_y in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)):
        if 0 <= next_x < width and 0 <= next_y < height:
            yield next_x, next_y


def walk(
    start: Square, steps: int, width: int, height: int, passable: Callable[[Square], bool]
) -> dict[Square, int]:
    """Every square within `steps` of `start`, nearest first, with the steps that it takes."""
    reached = {start: 0}
    frontier = deque([start])
    while frontier:
        square = frontier.popleft()
        if reached[square] == steps:
            break
        for neighbour in neighbours(square, width, height):
            if neighbour not in reached and passable(neighbour):
                reached[neighbour] = reached[square] + 1
                frontier.append(neighbour)
    return reached


def path_to(goal: Square, reached: Mapping[Square, int]) -> tuple[Square, ...]:
    """A shortest path through the result of `walk`, from its start to `goal`."""
    path = [goal]
    while steps := reached[path[-1]]:
        x, y = path[-1]
        around = ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1))
        path.append(next(square for square in around if reached.get(square) == steps - 1))
    return tuple(reversed(path))


def square_name(square: Square) -> str:
    return f"{chr(ord('a') + square[0])}{square[1] + 1}"


def parse_square(text: str, width: int, height: int) -> Square:
    if named := re.fullmatch(r"\s*([a-z])\s*([0-9]{1,2})\s*", text.lower()):
        x, y = ord(named[1]) - ord("a"), int(named[2]) - 1
        if x < width and 0 <= y < height:
            return x, y
    last = square_name((width - 1, height - 1))
    raise InputError(f"{quoted(text)} is not a square; they run from a1 to {last}")
