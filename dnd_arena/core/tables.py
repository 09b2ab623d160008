"""Tables and bars as lines of text. Screens draw them on a key, for which rich is too slow."""

from collections.abc import Sequence
from math import ceil

from dnd_arena.core.text import Line, Role, Text, line
from dnd_arena.core.typeset import fit, joined, recolour, width_of

COLUMN_GAP = 2


def column_widths(rows: Sequence[Sequence[Text]], width: int | None) -> list[int]:
    """Each column's widest cell, with the widest columns narrowed until all fit."""
    widths = [0] * max(map(len, rows), default=0)
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], width_of(cell))
    excess = 0 if width is None else sum(widths) + COLUMN_GAP * (len(widths) - 1) - width
    for _ in range(min(excess, sum(widths))):
        widths[widths.index(max(widths))] -= 1
    return widths


def table_row(cells: Sequence[Text], widths: Sequence[int], align: str) -> Line:
    aligned = zip(cells, widths, align.ljust(len(widths), "<"), strict=False)
    return joined((fit(*cell) for cell in aligned), " " * COLUMN_GAP)


def table(
    rows: Sequence[Sequence[Text]],
    header: Sequence[Text] = (),
    align: str = "",
    width: int | None = None,
) -> list[Text]:
    """One line for each row, under the header. `align` has <, ^ or > for each column."""
    heading = [[recolour(cell, Role.MUTED) for cell in header]] if header else []
    widths = column_widths([*heading, *rows], width)
    return [table_row(row, widths, align) for row in (*heading, *rows)]


def bar(value: float, most: float, width: int, role: Role | None = None, marks: str = "■·") -> Line:
    """Empty only at 0, and full only at `most`. With no role, it reddens as it falls."""
    share = min(max(value / most, 0), 1) if most else 0
    filled = ceil(share * width) if share == 1 or width == 1 else ceil(share * (width - 1))
    role = role or (Role.GOOD if share > 0.5 else Role.WARNING if share > 0.25 else Role.BAD)
    return line(role(marks[0] * filled), Role.FRAME(marks[1] * (width - filled)))
