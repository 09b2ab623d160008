"""Widgets that ask for something: menus and prompts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dnd_arena.core.text import Role, Text, line
from dnd_arena.core.typeset import cells, recolour, width_of
from dnd_arena.reports.tables import column_widths, table_row
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets.base import Block, Widget


class Choice(NamedTuple):
    key: str
    label: Text
    cells: Sequence[Text] = ()  # further columns
    dim: bool = False


class Menu(Widget):
    """Choices as `a. Label`, which scroll to keep the cursor in view. A click presses the key."""

    def __init__(
        self,
        choices: Sequence[Choice],
        cursor: int | None,
        header: Sequence[Text] = (),
        align: str = "",
    ) -> None:
        self._choices, self._cursor, self._align = choices, cursor, align
        self._header = [recolour(cell, Role.MUTED) for cell in header]
        self._key_width = max((len(choice.key) for choice in choices), default=0)

    def height(self, width: int) -> int:
        return len(self._choices) + bool(self._header)

    def draw(self, canvas: Canvas) -> None:
        widths = self._widths(canvas.width - 2)
        if self._header:
            canvas.put(2, 0, self._heading(widths))
            canvas = canvas.part(0, 1, canvas.width, canvas.height)
        hidden = max(len(self._choices) - canvas.height, 0)
        top = min(max((self._cursor or 0) - canvas.height // 2, 0), hidden)
        for y, choice in enumerate(self._choices[top : top + canvas.height]):
            selected = top + y == self._cursor
            if selected:
                canvas.put(0, y, Role.KEY("►"))
            canvas.put(2, y, self._row(choice, widths, selected))
            canvas.part(0, y, canvas.width, 1).clickable(Key(choice.key.lower()))

    def blocks(self) -> Iterable[Block]:
        widths = self._widths(None)
        heading = [self._heading(widths)] if self._header else []
        return [Block([*heading, *(self._row(choice, widths, False) for choice in self._choices)])]

    def _widths(self, width: int | None) -> list[int]:
        rows = [(self._name(c, False), *c.cells) for c in self._choices if c.cells]
        return column_widths([*rows, self._header_cells()], width)

    def _header_cells(self) -> list[Text]:
        indent = " " * (self._key_width + 2)
        return [(indent, self._header[0]), *self._header[1:]] if self._header else []

    def _heading(self, widths: Sequence[int]) -> Text:
        return table_row(self._header_cells(), widths, self._align)

    def _name(self, choice: Choice, selected: bool) -> Text:
        name = line(Role.KEY(f"{choice.key:>{self._key_width}}."), " ", choice.label)
        if selected:
            return recolour(name, Role.SELECTED)
        return recolour(name, Role.MUTED) if choice.dim else name

    def _row(self, choice: Choice, widths: Sequence[int], selected: bool) -> Text:
        name = self._name(choice, selected)
        return table_row((name, *choice.cells), widths, self._align) if choice.cells else name


class Prompt(Widget):
    """A label and the text typed so far, over `rows` rows, with the caret at its end."""

    def __init__(self, label: Text, text: str, rows: int = 1) -> None:
        self._label, self._text, self._rows = label, text, rows

    def height(self, width: int) -> int:
        return self._rows

    def draw(self, canvas: Canvas) -> None:
        left = canvas.put(0, 0, (self._label, " "))
        room = max(canvas.width - left - 1, 2)
        typed = [cell for cell in cells(self._text) if cell]
        rows, used = [""], 0
        for cell in typed:
            if used + width_of(cell) > room:
                rows.append("")
                used = 0
            rows[-1] += cell
            used += width_of(cell)
        if self._rows == 1 and len(rows) > 1:  # one row slides sideways instead
            tail = cells(self._text)[1 - room :]
            rows = ["…" + "".join(tail)]
        x = y = 0
        for y, row in enumerate(rows[-self._rows :]):
            x = canvas.put(left, y, Role.STRONG(row))
        canvas.show_caret(x, y)

    def blocks(self) -> Iterable[Block]:
        return [Block([self._label])]
