"""The server's lobby: it shows each room who is waiting there, and what can be watched."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from dnd_arena.net.limits import LISTED_MATCHES
from dnd_arena.net.peer import Peer
from dnd_arena.net.protocol import ListedMatch, ListedPlayer, Lobby, Whereabouts, write
from dnd_arena.net.server_match import ServerMatch
from dnd_arena.net.waiting_list import PastSeat, WaitingList
from dnd_arena.rulesets.tactics.objectives import variant_of

# Changes are gathered for this long, so that a busy server's lobby costs little.
_GATHER_SECONDS = 0.1


@dataclass
class _Visitor:
    room: str | None
    past: PastSeat | None
    shown: Lobby | None = None


class ServerLobby:
    def __init__(self, waiting: WaitingList, matches: Mapping[str, ServerMatch]) -> None:
        self._waiting, self._matches = waiting, matches
        self._visitors: dict[Peer, _Visitor] = {}
        self._update_is_due = False

    def add(self, peer: Peer, room: str | None, past: PastSeat | None) -> None:
        self._visitors[peer] = _Visitor(room, past)
        self._update([peer])

    def remove(self, peer: Peer) -> None:
        self._visitors.pop(peer, None)

    def changed(self) -> None:
        if self._visitors and not self._update_is_due:
            self._update_is_due = True
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._update_all)

    def _update_all(self) -> None:
        self._update_is_due = False
        self._update(list(self._visitors))

    def _update(self, peers: list[Peer]) -> None:
        rooms = {room: self._listing(room) for room in {self._visitors[p].room for p in peers}}
        present = {(v.past.match, v.past.seat) for v in self._visitors.values() if v.past}
        for peer in peers:
            visitor = self._visitors[peer]
            lobby = Lobby(*rooms[visitor.room], self._opponent(visitor, present))
            if lobby != visitor.shown:
                visitor.shown = lobby
                peer.send(write(lobby))

    def _listing(
        self, room: str | None
    ) -> tuple[tuple[ListedPlayer, ...], tuple[ListedMatch, ...]]:
        joins = [waiter.join for waiter in self._waiting.in_room(room) if waiter.takes_anyone]
        in_room = (each for each in reversed([*self._matches.values()]) if each.entry.room == room)
        return (
            tuple(ListedPlayer(join.name, join.map, join.variant) for join in joins),
            tuple(map(_listed, islice(in_room, LISTED_MATCHES))),
        )

    def _opponent(self, visitor: _Visitor, present: set[tuple[str, int]]) -> Whereabouts | None:
        if (past := visitor.past) is None:
            return None
        if any(past.faced(waiter.past) for waiter in self._waiting.in_room(visitor.room)):
            return Whereabouts.WAITING
        return Whereabouts.HERE if (past.match, 1 - past.seat) in present else Whereabouts.GONE


def _listed(server_match: ServerMatch) -> ListedMatch:
    setup = server_match.match.setup
    return ListedMatch(server_match.entry.id, setup.players, setup.map.name, variant_of(setup))
