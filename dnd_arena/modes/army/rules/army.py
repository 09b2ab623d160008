"""An army, and a battle between two of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, groupby
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from msgspec import Meta

from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name, distinct_names, join_with_and
from dnd_arena.modes.army.rules.units import STAT_LIMIT, Unit

Variant: TypeAlias = Literal["line", "stack"]
# The default comes first. Codes hold places in this table, so it only ever grows at the end.
VARIANTS: tuple[Variant, ...] = ("line", "stack")

UNIT_LIMIT = 1_000_000
KIND_LIMIT = 1000
SQUAD_LIMIT = 100_000
VOLLEY_LIMIT = 400_000
TOO_LONG = (
    f"this battle is over the limit of {VOLLEY_LIMIT:,} volleys; "
    "give its units more attack, fewer hit points or closer cooldowns"
)

Place = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=1)]


class Squad(NamedTuple):
    """Counts units of one kind that stand together in the line."""

    unit: Unit
    size: int


class Army(Value, frozen=True):
    name: Name
    units: Annotated[tuple[Unit, ...], Meta(max_length=KIND_LIMIT)]
    # From the front: a place in `units`, and how many. This keeps a long line's record small.
    line: tuple[tuple[Place, Count], ...]

    def __post_init__(self) -> None:
        if not self.size:
            raise InputError("an army needs at least one unit")
        if self.size > UNIT_LIMIT:
            raise InputError(f"the army has {self.size:,} units; the limit is {UNIT_LIMIT:,}")
        if len(self.line) > SQUAD_LIMIT:
            raise InputError(
                f"the army has {len(self.line):,} squads; the limit is {SQUAD_LIMIT:,}"
            )
        if {place for place, _ in self.line} != set(range(len(self.units))):
            raise InputError("the army's line does not match its list of units")

    @classmethod
    def of(cls, name: str, squads: Iterable[tuple[Unit, int]]) -> Self:
        """Make an army of these squads, joining neighbours of the same kind."""
        places: dict[Unit, int] = {}
        line = tuple(
            (places.setdefault(unit, len(places)), sum(size for _, size in run))
            for unit, run in groupby(squads, key=lambda squad: squad[0])
        )
        return cls(name, tuple(places), line)

    @property
    def squads(self) -> list[Squad]:
        return [Squad(self.units[place], size) for place, size in self.line]

    @property
    def size(self) -> int:
        return sum(size for _, size in self.line)

    @property
    def cost(self) -> int:
        return sum(self.units[place].cost * size for place, size in self.line)

    @property
    def hit_points(self) -> int:
        return sum(self.units[place].hit_points * size for place, size in self.line)


class Battle(Value, frozen=True):
    variant: Variant
    armies: tuple[Army, Army]

    def __post_init__(self) -> None:
        for label, army in zip("AB", self.armies, strict=True):
            if self.variant == "stack" and len(army.line) > 1:
                raise InputError(
                    f"in stack an army is one kind of unit, and side {label} has "
                    f"{describe(army.squads)}; use the variant line"
                )
        if self._fewest_volleys() > VOLLEY_LIMIT:
            raise InputError(TOO_LONG)

    @property
    def names(self) -> tuple[str, str]:
        return distinct_names(self.armies[0].name, self.armies[1].name)

    def _fewest_volleys(self) -> int:
        """Return a lower bound on the volleys, by taking both armies at full strength."""
        a, b = self.armies
        ticks = min(_fewest_ticks(a, b), _fewest_ticks(b, a))
        return sum(ticks // army.units[army.line[-1][0]].cooldown for army in self.armies)


def _fewest_ticks(army: Army, target: Army) -> int:
    scale = STAT_LIMIT**2  # keeps the fractions of damage a tick
    rates = [unit.attack * scale // unit.cooldown + 1 for unit in army.units]
    return target.hit_points * scale // sum(rates[place] * size for place, size in army.line)


class Roster:
    """Looks up who stands where in an army. Units fall from the front, in order."""

    def __init__(self, army: Army) -> None:
        self._squads = army.squads
        self._starts = [0, *accumulate(squad.size for squad in self._squads)]
        self.size = self._starts[-1]

    def between(self, start: int, stop: int) -> list[Squad]:
        """Return the units from place `start` up to `stop`, counted from 0 at the front."""
        squads = []
        index = bisect_right(self._starts, start) - 1
        while start < stop:
            end = min(stop, self._starts[index + 1])
            squads.append(Squad(self._squads[index].unit, end - start))
            start, index = end, index + 1
        return squads

    def front(self, left: int, most: int) -> list[Squad]:
        """Return the first `most` squads of the `left` units that still stand."""
        index = bisect_right(self._starts, self.size - left) - 1
        return self.between(self.size - left, self._starts[min(index + most, len(self._squads))])

    def wounds(self, left: int, hit_points: int) -> int:
        """Return the front unit's lost hit points, when `left` units share `hit_points`."""
        index = bisect_right(self._starts, self.size - left) - 1
        (unit, size), *_ = self.front(left, 1)
        return self._hit_points_behind[index] + unit.hit_points * size - hit_points

    @cached_property
    def _hit_points_behind(self) -> list[int]:
        rear_first = (unit.hit_points * size for unit, size in reversed(self._squads[1:]))
        return [0, *accumulate(rear_first)][::-1]

    def survivors(self, left: int) -> list[Squad]:
        return self.between(self.size - left, self.size)


def cost_of(squads: Iterable[Squad]) -> int:
    return sum(unit.cost * size for unit, size in squads)


def tally(squads: Iterable[Squad]) -> Counter[Unit]:
    """Count the units of each kind, in order of first appearance."""
    counts: Counter[Unit] = Counter()
    for unit, size in squads:
        counts[unit] += size
    return counts


def describe(squads: Iterable[Squad], most: int = 4) -> str:
    """Write squads as `1 Goliath and 4 Marines`, naming at most `most` kinds."""
    kinds = [(unit, size) for unit, size in tally(squads).items() if size]
    if len(kinds) <= most:
        return join_with_and([unit.counted(size) for unit, size in kinds])
    others = sum(size for _, size in kinds[most - 1 :])
    return join_with_and(
        [*(unit.counted(size) for unit, size in kinds[: most - 1]), f"{others:,} others"]
    )
