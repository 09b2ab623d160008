"""Going on when the save file fails: rebuilding a damaged file, or playing on a copy in memory."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from dnd_arena.storage.schema import SQL_ERRORS, TABLES, connect, lenient_text

_Tables = dict[str, list[tuple[Any, ...]]]


def copy_aside(path: Path) -> Path:
    """Copy the file to the first free name of the form saves.damaged-1.sqlite3."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        shutil.copyfile(path, aside)
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    return aside


def rebuild(path: Path) -> None:
    """Replace the file, in one step, with a sound one that has its readable rows."""
    fresh = path.with_suffix(f".{os.getpid()}.part")
    try:
        fresh.unlink(missing_ok=True)
        with closing(connect(fresh)) as connection:
            _insert_usable_rows(_readable_tables(path), connection)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)


def copy_readable(path: Path, target: sqlite3.Connection) -> None:
    """Copy whatever can be read, which is nothing if the file cannot be opened."""
    with suppress(*SQL_ERRORS):
        # A file that another program keeps locked is read past the lock.
        _insert_usable_rows(
            _readable_tables(path) or _readable_tables(path, "mode=ro&immutable=1"), target
        )


def sqlite_uri(path: PurePath) -> str:
    """Returns the file's URI. A Windows share's server goes in its path, as SQLite needs."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _readable_tables(path: Path, access: str = "mode=rw") -> _Tables:
    """Reads all that it can of each table. It raises if the file cannot be opened at all."""
    address = f"{sqlite_uri(path.absolute())}?{access}"  # neither mode creates the file
    with closing(sqlite3.connect(address, uri=True, timeout=0.5)) as source, suppress(*SQL_ERRORS):
        source.text_factory = lenient_text
        # Without this, SQLite reads nothing of a file that is shorter than its header says.
        source.execute("PRAGMA writable_schema = ON")
        source.execute("BEGIN")
        source.execute("PRAGMA user_version")  # a locked file is given up once, here
        return {table: _readable_rows(source, table) for table in TABLES}
    return {}


def _insert_usable_rows(tables: _Tables, target: sqlite3.Connection) -> None:
    with target:
        target.execute("BEGIN")
        for table, rows in tables.items():
            width = len(target.execute(f"SELECT * FROM {table}").description)
            for row in rows:
                if len(row) == width:
                    with suppress(sqlite3.IntegrityError):
                        target.execute(f"INSERT INTO {table} VALUES (?{', ?' * (width - 1)})", row)


def _readable_rows(connection: sqlite3.Connection, table: str) -> list[tuple[Any, ...]]:
    """A table's rows in order, read from both ends as far as the damage."""
    rows: dict[int, tuple[Any, ...]] = {}
    for order in ("ASC", "DESC"):
        with suppress(*SQL_ERRORS):
            for row in connection.execute(f"SELECT rowid, * FROM {table} ORDER BY rowid {order}"):
                rows[row[0]] = row[1:]
            break
    return [rows[rowid] for rowid in sorted(rows)]


_KEYS = {"notes": ("key",), "creations": ("kind", "name"), "careers": ("id",), "matches": ("id",)}
_RETRY_SECONDS = 0.05  # a file that is still locked must not slow every key


class OvertakenError(Exception):
    """Another game has changed a row that was also changed in memory."""


class Change(NamedTuple):
    table: str
    key: tuple[Any, ...]
    before: tuple[Any, ...] | None
    after: tuple[Any, ...] | None


class StandIn:
    """A copy of the save in memory, which knows how it differs from the file."""

    def __init__(self, path: Path, copy_contents: bool) -> None:
        self._path = path
        self.connection = connect(":memory:")
        if copy_contents:
            copy_readable(path, self.connection)
        self._copied = self._rows()
        self.changes: list[Change] = []  # what the file lacks, as of the last `note_changes`

    def note_changes(self) -> None:
        before, after = self._copied, self._rows()
        self.changes = [
            Change(*place, before.get(place), after.get(place))
            for place in after | before
            if before.get(place) != after.get(place)
        ]

    def write_back(self) -> None:
        """Commit all the changes to the file, unless another game has changed one of their rows."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(connect(self._path, _RETRY_SECONDS)) as sql, sql:
            sql.execute("BEGIN IMMEDIATE")
            for table, key, before, _ in self.changes:
                row = f"FROM {table} WHERE " + " AND ".join(f"{name} = ?" for name in _KEYS[table])
                if sql.execute(f"SELECT * {row}", key).fetchone() != before:
                    raise OvertakenError("another game has changed it meanwhile")
                sql.execute(f"DELETE {row}", key)
            for table, _, _, after in self.changes:
                if after:
                    sql.execute(f"INSERT INTO {table} VALUES (?{', ?' * (len(after) - 1)})", after)

    def _rows(self) -> dict[tuple[str, tuple[Any, ...]], tuple[Any, ...]]:
        return {
            (table, row[: len(key)]): row
            for table, key in _KEYS.items()
            for row in self.connection.execute(f"SELECT * FROM {table} ORDER BY rowid")
        }
