"""Seat tokens, kept so that a game that is restarted can go back to its match.

Each is a file that its holder keeps locked. So two games on one data folder never take each
other's seats, and the ticket of one that crashed is free at once.
"""

import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import time_ns
from typing import Self

import msgspec
from msgspec import Struct

from dnd_arena.net.address import Address
from dnd_arena.net.private_file import open_locked
from dnd_arena.storage.database import encode

_FOLDER = "seats"


class Ticket(Struct, frozen=True):
    address: Address
    room: str | None
    bot: bool = False
    hosting: bool = False  # the server ran inside this game
    shared: bool = False  # and was open to other machines
    token: str = msgspec.field(default_factory=lambda: secrets.token_urlsafe(24))


class HeldTicket:
    def __init__(self, ticket: Ticket, path: Path, sql: sqlite3.Connection | None) -> None:
        self.ticket = ticket
        self.saved = sql is not None
        self._path = path
        self._sql = sql

    @classmethod
    def issue(cls, home: Path, ticket: Ticket) -> Self:
        """Keep a new ticket. If it cannot be `saved`, it lasts as long as this process."""
        path = home / _FOLDER / f"{time_ns()}-{secrets.token_hex(4)}.sqlite3"
        try:
            sql = open_locked(path, patience=2)
            with sql:
                sql.execute("CREATE TABLE ticket (value TEXT NOT NULL)")
                sql.execute("INSERT INTO ticket VALUES (?)", (encode(ticket),))
        except (sqlite3.Error, OSError):
            return cls(ticket, path, None)
        return cls(ticket, path, sql)

    @classmethod
    def claim(cls, home: Path, wanted: Callable[[Ticket], bool]) -> Self | None:
        """The latest wanted ticket that no running game holds."""
        for path in sorted((home / _FOLDER).glob("*.sqlite3"), reverse=True):
            try:
                # Another game may only be looking at it, as we are.
                sql = open_locked(path, patience=0.02)
            except (sqlite3.Error, OSError):
                continue
            with suppress(sqlite3.Error, msgspec.DecodeError, TypeError):
                (value,) = sql.execute("SELECT value FROM ticket").fetchone()
                if wanted(ticket := msgspec.json.decode(value, type=Ticket)):
                    return cls(ticket, path, sql)
            sql.close()
        return None

    def release(self) -> None:
        """Leave it for a later game to claim."""
        if self._sql is not None:
            self._sql.close()
            self._sql = None

    def discard(self) -> None:
        if self._sql is not None:
            with suppress(sqlite3.Error), self._sql:
                self._sql.execute("DELETE FROM ticket")
            self.release()
            with suppress(OSError):
                self._path.unlink()
