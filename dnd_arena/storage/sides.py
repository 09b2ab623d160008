"""The sides that a player has saved in one mode."""

from itertools import count
from typing import Any, Generic, Protocol, TypeVar

from msgspec.structs import replace

from dnd_arena.core.text import NAME_LIMIT
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store


class Named(Protocol):
    @property
    def name(self) -> str: ...


DraftT = TypeVar("DraftT")
SideT = TypeVar("SideT", bound=Named)


def renamed(side: SideT, name: str) -> SideT:
    value: Any = side
    other: SideT = replace(value, name=name)
    return other


class SavedSides(Generic[SideT]):
    def __init__(self, store: Store, key: StorageKey[SideT]) -> None:
        self._store, self._key = store, key

    def all(self) -> list[SideT]:
        """Lists the sides, the latest saved first."""
        return list(self._store.creations.all(self._key).values())

    def latest(self, side: SideT) -> SideT:
        """The side as it is saved now, since another game may have changed it."""
        return next((each for each in self.all() if each.name == side.name), side)

    def free_name(self, name: str, replacing: str | None = None) -> str:
        """The name, with a number after it if it is taken."""
        taken = {side.name.casefold() for side in self.all() if side.name != replacing}
        if name.casefold() not in taken:
            return name
        numbered = (f"{name[: NAME_LIMIT - len(f' {n}')].rstrip()} {n}" for n in count(2))
        return next(each for each in numbered if each.casefold() not in taken)

    def save(self, side: SideT, replacing: str | None = None) -> SideT:
        """Saves the side under a free name, in place of `replacing`. Returns it as saved."""

        def write() -> SideT:
            saved = renamed(side, self.free_name(side.name, replacing))
            if replacing is not None:
                draft = self._store.notes.get(self.draft_key(replacing, object))
                self.drop(replacing)
                if draft is not None:  # unsaved changes follow their side to its new name
                    self._store.notes.put(self.draft_key(saved.name, object), draft)
            self._store.creations.put(self._key, saved.name, saved)
            return saved

        return self._store.transaction(write)

    def drop(self, name: str) -> None:
        def write() -> None:
            self._store.creations.drop(self._key, name)
            self._store.notes.drop(self.draft_key(name, object))  # or a namesake inherits it

        self._store.transaction(write)

    def draft_key(self, name: str | None, kind: type[DraftT]) -> StorageKey[DraftT]:
        """The note that holds unsaved changes to that side, or to a new one."""
        return StorageKey(f"draft/{self._key.name}/{name or ''}", kind)
