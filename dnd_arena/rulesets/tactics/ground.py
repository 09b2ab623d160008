"""Walking and cover on a map, whoever stands on it."""

from collections.abc import Iterable
from functools import cache, lru_cache

from dnd_arena.core.grid import Square, neighbours
from dnd_arena.rulesets.tactics.setup import FULL_COVER, Map, Terrain

_UNKNOWN = 255


@cache
def line_of_fire(across: int, down: int) -> tuple[tuple[Square, ...], ...]:
    """What lies between the centres of (0, 0) and (across, down), in order.

    Each entry is one square that the line enters, or the two whose corners it slips between.
    """
    step_x, step_y = (1 if across > 0 else -1), (1 if down > 0 else -1)
    x = y = 0
    crossed: list[tuple[Square, ...]] = []
    while (x, y) != (across, down):
        # Whether the line meets the next column's edge before the next row's, without division.
        lead = (2 * abs(y) + 1) * abs(across) - (2 * abs(x) + 1) * abs(down)
        if lead == 0:
            crossed.append(((x + step_x, y), (x, y + step_y)))
        x += step_x if lead >= 0 else 0
        y += step_y if lead <= 0 else 0
        crossed.append(((x, y),))
    return tuple(crossed[:-1])


def _touches(a: Square, b: Square) -> bool:
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1


class Ground:
    """A map, indexed for the questions that the rules and bots ask thousands of times."""

    def __init__(self, layout: Map) -> None:
        self.width, self.height = layout.width, layout.height
        legend = {terrain.symbol: terrain for terrain in layout.legend}
        self.terrain: dict[Square, Terrain] = {
            (x, y): legend[symbol]
            for y, row in enumerate(layout.rows)
            for x, symbol in enumerate(row)
        }
        # Walking is most of the cost of listing moves, so it is done on the squares' numbers.
        self.squares = list(self.terrain)
        self._exits = [
            [
                y * self.width + x
                for x, y in neighbours(square, self.width, self.height)
                if self.terrain[x, y].passable
            ]
            for square in self.squares
        ]
        self._covers = bytearray([_UNKNOWN]) * len(self.terrain) ** 2

    def walk(self, start: Square, steps: int, blocked: Iterable[Square] = ()) -> dict[Square, int]:
        """Every square within `steps` of `start`, nearest first, with the steps that it takes."""
        rings, squares = enumerate(self.rings(start, steps, blocked)), self.squares
        return {squares[number]: taken for taken, ring in rings for number in ring}

    def rings(self, start: Square, steps: int, blocked: Iterable[Square]) -> list[list[int]]:
        """The places in `squares` of those that take 0 steps to walk to, then 1, and so on."""
        exits, width = self._exits, self.width
        unseen = [True] * len(exits)
        for x, y in (start, *blocked):
            unseen[y * width + x] = False
        ring = [start[1] * width + start[0]]
        rings = [ring]
        while ring and len(rings) <= steps:
            inner, ring = ring, []
            for number in inner:
                for neighbour in exits[number]:
                    if unseen[neighbour]:
                        unseen[neighbour] = False
                        ring.append(neighbour)
            rings.append(ring)
        return rings

    def cover(self, shooter: Square, target: Square) -> int:
        """The target's cover as a percentage: the best that any one obstacle gives it."""
        width, height = self.width, self.height
        index = ((shooter[0] * height + shooter[1]) * width + target[0]) * height + target[1]
        if self._covers[index] == _UNKNOWN:
            self._covers[index] = self._trace(shooter, target)
        return self._covers[index]

    def _trace(self, shooter: Square, target: Square) -> int:
        def shelter(offset: Square) -> int:
            square = (shooter[0] + offset[0], shooter[1] + offset[1])
            cover = self.terrain[square].cover
            if cover in (0, FULL_COVER) or _touches(square, target):
                return cover
            return 0 if _touches(square, shooter) else cover // 2

        best = self.terrain[target].cover
        for gap in line_of_fire(target[0] - shooter[0], target[1] - shooter[1]):
            best = max(best, shelter(gap[0]) if len(gap) == 1 else min(map(shelter, gap)))
            if best == FULL_COVER:
                break
        return best


@lru_cache(maxsize=8)
def ground_of(layout: Map) -> Ground:
    return Ground(layout)
