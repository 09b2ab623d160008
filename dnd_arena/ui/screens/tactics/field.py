"""The map: its ground, the characters on it, and the marks for reach, range and what happened."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from dnd_arena.core.grid import Square, distance, neighbours
from dnd_arena.core.text import SIDE_ROLES, Role, Span, Text
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.tactics import events
from dnd_arena.rulesets.tactics.ground import line_of_fire
from dnd_arena.rulesets.tactics.setup import FULL_COVER, Terrain
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.ui.screens.tactics.labels import badge, initial, weakest_pool
from dnd_arena.ui.terminal.canvas import Tint
from dnd_arena.ui.widgets.board import Tile

SMALL, LARGE = (3, 1), (5, 2)
REACH, RANGE, BOTH = Role.SIDE_A("+"), Role.BAD(":"), Role.BAD("•")

# By a terrain's name: its role, its small picture, and the two rows of its large one.
_LOOKS = {
    "open ground": (Role.FRAME, " · ", "  ·  ", "     "),
    "brush": (Role.GOOD, '","', ' "," ', '" , "'),
    "water": (Role.SIDE_A, "~~~", "~ ~ ~", " ~ ~ "),
    "fence": (Role.GOLD, "═══", "═════", "║ ║ ║"),
    "boulder": (Role.MUTED, "▄█▄", " ▄▄▄ ", "▐███▌"),
    "tree": (Role.GOOD, "/▲\\", " /▲\\ ", "/_│_\\"),
    "wall": (Role.MUTED, "▓▓▓", "▓▓▓▓▓", "▓▓▓▓▓"),
}


def look(terrain: Terrain) -> tuple[Role, str, str, str]:
    symbol = terrain.symbol
    return _LOOKS.get(terrain.name, (Role.MUTED, symbol * 3, symbol * 5, symbol * 5))


@dataclass(frozen=True)
class Marks:
    reach: Collection[Square] = ()
    in_range: Collection[Square] = ()
    zone_tint: Tint | None = None  # of the range, while an order is being aimed
    trail: Mapping[Square, Span] = field(default_factory=dict)  # a path, or a line of fire
    captions: Mapping[Square, Span] = field(default_factory=dict)  # such as -12
    cursor: Square | None = None


@lru_cache(maxsize=16)
def squares_in_range(state: State, reach: tuple[int, int], seen: bool = True) -> frozenset[Square]:
    """Where the active character could aim. If it must be `seen`, not into full cover."""
    here, ground = state.actor.square, state.ground
    return frozenset(
        square
        for square, terrain in ground.terrain.items()
        if terrain.passable
        and reach[0] <= distance(here, square) <= reach[1]
        and not (seen and ground.cover(here, square) == FULL_COVER)
    )


def shot_trail(start: Square, end: Square, role: Role) -> dict[Square, Span]:
    gaps = line_of_fire(end[0] - start[0], end[1] - start[1])
    crossed = (gap[0] for gap in gaps if len(gap) == 1)
    return {(start[0] + x, start[1] + y): role("♦") for x, y in crossed}


def path_trail(path: Iterable[Square], role: Role) -> dict[Square, Span]:
    return dict.fromkeys(path, role("○"))


def traces(state: State, happened: Sequence[events.Event]) -> Marks:
    """What a step leaves on the map: footprints, a shot's line, and numbers beside the hurt."""
    trail: dict[Square, Span] = {}
    captions: dict[Square, Span] = {}

    def crowd(square: Square) -> int:
        return sum(distance(square, unit.square) == 1 for unit in state.units if not unit.fate)

    def caption(number: int, text: Span) -> None:
        around = neighbours(state.units[number].square, state.map.width, state.map.height)
        if free := [square for square in around if state.occupant(square) is None]:
            captions[min(free, key=crowd)] = text

    for event in happened:
        match event:
            case events.Moved(unit, path):
                trail = path_trail(path, SIDE_ROLES[state.units[unit].seat])
            case events.Attacked(unit, target):
                attacker = state.units[unit]
                role = SIDE_ROLES[attacker.seat]
                trail = shot_trail(attacker.square, state.units[target].square, role)
            case events.Damaged(unit=unit, damage=damage) if damage:
                caption(unit, Role.CRITICAL(f"-{damage}"))
            case events.Healed(target=target, traits=traits) if traits:
                caption(target, Role.GOOD(f"+{max(trait.amount for trait in traits)}"))
    return Marks(trail=trail, captions=captions)


class Field:
    """Draws each square of one state."""

    def __init__(self, state: State, marks: Marks, size: tuple[int, int]) -> None:
        self._state, self._marks, self._large = state, marks, size == LARGE
        self._terrain = state.ground.terrain
        self._standing = {u.square: n for n, u in enumerate(state.units) if not u.fate}
        self._fallen = {u.square: SIDE_ROLES[u.seat]("x") for u in state.units if u.fate}

    def tile(self, square: Square) -> Tile:
        marks, terrain = self._marks, self._terrain[square]
        reachable, in_range = square in marks.reach, square in marks.in_range
        tint = Tint.REACH if reachable else (in_range and marks.zone_tint) or Tint.NONE
        at_cursor = square == marks.cursor
        if (number := self._standing.get(square)) is not None:
            hostile = self._state.units[number].seat != self._state.actor.seat
            exposed = in_range and hostile and not marks.zone_tint
            return self._character(number, Tint.RANGE if exposed else tint, at_cursor)
        zone = (BOTH if in_range else REACH) if reachable else RANGE if in_range else None
        mark = marks.trail.get(square) or self._fallen.get(square) or zone
        symbol = terrain.symbol + ("+" if reachable else "")
        if not at_cursor and (caption := marks.captions.get(square)):
            return Tile([caption], symbol)
        return _ground(
            terrain, mark if terrain.passable else None, tint, at_cursor, self._large, symbol
        )

    def _character(self, number: int, tint: Tint, at_cursor: bool) -> Tile:
        unit = self._state.units[number]
        name, role = unit.character.name, SIDE_ROLES[unit.seat]
        face: Text = (Role.SELECTED if number == self._state.active else role)(
            badge(name, unit.seat)
        )
        if at_cursor:
            middle = face if self._large else role(initial(name))
            face, tint = (Role.KEY("►"), middle, Role.KEY("◄")), Tint.CURSOR
        pool = weakest_pool(unit)
        rows = [face, bar(unit.left(pool), unit.full(pool), 3)] if self._large else [face]
        return Tile(rows, f"{initial(name)}{unit.seat + 1}", tint)


@lru_cache(maxsize=256)
def _ground(
    terrain: Terrain, mark: Span | None, tint: Tint, at_cursor: bool, large: bool, symbol: str
) -> Tile:
    role, small, top, bottom = look(terrain)
    picture = top if large else small
    half = len(picture) // 2
    row = [role(picture[:half]), mark or role(picture[half]), role(picture[half + 1 :])]
    if at_cursor:
        row[0], row[2], tint = Role.KEY("►"), Role.KEY("◄"), Tint.CURSOR
    return Tile([tuple(row), role(bottom)] if large else [tuple(row)], symbol, tint)
