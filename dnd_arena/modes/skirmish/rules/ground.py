"""A battle's map, and path-finding on it. A set of squares is a mask: one bit for each."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_

from dnd_arena.core.grid import Square, distance

OPEN, ROCK, MUD, TREES, EXIT = ".", "#", "~", "^", ">"
GROUND_NAMES = {OPEN: "open", ROCK: "rock", MUD: "mud", TREES: "trees", EXIT: "exit"}
MAX_WIDTH, MAX_HEIGHT = 8, 10  # the most that an 80x24 window shows

ROW_BITS = MAX_WIDTH + 1  # a spare column stops a step from wrapping round the edge
BIT = {(x, y): 1 << (y * ROW_BITS + x) for y in range(MAX_HEIGHT) for x in range(MAX_WIDTH)}
_SQUARE = {bit: square for square, bit in BIT.items()}


def mask(squares: Iterable[Square]) -> int:
    """Return the squares as one integer, with a bit set for each."""
    return sum(BIT[square] for square in squares)


def squares_in(bits: int) -> list[Square]:
    """List the squares of a mask, row by row from the top left."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(_SQUARE[lowest])
        bits ^= lowest
    return found


@cache
def ring(centre: Square, reach: range) -> int:
    """Return the mask of the squares whose distance from `centre` is in `reach`."""
    return mask(square for square in BIT if distance(centre, square) in reach)


@cache
def rings(reaches: tuple[range, ...]) -> dict[Square, int]:
    """Map each square to the mask of the squares within any of `reaches` from it."""
    return {at: reduce(or_, (ring(at, reach) for reach in reaches), 0) for at in BIT}


def map_problem(rows: Sequence[str]) -> str | None:
    """Return why these rows are not a valid map, or None if they are."""
    if not 1 <= len(rows) <= MAX_HEIGHT:
        return f"a map has 1 to {MAX_HEIGHT} rows, not {len(rows)}"
    if not 2 <= len(rows[0]) <= MAX_WIDTH:
        return f"a map has 2 to {MAX_WIDTH} columns, not {len(rows[0])}"
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            return f"row {number} has {len(row)} squares, and row 1 has {len(rows[0])}"
        if odd := [mark for mark in row if mark not in GROUND_NAMES]:
            legend = ", ".join(f"{mark} {name}" for mark, name in GROUND_NAMES.items())
            return f"row {number} has {odd[0]!r}; the kinds of ground are {legend}"
    return None


class Ground:
    """Finds paths on one map. Rock cannot be entered, and mud takes two steps to enter."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self.mud, self.trees, self.exits = map(self._marked, (MUD, TREES, EXIT))
        self.firm = self._marked(OPEN + TREES + EXIT)
        self.passable = self.firm | self.mud
        # A move is listed and then walked, and both need the same layers.
        self.layers = lru_cache(maxsize=64)(self._layers)

    def reach(self, start: int, steps: int, blocked: int) -> int:
        """Return the mask of squares within `steps` of `start` that avoids `blocked`."""
        firm, mud, wading = self.firm & ~blocked, self.mud & ~blocked, 0
        for _ in range(steps):
            near = start << 1 | start >> 1 | start << ROW_BITS | start >> ROW_BITS
            start |= near & firm | wading
            wading = near & mud
        return start

    def _layers(self, start: int, steps: int, blocked: int = 0) -> list[int]:
        """Return a mask of the squares that take exactly 0, 1, ... `steps` to walk to."""
        found, edge, seen, wading = [start], start, start | blocked, 0
        for _ in range(steps):
            if not (edge or wading):
                break
            near = (edge << 1 | edge >> 1 | edge << ROW_BITS | edge >> ROW_BITS) & ~seen
            seen |= near
            edge, wading = near & self.firm | wading, near & self.mud
            found.append(edge)
        return found

    def path(self, start: Square, goal: Square, steps: int, blocked: int) -> tuple[Square, ...]:
        """Return a shortest path from `start` to `goal`, which must be within `steps`."""
        layers, bit = self.layers(BIT[start], steps, blocked), BIT[goal]
        path, left = [goal], 0
        while not layers[left] & bit:
            left += 1
        while left:
            left -= 2 if bit & self.mud else 1
            before = (bit >> ROW_BITS | bit >> 1 | bit << 1 | bit << ROW_BITS) & layers[left]
            bit = before & -before  # records depend on this order: up, left, right, down
            path.append(_SQUARE[bit])
        return tuple(path[::-1])

    def _marked(self, marks: str) -> int:
        return mask(square for square, mark in self.marks.items() if mark in marks)


@lru_cache(maxsize=32)
def ground_of(rows: tuple[str, ...]) -> Ground:
    return Ground(rows)


@lru_cache(maxsize=256)
def steps_from(ground: Ground, origin: int) -> dict[Square, int]:
    """Map each square that can be walked to, to its steps from the nearest of `origin`."""
    layers = ground.layers(origin & ground.passable, 2 * len(BIT))
    return {square: steps for steps, layer in enumerate(layers) for square in squares_in(layer)}
