"""What is drawn over the map: reach, range, danger, and the traces of the latest step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from dnd_arena.core.grid import Square, distance
from dnd_arena.core.text import SIDE_ROLES, Role, Span
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.ground import line_of_fire
from dnd_arena.modes.tactics.rules.setup import FULL_COVER
from dnd_arena.modes.tactics.rules.state import State

# Where a number may stand beside a character, nearest first.
_BESIDE = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


class Areas(NamedTuple):
    """The parts of the map that are tinted, or marked where there is no colour."""

    reach: frozenset[Square] = frozenset()
    in_range: frozenset[Square] = frozenset()
    # Its nearest and farthest squares, which alone are marked: marking them all hides the map.
    range_ends: frozenset[Square] = frozenset()
    friendly: bool = False  # the range is that of a heal or a boon
    danger_to: int | None = None  # the seat whose enemies' threats are shown


@dataclass(frozen=True)
class Marks:
    areas: Areas = field(default_factory=Areas)
    trail: Mapping[Square, Span] = field(default_factory=dict)  # a path, or a line of fire
    captions: Mapping[Square, Span] = field(default_factory=dict)  # such as -12
    cursor: Square | None = None


@lru_cache(maxsize=8)
def turn_areas(state: State, reach: tuple[int, int]) -> Areas:
    """Where the active character can move, and the range of its weapon."""
    destinations = frozenset(state.destinations(state.active))
    return aiming_areas(state, reach, hostile=True)._replace(reach=destinations)


@lru_cache(maxsize=8)
def aiming_areas(state: State, reach: tuple[int, int], hostile: bool) -> Areas:
    """Where the active character could aim an order. An attack cannot go into full cover."""
    here, ground = state.actor.square, state.ground
    in_range = frozenset(
        square
        for square, terrain in ground.terrain.items()
        if terrain.passable
        and reach[0] <= distance(here, square) <= reach[1]
        and not (hostile and ground.cover(here, square) == FULL_COVER)
    )
    ends = frozenset(square for square in in_range if distance(here, square) in reach)
    return Areas(in_range=in_range, range_ends=ends, friendly=not hostile)


def shot_trail(start: Square, end: Square, role: Role) -> dict[Square, Span]:
    gaps = line_of_fire(end[0] - start[0], end[1] - start[1])
    crossed = (gap[0] for gap in gaps if len(gap) == 1)
    return {(start[0] + x, start[1] + y): role("*") for x, y in crossed}


def path_trail(path: Iterable[Square], role: Role) -> dict[Square, Span]:
    return dict.fromkeys(path, role("○"))


def traces(state: State, happened: Sequence[events.Event]) -> Marks:
    """What a step leaves on the map: footprints, a shot's line, and numbers beside the hurt."""
    trail: dict[Square, Span] = {}
    captions: dict[Square, Span] = {}
    for event in happened:
        match event:
            case events.Moved(unit, path):
                trail = path_trail(path, SIDE_ROLES[state.units[unit].seat])
            case events.Attacked(unit, target):
                attacker = state.units[unit]
                role = SIDE_ROLES[attacker.seat]
                trail = shot_trail(attacker.square, state.units[target].square, role)
            case events.Damaged(unit=unit, damage=damage) if damage:
                captions = _caption(state, unit, Role.CRITICAL(f"-{damage}"))
            case events.Healed(target=target, traits=traits) if traits:
                most = max(trait.amount for trait in traits)
                captions = _caption(state, target, Role.GOOD(f"+{most}"))
    return Marks(trail=trail, captions=captions)


def _caption(state: State, number: int, text: Span) -> dict[Square, Span]:
    """On open ground beside the character, away from others. With none, the log has the number."""

    def crowd(square: Square) -> int:
        others = (unit for n, unit in enumerate(state.units) if n != number and not unit.fate)
        return sum(distance(square, unit.square) == 1 for unit in others)

    (x, y), terrain = state.units[number].square, state.ground.terrain
    around = [(x + dx, y + dy) for dx, dy in _BESIDE]
    free = [square for square in around if square in terrain and is_bare(state, square)]
    return {min(free, key=crowd): text} if free else {}


def is_bare(state: State, square: Square) -> bool:
    """Whether writing over the square hides nothing that matters."""
    terrain = state.ground.terrain[square]
    return terrain.passable and not terrain.cover and state.occupant(square) is None
