"""Work in progress in an editor. Every change is committed, so quitting loses none."""

from collections.abc import Callable
from typing import Generic

from dnd_arena.core.text import Role
from dnd_arena.storage.sides import DraftT, SideT
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter


class DraftSession(Generic[SideT, DraftT]):
    def __init__(
        self,
        adapter: SideAdapter[SideT],
        start: DraftT,
        original: SideT | None,
        done: Callable[[SideT], Screen],
        back: ScreenFactory,
    ) -> None:
        self._adapter, self._start, self._done, self._back = adapter, start, done, back
        self._store = adapter.app.store
        self.replacing = original.name if original else None
        self._key = adapter.saved_sides.draft_key(self.replacing, type(start))
        self.draft = self._store.notes.get(self._key) or start

    @property
    def greeting(self) -> str:
        return "" if self.draft == self._start else "Your unsaved work is as you left it."

    def revise(self, draft: DraftT) -> None:
        self._store.notes.put(self._key, draft)
        self.draft = draft

    def finish(self, side: SideT) -> Screen:
        """Saves the side, drops its draft, and returns the next screen."""

        def write() -> SideT:
            self._store.notes.drop(self._key)
            return self._adapter.saved_sides.save(side, self.replacing)

        saved = self._store.transaction(write)
        taken = "" if saved.name == side.name else f" The name {side.name} was taken."
        return self._done(saved).saying(Role.GOOD(f"Saved {saved.name}.{taken}"))

    def leave(self, editor: Screen) -> Screen:
        """Leave the editor without saving. If the draft has changed, ask whether to keep it."""
        if self.draft == self._start:
            return self._discard()
        question = "Throw away what is not saved? If not, it waits here for next time."
        asking = Confirm(editor.app, editor.title, question, self._discard, self._back)
        return asking.with_help(editor.help)

    def _discard(self) -> Screen:
        self._store.notes.drop(self._key)
        return self._back()
