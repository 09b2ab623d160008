"""Matches of every mode, finished or not. Each is saved as its setup, seed and actions."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.narration import verdict
from dnd_arena.core.record import read_compact_record, write_compact_record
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


class MatchListing(Struct, frozen=True, array_like=True):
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


# Writes what a finished match changes, such as pay or a death, in the transaction of its last
# action. It returns the match's new context, so that a result can be shown again after a restart.
Settle: TypeAlias = Callable[[SavedMatch], object]


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self, match: AnyMatch, context: object = None, settle: Settle | None = None
    ) -> SavedMatch:
        def work(sql: sqlite3.Connection) -> SavedMatch:
            revision, context_json = first_revision(), encode(context)
            rowid = _store(sql, None, revision, match, context_json)
            saved = SavedMatch(rowid, revision, match, context_json)
            if settle and match.outcome:
                self.update(saved, settle)
            return saved

        return self._database.write(work)

    def update(self, saved: SavedMatch, settle: Settle | None = None) -> None:
        """Commit the match as it now stands and, if it has ended, whatever `settle` writes."""

        def work(sql: sqlite3.Connection) -> None:
            before, context_before = saved.revision, saved.context_json
            row = sql.execute("SELECT revision FROM matches WHERE id = ?", (saved.id,)).fetchone()
            if row and row[0] != before:
                raise StaleError
            self._database.on_rollback(lambda: setattr(saved, "revision", before))
            self._database.on_rollback(lambda: setattr(saved, "context_json", context_before))
            saved.revision += 1
            if settle and saved.match.outcome:
                saved.context_json = encode(settle(saved))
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
            return SavedMatch(match_id, row[0], read_compact_record(row[1], find_rules), row[2])
        except InputError as error:
            raise InputError(f"cannot open this saved match: {error}") from None

    def unfinished(self, mode: str) -> list[MatchListing]:
        """The latest first."""
        return self._list("finished = 0 AND mode = ? ORDER BY id DESC", mode)

    def finished(self, start: int, count: int) -> list[MatchListing]:
        """The latest first."""
        return self._list("finished = 1 ORDER BY id DESC LIMIT ? OFFSET ?", count, start)

    def count_finished(self) -> int:
        query = "SELECT count(*) FROM matches WHERE finished = 1"
        return int(self._database.read(lambda sql: sql.execute(query).fetchone()[0]))

    def _list(self, clause: str, *values: object) -> list[MatchListing]:
        query = f"SELECT id, mode, played_at, title, result FROM matches WHERE {clause}"
        return self._database.read(
            lambda sql: [
                checked(row, MatchListing, "matches", row[0])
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
        write_compact_record(match).decode(),
    )
    stored = sql.execute("REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    assert stored is not None
    return stored
