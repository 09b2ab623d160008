"""The save file as the rest of the game sees it."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from dnd_arena.core.errors import SaveFileWarning
from dnd_arena.modes.arena.saved_careers import Careers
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
        self._database = Database(self.folder)
        self.notes = Notes(self._database)
        self.creations = Creations(self._database)
        self.careers = Careers(self._database)
        self.matches = Matches(self._database)

    @property
    def saving(self) -> bool:
        """False while the file fails and play goes on in memory."""
        return self._database.saving

    @property
    def failure(self) -> str:
        """Why the file is not being saved to, in full sentences."""
        return self._database.failure

    @property
    def unsaved_changes(self) -> list["Change"]:
        return self._database.stand_in.changes if self._database.stand_in else []

    @property
    def worth_waiting_for(self) -> bool:
        """Whether there is a save, and it may yet be written."""
        return self._database.may_recover and os.access(self._database.path, os.F_OK)

    def save_again(self) -> bool:
        """Try now what each write tries. Returns whether everything is saved."""
        return self._database.save_again()

    def begin_waiting(self) -> None:
        """A screen now tells of the failure, in place of its notice."""
        self._database.withdraw_warning()

    def once_saved(self, tidy: Callable[[], object]) -> None:
        if not self.saving:
            self._database.after_recovery.append(tidy)
            return
        with suppress(OSError):
            tidy()

    def honour_forfeits(self) -> None:
        """See `storage.stakes`, which is too slow to import at every start."""
        marks: list[str] = []
        with suppress(OSError):
            marks = [path.name for path in self.folder.glob("unranked-*")]
        if marks:
            from dnd_arena.storage.stakes import forfeit_marked

            forfeit_marked(self, marks)

    def may_reveal(self, seed: str) -> bool:
        """Whether an ended career or match may show its seed.

        Not if the seed is a secret one and the end could not be saved: the next start would
        find the game still in play, and the player would know its dice.
        """
        return seed not in self._database.withheld_seeds

    def transaction(self, writes: Callable[[], T]) -> T:
        """Commit several writes as one. They run again if the file fails under them."""
        return self._database.write(lambda _: writes())

    def commit_in_background(self) -> None:
        """From now on, the update of a match in progress returns while the disk is still at work.

        Nothing that follows from such an update may be shown until `finish_writing` returns.
        """
        self._database.commits_in_background = True
        if self.saving:
            self._database.close()  # it opens again with a screen's shorter wait for a lock

    def finish_writing(self) -> None:
        self._database.finish_writing()

    def take_notices(self) -> list[str]:
        """What the player has not yet seen about the file."""
        notices, self._database.notices = self._database.notices, []
        return notices

    def close(self) -> None:
        self._database.write_held_back()
        self._database.save_again()
        self._database.close()


@contextmanager
def store_that_warns() -> Iterator[Store]:
    """For work without a screen: however it ends, each notice left becomes a warning."""
    with closing(Store()) as store:
        try:
            yield store
        finally:
            for notice in store.take_notices():
                warnings.warn(notice, SaveFileWarning, stacklevel=1)
