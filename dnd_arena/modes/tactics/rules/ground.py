"""Walking and cover on a map, whoever stands on it."""

from collections.abc import Iterable
from functools import cache, lru_cache

from dnd_arena.core.grid import Square, neighbours
from dnd_arena.modes.tactics.rules.actions import Move
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Map, Terrain

_UNKNOWN = 255
_BLOCKED = -1


@cache
def line_of_fire(across: int, down: int) -> tuple[tuple[Square, ...], ...]:
    """List the squares between the centres of (0, 0) and (across, down), in order.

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
    """Answers questions about walking and cover on one map, quickly. It knows no characters."""

    def __init__(self, layout: Map) -> None:
        size = layout.width, layout.height
        legend = {terrain.symbol: terrain for terrain in layout.legend}
        self.terrain: dict[Square, Terrain] = {
            (x, y): legend[symbol]
            for y, row in enumerate(layout.rows)
            for x, symbol in enumerate(row)
        }
        # Walking is most of the cost of listing moves, so it is done on indices into this list.
        self.squares = list(self.terrain)
        self.places = {square: place for place, square in enumerate(self.squares)}
        self.moves = [Move(square) for square in self.squares]  # shared by every step of a match
        self._exits = [
            [self.places[to] for to in neighbours(at, *size) if self.terrain[to].passable]
            for at in self.squares
        ]
        # A Move walks the squares that were just listed as legal.
        self.flood = lru_cache(maxsize=2)(self._flood)
        self._covers = bytearray([_UNKNOWN]) * len(self.squares) ** 2

    def walk(self, start: Square, steps: int, blocked: Iterable[Square] = ()) -> dict[Square, int]:
        """Return the steps to every square within `steps` of `start`, nearest first."""
        reached, taken = self.flood(start, steps, tuple(blocked))
        return {self.squares[place]: taken[place] or 0 for place in reached}

    def path(
        self, start: Square, goal: Square, steps: int, blocked: tuple[Square, ...]
    ) -> tuple[Square, ...]:
        """Return the shortest path to a goal within `steps`, as `core.grid.path_to` finds it."""
        _, taken = self.flood(start, steps, blocked)
        place, path = self.places[goal], [goal]
        for step in reversed(range(taken[place] or 0)):
            for near in self._exits[place]:
                if taken[near] == step:
                    break
            path.append(self.squares[place := near])
        return tuple(path[::-1])

    def _flood(
        self, start: Square, steps: int, blocked: tuple[Square, ...]
    ) -> tuple[list[int], list[int | None]]:
        """Return the places within `steps`, nearest first, and the steps that each place takes."""
        exits, reached = self._exits, [self.places[start]]
        taken: list[int | None] = [None] * len(exits)
        for square in blocked:
            taken[self.places[square]] = _BLOCKED
        taken[reached[0]] = searched = 0
        for step in range(1, steps + 1):
            frontier, searched = reached[searched:], len(reached)
            if not frontier:
                break
            for place in frontier:
                for near in exits[place]:
                    if taken[near] is None:
                        taken[near] = step
                        reached.append(near)
        return reached, taken

    def cover(self, shooter: Square, target: Square) -> int:
        """Return the target's cover as a percentage: the best that any one obstacle gives it."""
        index = self.places[shooter] * len(self.squares) + self.places[target]
        if self._covers[index] == _UNKNOWN:
            self._covers[index] = self._cover_along_shot(shooter, target)
        return self._covers[index]

    def _cover_along_shot(self, shooter: Square, target: Square) -> int:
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
