"""The tile for each square of the map: its ground or character, under the marks."""

from functools import lru_cache

from dnd_arena.core.grid import Square
from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, UNIT_ROLES, Role, Span, Text
from dnd_arena.modes.tactics.content.drawing import ZONE_MARK
from dnd_arena.modes.tactics.rules.setup import Terrain
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.threat import threats_to
from dnd_arena.modes.tactics.screens.labels import BRACKETS, LEADER_MARK, hurt_stat, initial
from dnd_arena.modes.tactics.screens.marks import Areas, Marks
from dnd_arena.modes.tactics.screens.terrain_art import (
    SMALL,
    ZONE_GLYPH,
    ZONE_ROLE,
    TileSize,
    picture,
)
from dnd_arena.ui.terminal.canvas import Tint
from dnd_arena.ui.widgets.board import Tile

REACH, RANGE, BOTH = Role.SIDE_A("+"), Role.BAD(":"), Role.BAD("•")
DANGER = ("", "!", "2", "3")  # by the number of enemies that threaten a square
_CURSOR = Role.KEY("►"), Role.KEY("◄")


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
    """What stays the same as the cursor moves, which is nearly all of the map."""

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
        if (number := self._standing.get(square)) is not None:
            return self._character(number, at_cursor)
        terrain, in_zone = self._state.ground.terrain[square], square in self._state.zone
        if not terrain.passable:
            return _ground(terrain, self._size, False, None, Tint.NONE, at_cursor, terrain.symbol)
        tint, mark, symbol = self._area(square)
        mark = trail or self._fallen.get(square) or mark
        symbol = (ZONE_MARK if in_zone else terrain.symbol) + symbol
        return _ground(terrain, self._size, in_zone, mark, tint, at_cursor, symbol)

    def _area(self, square: Square) -> tuple[Tint, Span | None, str]:
        """A walkable square's tint, its mark, and what plain mode adds to its symbol."""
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

    def _character(self, number: int, at_cursor: bool) -> Tile:
        state, (width, height) = self._state, self._size
        unit = state.units[number]
        name, letter = unit.character.name, initial(unit.character.name)
        opening, closing = tuple(BRACKETS[unit.seat])
        stat = hurt_stat(unit)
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
def _ground(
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
