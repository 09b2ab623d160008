"""Widgets that show text: paragraphs, pictures, tables and gauges."""

from collections.abc import Iterable, Sequence

from dnd_arena.core.tables import bar, table
from dnd_arena.core.text import Role, Text, unstyled
from dnd_arena.core.typeset import clip, fit, width_of, wrap
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets.base import Block, Content, Widget


def as_widget(content: Content) -> Widget:
    return content if isinstance(content, Widget) else Paragraphs(content)


def _mark_if_cut(rows: Sequence[Text], canvas: Canvas) -> None:
    if canvas.height and any(map(unstyled, rows[canvas.height :])):
        canvas.put(canvas.width - 2, canvas.height - 1, Role.MUTED(" …"))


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
        rows = self.rows(canvas.width)
        for y, row in enumerate(rows[: canvas.height]):
            canvas.put(0, y, fit(row, canvas.width, self.align))
        _mark_if_cut(rows, canvas)

    def blocks(self) -> Iterable[Block]:
        return [Block([text for text in self.texts if unstyled(text)], by_row=True)]


class Paragraphs(Lines):
    """Each text is a paragraph, wrapped to the width."""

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


class Table(Widget):
    """Rows of cells. `align` has <, ^ or > for each column."""

    def __init__(
        self, rows: Sequence[Sequence[Text]], header: Sequence[Text] = (), align: str = ""
    ) -> None:
        self.rows, self.header, self.align = rows, header, align

    def height(self, width: int) -> int:
        return len(self.rows) + bool(self.header)

    def draw(self, canvas: Canvas) -> None:
        rows = table(self.rows, self.header, self.align, canvas.width)
        for y, row in enumerate(rows):
            canvas.put(0, y, row)
        _mark_if_cut(rows, canvas)

    def blocks(self) -> Iterable[Block]:
        return [Block(table(self.rows, self.header, self.align), by_row=True)]


class LabelledValues(Table):
    """Labels and their values."""

    def __init__(self, *pairs: tuple[str, Text]) -> None:
        super().__init__([(Role.MUTED(label), value) for label, value in pairs])
        self._pairs = pairs

    def blocks(self) -> Iterable[Block]:
        rows = [(label and f"{label}: ", value) for label, value in self._pairs if value]
        return [Block(rows, by_row=True)]


class Gauge(Widget):
    """A label, a bar as wide as there is room for, and `value/most`."""

    def __init__(self, label: Text, value: int, most: int, role: Role | None = None) -> None:
        self.label, self.value, self.most, self.role = label, value, most, role

    def height(self, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas) -> None:
        most = f"{self.most:,}"
        numbers = f" {self.value:>{len(most)},}/{most}"
        x = canvas.put(0, 0, clip((self.label, " "), canvas.width // 2)) if self.label else 0
        room = max(canvas.width - x - len(numbers), 1)
        canvas.put(x, 0, (bar(self.value, self.most, room, self.role, "█░"), numbers))

    def blocks(self) -> Iterable[Block]:
        return [Block([(self.label, f" {self.value:,}/{self.most:,}")])]
