"""Seat tokens, saved so that a game that is restarted can go back to its match.

Each ticket is a JSON file, with a lock file that its holder keeps locked. So two games on one data
folder never take each other's seats, and the ticket of a game that crashed is free at once.
"""

import os
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from time import time_ns
from typing import Self

import msgspec
from filelock import BaseFileLock, FileLock
from msgspec import Struct

from dnd_arena.modes.tactics.online.address import Address

_FOLDER = "seats"
_OWNER_ONLY = 0o600
_SQLITE_SUFFIX = ".sqlite3"  # release 1.0 saved each ticket as a database
# Another game may have locked a ticket only to look at it.
_LOCK_WAIT_SECONDS = 0.02
_UNREADABLE = (OSError, sqlite3.Error, msgspec.DecodeError, ValueError, TypeError, RecursionError)


class Ticket(Struct, frozen=True):
    """All that a player needs to go back to a seat."""

    address: Address
    room: str | None
    bot: bool = False
    hosting: bool = False  # the server ran inside this game
    shared: bool = False  # and was open to other machines
    content: bool = False  # and offered the player's own content
    token: str = msgspec.field(default_factory=lambda: secrets.token_urlsafe(24))


class HeldTicket:
    """A ticket that no other game can claim until it is released."""

    def __init__(self, ticket: Ticket, path: Path, lock: BaseFileLock | None) -> None:
        self.ticket = ticket
        self.saved = lock is not None
        self._path = path
        self._lock = lock

    @classmethod
    def issue(cls, home: Path, ticket: Ticket) -> Self:
        """Save a new ticket and hold it. If the disk refuses, `saved` is False and play goes on."""
        path = home / _FOLDER / f"{time_ns()}-{secrets.token_hex(4)}.json"
        held = cls(ticket, path, _try_lock(path))
        if held.saved:
            try:
                _write(path, ticket)
            except OSError:
                held.discard()
                held.saved = False
        return held

    @classmethod
    def claim(cls, home: Path, wanted: Callable[[Ticket], bool]) -> Self | None:
        """Hold and return the latest ticket that is `wanted` and that no running game holds."""
        folder = home / _FOLDER
        for path in sorted([*folder.glob("*.json"), *folder.glob(f"*{_SQLITE_SUFFIX}")])[::-1]:
            if lock := _try_lock(path):
                with suppress(*_UNREADABLE):
                    if wanted(ticket := _read(path)):
                        return cls(ticket, path, lock)
                if os.path.lexists(path):
                    lock.release()
                else:  # its holder has just discarded it, and locking made the lock file anew
                    _remove_lock(path, lock)
        return None

    def release(self) -> None:
        """Unlock the ticket, so that a later game can claim it."""
        if self._lock is not None:
            self._lock.release()
            self._lock = None

    def discard(self) -> None:
        if self._lock is not None:
            with suppress(OSError):
                self._path.unlink()
            _remove_lock(self._path, self._lock)
            self._lock = None


def _try_lock(path: Path) -> BaseFileLock | None:
    """Returns the path's .lock file, held, or None on a timeout or another OS error."""
    lock = FileLock(path.with_suffix(".lock"), mode=_OWNER_ONLY, thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=_LOCK_WAIT_SECONDS, poll_interval=_LOCK_WAIT_SECONDS / 4)
    except OSError:  # filelock's Timeout is one
        return None
    return lock


def _remove_lock(path: Path, lock: BaseFileLock) -> None:
    lock.release()
    with suppress(OSError):
        path.with_suffix(".lock").unlink()


def _write(path: Path, ticket: Ticket) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, _OWNER_ONLY)) as file:
        file.write(msgspec.json.encode(ticket))
        file.flush()
        os.fsync(file.fileno())


def _read(path: Path) -> Ticket:
    if path.suffix != _SQLITE_SUFFIX:
        return msgspec.json.decode(path.read_bytes(), type=Ticket)
    with closing(sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)) as sql:
        (value,) = sql.execute("SELECT value FROM ticket").fetchone()
    return msgspec.json.decode(value, type=Ticket)
