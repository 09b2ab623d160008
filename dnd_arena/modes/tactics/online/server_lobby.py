"""The server's lobby: who is waiting for an opponent, who may meet whom, and what is shown."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import msgspec

from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.archive import Archive, ArchivedMatch
from dnd_arena.modes.tactics.online.limits import LISTED_MATCHES
from dnd_arena.modes.tactics.online.peer import Peer
from dnd_arena.modes.tactics.online.protocol import Join, Whereabouts, fingerprint
from dnd_arena.modes.tactics.online.server_match import ServerMatch
from dnd_arena.modes.tactics.rules.objectives import variant_of

# Changes are gathered for this long, so that a busy server's lobby costs little.
_GATHER_SECONDS = 0.1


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
    """A player who is waiting for an opponent."""

    peer: Peer
    join: Join
    past: PastSeat | None

    def was_opponent_of(self, other: "Waiter") -> bool:
        return self.past is not None and self.past.faced(other.past)

    @property
    def takes_anyone(self) -> bool:
        return not (self.join.rematch and self.past)


def _winner(entry: ArchivedMatch) -> int | None:
    try:
        return msgspec.json.decode(entry.ending or "", type=protocol.End).outcome.winner
    except msgspec.DecodeError:  # a damaged file costs a point of the score, and no more
        return None


@dataclass
class _Visitor:
    room: str | None
    past: PastSeat | None
    shown: protocol.Lobby | None = None


class ServerLobby:
    """Holds those who wait for an opponent, and tells visitors who is waiting and playing."""

    def __init__(self, matches: Mapping[str, ServerMatch]) -> None:
        self.waiters: dict[Peer, Waiter] = {}
        self._matches = matches
        self._visitors: dict[Peer, _Visitor] = {}
        self._update_is_due = False

    def add_visitor(self, peer: Peer, room: str | None, past: PastSeat | None) -> None:
        self._visitors[peer] = _Visitor(room, past)
        self._send_changed_lobbies([peer])

    def remove(self, peer: Peer) -> None:
        self._visitors.pop(peer, None)
        self.waiters.pop(peer, None)

    def opponent_for(self, newcomer: Waiter) -> Waiter | None:
        """Return the newcomer's last opponent if they are waiting, or else any willing player."""
        waiters = self._waiting_in(newcomer.join.room)
        strangers = [each for each in waiters if each.takes_anyone and newcomer.takes_anyone]
        return next(iter([*filter(newcomer.was_opponent_of, waiters), *strangers]), None)

    def changed(self) -> None:
        if self._visitors and not self._update_is_due:
            self._update_is_due = True
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._update_all)

    def _waiting_in(self, room: str | None) -> list[Waiter]:
        return [waiter for waiter in self.waiters.values() if waiter.join.room == room]

    def _update_all(self) -> None:
        self._update_is_due = False
        self._send_changed_lobbies(list(self._visitors))

    def _send_changed_lobbies(self, peers: list[Peer]) -> None:
        rooms = {
            room: self._waiting_players_and_matches(room)
            for room in {self._visitors[p].room for p in peers}
        }
        present = {(v.past.match, v.past.seat) for v in self._visitors.values() if v.past}
        for peer in peers:
            visitor = self._visitors[peer]
            lobby = protocol.Lobby(*rooms[visitor.room], self._opponent(visitor, present))
            if lobby != visitor.shown:
                visitor.shown = lobby
                peer.send(protocol.write(lobby))

    def _waiting_players_and_matches(
        self, room: str | None
    ) -> tuple[tuple[protocol.ListedPlayer, ...], tuple[protocol.ListedMatch, ...]]:
        joins = [waiter.join for waiter in self._waiting_in(room) if waiter.takes_anyone]
        in_room = (each for each in reversed([*self._matches.values()]) if each.entry.room == room)
        return (
            tuple(protocol.ListedPlayer(join.name, join.map, join.variant) for join in joins),
            tuple(map(_listed, islice(in_room, LISTED_MATCHES))),
        )

    def _opponent(self, visitor: _Visitor, present: set[tuple[str, int]]) -> Whereabouts | None:
        if (past := visitor.past) is None:
            return None
        if any(past.faced(waiter.past) for waiter in self._waiting_in(visitor.room)):
            return Whereabouts.WAITING
        return Whereabouts.HERE if (past.match, 1 - past.seat) in present else Whereabouts.GONE


def _listed(server_match: ServerMatch) -> protocol.ListedMatch:
    setup = server_match.match.setup
    return protocol.ListedMatch(
        server_match.entry.id, setup.players, setup.map.name, variant_of(setup)
    )
