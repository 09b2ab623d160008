"""Reading a map that is drawn in ASCII."""

from dnd_arena.core.fields import quoted
from dnd_arena.core.grid import Square
from dnd_arena.modes.tactics.rules.character import require
from dnd_arena.modes.tactics.rules.setup import MAP_LIMIT, Map, Terrain

OPEN, ZONE_MARK = ".", "@"
START_MARKS = ("ABC", "abc")
LEGEND = (
    Terrain(OPEN, "open ground", 0, passable=True),
    Terrain("*", "brush", 20, passable=True),
    Terrain("~", "water", 0, passable=False),
    Terrain("=", "fence", 40, passable=False),
    Terrain("o", "boulder", 60, passable=False),
    Terrain("T", "tree", 80, passable=False),
    Terrain("#", "wall", 100, passable=False),
)
_MARKS = "".join(START_MARKS) + ZONE_MARK
_SYMBOLS = "".join(terrain.symbol for terrain in LEGEND) + _MARKS


def squares_marked(drawing: str, mark: str) -> tuple[Square, ...]:
    rows = enumerate(drawing.split())
    return tuple((x, y) for y, row in rows for x, symbol in enumerate(row) if symbol == mark)


def draw_map(name: str, drawing: str) -> Map:
    """A map from its rows, in which A, B and C start one team, and a, b and c the other."""
    first, second = (
        tuple(square for mark in marks for square in squares_marked(drawing, mark))
        for marks in START_MARKS
    )
    cleared = str.maketrans(_MARKS, OPEN * len(_MARKS))
    rows = tuple(row.translate(cleared) for row in drawing.split())
    return Map(name, rows, LEGEND, (first, second))


def drawing_mistakes(drawing: str) -> list[str]:
    """What is wrong with a user's drawing, square by square."""
    rows = [row.strip() for row in drawing.strip().splitlines()]
    require(rows, "it is empty")
    width = len(rows[0])
    require(
        max(width, len(rows)) <= MAP_LIMIT,
        f"it is {width:,} by {len(rows):,} squares; the limit is {MAP_LIMIT} each way",
    )
    mistakes = []
    for number, row in enumerate(rows, 1):
        if unknown := [symbol for symbol in row if symbol not in _SYMBOLS]:
            symbol = "a space" if unknown[0].isspace() else quoted(unknown[0])
            mistakes.append(f"row {number} has {symbol}; draw with {' '.join(_SYMBOLS)}")
        elif len(row) != width:
            mistakes.append(f"row {number} has {len(row):,} squares, and row 1 has {width}")
    counts = {mark: drawing.count(mark) for mark in "".join(START_MARKS)}
    return mistakes + [
        f"the starting square {mark} must be drawn once, not {count} times"
        for mark, count in counts.items()
        if count != 1
    ]
