"""The server's file: every match with its seed, and every step as it was sent."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.files import shown_path
from dnd_arena.net.private_file import open_locked
from dnd_arena.net.protocol import Code, RefusedError
from dnd_arena.storage.database import data_folder

APPLICATION_ID = 0x44_6E_44_53  # "DnDS"
FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE matches (
    id TEXT PRIMARY KEY, rules INTEGER NOT NULL, room TEXT, seed TEXT NOT NULL,
    setup TEXT NOT NULL, key_a TEXT NOT NULL UNIQUE, key_b TEXT NOT NULL UNIQUE, ending TEXT
);
CREATE TABLE steps (
    match TEXT NOT NULL, step INTEGER NOT NULL, message TEXT NOT NULL, PRIMARY KEY (match, step)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class ArchivedMatch(NamedTuple):
    id: str
    rules: int
    room: str | None
    seed: str
    setup: str
    key_a: str  # the fingerprints of the seats' tokens
    key_b: str
    ending: str | None = None  # the `end` message

    @property
    def keys(self) -> tuple[str, str]:
        return self.key_a, self.key_b


def default_path(port: int) -> Path:
    """Clients come back to a port, so each port has its own matches."""
    return data_folder() / f"server-{port}.sqlite3"


class Archive:
    """A write that has returned outlives the process. A failure raises RefusedError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._sql = open_locked(path)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise
        except (sqlite3.Error, OSError, ValueError) as error:
            busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            cause = "another server has it" if busy else getattr(error, "strerror", None) or error
            raise InputError(
                f"cannot use {shown_path(path)}: {cause}. It is left as it is; "
                "choose another port, or another file with serve --file"
            ) from None

    def add(self, entry: ArchivedMatch, opening: str) -> None:
        with self._transaction() as sql:
            sql.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?)", entry)
            sql.execute("INSERT INTO steps VALUES (?, 0, ?)", (entry.id, opening))

    def add_step(self, match: str, step: int, message: str, ending: str | None) -> None:
        with self._transaction() as sql:
            sql.execute("INSERT INTO steps VALUES (?, ?, ?)", (match, step, message))
            if ending is not None:
                sql.execute("UPDATE matches SET ending = ? WHERE id = ?", (ending, match))

    def unfinished(self) -> list[ArchivedMatch]:
        """The oldest first."""
        return self._entries("ending IS NULL ORDER BY rowid")

    def with_key(self, key: str) -> ArchivedMatch | None:
        return next(iter(self._entries("key_a = ? OR key_b = ?", key, key)), None)

    def with_id(self, match: str) -> ArchivedMatch | None:
        return next(iter(self._entries("id = ?", match)), None)

    def steps(self, match: str) -> list[str]:
        with self._transaction() as sql:
            rows = sql.execute("SELECT message FROM steps WHERE match = ? ORDER BY step", (match,))
            return [message for (message,) in rows]

    def close(self) -> None:
        self._sql.close()

    def _prepare(self) -> None:
        version, application, tables = self._sql.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise ValueError("it is not a dnd-arena server's file")
        if version > FORMAT:
            raise ValueError(f"it has format {version}, and this version reads up to {FORMAT}")
        if self._sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise ValueError("it is damaged")
        self._sql.execute("PRAGMA journal_mode = WAL")
        # Waiting for the disk at each step would hold up every match, to guard only against
        # a power cut. After one, the file is still whole, but may lack its last steps.
        self._sql.execute("PRAGMA synchronous = NORMAL")
        if not tables:
            self._sql.executescript(_SCHEMA)

    def _entries(self, clause: str, *values: str) -> list[ArchivedMatch]:
        with self._transaction() as sql:
            rows = sql.execute(f"SELECT * FROM matches WHERE {clause}", values)
            return [ArchivedMatch(*row) for row in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._sql:
                yield self._sql
        except sqlite3.Error as error:
            raise RefusedError(Code.STORAGE, f"the server cannot use its file: {error}") from None
