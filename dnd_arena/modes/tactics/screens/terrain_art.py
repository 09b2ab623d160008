"""How each kind of ground is drawn, at each size of square."""

from typing import TypeAlias

from dnd_arena.core.text import Role, Span
from dnd_arena.modes.tactics.rules.setup import Terrain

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


def picture(terrain: Terrain, size: TileSize) -> list[Span]:
    """Its rows. A record may have ground of its own, which is drawn with its symbol."""
    if terrain.name not in _ART:
        return [Role.MUTED(terrain.symbol * size[0])] * size[1]
    role, *pictures = _ART[terrain.name]
    return [role(row) for row in pictures[TILE_SIZES.index(size)].split("|")]


def miniature(terrain: Terrain, width: int) -> Span:
    """For the lobby's picture of a whole map."""
    (row,) = picture(terrain, SMALL)
    return row.role("·".ljust(width) if terrain.symbol == "." else row.text[1] * width)
