"""Widgets that arrange others."""

from collections.abc import Callable, Iterable, Sequence

from dnd_arena.core.text import Role, Text, line
from dnd_arena.core.typeset import clip, width_of
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets.base import Block, Content, Widget
from dnd_arena.ui.widgets.text import as_widget


def _shares(total: int, count: int) -> list[int]:
    return [(max(total, 0) + place) // count for place in range(count)]


class _Group(Widget):
    def __init__(self, *children: "Content | None") -> None:
        self.children = [as_widget(child) for child in children if child is not None]
        self.flexible = any(child.flexible for child in self.children)

    def blocks(self) -> Iterable[Block]:
        return [block for child in self.children for block in child.blocks()]


class Column(_Group):
    """A column stacks its children from the top. None is left out, and "" is an empty row."""

    def height(self, width: int) -> int:
        return sum(child.height(width) for child in self.children)

    def draw(self, canvas: Canvas) -> None:
        heights = [child.height(canvas.width) for child in self.children]
        flexible = [place for place, child in enumerate(self.children) if child.flexible]
        extra = _shares(canvas.height - sum(heights), len(flexible))
        for place, rows in zip(flexible, extra, strict=True):
            heights[place] += rows
        y = 0
        for child, rows in zip(self.children, heights, strict=True):
            child.draw(canvas.part(0, y, canvas.width, rows))
            y += rows


class Row(_Group):
    """A row puts its children side by side. Those with no width share what is left."""

    def __init__(self, *children: Content, widths: Sequence[int | None] = (), gap: int = 0) -> None:
        super().__init__(*children)
        self._widths = [*widths, *[None] * (len(children) - len(widths))]
        self._gap = gap

    def height(self, width: int) -> int:
        return max(child.height(size) for child, size in self._sized(width))

    def draw(self, canvas: Canvas) -> None:
        x = 0
        for child, size in self._sized(canvas.width):
            child.draw(canvas.part(x, 0, size, canvas.height))
            x += size + self._gap

    def _sized(self, width: int) -> list[tuple[Widget, int]]:
        taken = sum(filter(None, self._widths)) + self._gap * (len(self._widths) - 1)
        shares = iter(_shares(width - taken, self._widths.count(None)))
        sizes = [next(shares) if size is None else size for size in self._widths]
        return list(zip(self.children, sizes, strict=True))


class Fill(Column):
    """This column takes the height that is left. An empty one pushes what follows to the bottom."""

    def __init__(self, *children: "Content | None") -> None:
        super().__init__(*children)
        self.flexible = True


class Fixed(Column):
    """This column is exactly `rows` tall, so its neighbours stay still as its content changes."""

    def __init__(self, rows: int, *children: "Content | None") -> None:
        super().__init__(*children)
        self._rows = rows
        self.flexible = False

    def height(self, width: int) -> int:
        return self._rows


class Centre(Fill):
    """This column is centred in the space that is left."""

    def __init__(self, *children: "Content | None", width: int = 64) -> None:
        super().__init__(*children)
        self._width = width

    def height(self, width: int) -> int:
        return super().height(min(width, self._width))

    def draw(self, canvas: Canvas) -> None:
        width = min(canvas.width, self._width)
        rows = self.height(width)
        x, y = (canvas.width - width) // 2, (canvas.height - rows) // 2
        super().draw(canvas.part(x, y, width, rows))


class Panel(Column):
    """A frame, with a title at its top left and a note at its bottom right."""

    def __init__(
        self,
        *children: "Content | None",
        title: Text = "",
        note: Text = "",
        role: Role = Role.FRAME,
        padding: int = 1,
    ) -> None:
        super().__init__(*children)
        self._title = Role.TITLE(title) if title and isinstance(title, str) else title
        self._note = Role.MUTED(note) if note and isinstance(note, str) else note
        self._role = role
        self._inset = 1 + padding

    def height(self, width: int) -> int:
        return super().height(width - 2 * self._inset) + 2

    def draw(self, canvas: Canvas) -> None:
        width, height, role = canvas.width, canvas.height, self._role
        canvas.put(0, 0, role(f"┌{'─' * (width - 2)}┐"))
        sides = line(role("│"), " " * (width - 2), role("│"))
        for y in range(1, height - 1):
            canvas.put(0, y, sides)
        canvas.put(0, height - 1, role(f"└{'─' * (width - 2)}┘"))
        if self._title:
            title = line(" ", clip(self._title, width - 4), " ")
            canvas.put(2 if width_of(title) <= width - 4 else 1, 0, title)
        if self._note:
            note = line(" ", clip(self._note, width - 6), " ")
            canvas.put(width - 2 - width_of(note), height - 1, note)
        super().draw(canvas.part(self._inset, 1, width - 2 * self._inset, height - 2))

    def blocks(self) -> Iterable[Block]:
        blocks = [block for block in super().blocks() if block.lines or block.log]
        if self._title and blocks and blocks[0].log is None:
            blocks[0] = blocks[0]._replace(lines=[(self._title, ":"), *blocks[0].lines])
        return [*blocks, Block([self._note])] if self._note else blocks


class Overlay(Column):
    """`top` floats over `under`: in the middle, or as near to the cell `at` as it fits."""

    def __init__(
        self, under: Content, top: Content, width: int, at: tuple[int, int] | None = None
    ) -> None:
        super().__init__(under)
        self._top, self._width, self._at = as_widget(top), width, at

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        rows = self._top.height(self._width)
        spare_x, spare_y = canvas.width - self._width, canvas.height - rows
        x, y = self._at or (spare_x // 2, spare_y // 2)
        patch = canvas.part(min(x, spare_x), min(y, spare_y), self._width, rows)
        patch.clear()
        self._top.draw(patch)

    def blocks(self) -> Iterable[Block]:
        return [*super().blocks(), *self._top.blocks()]


class Clickable(Column):
    """A click on it presses `target` if that is a Key, and else passes it to `on_point`."""

    def __init__(self, target: object, *children: "Content | None") -> None:
        super().__init__(*children)
        self._target = target

    def draw(self, canvas: Canvas) -> None:
        canvas.clickable(self._target)
        super().draw(canvas)


class BySize(Widget):
    """Takes the height that is left, and builds what it shows from its width and height.

    Plain mode gets what it builds for the smallest window.
    """

    flexible = True

    def __init__(self, build: Callable[[int, int], Widget]) -> None:
        self._build = build

    def height(self, width: int) -> int:
        return 0

    def draw(self, canvas: Canvas) -> None:
        self._build(canvas.width, canvas.height).draw(canvas)

    def blocks(self) -> Iterable[Block]:
        return self._build(80, 21).blocks()


class GridOrPlain(Column):
    """Shows one widget on the grid and another in plain mode. Either may be None."""

    def __init__(self, grid: "Content | None" = None, plain: "Content | None" = None) -> None:
        super().__init__(grid)
        self._plain = plain

    def blocks(self) -> Iterable[Block]:
        return Column(self._plain).blocks()
