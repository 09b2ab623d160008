"""The base class of widgets. Each can draw on the grid and give lines for plain mode."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from dnd_arena.core.text import Text
from dnd_arena.ui.terminal.canvas import Canvas


class Scroll:
    """How far a log or page is scrolled. It outlives the widget, which is made for each frame."""

    def __init__(self) -> None:
        self.offset = 0  # rows from where it starts: a log's end, a page's top
        self.page = 1
        self.upwards = False

    def move(self, rows: int) -> None:
        """Scroll down by `rows`, or up if negative. The widget limits the offset as it draws."""
        self.offset = max(self.offset + (-rows if self.upwards else rows), 0)


class Block(NamedTuple):
    """Lines that plain mode prints together, and again only when they change."""

    lines: Sequence[Text]
    log: Scroll | None = None  # set for a log, of which only the new end is printed
    closing: int = 0  # how many of a log's last lines belong to the result
    by_row: bool = False  # its rows stand alone, so only those that change are printed again


class Widget(ABC):
    flexible = False  # it takes a share of whatever height is left over

    @abstractmethod
    def height(self, width: int) -> int:
        """Return the rows that the widget needs, or the fewest that will do if it is flexible."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def blocks(self) -> Iterable[Block]: ...


# Wherever a widget is wanted, text stands for a wrapped paragraph.
Content: TypeAlias = "Widget | Text"
