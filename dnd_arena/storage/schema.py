"""The save file's tables. Its `user_version` is the number of migrations that it has had."""

import sqlite3

APPLICATION_ID = 0x44_6E_44_41  # "DnDA"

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


def _version(connection: sqlite3.Connection) -> int:
    # One statement, so that another game's first migration cannot fall between the readings.
    version, application, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise NewerFileError(f"its format is {version}; this one reads up to {len(MIGRATIONS)}")
    if tables and application != APPLICATION_ID:
        raise DamagedFileError("it is not a dnd-arena save")
    return int(version)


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
