"""Matchmaking: it brings each connection to a waiting room or a match."""

import logging
import secrets
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.narration import verdict
from dnd_arena.core.text import NAME_LIMIT, distinct_names
from dnd_arena.net.address import clean_room
from dnd_arena.net.archive import Archive, ArchivedMatch
from dnd_arena.net.clock import Clock
from dnd_arena.net.join_options import JoinOptions
from dnd_arena.net.limits import Limits
from dnd_arena.net.peer import Peer
from dnd_arena.net.protocol import (
    Code,
    Greeting,
    Join,
    RefusedError,
    Request,
    Resume,
    Waiting,
    Watch,
    fingerprint,
    full_error,
    write,
)
from dnd_arena.net.server_match import REPLACED, ServerMatch, start_message
from dnd_arena.rulesets.tactics.content.maps import MAPS
from dnd_arena.rulesets.tactics.mode import MODE
from dnd_arena.rulesets.tactics.rules import RULES
from dnd_arena.rulesets.tactics.setup import Setup
from dnd_arena.rulesets.tactics.sides import build_setup, draw_team
from dnd_arena.storage.database import encode

log = logging.getLogger(__name__)

SEED_BITS = 128


class _Waiter(NamedTuple):
    peer: Peer
    join: Join


def _checked(join: Join) -> Join:
    join_options = JoinOptions.of(join.name, join.team, join.map)
    return replace(join, room=clean_room(join.room), **asdict(join_options))


def draw_setup(joins: Sequence[Join], seed: Seed) -> Setup:
    """What the players left open is drawn with keyed dice, which give nothing away."""
    teams = [join.team or draw_team(seed.keyed("team", seat)) for seat, join in enumerate(joins)]
    maps = [join.map for join in joins if join.map] or list(MAPS)
    names = [join.name for join in joins]
    if distinct_names(*names) != tuple(names):
        names = list(distinct_names(*(name[: NAME_LIMIT - len(" (A)")] for name in names)))
    return build_setup(teams, names, seed.keyed("map").choice(maps))


class Matchmaker:
    def __init__(self, archive: Archive, limits: Limits, clock: Clock) -> None:
        self._clock = clock
        self._archive = archive
        self._limits = limits
        self._waiters: dict[str | None, _Waiter] = {}  # by room; None is the public queue
        self._waiting_spectators: dict[Peer, str | None] = {}  # with their rooms
        self._match_of: dict[Peer, ServerMatch] = {}
        self.matches: dict[str, ServerMatch] = {}  # by match, the oldest first

    def reopen(self) -> None:
        """Go on with the matches that were in progress when the server last stopped."""
        for entry in self._archive.unfinished():
            try:
                self._open(entry, self._archive.steps(entry.id))
            except (InputError, msgspec.DecodeError) as error:
                log.error("Match %.8s cannot go on: %s", entry.id, error)

    def has_seat_for(self, greeting: Greeting) -> bool:
        if isinstance(greeting, Watch):
            return False
        return self._archive.with_key(fingerprint(greeting.token)) is not None

    def enter(self, peer: Peer, greeting: Greeting) -> None:
        try:
            if isinstance(greeting, Watch):
                self._watch(peer, greeting)
            elif entry := self._archive.with_key(key := fingerprint(greeting.token)):
                self._show(peer, entry, entry.keys.index(key))
            elif isinstance(greeting, Resume):
                raise RefusedError(Code.UNKNOWN_TOKEN, "the server has no seat for this token")
            else:
                self._join(peer, _checked(greeting))
        except RefusedError:
            raise
        except InputError as error:
            raise RefusedError(Code.BAD_JOIN, str(error)) from None

    def receive(self, peer: Peer, request: Request) -> None:
        if peer not in self._match_of:
            raise RefusedError(Code.NOT_PLAYING, "the match has not begun")
        self._match_of[peer].receive(peer, request)

    def leave(self, peer: Peer) -> None:
        self._waiting_spectators.pop(peer, None)
        if server_match := self._match_of.pop(peer, None):
            server_match.remove(peer)
        else:
            self._waiters = {room: w for room, w in self._waiters.items() if w.peer is not peer}

    def _join(self, peer: Peer, join: Join) -> None:
        for earlier in [w.peer for w in self._waiters.values() if w.join.token == join.token]:
            self.leave(earlier)
            earlier.refuse(REPLACED)
        in_the_way = self._match_to_give_way()
        if join.room in self._waiters:
            if in_the_way:
                in_the_way.give_way()
            self._begin(self._waiters[join.room], _Waiter(peer, join))
            return
        rooms = len(self._waiters.keys() - {None})
        if join.room is not None and rooms >= self._limits.waiting_rooms:
            raise full_error(self._limits.waiting_rooms, "waiting rooms")
        self._waiters[join.room] = _Waiter(peer, join)
        peer.send(write(Waiting()))

    def _match_to_give_way(self) -> ServerMatch | None:
        """None while there is room for one more. Of abandoned matches, the shortest goes."""
        if len(self.matches) < self._limits.matches:
            return None
        if abandoned := [each for each in self.matches.values() if each.abandoned]:
            return min(abandoned, key=lambda each: len(each.match.steps))
        raise full_error(self._limits.matches, "matches")

    def _begin(self, *pair: _Waiter) -> None:
        seed, room = Seed.draw(SEED_BITS), pair[0].join.room
        setup = draw_setup([waiter.join for waiter in pair], seed)
        key_a, key_b = (fingerprint(waiter.join.token) for waiter in pair)
        match_id = secrets.token_hex(16)
        entry = ArchivedMatch(match_id, RULES.version, room, seed.text, encode(setup), key_a, key_b)
        server_match = self._open(entry, None)
        del self._waiters[room]
        spectators = [peer for peer, watched in self._waiting_spectators.items() if watched == room]
        self._seat(
            server_match, (pair[0].peer, 0), (pair[1].peer, 1), *((p, None) for p in spectators)
        )
        log.info("Match %.8s begins: %s vs. %s", match_id, *MODE.side_names(setup))

    def _open(self, entry: ArchivedMatch, history: list[str] | None) -> ServerMatch:
        self.matches[entry.id] = ServerMatch(
            entry, history, self._archive, self._limits, self._clock, self._finish
        )
        return self.matches[entry.id]

    def _watch(self, peer: Peer, watch: Watch) -> None:
        room = clean_room(watch.room)
        if watch.match is not None:
            self._show(peer, self._archive.with_id(watch.match), None)
        elif in_room := [
            server_match
            for server_match in self.matches.values()
            if server_match.entry.room == room
        ]:
            self._seat(in_room[-1], (peer, None))
        else:
            self._waiting_spectators[peer] = room
            peer.send(write(Waiting()))

    def _show(self, peer: Peer, entry: ArchivedMatch | None, seat: int | None) -> None:
        if entry and entry.id in self.matches:
            self._seat(self.matches[entry.id], (peer, seat))
        elif entry and entry.ending and entry.rules == RULES.version:
            peer.send(start_message(entry, seat), *self._archive.steps(entry.id), entry.ending)
            peer.close()
        else:
            raise RefusedError(Code.UNKNOWN_MATCH, "the server does not have this match")

    def _seat(self, server_match: ServerMatch, *arrivals: tuple[Peer, int | None]) -> None:
        for peer, _ in arrivals:
            self._waiting_spectators.pop(peer, None)
            self._match_of[peer] = server_match
        server_match.admit(*arrivals)

    def _finish(self, server_match: ServerMatch) -> None:
        del self.matches[server_match.entry.id]
        result = verdict(MODE, server_match.match.setup, server_match.match.outcome)
        log.info("Match %.8s is over. %s", server_match.entry.id, result)
