"""Walking and cover on a map, whoever stands on it."""

from collections.abc import Iterable
from functools import cache, lru_cache

from dnd_arena.core.grid import Square, neighbours
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Map, Terrain

_UNKNOWN = 255
_UNREACHED, _BLOCKED = -1, -2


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
        # Walking is most of the cost of listing moves, so it is done on indices into this list.
        self.squares = list(self.terrain)
        self._exits = [
            [
                y * self.width + x
                for x, y in neighbours(square, self.width, self.height)
                if self.terrain[x, y].passable
            ]
            for square in self.squares
        ]
        # A Move walks the squares that were just listed as legal.
        self.flood = lru_cache(maxsize=2)(self._flood)
        self._covers = bytearray([_UNKNOWN]) * len(self.terrain) ** 2

    def walk(self, start: Square, steps: int, blocked: Iterable[Square] = ()) -> dict[Square, int]:
        """Every square within `steps` of `start`, nearest first, with the steps that it takes."""
        reached, taken = self.flood(start, steps, frozenset(blocked))
        return {self.squares[place]: taken[place] for place in reached}

    def path(
        self, start: Square, goal: Square, steps: int, blocked: frozenset[Square]
    ) -> tuple[Square, ...]:
        """The shortest path that `core.grid.path_to` would find, to a goal within `steps`."""
        _, taken = self.flood(start, steps, blocked)
        place = self.place_of(goal)
        path = [goal]
        for step in range(taken[place] - 1, -1, -1):
            place = next(near for near in self._exits[place] if taken[near] == step)
            path.append(self.squares[place])
        return tuple(reversed(path))

    def place_of(self, square: Square) -> int:
        """Its index in `squares`."""
        return square[1] * self.width + square[0]

    def _flood(
        self, start: Square, steps: int, blocked: frozenset[Square]
    ) -> tuple[list[int], list[int]]:
        """The places within `steps`, nearest first, and the steps to each place of the map."""
        exits = self._exits
        taken = [_UNREACHED] * len(exits)
        for square in blocked:
            taken[self.place_of(square)] = _BLOCKED
        reached = [self.place_of(start)]
        taken[reached[0]] = 0
        for place in reached:
            if (further := taken[place] + 1) > steps:
                break
            for neighbour in exits[place]:
                if taken[neighbour] == _UNREACHED:
                    taken[neighbour] = further
                    reached.append(neighbour)
        return reached, taken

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


# A server may have a generated map for each of its matches.
@lru_cache(maxsize=32)
def ground_of(layout: Map) -> Ground:
    return Ground(layout)
