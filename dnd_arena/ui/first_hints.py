"""Hints for a new player. Each is shown for one decision, when it first applies."""

from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store

T = TypeVar("T")

# By the name under which each is saved once it has been seen: when it applies, and its text.
HintTable: TypeAlias = Mapping[str, tuple[Callable[[T], bool], str]]


class FirstHints:
    """Remembers which of a mode's hints the player has seen."""

    def __init__(self, store: Store, key: StorageKey[list[str]]) -> None:
        self._notes, self._key = store.notes, key
        self._seen = self._notes.get(key) or []
        self._showing: str | None = None

    def show(self, hints: HintTable[T], position: T) -> str:
        """Return the first unseen hint that applies to the position, or an empty string."""
        for name, (applies, text) in hints.items():
            if name not in self._seen and applies(position):
                self._showing = name
                return text
        self._showing = None
        return ""

    def mark_seen(self) -> None:
        """Record the shown hint as seen. It is saved together with the player's next action."""
        if self._showing:
            self._seen.append(self._showing)
            self._showing = None
            self._notes.put_with_next_write(self._key, self._seen)
