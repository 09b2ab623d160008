"""Work in progress in an editor. Every change is committed, so quitting loses none."""

from collections.abc import Callable
from typing import Generic, TypeVar

from dnd_arena.core.text import Role
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.dialogs import Question
from dnd_arena.ui.screens.duels.kit import Kit
from dnd_arena.ui.screens.duels.shelf import SideT

DraftT = TypeVar("DraftT")


class Desk(Generic[SideT, DraftT]):
    def __init__(
        self,
        kit: Kit[SideT],
        start: DraftT,
        original: SideT | None,
        done: Callable[[SideT], Screen],
        back: Way,
    ) -> None:
        self._kit, self._start, self._done, self._back = kit, start, done, back
        self._store = kit.game.store
        self.replacing = original.name if original else None
        self._key = kit.shelf.draft_key(self.replacing)
        self.draft = self._store.notes.get(self._key, type(start)) or start

    @property
    def greeting(self) -> str:
        return "" if self.draft == self._start else "Your unsaved work is as you left it."

    def revise(self, draft: DraftT) -> None:
        self._store.notes.put(self._key, draft)
        self.draft = draft

    def finish(self, side: SideT) -> Screen:
        def write() -> SideT:
            self._store.notes.drop(self._key)
            return self._kit.shelf.save(side, self.replacing)

        saved = self._store.together(write)
        taken = "" if saved.name == side.name else f" The name {side.name} was taken."
        return self._done(saved).saying(Role.GOOD(f"Saved {saved.name}.{taken}"))

    def leave(self, editor: Screen) -> Screen:
        """Back without saving: the draft is kept for later, or thrown away."""
        if self.draft == self._start:
            return self._discard()
        question = "Throw away what is not saved? If not, it waits here for next time."
        asking = Question(editor.game, editor.title, question, self._discard, self._back)
        asking.help = editor.help
        return asking

    def _discard(self) -> Screen:
        self._store.notes.drop(self._key)
        return self._back()
