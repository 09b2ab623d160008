"""The connection to the save file, and what happens when that file fails.

No failure stops play or costs the old save. A damaged file is copied aside, and play goes on with
what can be read of it. After any other failure of the file the game goes on in memory, and each
write tries to bring the file up to date. An error in the game's own SQL is raised, and leaves the
file alone.
"""

import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec

from dnd_arena.core.files import shown_path, with_home_expanded
from dnd_arena.storage.salvage import OvertakenError, StandIn, copy_aside, rebuild
from dnd_arena.storage.schema import (
    SQL_ERRORS,
    DamagedFileError,
    NewerFileError,
    connect,
    failure_cause,
    is_current,
    is_damage,
    is_sound,
    may_be_our_fault,
)

T = TypeVar("T")
_Work: TypeAlias = Callable[[sqlite3.Connection], T]
Revision = Annotated[int, msgspec.Meta(ge=0, le=2**62)]

FILE_NAME = "saves.sqlite3"
_SCREEN_LOCK_SECONDS = 2.0  # how long a screen may freeze before it says why
_COMMIT_THREAD = ThreadPoolExecutor(1, "commit")


class StaleError(Exception):
    """Another game on the same folder changed this row first. Nothing was written."""


def data_folder() -> Path:
    if home := os.environ.get("DND_ARENA_HOME"):
        return with_home_expanded(home)
    from platformdirs import user_data_path

    return user_data_path("dnd-arena", appauthor=False)


def first_revision() -> int:
    """Random, because a row that is lost to damage leaves its id to an unrelated one."""
    return int.from_bytes(os.urandom(6), "big")


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode(text: str, kind: type[T], table: str, rowid: int) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        raise DamagedFileError(f"a row of {table}: {error}", (table, rowid)) from None


def checked(columns: object, kind: Any, table: str, rowid: int) -> Any:
    """The columns as `kind`. SQLite gives whatever a damaged row holds, of any type."""
    try:
        return msgspec.convert(columns, kind)
    except msgspec.ValidationError:
        raise DamagedFileError(f"a row of {table} is malformed", (table, rowid)) from None


def _commit_in_thread(connection: sqlite3.Connection) -> Future[None]:
    """Starts a commit. Nothing else may use the connection until the future is done."""
    started = SimpleQueue[None]()

    def commit() -> None:
        with connection:  # commits, and rolls back if that fails
            started.put(None)

    future = _COMMIT_THREAD.submit(commit)
    started.get()  # gives the thread the GIL now, and not once the frame is built
    return future


class Database:
    """Runs transactions on the save file, or on its copy in memory while the file fails."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.stand_in: StandIn | None = None  # while the file fails
        self.failure = ""  # why it does, in full sentences
        self.may_recover = True
        self.after_recovery: list[Callable[[], object]] = []
        self._warning = ""
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        # Secret seeds that were played on in memory, while the file still has them in play.
        self.withheld_seeds: set[str] = set()
        self._in_background = False
        self._unfinished: tuple[Future[None], _Work[object]] | None = None
        self._held_back: list[_Work[object]] = []
        self._connection: sqlite3.Connection | None = None
        self._opened: os.stat_result | None = None
        self._rollbacks: list[Callable[[], None]] = []
        # What has been done about damage in the current read or write.
        self._aside: Path | None = None
        self._rebuilt = self._retried = False

    @property
    def saving(self) -> bool:
        """False while the file fails and play goes on in memory."""
        return self.stand_in is None

    def save_again(self) -> bool:
        """Try to give the file all that it lacks. Returns whether it is now up to date."""
        if self.stand_in is None or not self.may_recover or not self.stand_in.changes:
            return self.saving

        try:
            self.stand_in.write_back()
        except (*SQL_ERRORS, OSError, NewerFileError, OvertakenError) as error:
            self.failure = self._cannot_save(error)
            return False
        self._disconnect()
        self.stand_in = None
        self.withdraw_warning()
        self.withheld_seeds.clear()
        while self.after_recovery:
            with suppress(OSError):
                self.after_recovery.pop()()
        return True

    def withdraw_warning(self) -> None:
        """Drop the notice that the file fails, if it is still to be shown."""
        self.notices = [notice for notice in self.notices if notice != self._warning]

    def read(self, work: _Work[T]) -> T:
        return self._run(work, "BEGIN")

    def write(self, work: _Work[T]) -> T:
        """Commit all of `work` or none. It runs again if the file fails under it."""
        return self._run(self._with_held_back(work), "BEGIN IMMEDIATE")

    def write_with_next(self, work: _Work[object]) -> None:
        """Keeps `work` for the next write, so that it needs no commit of its own."""
        self._held_back.append(work)

    def commit_in_background(self) -> None:
        """Lets a screen build its frame during a commit. It shows it after `finish_writing`."""
        self._in_background = True
        if self.saving:
            self._disconnect()  # it opens again with a screen's shorter wait for a lock

    def begin_writing(self, work: _Work[object]) -> None:
        """Like `write`, but after `commit_in_background` it returns before the disk is done."""
        self._run(self._with_held_back(work), "BEGIN IMMEDIATE", self._in_background)

    def finish_writing(self) -> None:
        """Waits for a background commit. Every other use of the file does this first."""
        if self._unfinished is None:
            return
        commit, work = self._unfinished
        error, self._unfinished = commit.exception(), None
        if not isinstance(error, Exception):
            self._rollbacks.clear()
            return
        self._roll_back_objects()
        self._recover(error)
        with suppress(StaleError):  # its caller is gone, and the row's next write will raise it
            self.write(work)

    def on_rollback(self, undo: Callable[[], None]) -> None:
        """Registers a function that undoes a change to an object if this write fails."""
        self._rollbacks.append(undo)

    def close(self) -> None:
        """Saves all that is still unsaved, if it can, and closes the file."""
        if self._held_back:
            self.write(lambda _: None)
        self.save_again()
        self._disconnect()

    def _disconnect(self) -> None:
        self.finish_writing()
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _with_held_back(self, work: _Work[T]) -> _Work[T]:
        """Returns work that first does the writes that were held back, in the same transaction."""
        held_back, self._held_back = self._held_back, []

        def together(sql: sqlite3.Connection) -> T:
            for earlier in held_back:
                earlier(sql)
            return work(sql)

        return together

    def _run(self, work: _Work[T], begin: str, in_background: bool = False) -> T:
        """Does the work in a transaction, recovering from a failure and trying again."""
        self.finish_writing()
        if self._connection is not None and self._connection.in_transaction:
            return work(self._connection)  # part of a larger write
        self._aside, self._rebuilt, self._retried = None, False, False
        while True:
            try:
                result = self._attempt(work, begin, in_background and self.saving)
                break
            except (*SQL_ERRORS, OSError, NewerFileError) as error:
                self._recover(error)
        if self.stand_in is not None and begin != "BEGIN":
            self.stand_in.note_changes()
            self.save_again()
        return result

    def _attempt(self, work: _Work[T], begin: str, in_background: bool) -> T:
        """Does the work in one transaction, and rolls it back if anything is raised."""
        connection = self._connected()
        try:
            connection.execute(begin)
            result = work(connection)
            if not in_background:
                connection.commit()
        except BaseException:
            self._roll_back_objects()
            connection.rollback()
            raise
        if in_background:
            self._unfinished = _commit_in_thread(connection), work
        else:
            self._rollbacks.clear()
        return result

    def _roll_back_objects(self) -> None:
        while self._rollbacks:
            self._rollbacks.pop()()

    def _connected(self) -> sqlite3.Connection:
        """Returns the connection, opening it anew if there is none or the file has changed."""
        if self._connection is None or (self.saving and self._has_changed(self._connection)):
            self._disconnect()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            patience = _SCREEN_LOCK_SECONDS if self._in_background else None
            self._connection = connect(self.path, patience)
            self._opened = self.path.stat()
        return self._connection

    def _has_changed(self, connection: sqlite3.Connection) -> bool:
        """Whether another game has replaced the file or migrated it since it was opened."""
        with suppress(FileNotFoundError):
            if self._opened and os.path.samestat(self._opened, self.path.stat()):
                return not is_current(connection)
        return True

    def _recover(self, error: Exception) -> None:
        """Answers a failed transaction by retrying, repairing the file or going on unsaved."""
        where = shown_path(self.path)
        if not self.saving:
            if not self._drop_bad_row(error):
                raise error
        elif isinstance(error, NewerFileError):
            notice = f"{where} is from a newer version ({error}), and is left alone."
            self._go_unsaved(notice, may_recover=False, copy_contents=False)
        elif may_be_our_fault(error) and is_sound(self.path):
            # Another game may have just repaired the file, so the work gets one more try.
            if self._retried:
                raise error
            self._retried = True
            self._disconnect()
        elif not is_damage(error):
            self._go_unsaved(self._cannot_save(error), may_recover=True)
        else:
            try:
                self._repair(error)
            except (*SQL_ERRORS, OSError) as second:
                notice = f"{where} is damaged and cannot be repaired: {failure_cause(second)}."
                self._go_unsaved(notice, may_recover=False)

    def _repair(self, error: Exception) -> None:
        """Copies the damaged file aside, and then drops the bad row or rebuilds the file."""
        if self._aside is None:
            self._aside = copy_aside(self.path)
            self.notices.append(
                f"The save file was damaged ({failure_cause(error)}). It is copied to "
                f"{shown_path(self._aside)}, and play goes on with what could be read."
            )
        if self._drop_bad_row(error):
            return
        if self._rebuilt:
            raise error
        self._disconnect()
        rebuild(self.path)
        self._rebuilt = True

    def _drop_bad_row(self, error: Exception) -> bool:
        if isinstance(error, DamagedFileError) and error.row and self._connection:
            table, rowid = error.row
            with suppress(*SQL_ERRORS):
                query = f"DELETE FROM {table} WHERE rowid = ?"
                return self._connection.execute(query, (rowid,)).rowcount > 0
        return False

    def _cannot_save(self, error: Exception) -> str:
        where = shown_path(self.path)
        return f"Cannot save to {where}: {failure_cause(error)}. Any earlier save is whole."

    def _go_unsaved(self, failure: str, may_recover: bool, copy_contents: bool = True) -> None:
        """Switches to a database in memory, and tells the player that play is not being saved."""
        self.failure, self.may_recover = failure, may_recover
        trying = ", and saving is tried again at each action" if may_recover else " and unranked"
        self._warning = f"{failure} Play goes on unsaved{trying}."
        self.notices.append(self._warning)
        self._disconnect()
        self.stand_in = StandIn(self.path, copy_contents)
        self._connection = self.stand_in.connection
