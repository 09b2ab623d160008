"""Matchmaking: it brings each connection to the lobby, the waiting list or a match."""

import logging
import secrets

import msgspec

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.narration import verdict
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.address import clean_room
from dnd_arena.modes.tactics.online.archive import Archive, ArchivedMatch
from dnd_arena.modes.tactics.online.event_loop import Clock
from dnd_arena.modes.tactics.online.games import ServerGames
from dnd_arena.modes.tactics.online.limits import Limits
from dnd_arena.modes.tactics.online.peer import Peer
from dnd_arena.modes.tactics.online.protocol import Code, Greeting, Join, RefusedError, write
from dnd_arena.modes.tactics.online.server_lobby import PastSeat, ServerLobby, Waiter
from dnd_arena.modes.tactics.online.server_match import REPLACED, ServerMatch, start_message
from dnd_arena.storage.database import encode

log = logging.getLogger(__name__)

SEED_BITS = 128


class Matchmaker:
    """Takes each connection to the lobby or to a match, and starts and ends the matches."""

    def __init__(self, archive: Archive, limits: Limits, clock: Clock, games: ServerGames) -> None:
        self._archive, self._limits, self._clock, self._games = archive, limits, clock, games
        self.matches: dict[str, ServerMatch] = {}  # those in progress by id, the oldest first
        self._match_of: dict[Peer, ServerMatch] = {}
        self._waiting_spectators: dict[Peer, protocol.Watch] = {}
        self._lobby = ServerLobby(self.matches)

    def reopen(self) -> None:
        """Go on with the matches that were in progress when the server last stopped."""
        for entry in self._archive.unfinished():
            try:
                self._open(entry, self._archive.steps(entry.id))
            except (InputError, msgspec.DecodeError) as error:
                log.error("Match %.8s cannot go on: %s", entry.id, error)

    def has_seat_for(self, greeting: Greeting) -> bool:
        """Return whether the greeting has the token of a seat in a stored match."""
        if not isinstance(greeting, Join | protocol.Resume):
            return False
        return self._archive.with_key(protocol.fingerprint(greeting.token)) is not None

    def enter(self, peer: Peer, greeting: Greeting) -> None:
        """Take a new connection where its greeting asks to go, or raise RefusedError."""
        self._archive.commit_steps()
        peer.wants_options = greeting.options
        try:
            if isinstance(greeting, protocol.EnterLobby):
                room = clean_room(greeting.room)
                peer.send(self._games.offer)
                self._lobby.add_visitor(peer, room, PastSeat.find(self._archive, greeting.previous))
            elif isinstance(greeting, protocol.Watch):
                self._watch(peer, greeting)
            elif entry := self._archive.with_key(key := protocol.fingerprint(greeting.token)):
                self._show(peer, greeting, entry, entry.keys.index(key))
            elif isinstance(greeting, protocol.Resume):
                raise RefusedError(Code.UNKNOWN_TOKEN, "the server has no seat for this token")
            else:
                self._join(peer, self._games.checked(greeting))
        except RefusedError:
            raise
        except InputError as error:
            raise RefusedError(Code.BAD_JOIN, str(error)) from None
        self._lobby.changed()

    def receive(self, peer: Peer, request: protocol.Request) -> None:
        if peer not in self._match_of:
            raise RefusedError(Code.NOT_PLAYING, "the match has not begun")
        if self._match_of[peer].is_saving:
            self._archive.commit_steps()
        self._match_of[peer].receive(peer, request)

    def is_waiting_for(self, peer: Peer) -> bool:
        """Return whether it is this peer's move in a match."""
        return peer in self._match_of and self._match_of[peer].is_waiting_for(peer)

    def leave(self, peer: Peer) -> None:
        """Removes a peer that has gone from the lobby, the waiting spectators and its match."""
        self._waiting_spectators.pop(peer, None)
        self._lobby.remove(peer)
        self._lobby.changed()
        if server_match := self._match_of.pop(peer, None):
            if server_match.is_saving:
                self._archive.commit_steps()
            server_match.remove(peer)

    def _join(self, peer: Peer, join: Join) -> None:
        """Starts a match if an opponent is waiting, and otherwise lets the player wait."""
        for earlier in [w for w in self._lobby.waiters.values() if w.join.token == join.token]:
            self.leave(earlier.peer)
            earlier.peer.refuse(REPLACED)
        to_evict = self._match_to_evict()
        newcomer = Waiter(peer, join, PastSeat.find(self._archive, join.previous))
        if opponent := self._lobby.opponent_for(newcomer):
            if to_evict:
                to_evict.end_as_abandoned()
            self._begin_match(opponent, newcomer)
            return
        rooms = {waiter.join.room for waiter in self._lobby.waiters.values()} - {None}
        if join.room and join.room not in rooms and len(rooms) >= self._limits.waiting_rooms:
            raise protocol.full_error(self._limits.waiting_rooms, "waiting rooms")
        self._lobby.waiters[peer] = newcomer
        peer.send(write(protocol.Waiting()))

    def _match_to_evict(self) -> ServerMatch | None:
        """Return the shortest abandoned match if one must end to make room, or else None."""
        if len(self.matches) < self._limits.matches:
            return None
        if abandoned := [each for each in self.matches.values() if each.abandoned]:
            return min(abandoned, key=lambda each: len(each.match.steps))
        raise protocol.full_error(self._limits.matches, "matches")

    def _begin_match(self, a: Waiter, b: Waiter) -> None:
        is_rematch = a.was_opponent_of(b)
        if is_rematch and a.past and a.past.seat == 0:  # they swap seats
            a, b = b, a
        wins = [waiter.past.wins if waiter.past and is_rematch else 0 for waiter in (a, b)]
        seed, joins = Seed.draw(SEED_BITS), (a.join, b.join)
        setup = self._games.draw_setup(joins, seed)
        entry = ArchivedMatch(
            id=secrets.token_hex(16),
            rules=MODE.rules_for(setup).version,
            room=a.join.room,
            seed=seed.text,
            setup=encode(setup),
            key_a=protocol.fingerprint(a.join.token),
            key_b=protocol.fingerprint(b.join.token),
            wins_a=wins[0],
            wins_b=wins[1],
        )
        server_match = self._open(entry, None)
        for seat, waiter in enumerate((a, b)):
            self._lobby.remove(waiter.peer)
            if reason := self._games.unmet_request(joins, seat, setup):
                waiter.peer.send(write(protocol.Notice(reason)))
        spectators = [p for p, watch in self._waiting_spectators.items() if _suits(entry, watch)]
        self._seat(server_match, (a.peer, 0), (b.peer, 1), *((peer, None) for peer in spectators))
        log.info("Match %.8s begins: %s vs. %s", entry.id, *setup.players)

    def _open(self, entry: ArchivedMatch, history: list[str] | None) -> ServerMatch:
        self.matches[entry.id] = ServerMatch(
            entry, history, self._archive, self._limits, self._clock, self._finish
        )
        return self.matches[entry.id]

    def _watch(self, peer: Peer, watch: protocol.Watch) -> None:
        """Shows a spectator the match asked for or the newest that suits, or lets it wait."""
        watch = msgspec.structs.replace(watch, room=clean_room(watch.room))
        if watch.match is not None:
            self._show(peer, watch, self._archive.with_id(watch.match), None)
        elif suited := [each for each in self.matches.values() if _suits(each.entry, watch)]:
            self._seat(suited[-1], (peer, None))
        else:
            self._waiting_spectators[peer] = watch
            peer.send(write(protocol.Waiting()))

    def _show(
        self, peer: Peer, hello: protocol.Hello, entry: ArchivedMatch | None, seat: int | None
    ) -> None:
        """Seat a peer in a match, or send it the whole match if that has ended."""
        if entry is None or not (entry.id in self.matches or _can_be_replayed(entry)):
            raise RefusedError(Code.UNKNOWN_MATCH, "the server does not have this match")
        if entry.rules > hello.newest_rules:
            raise RefusedError(Code.VERSION, "this match has newer rules; upgrade your game")
        if entry.ending is None:
            self._seat(self.matches[entry.id], (peer, seat))
        else:
            peer.send(start_message(entry, seat), *self._archive.steps(entry.id), entry.ending)
            peer.close()

    def _seat(self, server_match: ServerMatch, *arrivals: tuple[Peer, int | None]) -> None:
        for peer, _ in arrivals:
            self._waiting_spectators.pop(peer, None)
            self._match_of[peer] = server_match
        server_match.admit(*arrivals)

    def _finish(self, server_match: ServerMatch) -> None:
        del self.matches[server_match.entry.id]
        self._lobby.changed()
        result = verdict(MODE, server_match.match.setup, server_match.match.outcome)
        log.info("Match %.8s is over. %s", server_match.entry.id, result)


def _can_be_replayed(entry: ArchivedMatch) -> bool:
    return entry.ending is not None and entry.rules in MODE.rules_by_version


def _suits(entry: ArchivedMatch, watch: protocol.Watch) -> bool:
    return entry.room == watch.room and entry.rules <= watch.newest_rules
