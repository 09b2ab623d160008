"""Maps: reading one that is drawn in ASCII, and generating one from a seed."""

from typing import NamedTuple

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.fields import quoted
from dnd_arena.core.grid import Square, distance, walk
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

# From opposite corners of any of these the teams are 35 steps apart. The longest first turn of the
# game's own characters strikes at 34: two moves quickened by a Jig, and a shot from the longbow.
_SIZES = ((26, 15), (25, 16), (24, 17))
_STARTS = ((1, 1), (2, 0), (0, 2))
_CLEAR_CORNER = 4  # steps from a team's corner that have no scenery
_CLEAR_MIDDLE = 5  # half steps from the centre that have none, so that there is ground to hold
_TRIES = 120
NAME_PREFIX = "Random "


def squares_marked(drawing: str, mark: str) -> tuple[Square, ...]:
    rows = enumerate(drawing.split())
    return tuple((x, y) for y, row in rows for x, symbol in enumerate(row) if symbol == mark)


def draw_map(name: str, drawing: str) -> Map:
    """Build a map from its rows. A, B and C start one team, and a, b and c the other."""
    first, second = (
        tuple(square for mark in marks for square in squares_marked(drawing, mark))
        for marks in START_MARKS
    )
    cleared = str.maketrans(_MARKS, OPEN * len(_MARKS))
    rows = tuple(row.translate(cleared) for row in drawing.split())
    return Map(name, rows, LEGEND, (first, second))


def drawing_mistakes(drawing: str) -> list[str]:
    """List what is wrong with a user's drawing of a map."""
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


class _Landscape(NamedTuple):
    name: str
    # Each piece is its rows, with a space between them. One listed twice comes twice as often.
    landmarks: tuple[str, ...]  # placed first, while there is room for them
    details: tuple[str, ...]


_LANDSCAPES = (
    _Landscape(
        "Woods",
        ("*T* TT* .*.", ".**T T**. *T..", "T*. **T .T*", "### #..", ".~~ ~~."),
        ("T", "T*", "T. *T", "o", "TT", "** *.", "o*"),
    ),
    _Landscape(
        "Village",
        ("#### #..# #...", "##.# #..# #.##", "### #.. #..", "==== =... =...", "### ..#"),
        ("===", "==", "T", "o", "== =.", "T*", "oo"),
    ),
    _Landscape(
        "Marsh",
        (".~~* ~~~* *~..", "*~~~ T*~~", "~~. ~~* .~T", "**~~ o*~.", "## #."),
        ("T*", "o*", "T", "** *T", "==", "o", "~o"),
    ),
    _Landscape(
        "Crags",
        (".## ##o o..", "o## .#o", "#o. ##. .#o", "oo. .oo", "o~ ~~"),
        ("o", "oo", "o. .o", "o*", "T", "#o", "o"),
    ),
)


def random_map(seed: Seed) -> Map:
    """Generate a map that is the same after a half turn, and so fair to both seats.

    Pieces of scenery never touch, which leaves a way around every one of them.
    """
    dice = seed.keyed("map")
    landscape, size = dice.choice(_LANDSCAPES), dice.choice(_SIZES)
    scenery = _Scenery(*size)
    landmarks = 2 + dice.roll(2)
    for _ in range(_TRIES):
        pieces = landscape.landmarks if scenery.pieces < landmarks else landscape.details
        scenery.try_to_place(_turned(dice.choice(pieces).split(), dice), dice)
    rows = scenery.rows()
    if dice.roll(2) == 1:
        rows.reverse()
    return draw_map(NAME_PREFIX + landscape.name, " ".join(rows))


def _turned(rows: list[str], dice: Dice) -> list[str]:
    """Return a piece of scenery in one of its eight orientations, picked at random."""
    for _ in range(dice.roll(4)):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return rows[::-1] if dice.roll(2) == 1 else rows


class _Scenery:
    """A map being filled. Whatever is put on it is also put on the opposite squares."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self.pieces = 0
        self._symbols: dict[Square, str] = {}
        self._free = {
            (x, y)
            for x in range(width)
            for y in range(height)
            if min(x + y, sum(self._opposite((x, y)))) > _CLEAR_CORNER
            and distance((2 * x, 2 * y), (width - 1, height - 1)) > _CLEAR_MIDDLE
        }
        for square, first, second in zip(_STARTS, *START_MARKS, strict=True):
            self._symbols |= {square: first, self._opposite(square): second}

    def try_to_place(self, piece: list[str], dice: Dice) -> None:
        """Put a piece somewhere, unless it would touch another or its own opposite."""
        # A hollow piece keeps off the map's edge, which would close it.
        edge = OPEN in "".join(piece)
        left = dice.roll(self._width - len(piece[0]) + 1 - 2 * edge) - 1 + edge
        top = dice.roll(self._height - len(piece) + 1 - 2 * edge) - 1 + edge
        symbols = {
            (left + x, top + y): symbol
            for y, row in enumerate(piece)
            for x, symbol in enumerate(row)
        }
        around = {(x + dx, y + dy) for x, y in symbols for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        opposite = {self._opposite(square): symbol for square, symbol in symbols.items()}
        if self._free.issuperset(symbols) and around.isdisjoint(opposite):
            self._symbols |= symbols | opposite
            self._free -= around | set(map(self._opposite, around))
            self.pieces += 1

    def rows(self) -> list[str]:
        """Return the map's rows. A square that nobody could walk to becomes a tree."""
        width, height, symbols = self._width, self._height, self._symbols
        obstacles = {terrain.symbol for terrain in LEGEND if not terrain.passable}
        reached = walk(
            _STARTS[0], width * height, width, height, lambda at: symbols.get(at) not in obstacles
        )

        def symbol(square: Square) -> str:
            drawn = symbols.get(square, OPEN)
            return drawn if square in reached or drawn in obstacles else "T"

        return ["".join(symbol((x, y)) for x in range(width)) for y in range(height)]

    def _opposite(self, square: Square) -> Square:
        return self._width - 1 - square[0], self._height - 1 - square[1]
