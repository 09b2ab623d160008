"""The save file as the rest of the game sees it."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from dnd_arena.core.errors import SaveFileWarning
from dnd_arena.storage.database import Database, data_folder
from dnd_arena.storage.matches import Matches
from dnd_arena.storage.notes import Creations, Notes
from dnd_arena.storage.salvage import Change

T = TypeVar("T")


class Store(Database):
    """The save file with its tables. It is opened on first use."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        super().__init__(self.folder)
        self.notes = Notes(self)
        self.creations = Creations(self)
        self.matches = Matches(self)

    @property
    def unsaved_changes(self) -> list[Change]:
        return self.stand_in.changes if self.stand_in else []

    @property
    def worth_waiting_for(self) -> bool:
        """Whether there is a save, and it may yet be written."""
        return self.may_recover and os.access(self.path, os.F_OK)

    def once_saved(self, tidy: Callable[[], object]) -> None:
        """Calls `tidy` as soon as the file is up to date, which may be now."""
        if not self.saving:
            self.after_recovery.append(tidy)
            return
        with suppress(OSError):
            tidy()

    def may_reveal(self, seed: str) -> bool:
        """Whether an ended career or match may show its seed.

        Not if the seed is a secret one and the end could not be saved: the next start would
        find the game still in play, and the player would know its dice.
        """
        return seed not in self.withheld_seeds

    def transaction(self, writes: Callable[[], T]) -> T:
        """Commit several writes as one. They run again if the file fails under them."""
        return self.write(lambda _: writes())

    def take_notices(self) -> list[str]:
        """What the player has not yet seen about the file."""
        notices, self.notices = self.notices, []
        return notices


@contextmanager
def store_that_warns() -> Iterator[Store]:
    """For work without a screen: however it ends, each notice left becomes a warning."""
    with closing(Store()) as store:
        try:
            yield store
        finally:
            for notice in store.take_notices():
                warnings.warn(notice, SaveFileWarning, stacklevel=1)
