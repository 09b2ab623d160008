"""Whether talents, trophies and wares show their worth, or leave it to the player's judgement."""

from collections.abc import Sequence
from typing import TypeVar

from dnd_arena.modes.gauntlet.saved import RATINGS_HIDDEN
from dnd_arena.storage.store import Store
from dnd_arena.ui.screen import Hint

T = TypeVar("T")

KEY = "o"
HELP = (
    f"To judge rewards for yourself, press {KEY}. Their odds stay hidden until you press it again."
)


class Ratings:
    def __init__(self, store: Store) -> None:
        self._notes = store.notes
        self.shown = not self._notes.get(RATINGS_HIDDEN)

    @property
    def hint(self) -> Hint:
        return Hint(KEY, "hide odds" if self.shown else "show odds")

    def if_shown(self, items: Sequence[T]) -> Sequence[T]:
        return items if self.shown else ()

    def toggle(self) -> None:
        self.shown = not self.shown
        self._notes.put(RATINGS_HIDDEN, not self.shown)
