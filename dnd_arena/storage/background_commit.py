"""A commit that runs in a thread, so that a frame can be built while the disk works."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

_THREAD = ThreadPoolExecutor(1, "commit")


class BackgroundCommit:
    """Nothing else may use the connection until `wait` has returned."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._started = SimpleQueue[None]()
        self._future = _THREAD.submit(self._commit, connection)

    def let_start(self) -> None:
        """Give the thread the GIL, which it would not otherwise get until the frame was built."""
        self._started.get()

    def wait(self) -> sqlite3.Error | None:
        """Returns the error if the commit failed, in which case it has been rolled back."""
        return self._future.result()

    def _commit(self, connection: sqlite3.Connection) -> sqlite3.Error | None:
        try:
            self._started.put(None)
            connection.commit()
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                connection.rollback()
            return error
        return None
