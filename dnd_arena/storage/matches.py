"""Matches of every mode, finished or not. Each is saved as its setup, seed and actions."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.narration import verdict
from dnd_arena.core.record import read_compact_record, read_setup, write_compact_record
from dnd_arena.core.ruleset import AnyRuleset
from dnd_arena.core.text import SafeText, printable
from dnd_arena.modes import find_rules, get_mode
from dnd_arena.storage.database import (
    Database,
    Revision,
    StaleError,
    checked,
    encode,
    first_revision,
)
from dnd_arena.storage.schema import lenient_text

T = TypeVar("T")

_MAX_ROWID = 2**63 - 1
_UNFINISHED = "Unfinished"  # the result of a match in progress whose mode has no `progress`
_PADDING = 4096  # the script of a match in progress is a multiple of this many bytes
_STORE = """
    INSERT INTO matches VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
    ON CONFLICT (id) DO UPDATE SET
        revision = ?2, mode = ?3, finished = ?4, played_at = ?5, title = ?6, result = ?7,
        context = ?8, script = ?9
"""


class MatchListing(Struct, frozen=True, array_like=True):
    id: int
    mode: SafeText
    played_at: Annotated[int, Meta(ge=0, le=2**34)]  # Unix time, within what `datetime` can show
    title: SafeText
    result: SafeText

    @property
    def progress(self) -> str:
        """How far an unfinished match has got, if its mode says."""
        return "" if self.result == _UNFINISHED else self.result


class MatchFilter(Struct, frozen=True):
    """Which finished matches to list. An empty field lets all through."""

    mode: str = ""
    name: str = ""  # a part of either side's name, in any letter case


EVERY_MATCH = MatchFilter()


class MatchPreview(Struct, frozen=True):
    """What a saved match started from."""

    rules: AnyRuleset
    setup: Any
    context_json: str


@dataclass
class SavedMatch:
    id: int
    revision: int
    match: AnyMatch
    context_json: str
    setup_json: bytes = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.setup_json = msgspec.json.encode(self.match.setup)

    def context(self, kind: type[T]) -> T:
        """What the screens stored beside the match, such as who plays each seat."""
        try:
            return msgspec.json.decode(self.context_json, type=kind)
        except msgspec.DecodeError as error:
            raise InputError(f"this saved match is damaged: {printable(str(error))}") from None


# Writes what a finished match changes, such as pay or a death, in the transaction of its last
# action. It returns the match's new context, so that a result can be shown again after a restart.
Settle: TypeAlias = Callable[[SavedMatch], object]


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self, match: AnyMatch, context: object = None, settle: Settle | None = None
    ) -> SavedMatch:
        """Saves a new match. If it is over already, settle runs in the same transaction."""

        def work(sql: sqlite3.Connection) -> SavedMatch:
            saved = SavedMatch(0, first_revision(), match, encode(context))
            saved.id = self._store(sql, None, saved)
            if settle and match.outcome:
                self.update(saved, settle)
            return saved

        return self._database.write(work)

    def update(self, saved: SavedMatch, settle: Settle | None = None) -> None:
        """Commit the match as it now stands and, if it has ended, whatever `settle` writes.

        While the match goes on, this may return early: see `Store.commit_in_background`.
        """
        ended = saved.match.outcome is not None

        def work(sql: sqlite3.Connection) -> None:
            before, context_before = saved.revision, saved.context_json
            row = sql.execute("SELECT revision FROM matches WHERE id = ?", (saved.id,)).fetchone()
            if row and row[0] != before:
                raise StaleError
            self._database.on_rollback(lambda: setattr(saved, "revision", before))
            self._database.on_rollback(lambda: setattr(saved, "context_json", context_before))
            saved.revision += 1
            if settle and ended:
                saved.context_json = encode(settle(saved))
            self._store(sql, saved.id, saved)

        if ended:
            self._database.write(work)
        else:
            self._database.begin_writing(work)

    def change_context(self, match_id: int, context: object) -> None:
        """Replaces a match's context. Whoever holds the match must then load it again."""
        query = "UPDATE matches SET revision = revision + 1, context = ? WHERE id = ?"
        self._database.write(lambda sql: sql.execute(query, (encode(context), match_id)))

    def load(self, match_id: int) -> SavedMatch:
        revision, script, context = self._read_row(match_id)
        with _opening():
            return SavedMatch(match_id, revision, read_compact_record(script, find_rules), context)

    def preview(self, match_id: int) -> MatchPreview:
        """Reads a match's setup and context. It plays nothing, so it is quick at any length."""
        _, script, context = self._read_row(match_id)
        with _opening():
            rules, setup = read_setup(script, find_rules)
        return MatchPreview(rules, setup, context)

    def with_seed(self, mode: str | None, seed: str) -> Iterator[SavedMatch]:
        """The matches of one mode or of all that were played from a seed, the latest first."""
        clause = "mode = coalesce(?, mode) AND instr(script, ?) ORDER BY id DESC"
        for listing in self._list(clause, mode, f'"seed":{encode(seed)},"setup":'):
            yield self.load(listing.id)

    def unfinished(self, mode: str | None = None) -> list[MatchListing]:
        """Lists the unfinished matches of one mode or of all, the latest first."""
        return self._list("finished = 0 AND mode = coalesce(?, mode) ORDER BY id DESC", mode)

    def finished(
        self, start: int, count: int, only: MatchFilter = EVERY_MATCH
    ) -> list[MatchListing]:
        """Lists `count` finished matches from place `start`, the latest first."""
        clause, values = _condition(only)
        return self._list(f"{clause} ORDER BY id DESC LIMIT ? OFFSET ?", *values, count, start)

    def count_finished(self, only: MatchFilter = EVERY_MATCH) -> int:
        clause, values = _condition(only)
        query = f"SELECT count(*) FROM matches WHERE {clause}"
        return int(self._database.read(lambda sql: _rows(sql, query, values)[0][0]))

    def count_by_mode(self, name: str = "") -> dict[str, int]:
        """The finished matches of each mode, or only those with that in a side's name."""
        clause, values = _condition(MatchFilter(name=name))
        query = f"SELECT mode, count(*) FROM matches WHERE {clause} GROUP BY mode"
        return dict(self._database.read(lambda sql: _rows(sql, query, values)))

    def _read_row(self, match_id: int) -> tuple[int, str, str]:
        def work(sql: sqlite3.Connection) -> tuple[int, str, str] | None:
            query = "SELECT revision, script, context FROM matches WHERE id = ?"
            row = sql.execute(query, (match_id,)).fetchone()
            return checked(row, tuple[Revision, str, str], "matches", match_id) if row else None

        row = self._database.read(work) if abs(match_id) <= _MAX_ROWID else None
        if row is None:
            raise InputError("this match is no longer in the save file")
        return row

    def _list(self, clause: str, *values: object) -> list[MatchListing]:
        query = f"SELECT id, mode, played_at, title, result FROM matches WHERE {clause}"
        return self._database.read(
            lambda sql: [
                checked(row, MatchListing, "matches", row[0]) for row in _rows(sql, query, values)
            ]
        )

    def _store(self, sql: sqlite3.Connection, rowid: int | None, saved: SavedMatch) -> int:
        """Inserts the match's row, or replaces the one with this rowid, and returns its id."""
        match, mode = saved.match, get_mode(saved.match.rules.name)
        if mode.secret_seed and not self._database.saving:
            self._database.withheld_seeds.add(match.seed.text)
        title = printable(" vs. ".join(mode.side_names(match.setup)))
        if match.outcome:
            result = verdict(mode, match.setup, match.outcome)
        else:
            result = mode.progress(match.setup, match.state) if mode.progress else _UNFINISHED
        row = (
            rowid,
            saved.revision,
            mode.name,
            match.outcome is not None,
            max(0, int(time.time())),
            f"Practice: {title}" if match.is_practice else title,
            printable(result),
            saved.context_json,
            _script(saved),
        )
        inserted = sql.execute(_STORE, row).lastrowid
        stored = inserted if rowid is None else rowid
        assert stored is not None
        return stored


def _script(saved: SavedMatch) -> str:
    """The compact record, with spaces after it for the actions that are still to come.

    Of a row that keeps its size, SQLite writes only the pages that differ. So the commit of an
    action does not grow with the setup.
    """
    record = write_compact_record(saved.match, saved.setup_json)
    spare = 0 if saved.match.outcome else -len(record) % _PADDING
    return record.decode() + " " * spare


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot open this saved match: {error}") from None


def _condition(only: MatchFilter) -> tuple[str, list[str]]:
    """The SQL condition for finished matches that pass the filter, and its values."""
    wanted = {"mode = ?": only.mode, "instr(folded(CAST(title AS BLOB)), ?)": fold_name(only.name)}
    given = {clause: value for clause, value in wanted.items() if value}
    return " AND ".join(["finished = 1", *given]), list(given.values())


def _rows(sql: sqlite3.Connection, query: str, values: Sequence[object]) -> list[Any]:
    # SQLite folds the case of ASCII only. It passes bytes, since a damaged title may not be UTF-8.
    sql.create_function("folded", 1, lambda title: fold_name(lenient_text(title or b"")))
    return sql.execute(query, values).fetchall()
