"""The save file as the rest of the game sees it."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from dnd_arena.core.errors import SaveFileWarning
from dnd_arena.storage.database import Database, data_folder
from dnd_arena.storage.matches import Matches
from dnd_arena.storage.notes import Creations, Notes

if TYPE_CHECKING:
    from dnd_arena.storage.stand_in import Change

T = TypeVar("T")


class Store:
    """The file is opened on first use. By default, every write is committed before it returns."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self.database = Database(self.folder)
        self.notes = Notes(self.database)
        self.creations = Creations(self.database)
        self.matches = Matches(self.database)

    @property
    def saving(self) -> bool:
        """False while the file fails and play goes on in memory."""
        return self.database.saving

    @property
    def failure(self) -> str:
        """Why the file is not being saved to, in full sentences."""
        return self.database.failure

    @property
    def unsaved_changes(self) -> list["Change"]:
        return self.database.stand_in.changes if self.database.stand_in else []

    @property
    def worth_waiting_for(self) -> bool:
        """Whether there is a save, and it may yet be written."""
        return self.database.may_recover and os.access(self.database.path, os.F_OK)

    def save_again(self) -> bool:
        """Try now what each write tries. Returns whether everything is saved."""
        return self.database.save_again()

    def begin_waiting(self) -> None:
        """A screen now tells of the failure, in place of its notice."""
        self.database.withdraw_warning()

    def once_saved(self, tidy: Callable[[], object]) -> None:
        if not self.saving:
            self.database.after_recovery.append(tidy)
            return
        with suppress(OSError):
            tidy()

    def may_reveal(self, seed: str) -> bool:
        """Whether an ended career or match may show its seed.

        Not if the seed is a secret one and the end could not be saved: the next start would
        find the game still in play, and the player would know its dice.
        """
        return seed not in self.database.withheld_seeds

    def transaction(self, writes: Callable[[], T]) -> T:
        """Commit several writes as one. They run again if the file fails under them."""
        return self.database.write(lambda _: writes())

    def commit_in_background(self) -> None:
        """From now on, the update of a match in progress returns while the disk is still at work.

        Nothing that follows from such an update may be shown until `finish_writing` returns.
        """
        self.database.commits_in_background = True
        if self.saving:
            self.database.close()  # it opens again with a screen's shorter wait for a lock

    def finish_writing(self) -> None:
        self.database.finish_writing()

    def take_notices(self) -> list[str]:
        """What the player has not yet seen about the file."""
        notices, self.database.notices = self.database.notices, []
        return notices

    def close(self) -> None:
        self.database.write_held_back()
        self.database.save_again()
        self.database.close()


@contextmanager
def store_that_warns() -> Iterator[Store]:
    """For work without a screen: however it ends, each notice left becomes a warning."""
    with closing(Store()) as store:
        try:
            yield store
        finally:
            for notice in store.take_notices():
                warnings.warn(notice, SaveFileWarning, stacklevel=1)
