"""The server's file, which stores every match with its seed, and every step as it was sent."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from dnd_arena.core.errors import InputError
from dnd_arena.core.files import shown_path
from dnd_arena.modes.tactics.online.protocol import Code, RefusedError
from dnd_arena.storage.database import data_folder

APPLICATION_ID = 0x44_6E_44_53  # "DnDS"
_OWNER_ONLY = 0o600
_CLOSE_WAIT_MS = 5000  # for a backup that is still reading

# Each script brings a file up to the next format. A released one is never changed.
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
    wins_a: int = 0  # in the series of rematches before this one
    wins_b: int = 0
    ended_at: int | None = None  # in Unix time

    @property
    def keys(self) -> tuple[str, str]:
        return self.key_a, self.key_b

    @property
    def wins(self) -> tuple[int, int]:
        return self.wins_a, self.wins_b


_COLUMNS = ", ".join(ArchivedMatch._fields)  # the column `standard` is no longer used


class NewStep(NamedTuple):
    """A step that is waiting for the next commit."""

    match: str
    number: int
    message: str
    ending: str | None  # the `end` message, if this step ends the match
    on_saved: Callable[[], None]
    on_failed: Callable[[RefusedError], None]


def default_path(port: int) -> Path:
    """Return the usual file for a server. Clients come back to a port, so each port has its own."""
    return data_folder() / f"server-{port}.sqlite3"


class Archive:
    """A server's SQLite file. Other programs may read it meanwhile, but no other server can use it.

    Every commit waits for the disk, so it survives a power cut. A failure raises RefusedError.
    """

    def __init__(self, path: Path, unix_time: Callable[[], int]) -> None:
        self.path = path
        self._unix_time = unix_time
        self._new_steps: list[NewStep] = []
        try:
            with ExitStack() as opened:
                opened.enter_context(_server_lock(path))
                if not path.exists():
                    path.touch(mode=_OWNER_ONLY)
                # The server may be made on one thread and run on another.
                self._sql = sqlite3.connect(path, timeout=0.1, check_same_thread=False)
                opened.callback(self._sql.close)
                self._check_and_migrate()
                self._opened = opened.pop_all()
        except (sqlite3.Error, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            if isinstance(error, Timeout):
                cause = "another server has it"
            raise InputError(
                f"cannot use {shown_path(path)}: {cause}. It is left as it is; "
                "choose another port, or another file with serve --file"
            ) from None

    def add(self, entry: ArchivedMatch, opening: str) -> None:
        """Save a new match with its step 0."""
        with self._transaction() as sql:
            marks = ", ".join("?" * len(entry))
            sql.execute(f"INSERT INTO matches ({_COLUMNS}) VALUES ({marks})", entry)
            sql.execute("INSERT INTO steps VALUES (?, 0, ?)", (entry.id, opening))

    def add_step(self, step: NewStep) -> None:
        """Queue a step. It is committed when the event loop has handled all that has arrived.

        So the steps of all matches share one wait for the disk, and a slower disk takes more
        steps at a time.
        """
        if not self._new_steps:
            asyncio.get_running_loop().call_soon(self.commit_steps)
        self._new_steps.append(step)

    def commit_steps(self) -> None:
        """Save the queued steps in one transaction, and then tell each how that went."""
        steps, self._new_steps = self._new_steps, []
        try:
            with self._transaction() as sql:
                for match, number, message, ending, *_ in steps:
                    sql.execute("INSERT INTO steps VALUES (?, ?, ?)", (match, number, message))
                    if ending is not None:
                        query = "UPDATE matches SET ending = ?, ended_at = ? WHERE id = ?"
                        sql.execute(query, (ending, self._unix_time(), match))
        except RefusedError as error:
            for step in steps:
                step.on_failed(error)
        else:
            for step in steps:
                step.on_saved()

    def delete_older_than(self, seconds: int) -> int:
        """Delete the matches that ended more than `seconds` ago, and return how many."""
        chosen, cutoff = "FROM matches WHERE ended_at < ?", (self._unix_time() - seconds,)
        with self._transaction() as sql:
            sql.execute(f"DELETE FROM steps WHERE match IN (SELECT id {chosen})", cutoff)
            return sql.execute(f"DELETE {chosen}", cutoff).rowcount

    def unfinished(self) -> list[ArchivedMatch]:
        """Return the matches that have not ended, oldest first."""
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
        """Move everything from SQLite's `-wal` file into the main one, and let go of both."""
        # Closing alone does that only if no other program has the file open.
        with self._opened, suppress(sqlite3.Error):
            self._sql.execute(f"PRAGMA busy_timeout = {_CLOSE_WAIT_MS}")
            self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _check_and_migrate(self) -> None:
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
        self._sql.execute("PRAGMA synchronous = FULL")
        self._sql.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves data in a cache
        for number, script in list(enumerate(_MIGRATIONS, 1))[version if tables else 0 :]:
            self._sql.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _entries(self, clause: str, *values: str) -> list[ArchivedMatch]:
        with self._transaction() as sql:
            rows = sql.execute(f"SELECT {_COLUMNS} FROM matches WHERE {clause}", values)
            return [ArchivedMatch(*row) for row in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._sql:
                yield self._sql
        except sqlite3.Error as error:
            raise RefusedError(Code.STORAGE, f"the server cannot use its file: {error}") from None


@contextmanager
def _server_lock(path: Path) -> Iterator[None]:
    """Keep other servers off a file. SQLite's own lock would keep a backup out as well."""
    lock_file = Path(f"{path.resolve()}.lock")
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(lock_file, timeout=0, mode=_OWNER_ONLY, thread_local=False)
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            lock_file.unlink()
