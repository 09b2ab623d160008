"""The maps. Each looks the same after a half turn, so that neither seat has the better ground."""

from dnd_arena.rulesets.tactics.setup import Map, Terrain

LEGEND = (
    Terrain(".", "open ground", 0, passable=True),
    Terrain("*", "brush", 20, passable=True),
    Terrain("~", "water", 0, passable=False),
    Terrain("=", "fence", 40, passable=False),
    Terrain("o", "boulder", 60, passable=False),
    Terrain("T", "tree", 80, passable=False),
    Terrain("#", "wall", 100, passable=False),
)


def draw_map(name: str, picture: str) -> Map:
    """A map from its picture, in which A, B and C start one team, and a, b and c the other."""
    rows = picture.split()
    marks = {mark: (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)}
    first, second = (tuple(marks[m] for m in team if m in marks) for team in ("ABC", "abc"))
    cleared = str.maketrans("ABCabc", "......")
    return Map(name, tuple(row.translate(cleared) for row in rows), LEGEND, (first, second))


_COURTYARD = """
    ...**....o.....
    .B.#..=......*.
    ...#..=...T....
    ...#........#..
    .A.#.o.~...*#c.
    ...o..~~~..o...
    .C#*...~.o.#.a.
    ..#........#...
    ....T...=..#...
    .*......=..#.b.
    .....o....**...
"""

_RUINS = """
    ..**....#.....T...**.
    .B..##..#..o.......*.
    ....#.......**..##...
    .A..#..==..#.....#...
    .C..#......#..o..#...
    ..o.#..T.**......#...
    ...#......**.T..#.o..
    ...#..o..#......#..c.
    ...#.....#..==..#..a.
    ...##..**.......#....
    .*.......o..#..##..b.
    .**...T.....#....**..
"""

_FORD = """
    ..T....**.....~~..T....T..
    ......T**.....~~.....**...
    .B..#.........~~..o..**...
    ....#...o.............T...
    .A..#.....==..............
    ....##.......~~...###.#...
    .C...#..T....~~...#...#...
    ...**........~~...#.......
    ..T**..o....~~....##.##...
    .........=..**..o.......T.
    .T.......o..**..=.........
    ...##.##....~~....o..**T..
    .......#...~~........**...
    ...#...#...~~....T..#...c.
    ...#.###...~~.......##....
    ..............==.....#..a.
    ...T.............o...#....
    ...**..o..~~.........#..b.
    ...**.....~~.....**T......
    ..T....T..~~.....**....T..
"""

MAPS = {
    name: draw_map(name, picture)
    for name, picture in (("Courtyard", _COURTYARD), ("Ruins", _RUINS), ("Ford", _FORD))
}
