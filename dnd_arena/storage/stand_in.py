"""The copy in memory on which play goes on while the save file fails, and its way back there."""

from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from dnd_arena.storage.salvage import copy_readable
from dnd_arena.storage.schema import connect

_KEYS = {"notes": ("key",), "creations": ("kind", "name"), "careers": ("id",), "matches": ("id",)}
_RETRY_SECONDS = 0.05  # a file that is still locked must not slow every key


class OvertakenError(Exception):
    """The file no longer has what the changes were made to."""


class Change(NamedTuple):
    table: str
    key: tuple[Any, ...]
    before: tuple[Any, ...] | None
    after: tuple[Any, ...] | None


class StandIn:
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
