"""Small typed values: settings and drafts by key, and the things that players make, by name."""

import sqlite3
from typing import TypeVar

from dnd_arena.core.text import SafeText
from dnd_arena.storage.database import Database, checked, decode, encode

T = TypeVar("T")


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, kind: type[T]) -> T | None:
        def work(sql: sqlite3.Connection) -> T | None:
            row = sql.execute("SELECT rowid, value FROM notes WHERE key = ?", (key,)).fetchone()
            return decode(row[1], kind, "notes", row[0]) if row else None

        return self._database.read(work)

    def put(self, key: str, value: object) -> None:
        query = "REPLACE INTO notes VALUES (?, ?)"
        self._database.write(lambda sql: sql.execute(query, (key, encode(value))))

    def drop(self, key: str) -> None:
        self._database.write(lambda sql: sql.execute("DELETE FROM notes WHERE key = ?", (key,)))


class Creations:
    """Heroes, characters, armies and teams. `shelf` says which; a name is unique on its shelf."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, shelf: str, kind: type[T]) -> dict[str, T]:
        """Everything on the shelf by name, the latest saved first."""
        query = "SELECT rowid, name, value FROM creations WHERE kind = ? ORDER BY rowid DESC"
        return self._database.read(
            lambda sql: {
                checked(name, SafeText, "creations", rowid): decode(value, kind, "creations", rowid)
                for rowid, name, value in sql.execute(query, (shelf,)).fetchall()
            }
        )

    def put(self, shelf: str, name: str, value: object) -> None:
        query = "REPLACE INTO creations VALUES (?, ?, ?)"
        self._database.write(lambda sql: sql.execute(query, (shelf, name, encode(value))))

    def drop(self, shelf: str, name: str) -> None:
        query = "DELETE FROM creations WHERE kind = ? AND name = ?"
        self._database.write(lambda sql: sql.execute(query, (shelf, name)))
