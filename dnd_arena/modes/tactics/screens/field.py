"""How the map is drawn: the ground and characters, under marks for reach, range and danger."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dnd_arena.core.grid import Square, distance
from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, UNIT_ROLES, Role, Span, Text
from dnd_arena.modes.tactics.content.maps import ZONE_MARK
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.forecast import threats_to
from dnd_arena.modes.tactics.rules.ground import line_of_fire
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Terrain
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.labels import BRACKETS, LEADER_MARK, initial, most_hurt_stat
from dnd_arena.ui.terminal.canvas import Tint
from dnd_arena.ui.widgets.board import Tile

TileSize: TypeAlias = tuple[int, int]  # columns and rows

SMALL = (3, 1)
TILE_SIZES = ((7, 3), (5, 2), (4, 2), SMALL)
ZONE_ROLE, ZONE_GLYPH = Role.GOLD, "░"

# By a terrain's name: its role, and its picture in each of TILE_SIZES with | between the rows.
_ART = {
    "open ground": (Role.FRAME, "       |   ·   |       ", "  ·  |     ", " ·  |    ", " · "),
    "brush": (Role.GOOD, ' "   , |  , "  | "   " ', ' "," |" , "', '"," | , "', '","'),
    "water": (Role.SIDE_A, "~ ~ ~ ~| ~ ~ ~ |~ ~ ~ ~", "~ ~ ~| ~ ~ ", "~ ~ | ~ ~", "~~~"),
    "fence": (Role.GOLD, "       |═══════| ║ ║ ║ ", "═════|║ ║ ║", "════|║ ║ ", "═══"),
    "boulder": (Role.MUTED, "  ▄▄▄  | ▐███▌ | ▀▀▀▀▀ ", " ▄▄▄ |▐███▌", " ▄▄ |▐██▌", "▄█▄"),
    "tree": (Role.GOOD, "  /▲\\  | /▲▲▲\\ |   ║   ", " /▲\\ |/_│_\\", "/▲\\ | ║  ", "/▲\\"),
    "wall": (Role.MUTED, "▓▓▓▓▓▓▓|▓▓▓▓▓▓▓|▓▓▓▓▓▓▓", "▓▓▓▓▓|▓▓▓▓▓", "▓▓▓▓|▓▓▓▓", "▓▓▓"),
}

# Where a number may stand beside a character, nearest first.
_BESIDE = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))

REACH, RANGE, BOTH = Role.SIDE_A("+"), Role.BAD(":"), Role.BAD("•")
DANGER = ("", "!", "2", "3")  # by the number of enemies that threaten a square
_CURSOR = Role.KEY("►"), Role.KEY("◄")


def picture(terrain: Terrain, size: TileSize) -> list[Span]:
    """Return the rows that draw a terrain. One that has no art is drawn with its symbol."""
    if terrain.name not in _ART:
        return [Role.MUTED(terrain.symbol * size[0])] * size[1]
    role, *pictures = _ART[terrain.name]
    return [role(row) for row in pictures[TILE_SIZES.index(size)].split("|")]


def miniature(terrain: Terrain, width: int) -> Span:
    """Return a terrain's one or two cells in the lobby's small picture of a map."""
    (row,) = picture(terrain, SMALL)
    return row.role("·".ljust(width) if terrain.symbol == "." else row.text[1] * width)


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
    """All that is drawn over the ground and the characters."""

    areas: Areas = field(default_factory=Areas)
    trail: Mapping[Square, Span] = field(default_factory=dict)  # a path, or a line of fire
    captions: Mapping[Square, Span] = field(default_factory=dict)  # such as -12
    cursor: Square | None = None


@lru_cache(maxsize=8)
def turn_areas(state: State, reach: tuple[int, int]) -> Areas:
    """Return where the active character can move, and the squares in its weapon's range."""
    destinations = frozenset(state.destinations(state.active))
    return aiming_areas(state, reach, hostile=True)._replace(reach=destinations)


@lru_cache(maxsize=8)
def aiming_areas(state: State, reach: tuple[int, int], hostile: bool) -> Areas:
    """Return the squares in an order's range. A `hostile` one cannot go into full cover."""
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
    """Return the marks that a step leaves: footprints, a shot's line, and damage numbers."""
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
    """Put a number on a bare square beside a character, or nowhere if there is none."""

    def crowd(square: Square) -> int:
        others = (unit for n, unit in enumerate(state.units) if n != number and not unit.fate)
        return sum(distance(square, unit.square) == 1 for unit in others)

    (x, y), terrain = state.units[number].square, state.ground.terrain
    around = [(x + dx, y + dy) for dx, dy in _BESIDE]
    free = [square for square in around if square in terrain and is_bare(state, square)]
    return {min(free, key=crowd): text} if free else {}


def is_bare(state: State, square: Square) -> bool:
    """Return whether a square is open ground with nobody on it, so that text may cover it."""
    terrain = state.ground.terrain[square]
    return terrain.passable and not terrain.cover and state.occupant(square) is None


class Field:
    """Draws the squares of one state. With `colour`, areas are tinted, and without it, marked."""

    def __init__(self, state: State, marks: Marks, size: TileSize, colour: bool) -> None:
        self._marks = marks
        self._base = _base_field(state, marks.areas, size, colour)
        self._changing = {*marks.trail, *marks.captions, marks.cursor}

    def tile(self, square: Square) -> Tile:
        if square not in self._changing:
            return self._base.tile(square)
        marks = self._marks
        at_cursor, caption = square == marks.cursor, marks.captions.get(square)
        if caption and not at_cursor:
            return Tile((caption,), self._base.tile(square).symbol)
        return self._base.draw(square, marks.trail.get(square), at_cursor)


class _BaseField:
    """Draws the squares without the cursor and trail, and keeps them while only those move."""

    def __init__(self, state: State, areas: Areas, size: TileSize, colour: bool) -> None:
        self._state, self._areas, self._size, self._colour = state, areas, size, colour
        self._standing = {u.square: n for n, u in enumerate(state.units) if not u.fate}
        self._fallen = {u.square: SIDE_ROLES[u.seat]("x") for u in state.units if u.fate}
        self._tiles: dict[Square, Tile] = {}

    def tile(self, square: Square) -> Tile:
        if square not in self._tiles:
            self._tiles[square] = self.draw(square, None, at_cursor=False)
        return self._tiles[square]

    def draw(self, square: Square, trail: Span | None, at_cursor: bool) -> Tile:
        """Returns the tile for a square: its character, or its ground with any marks."""
        if (number := self._standing.get(square)) is not None:
            return self._character_tile(number, at_cursor)
        terrain, in_zone = self._state.ground.terrain[square], square in self._state.zone
        if not terrain.passable:
            return _ground_tile(
                terrain, self._size, False, None, Tint.NONE, at_cursor, terrain.symbol
            )
        tint, mark, symbol = self._area(square)
        mark = trail or self._fallen.get(square) or mark
        symbol = (ZONE_MARK if in_zone else terrain.symbol) + symbol
        return _ground_tile(terrain, self._size, in_zone, mark, tint, at_cursor, symbol)

    def _area(self, square: Square) -> tuple[Tint, Span | None, str]:
        """Return a walkable square's tint, its mark, and what plain mode adds to its symbol."""
        areas, colour = self._areas, self._colour
        reachable = square in areas.reach
        symbol = REACH.text * reachable
        in_range = square in areas.in_range
        if areas.danger_to is not None:
            in_range = False
            if threats := threats_to(self._state, areas.danger_to, square):
                count = Role.WARNING(DANGER[len(threats)])
                mark = count if reachable else None if colour else RANGE
                return Tint.RANGE if colour else Tint.NONE, mark, symbol + count.text
        if colour and reachable:
            return Tint.REACH_AND_RANGE if in_range else Tint.REACH, None, symbol
        if colour and in_range:
            return Tint.REACH if areas.friendly else Tint.RANGE, None, symbol
        if in_range and square in areas.range_ends:
            return Tint.NONE, BOTH if reachable else RANGE, symbol
        return Tint.NONE, REACH if reachable else None, symbol

    def _character_tile(self, number: int, at_cursor: bool) -> Tile:
        state, (width, height) = self._state, self._size
        unit = state.units[number]
        name, letter = unit.character.name, initial(unit.character.name)
        opening, closing = tuple(BRACKETS[unit.seat])
        stat = most_hurt_stat(unit)
        left, full = unit.left(stat), unit.full(stat)
        if self._size == SMALL and left < full:
            closing = str(max(10 * left // full, 1))  # tenths
        role = Role.SELECTED if number == state.active else UNIT_ROLES[unit.seat]
        face: Text = role((LEADER_MARK if number in state.leaders else opening) + letter + closing)
        if at_cursor:
            face = _CURSOR[0], face if width > 4 else role(letter), _CURSOR[1]
        rows = [face, bar(left, full, 5 if width > 4 else 3)][:height]
        if height > 2:
            rows.insert(0, SIDE_ROLES[unit.seat](name[: width - 1] if name.isascii() else ""))
        tint = self._area(unit.square)[0] if height > 1 else Tint.NONE
        return Tile(tuple(rows), f"{letter}{unit.seat + 1}", Tint.CURSOR if at_cursor else tint)


_base_field = lru_cache(maxsize=4)(_BaseField)


@lru_cache(maxsize=512)
def _ground_tile(
    terrain: Terrain,
    size: TileSize,
    in_zone: bool,
    mark: Span | None,
    tint: Tint,
    at_cursor: bool,
    symbol: str,
) -> Tile:
    width, height = size
    middle, row_number = (width - 1) // 2, (height - 1) // 2
    rows = [[row.role(cell) for cell in row.text] for row in picture(terrain, size)]
    if in_zone:
        # Brush shows through, since it still gives cover.
        rows = [
            [c if terrain.cover and c.text == '"' else ZONE_ROLE(ZONE_GLYPH) for c in row]
            for row in rows
        ]
    row = rows[row_number]
    row[middle] = mark or row[middle]
    if at_cursor:
        row[middle - 1], row[middle + 1] = _CURSOR
        row[middle] = Role.KEY(row[middle].text)
    return Tile(tuple(map(tuple, rows)), symbol, Tint.CURSOR if at_cursor else tint)
