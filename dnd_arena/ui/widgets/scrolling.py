"""Text that may be longer than its space: a log shows its end, and a page its top."""

from collections.abc import Iterable, Sequence

from dnd_arena.core.text import Line, Role, Text
from dnd_arena.core.typeset import clip, wrap
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets.base import Block, Scroll, Widget


class Page(Widget):
    flexible = True

    def __init__(self, lines: Sequence[Text], scroll: Scroll) -> None:
        self.lines = lines
        self.scroll = scroll

    def height(self, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas) -> None:
        rows = [row for text in self.lines for row in wrap(text, canvas.width - 2)]
        self._limit(len(rows), canvas)
        self._show(rows, self.scroll.offset, canvas)

    def blocks(self) -> Iterable[Block]:
        return [Block(self.lines)]

    def _limit(self, rows: int, canvas: Canvas) -> None:
        self.scroll.page = max(canvas.height - 1, 1)
        self.scroll.offset = max(min(self.scroll.offset, rows - canvas.height), 0)

    def _show(self, rows: Sequence[Line], top: int, canvas: Canvas) -> None:
        for y, row in enumerate(rows[top : top + canvas.height]):
            canvas.put(0, y, row)
        if top:
            canvas.put(canvas.width - 1, 0, Role.MUTED("▲"))
        if top + canvas.height < len(rows):
            canvas.put(canvas.width - 1, canvas.height - 1, Role.MUTED("▼"))


class Log(Page):
    """A log shows its last lines. `closing` follows them, and belongs to the match's result."""

    def __init__(self, lines: Sequence[Text], scroll: Scroll, closing: Sequence[Text] = ()) -> None:
        super().__init__([*lines, *closing] if closing else lines, scroll)
        self._closing = len(closing)

    def draw(self, canvas: Canvas) -> None:
        rows = [row for entry in self._last_entries(canvas) for row in entry]
        self._show(rows, max(len(rows) - canvas.height - self.scroll.offset, 0), canvas)

    def blocks(self) -> Iterable[Block]:
        return [Block(self.lines, self.scroll, closing=self._closing)]

    def _last_entries(self, canvas: Canvas) -> list[Sequence[Line]]:
        """Wrap only the last entries that can be seen, so that a long log stays quick."""
        entries: list[Sequence[Line]] = []
        rows = 0
        for text in reversed(self.lines):
            if rows > canvas.height + self.scroll.offset:
                break
            entries.insert(0, wrap(text, canvas.width - 1, hang=2))
            rows += len(entries[0])
        self.scroll.upwards = True
        self._limit(rows, canvas)
        return entries


class ShortLog(Log):
    """This log uses only the rows that are left over, if any, and shows only whole entries."""

    def __init__(self, lines: Sequence[Text], scroll: Scroll, latest_in_brief: Text) -> None:
        super().__init__(lines, scroll)
        self._latest_in_brief = latest_in_brief

    def height(self, width: int) -> int:
        return 0

    def draw(self, canvas: Canvas) -> None:
        if self.scroll.offset:
            super().draw(canvas)
            return
        entries = self._last_entries(canvas)
        whole = entries if sum(map(len, entries)) <= canvas.height else entries[1:]
        rows = [row for entry in whole for row in entry]
        self._show(rows or [clip(self._latest_in_brief, canvas.width - 1)], 0, canvas)
