"""Small typed values: settings and drafts by key, and the things that players make, by name."""

import sqlite3
from typing import Generic, TypeVar

from msgspec import Struct

from dnd_arena.core.text import SafeText
from dnd_arena.storage.database import Database, checked, decode, encode

T = TypeVar("T")

_PUT = "REPLACE INTO notes VALUES (?, ?)"


class StorageKey(Struct, Generic[T], frozen=True):
    """Where a value is saved, and its type."""

    name: str
    kind: type[T]


class Notes:
    """One value for each key."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: StorageKey[T]) -> T | None:
        def work(sql: sqlite3.Connection) -> T | None:
            query = "SELECT rowid, value FROM notes WHERE key = ?"
            row = sql.execute(query, (key.name,)).fetchone()
            return decode(row[1], key.kind, "notes", row[0]) if row else None

        return self._database.read(work)

    def put(self, key: StorageKey[T], value: T) -> None:
        self._database.write(lambda sql: sql.execute(_PUT, (key.name, encode(value))))

    def put_with_next_write(self, key: StorageKey[T], value: T) -> None:
        self._database.write_with_next(lambda sql: sql.execute(_PUT, (key.name, encode(value))))

    def drop(self, key: StorageKey[T]) -> None:
        query = "DELETE FROM notes WHERE key = ?"
        self._database.write(lambda sql: sql.execute(query, (key.name,)))


class Creations:
    """What players make, such as heroes and armies: any number of named values for each key."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, key: StorageKey[T]) -> dict[str, T]:
        """Every value by its name, the latest saved first."""
        query = "SELECT rowid, name, value FROM creations WHERE kind = ? ORDER BY rowid DESC"
        return self._database.read(
            lambda sql: {
                checked(name, SafeText, "creations", rowid): decode(
                    value, key.kind, "creations", rowid
                )
                for rowid, name, value in sql.execute(query, (key.name,)).fetchall()
            }
        )

    def put(self, key: StorageKey[T], name: str, value: T) -> None:
        query = "REPLACE INTO creations VALUES (?, ?, ?)"
        self._database.write(lambda sql: sql.execute(query, (key.name, name, encode(value))))

    def drop(self, key: StorageKey[T], name: str) -> None:
        query = "DELETE FROM creations WHERE kind = ? AND name = ?"
        self._database.write(lambda sql: sql.execute(query, (key.name, name)))
