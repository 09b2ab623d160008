"""The connection to the save file, and what happens when that file fails.

No failure stops play or costs the old save. A damaged file is set aside and what can be read
moves to a new one. After any other failure the game goes on in memory.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from dnd_arena.core.files import shown_path
from dnd_arena.storage.schema import TABLES, DamagedFileError, NewerFileError, migrate

T = TypeVar("T")

FILE_NAME = "saves.sqlite3"
_UNSAVED = "Play goes on, but unsaved and unranked."
_REPAIRS = 5
# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StaleError(Exception):
    """Another game on the same folder changed this row first. Nothing was written."""


def data_folder() -> Path:
    if home := os.environ.get("DND_ARENA_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("dnd-arena", appauthor=False)


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode(text: str, kind: type[T], table: str, rowid: int) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise DamagedFileError(f"a row of {table}: {error}", (table, rowid)) from None


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, timeout=10)
    connection.text_factory = lambda data: data.decode(errors="replace")
    try:
        migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, DamagedFileError) or code in _DAMAGE_CODES


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.saving = True
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        self._connection: sqlite3.Connection | None = None
        self._repairs_left = _REPAIRS

    def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return self._run(work, "BEGIN")

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Commit all of `work` or none. It runs again if the file fails under it."""
        return self._run(work, "BEGIN IMMEDIATE")

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], T], begin: str) -> T:
        if self._connection is not None and self._connection.in_transaction:
            return work(self._connection)  # part of a larger write
        while True:
            try:
                if self._connection is None:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self._connection = _connect(self.path)
                with self._connection:
                    self._connection.execute(begin)
                    return work(self._connection)
            except (sqlite3.DatabaseError, OSError, NewerFileError) as error:
                self._recover(error)

    def _recover(self, error: Exception) -> None:
        row = error.row if isinstance(error, DamagedFileError) else None
        where = shown_path(self.path)
        if not self.saving:
            if row is None or self._connection is None:
                raise error
            self._connection.execute(f"DELETE FROM {row[0]} WHERE rowid = ?", (row[1],))
        elif isinstance(error, NewerFileError):
            self._go_unsaved(f"{where} is from a newer version ({error}), and is left alone.")
        elif _is_damage(error) and self._repairs_left:
            try:
                aside = shown_path(self._set_aside(row))
            except (sqlite3.DatabaseError, OSError) as second:
                self._go_unsaved(f"{where} is damaged ({error}) and cannot be replaced ({second}).")
            else:
                self.notices.append(
                    f"The save file was damaged ({error}). It is kept as {aside}, "
                    "and what could be read from it is in a new one."
                )
        else:
            cause = getattr(error, "strerror", None) or error
            if "I/O" in str(cause):
                cause = f"{cause}; is the disk full?"
            self._go_unsaved(f"Cannot save to {where}: {cause}. The last save is whole.")

    def _set_aside(self, bad_row: tuple[str, int] | None) -> Path:
        self._repairs_left -= 1
        self.close()
        names = (self.path.with_name(f"saves.damaged-{number}.sqlite3") for number in count(1))
        aside = next(name for name in names if not name.exists())
        # The new file is whole before the old one moves, so a failure here changes nothing.
        fresh = self.path.with_name(f"saves.{os.getpid()}.part")
        try:
            with closing(_connect(fresh)) as new, closing(sqlite3.connect(self.path)) as old, new:
                new.execute("BEGIN")
                for table in TABLES:
                    for rowid, *values in _readable_rows(old, table):
                        if (table, rowid) != bad_row:
                            marks = ", ".join("?" * len(values))
                            with suppress(sqlite3.IntegrityError):
                                new.execute(f"INSERT INTO {table} VALUES ({marks})", values)
            self.path.rename(aside)
            fresh.rename(self.path)
        finally:
            fresh.unlink(missing_ok=True)
        return aside

    def _go_unsaved(self, cause: str) -> None:
        self.notices.append(f"{cause} {_UNSAVED}")
        self.saving = False
        memory = _connect(":memory:")
        if self._connection is not None:
            with suppress(sqlite3.DatabaseError):
                # Reading first fails on a file that is locked or torn, where a backup would hang.
                self._connection.execute("BEGIN")
                if self._connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                    self._connection.backup(memory)
        self.close()
        self._connection = memory


def _readable_rows(connection: sqlite3.Connection, table: str) -> list[tuple[Any, ...]]:
    """A table's rows, read from both ends as far as the damage."""
    rows: dict[int, tuple[Any, ...]] = {}
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.DatabaseError):
            for row in connection.execute(f"SELECT rowid, * FROM {table} ORDER BY rowid {order}"):
                rows[row[0]] = row
    return list(rows.values())
