"""The save file's tables, and the signs of damage. Its `user_version` counts its migrations."""

import sqlite3
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from dnd_arena.core.text import printable

APPLICATION_ID = 0x44_6E_44_41  # "DnDA"
LOCK_SECONDS = 10.0  # how long to wait for another game's write
# Python raises the second when SQLite's own message quotes damaged bytes.
SQL_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError)
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# A missing table gives the first and a false index the second, but so does wrong SQL.
_DOUBTFUL_CODES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
_CAUSES = {
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
}

# Append only: a released migration never changes.
MIGRATIONS = (
    (
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE creations (
            kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, name)
        )""",
        """CREATE TABLE careers (
            id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, alive INTEGER NOT NULL,
            value TEXT NOT NULL
        )""",
        "CREATE UNIQUE INDEX one_living_career ON careers (alive) WHERE alive",
        """CREATE TABLE matches (
            id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, mode TEXT NOT NULL,
            finished INTEGER NOT NULL, played_at INTEGER NOT NULL, title TEXT NOT NULL,
            result TEXT NOT NULL, context TEXT NOT NULL, script TEXT NOT NULL
        )""",
        "CREATE INDEX matches_by_progress ON matches (finished, id)",
    ),
)
TABLES = ("notes", "creations", "careers", "matches")


class NewerFileError(Exception):
    """The file was written by a later version of the game."""


class DamagedFileError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice. `row` is the table and rowid, if it is known."""

    def __init__(self, cause: str, row: tuple[str, int] | None = None) -> None:
        super().__init__(cause)
        self.row = row


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def may_be_our_fault(error: Exception) -> bool:
    """Whether the error could come from the game's own code as well as from damage."""
    doubtful_types = UnicodeDecodeError | sqlite3.ProgrammingError
    return isinstance(error, doubtful_types) or _code(error) in _DOUBTFUL_CODES


def is_damage(error: Exception) -> bool:
    certain = isinstance(error, DamagedFileError) or _code(error) in _DAMAGE_CODES
    return certain or may_be_our_fault(error)


def failure_cause(error: Exception) -> str:
    """Says in a few plain words why the file failed."""
    cause = _CAUSES.get(_code(error)) or getattr(error, "strerror", None) or str(error)
    return printable(cause)[:120]


def _version(connection: sqlite3.Connection) -> int:
    """Returns the save file's format, or raises if it is newer or is not a save file."""
    # One statement, so that another game's first migration cannot fall between the readings.
    version, application, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise NewerFileError(f"its format is {version}; this one reads up to {len(MIGRATIONS)}")
    if version < 0 or (tables and application != APPLICATION_ID):
        raise DamagedFileError("it is not a dnd-arena save")
    return int(version)


def lenient_text(data: bytes) -> str:
    return data.decode(errors="replace")


def connect(path: Path | str, lock_seconds: float | None = None) -> sqlite3.Connection:
    """Open a save in the current format, creating or migrating it if need be."""
    timeout = min(lock_seconds or LOCK_SECONDS, LOCK_SECONDS)
    connection = sqlite3.connect(
        path, isolation_level=None, timeout=timeout, check_same_thread=False
    )
    connection.text_factory = lenient_text
    try:
        migrate(connection)
        _inspect(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _columns(connection: sqlite3.Connection) -> list[list[object]]:
    return [connection.execute(f"PRAGMA table_info({table})").fetchall() for table in TABLES]


def _inspect(connection: sqlite3.Connection) -> None:
    """Look for damage that gives wrong answers instead of errors, where looking is quick."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model)
        if _columns(connection) != _columns(model):
            raise DamagedFileError("its tables are not those of a save")
    if connection.execute("PRAGMA integrity_check(careers)").fetchall() != [("ok",)]:
        raise DamagedFileError("its table of careers is inconsistent")


def is_sound(path: Path) -> bool:
    """Whether the file has its format's schema and passes SQLite's own check. It reads it all."""
    query = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    with (
        suppress(*SQL_ERRORS, NewerFileError),
        closing(sqlite3.connect(path, timeout=LOCK_SECONDS)) as connection,
        closing(sqlite3.connect(":memory:")) as model,
    ):
        for statement in chain(*MIGRATIONS[: _version(connection)]):
            model.execute(statement)
        same_schema = connection.execute(query).fetchall() == model.execute(query).fetchall()
        return same_schema and connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return False


def is_current(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA user_version").fetchone()[0] == len(MIGRATIONS))


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the file up to date, all at once or not at all."""
    if _version(connection) == len(MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[_version(connection) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
