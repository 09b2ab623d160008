"""The players who are waiting for an opponent, and who may meet whom."""

from typing import NamedTuple

import msgspec

from dnd_arena.net.archive import Archive, ArchivedMatch
from dnd_arena.net.peer import Peer
from dnd_arena.net.protocol import End, Join, fingerprint


class PastSeat(NamedTuple):
    """A player's seat in the finished match that they have just come from."""

    match: str
    seat: int
    wins: int  # in its series of rematches, that match included

    @classmethod
    def find(cls, archive: Archive, token: str | None) -> "PastSeat | None":
        entry = archive.with_key(fingerprint(token)) if token else None
        if token is None or entry is None or entry.ending is None:
            return None
        seat = entry.keys.index(fingerprint(token))
        return cls(entry.id, seat, entry.wins[seat] + (_winner(entry) == seat))

    def faced(self, other: "PastSeat | None") -> bool:
        return other is not None and other.match == self.match and other.seat != self.seat


class Waiter(NamedTuple):
    peer: Peer
    join: Join
    past: PastSeat | None

    def was_opponent_of(self, other: "Waiter") -> bool:
        return self.past is not None and self.past.faced(other.past)

    @property
    def takes_anyone(self) -> bool:
        return not (self.join.rematch and self.past)


class WaitingList:
    def __init__(self) -> None:
        self._waiters: dict[Peer, Waiter] = {}

    def add(self, waiter: Waiter) -> None:
        self._waiters[waiter.peer] = waiter

    def remove(self, peer: Peer) -> None:
        self._waiters.pop(peer, None)

    def with_token(self, token: str) -> list[Waiter]:
        return [waiter for waiter in self._waiters.values() if waiter.join.token == token]

    def in_room(self, room: str | None) -> list[Waiter]:
        """None is the public queue."""
        return [waiter for waiter in self._waiters.values() if waiter.join.room == room]

    def private_rooms(self) -> set[str]:
        return {waiter.join.room for waiter in self._waiters.values() if waiter.join.room}

    def opponent_for(self, newcomer: Waiter) -> Waiter | None:
        """The last opponent if they are waiting, or else anyone whom both will play."""
        waiters = self.in_room(newcomer.join.room)
        strangers = [each for each in waiters if each.takes_anyone and newcomer.takes_anyone]
        return next(iter([*filter(newcomer.was_opponent_of, waiters), *strangers]), None)


def _winner(entry: ArchivedMatch) -> int | None:
    try:
        return msgspec.json.decode(entry.ending or "", type=End).outcome.winner
    except msgspec.DecodeError:  # a damaged file costs a point of the score, and no more
        return None
