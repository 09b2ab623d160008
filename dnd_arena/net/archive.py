"""The server's file: every match with its seed, and every step as it was sent."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.files import shown_path
from dnd_arena.net.protocol import Code, RefusedError
from dnd_arena.storage.database import data_folder

APPLICATION_ID = 0x44_6E_44_53  # "DnDS"

# Each leads to the next format. A released one is never changed.
_MIGRATIONS = (
    f"""
    CREATE TABLE matches (
        id TEXT PRIMARY KEY, rules INTEGER NOT NULL, room TEXT, seed TEXT NOT NULL,
        setup TEXT NOT NULL, key_a TEXT NOT NULL UNIQUE, key_b TEXT NOT NULL UNIQUE, ending TEXT
    );
    CREATE TABLE steps (
        match TEXT NOT NULL, step INTEGER NOT NULL, message TEXT NOT NULL, PRIMARY KEY (match, step)
    ) WITHOUT ROWID;
    PRAGMA application_id = {APPLICATION_ID};
    """,
    """
    ALTER TABLE matches ADD COLUMN standard INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE matches ADD COLUMN wins_a INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN wins_b INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN ended_at INTEGER;
    UPDATE matches SET ended_at = strftime('%s', 'now') WHERE ending IS NOT NULL;
    CREATE INDEX matches_by_end ON matches (ended_at);
    """,
)
FORMAT = len(_MIGRATIONS)


class ArchivedMatch(NamedTuple):
    id: str
    rules: int
    room: str | None
    seed: str
    setup: str
    key_a: str  # the fingerprints of the seats' tokens
    key_b: str
    ending: str | None = None  # the `end` message
    standard: bool = True  # every release of the game can play it
    wins_a: int = 0  # in the series of rematches before this one
    wins_b: int = 0
    ended_at: int | None = None  # in Unix time

    @property
    def keys(self) -> tuple[str, str]:
        return self.key_a, self.key_b

    @property
    def wins(self) -> tuple[int, int]:
        return self.wins_a, self.wins_b


def default_path(port: int) -> Path:
    """Clients come back to a port, so each port has its own matches."""
    return data_folder() / f"server-{port}.sqlite3"


class Archive:
    """A write that has returned outlives the process. A failure raises RefusedError."""

    def __init__(self, path: Path, unix_time: Callable[[], int]) -> None:
        self.path = path
        self._unix_time = unix_time
        try:
            self._sql = _open_locked(path)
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
            sql.execute(f"INSERT INTO matches VALUES ({', '.join('?' * len(entry))})", entry)
            sql.execute("INSERT INTO steps VALUES (?, 0, ?)", (entry.id, opening))

    def add_step(self, match: str, step: int, message: str, ending: str | None) -> None:
        with self._transaction() as sql:
            sql.execute("INSERT INTO steps VALUES (?, ?, ?)", (match, step, message))
            if ending is not None:
                query = "UPDATE matches SET ending = ?, ended_at = ? WHERE id = ?"
                sql.execute(query, (ending, self._unix_time(), match))

    def delete(self, match: str) -> None:
        self._delete("id = ?", match)

    def delete_older_than(self, seconds: int) -> int:
        """Delete the matches that ended so long ago, and count them. Their space is used again."""
        return self._delete("ended_at < ?", self._unix_time() - seconds)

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
        for number, script in list(enumerate(_MIGRATIONS, 1))[version if tables else 0 :]:
            self._sql.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _delete(self, clause: str, value: str | int) -> int:
        with self._transaction() as sql:
            chosen = f"FROM matches WHERE {clause}"
            sql.execute(f"DELETE FROM steps WHERE match IN (SELECT id {chosen})", (value,))
            return sql.execute(f"DELETE {chosen}", (value,)).rowcount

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


def _open_locked(path: Path) -> sqlite3.Connection:
    """Open or create the file, for its owner alone, and lock it until it is closed."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # The server may be made on one thread and run on another, but never shares the file.
    sql = sqlite3.connect(path, timeout=0, check_same_thread=False)
    try:
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
        sql.execute("BEGIN EXCLUSIVE")
        sql.rollback()
    except BaseException:
        sql.close()
        raise
    return sql
