"""Paging with < and >, for a menu that uses Left and Right or has other entries on each page."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from dnd_arena.ui.screen import Hint

T = TypeVar("T")


class Pages(Generic[T]):
    def __init__(self, items: Sequence[T], size: int) -> None:
        self._pages = [items[start : start + size] for start in range(0, len(items), size)] or [()]
        self._number = 0

    @property
    def items(self) -> Sequence[T]:
        """Those of the current page."""
        return self._pages[self._number]

    @property
    def note(self) -> str:
        count = len(self._pages)
        return f"Page {self._number + 1} of {count}: > for more" if count > 1 else ""

    def hints(self) -> list[Hint]:
        return [Hint(">", "next page")] if len(self._pages) > 1 else []

    def turn(self, key: str) -> bool:
        """Returns whether the key was one that turns the page."""
        step = (key in (">", "pagedown")) - (key in ("<", "pageup"))
        self._number = (self._number + step) % len(self._pages)
        return bool(step)
