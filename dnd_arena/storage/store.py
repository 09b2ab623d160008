"""The save file as the rest of the game sees it."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from dnd_arena.core.errors import SaveFileWarning
from dnd_arena.storage.careers import Careers
from dnd_arena.storage.database import Database, data_folder
from dnd_arena.storage.matches import Matches
from dnd_arena.storage.notes import Creations, Notes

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
        """False once the file has failed and play goes on in memory."""
        return self._database.saving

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

    def finish_writing(self) -> None:
        self._database.finish_writing()

    def take_notices(self) -> list[str]:
        """What the player has not yet seen about the file."""
        notices, self._database.notices = self._database.notices, []
        return notices

    def close(self) -> None:
        self._database.write_held_back()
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
