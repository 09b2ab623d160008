"""Widgets that show text: paragraphs, pictures, tables, sheets and gauges."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from dnd_arena.core.text import Line, Role, Text, line, unstyled
from dnd_arena.ui.canvas import Canvas
from dnd_arena.ui.typeset import clip, fit, joined, recolour, width_of, wrap
from dnd_arena.ui.widgets.base import Block, Content, Widget

COLUMN_GAP = 2


def as_widget(content: Content) -> Widget:
    return content if isinstance(content, Widget) else Words(content)


class Lines(Widget):
    """One row for each text, clipped if it is too long. `align` is <, ^ or >."""

    def __init__(self, *texts: Text, align: str = "<") -> None:
        self.texts = texts
        self.align = align

    def rows(self, width: int) -> Sequence[Text]:
        return self.texts

    def height(self, width: int) -> int:
        return len(self.rows(width))

    def draw(self, canvas: Canvas) -> None:
        for y, row in enumerate(self.rows(canvas.width)[: canvas.height]):
            canvas.put(0, y, fit(row, canvas.width, self.align))

    def blocks(self) -> Iterable[Block]:
        return [Block([text for text in self.texts if unstyled(text)])]


class Words(Lines):
    """Paragraphs, wrapped."""

    def rows(self, width: int) -> Sequence[Text]:
        return [row for text in self.texts for row in wrap(text, width)]


class Art(Lines):
    """A picture, centred as a whole. Plain mode leaves it out."""

    def draw(self, canvas: Canvas) -> None:
        left = (canvas.width - max(map(width_of, self.texts), default=0)) // 2
        for y, row in enumerate(self.texts):
            canvas.put(max(left, 0), y, row)

    def blocks(self) -> Iterable[Block]:
        return ()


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


class Table(Widget):
    """Rows of cells. `align` has <, ^ or > for each column."""

    def __init__(
        self, rows: Sequence[Sequence[Text]], header: Sequence[Text] = (), align: str = ""
    ) -> None:
        heading = [[recolour(cell, Role.MUTED) for cell in header]] if header else []
        self.rows = [*heading, *rows]
        self.align = align

    def height(self, width: int) -> int:
        return len(self.rows)

    def draw(self, canvas: Canvas) -> None:
        for y, row in enumerate(self._lines(canvas.width)):
            canvas.put(0, y, row)

    def blocks(self) -> Iterable[Block]:
        return [Block(list(self._lines(None)))]

    def _lines(self, width: int | None) -> Iterator[Line]:
        widths = column_widths(self.rows, width)
        return (table_row(row, widths, self.align) for row in self.rows)


class Sheet(Table):
    """Labels and their values."""

    def __init__(self, *pairs: tuple[str, Text]) -> None:
        super().__init__([(Role.MUTED(label), value) for label, value in pairs])
        self._pairs = pairs

    def blocks(self) -> Iterable[Block]:
        return [Block([(label and f"{label}: ", value) for label, value in self._pairs if value])]


def bar(value: float, most: float, width: int, role: Role | None = None, marks: str = "■·") -> Line:
    """Empty only at 0, and full only at `most`. With no role, it reddens as it falls."""
    share = min(max(value / most, 0), 1) if most else 0
    filled = ceil(share * width) if share == 1 or width == 1 else ceil(share * (width - 1))
    role = role or (Role.GOOD if share > 0.5 else Role.WARNING if share > 0.25 else Role.BAD)
    return line(role(marks[0] * filled), Role.FRAME(marks[1] * (width - filled)))


class Gauge(Widget):
    """A label, a bar as wide as there is room for, and `value/most`."""

    def __init__(self, label: Text, value: int, most: int, role: Role | None = None) -> None:
        self.label, self.value, self.most, self.role = label, value, most, role

    def height(self, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas) -> None:
        most = f"{self.most:,}"
        figures = f" {self.value:>{len(most)},}/{most}"
        x = canvas.put(0, 0, clip((self.label, " "), canvas.width // 2)) if self.label else 0
        room = max(canvas.width - x - len(figures), 1)
        canvas.put(x, 0, (bar(self.value, self.most, room, self.role, "█░"), figures))

    def blocks(self) -> Iterable[Block]:
        return [Block([(self.label, f" {self.value:,}/{self.most:,}")])]
