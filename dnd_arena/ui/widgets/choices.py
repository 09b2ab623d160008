"""Widgets that ask for something: menus and prompts."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dnd_arena.core.tables import column_widths, table_row
from dnd_arena.core.text import Role, Text, line
from dnd_arena.core.typeset import cells, recolour, width_of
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
        for y, mark, more in ((0, "▲", top), (canvas.height - 1, "▼", hidden - top)):
            if more and top + y != self._cursor:
                canvas.put(0, y, Role.KEY(mark))

    def blocks(self) -> Iterable[Block]:
        widths = self._widths(None)
        heading = [self._heading(widths)] if self._header else []
        rows = [self._row(choice, widths, False) for choice in self._choices]
        return [Block([*heading, *rows], by_row=True)]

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
    """A label and the text typed so far, over `rows` rows. `caret` is an index, or the end."""

    def __init__(self, label: Text, text: str, rows: int = 1, caret: int | None = None) -> None:
        self._label, self._text, self._rows, self._caret = label, text, rows, caret

    def height(self, width: int) -> int:
        return self._rows

    def draw(self, canvas: Canvas) -> None:
        left = canvas.put(0, 0, (self._label, " "))
        room = max(canvas.width - left - 1, 2)
        caret = width_of(self._text[: self._caret])
        rows, x, y = self._slid(room, caret) if self._rows == 1 else self._wrapped(room, caret)
        for row, text in enumerate(rows):
            canvas.put(left, row, Role.STRONG(text))
        canvas.show_caret(left + x, y)

    def _slid(self, room: int, caret: int) -> tuple[list[str], int, int]:
        """Return the part of one row that holds the caret, and the caret's column and row."""
        if caret <= room:
            return [self._text], caret, 0
        shown = cells(self._text)
        start = caret - room + 1
        start += not shown[start]  # the second half of a wide character
        return ["…" + "".join(shown[start:])], caret - start + 1, 0

    def _wrapped(self, room: int, caret: int) -> tuple[list[str], int, int]:
        """Return the wrapped rows that hold the caret, and the caret's column and row."""
        rows, starts, used = [""], [0], 0
        for cell in filter(None, cells(self._text)):
            if used + width_of(cell) - starts[-1] > room:
                rows.append("")
                starts.append(used)
            rows[-1] += cell
            used += width_of(cell)
        y = bisect_right(starts, caret) - 1
        top = max(y + 1 - self._rows, 0)
        return rows[top : top + self._rows], caret - starts[y], y - top

    def blocks(self) -> Iterable[Block]:
        return [Block([self._label])]
