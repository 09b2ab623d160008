"""Matches of every mode, finished or not. Each is kept as its script and played anew to load."""

import sqlite3
import time
from dataclasses import dataclass
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.record import read_script, write_script
from dnd_arena.core.story import verdict
from dnd_arena.core.text import SafeText, printable
from dnd_arena.rulesets import find_rules, get_mode
from dnd_arena.storage.database import (
    Database,
    Revision,
    StaleError,
    checked,
    encode,
    first_revision,
)

T = TypeVar("T")


class Listing(Struct, frozen=True, array_like=True):
    id: int
    mode: SafeText
    played_at: Annotated[int, Meta(ge=0, le=2**34)]  # Unix time, within what `datetime` can show
    title: SafeText
    result: SafeText


@dataclass
class SavedMatch:
    id: int
    revision: int
    match: AnyMatch
    context_json: str

    def context(self, kind: type[T]) -> T:
        """What the screens stored beside the match, such as who plays each seat."""
        try:
            return msgspec.json.decode(self.context_json, type=kind)
        except msgspec.DecodeError as error:
            raise InputError(f"this saved match is damaged: {error}") from None


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, match: AnyMatch, context: object = None) -> SavedMatch:
        revision, context_json = first_revision(), encode(context)
        rowid = self._database.write(lambda sql: _store(sql, None, revision, match, context_json))
        return SavedMatch(rowid, revision, match, context_json)

    def update(self, saved: SavedMatch) -> None:
        """Commit the match as it now stands."""

        def work(sql: sqlite3.Connection) -> None:
            before = saved.revision
            row = sql.execute("SELECT revision FROM matches WHERE id = ?", (saved.id,)).fetchone()
            if row and row[0] != before:
                raise StaleError
            self._database.on_rollback(lambda: setattr(saved, "revision", before))
            saved.revision += 1
            _store(sql, saved.id, saved.revision, saved.match, saved.context_json)

        self._database.write(work)

    def load(self, match_id: int) -> SavedMatch:
        def work(sql: sqlite3.Connection) -> tuple[int, str, str] | None:
            query = "SELECT revision, script, context FROM matches WHERE id = ?"
            row = sql.execute(query, (match_id,)).fetchone()
            return checked(row, tuple[Revision, str, str], "matches", match_id) if row else None

        row = self._database.read(work)
        if row is None:
            raise InputError("this match is no longer in the save file")
        try:
            return SavedMatch(match_id, row[0], read_script(row[1], find_rules), row[2])
        except InputError as error:
            raise InputError(f"cannot open this saved match: {error}") from None

    def unfinished(self, mode: str) -> list[Listing]:
        """The latest first."""
        return self._list("finished = 0 AND mode = ? ORDER BY id DESC", mode)

    def finished(self, start: int, count: int) -> list[Listing]:
        """The latest first."""
        return self._list("finished = 1 ORDER BY id DESC LIMIT ? OFFSET ?", count, start)

    def count_finished(self) -> int:
        query = "SELECT count(*) FROM matches WHERE finished = 1"
        return int(self._database.read(lambda sql: sql.execute(query).fetchone()[0]))

    def _list(self, clause: str, *values: object) -> list[Listing]:
        query = f"SELECT id, mode, played_at, title, result FROM matches WHERE {clause}"
        return self._database.read(
            lambda sql: [
                checked(row, Listing, "matches", row[0])
                for row in sql.execute(query, values).fetchall()
            ]
        )


def _store(
    sql: sqlite3.Connection, rowid: int | None, revision: int, match: AnyMatch, context_json: str
) -> int:
    mode = get_mode(match.rules.name)
    title = printable(" vs. ".join(mode.side_names(match.setup)))
    row = (
        rowid,
        revision,
        mode.name,
        match.outcome is not None,
        max(0, int(time.time())),
        f"Practice: {title}" if match.is_practice else title,
        printable(verdict(mode, match.setup, match.outcome)),
        context_json,
        write_script(match).decode(),
    )
    stored = sql.execute("REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    assert stored is not None
    return stored
