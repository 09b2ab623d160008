"""A match in progress on the server: who is connected, whose move it is, and the clocks."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

import msgspec

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import IllegalActionError, InputError
from dnd_arena.core.match import Concede
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.archive import Archive, ArchivedMatch, NewStep
from dnd_arena.modes.tactics.online.event_loop import Clock
from dnd_arena.modes.tactics.online.limits import Limits
from dnd_arena.modes.tactics.online.peer import Peer
from dnd_arena.modes.tactics.online.protocol import Code, RefusedError, write
from dnd_arena.modes.tactics.online.rolls import RecordingMatch
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.observation import options
from dnd_arena.modes.tactics.rules.ruleset import automatic_defence
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.stats import Stat
from dnd_arena.modes.tactics.rules.unit import Unit

log = logging.getLogger(__name__)

REPLACED = RefusedError(Code.REPLACED, "another connection has taken this seat with its token")
_STORAGE_RETRY_SECONDS = 5
_SEATS = (0, 1)


def start_message(entry: ArchivedMatch, seat: int | None) -> str:
    seed_hash = protocol.fingerprint(entry.seed)
    return write(
        protocol.Start(entry.id, seat, seed_hash, _setup_of(entry), entry.rules, entry.wins)
    )


def _setup_of(entry: ArchivedMatch) -> Setup:
    if (rules := MODE.rules_by_version.get(entry.rules)) is None:
        raise InputError(f"it has rules version {entry.rules}")
    try:
        setup: Setup = msgspec.json.decode(entry.setup, type=rules.setup_type)
    except msgspec.DecodeError:
        raise RefusedError(Code.UNKNOWN_MATCH, "the match's setup is damaged") from None
    return setup


class ServerMatch:
    """Runs one match. A step is played, saved and then sent, so all that was seen is on disk.

    While the match `is_saving` a step, commit the archive's steps before calling any method here.
    """

    def __init__(
        self,
        entry: ArchivedMatch,
        history: list[str] | None,
        archive: Archive,
        limits: Limits,
        clock: Clock,
        on_end: Callable[["ServerMatch"], None],
    ) -> None:
        """Go on with a match from its stored steps, or open a new one if `history` is None."""
        self.entry = entry
        self._archive = archive
        self._limits = limits
        self._on_end = on_end
        self._recording = RecordingMatch(_setup_of(entry), Seed.of(entry.seed))
        self.match = self._recording.match
        # After a restart, players get a moment to reconnect before their match counts as abandoned.
        self._spared_until = clock.now() + (0 if history is None else limits.hello_seconds)
        if history is None:
            history = [write(self._recording.latest())]
            archive.add(entry, history[0])
        else:
            self._replay_saved_steps(history)
        self._history = history

        self._clock = clock
        self._seats: dict[Peer, int | None] = {}  # None for a spectator
        self._away_until = dict.fromkeys(_SEATS, self._clock.now() + limits.away_seconds)
        self._timer: asyncio.TimerHandle | None = None
        self._start_clock()

    @property
    def abandoned(self) -> bool:
        """Whether neither player is connected."""
        return len(self._away_until) == len(_SEATS) and self._clock.now() >= self._spared_until

    @property
    def is_saving(self) -> bool:
        """Whether a step has been played that is not yet on disk."""
        return len(self.match.steps) > len(self._history)

    def is_waiting_for(self, peer: Peer) -> bool:
        """Return whether this peer has the seat whose clock is running."""
        decision = self.match.decision
        return decision is not None and decision.seat == self._seats.get(peer)

    def end_as_abandoned(self) -> None:
        """End the match now. The player who left first forfeits."""
        self._play(Concede(min(_SEATS, key=self._away_until.__getitem__), "away too long"))
        self._archive.commit_steps()

    def admit(self, *arrivals: tuple[Peer, int | None]) -> None:
        """Seat these peers, and send them the whole match so far."""
        for _, seat in arrivals:
            if seat is not None:
                for earlier in [other for other, held in self._seats.items() if held == seat]:
                    del self._seats[earlier]
                    earlier.refuse(REPLACED)
                self._away_until.pop(seat, None)
        if any(seat is not None for _, seat in arrivals):
            self._broadcast(self._presence())
            self._set_timer()
        for peer, seat in arrivals:
            self._seats[peer] = seat
            peer.send(start_message(self.entry, seat), *self._history)
            peer.send(self._presence())
        self._send_turn([peer for peer, _ in arrivals])

    def remove(self, peer: Peer) -> None:
        seat = self._seats.pop(peer, None)
        if seat is not None:
            self._away_until[seat] = self._clock.now() + self._limits.away_seconds
            self._broadcast(self._presence())
            self._set_timer()

    def receive(self, peer: Peer, request: protocol.Request) -> None:
        """Plays a player's action or resignation, or raises RefusedError if it is not allowed."""
        seat = self._seats.get(peer)
        if seat is None:
            raise RefusedError(Code.NOT_PLAYING, "a spectator cannot act")
        if not isinstance(request, protocol.Act):
            self._play(Concede(seat, "resigned"), peer)
            return
        step = len(self._history)
        if request.step != step:
            raise RefusedError(Code.WRONG_STEP, f"the next step is {step}, not {request.step}")
        if seat != self._decision.seat:
            raise RefusedError(Code.NOT_YOUR_TURN, f"step {step} is the other seat's")
        try:
            self._play(request.action, peer)
        except IllegalActionError:
            raise RefusedError(Code.ILLEGAL, f"that action is not legal at step {step}") from None

    @property
    def _decision(self) -> Decision[Action]:
        assert self.match.decision is not None
        return self.match.decision

    def _replay_saved_steps(self, history: Sequence[str]) -> None:
        if not history:
            raise InputError("its steps are missing")
        for message in history:
            played = msgspec.json.decode(message, type=protocol.Played)
            if played.action is not None:
                self.match.play_back([played.action])
            if played != self._recording.latest() or self.match.outcome:
                raise InputError(f"step {played.step} is damaged")
            self._recording.forget_previous()

    def _play(self, action: Action | Concede, sender: Peer | None = None) -> None:
        """Play a step and queue it to be saved. An action with no `sender` is the server's own."""
        outcome = self.match.play_back([action]).outcome
        played = write(self._recording.latest())
        ending = write(protocol.End(outcome, self.entry.seed)) if outcome else None
        self._stop_timer()
        on_saved, on_failed = partial(self._announce, played, ending), partial(self._undo, sender)
        self._archive.add_step(
            NewStep(self.entry.id, len(self._history), played, ending, on_saved, on_failed)
        )

    def _undo(self, sender: Peer | None, error: RefusedError) -> None:
        """Take back a step that could not be saved."""
        self.match.steps.pop()
        log.error("Match %.8s: %s", self.entry.id, error)
        self._start_clock()  # the delay is not the player's
        self._set_timer(at_least=_STORAGE_RETRY_SECONDS)
        if sender is not None:
            sender.refuse(error)

    def _announce(self, played: str, ending: str | None) -> None:
        """Send a step that has been saved to the players and spectators."""
        self._history.append(played)
        self._recording.forget_previous()
        if ending is None:
            self._start_clock()
            self._broadcast(played)
            self._send_turn(self._seats)
            return
        self._broadcast(played, ending)
        for peer in self._seats:
            peer.close()
        self._seats.clear()
        self._on_end(self)

    def _broadcast(self, *messages: str) -> None:
        for peer in self._seats:
            peer.send(*messages)

    def _send_turn(self, peers: Iterable[Peer]) -> None:
        turn = cache(self._turn_message)  # the forecasts are worked out only if someone wants them
        for peer in peers:
            peer.send(turn(peer.wants_options))

    def _turn_message(self, with_options: bool) -> str:
        state, decision = self.match.state, self._decision
        return write(
            protocol.Turn(
                len(self._history),
                decision.seat,
                self._seconds_to(self._deadline),
                state.incoming.target if state.incoming else state.active,
                tuple(map(_view, state.units)),
                tuple(decision.actions),
                tuple(options(state, with_threats=False)) if with_options else None,
            )
        )

    def _presence(self) -> str:
        a, b = (self._away_until.get(seat) for seat in _SEATS)
        return write(protocol.Presence((a and self._seconds_to(a), b and self._seconds_to(b))))

    def _seconds_to(self, deadline: float) -> float:
        return max(0.0, round(deadline - self._clock.now(), 1))

    def _start_clock(self) -> None:
        limits, defending = self._limits, self.match.state.incoming is not None
        self._deadline = self._clock.now() + (
            limits.defence_seconds if defending else limits.turn_seconds
        )
        self._set_timer()

    def _set_timer(self, at_least: float = 0) -> None:
        self._stop_timer()
        due = min([self._deadline, *self._away_until.values()])
        delay = max(due - self._clock.now(), at_least)
        self._timer = self._clock.call_later(delay, lambda: self._time_is_up(due))

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _time_is_up(self, due: float) -> None:
        """Plays the automatic defence, or forfeits the player who is away or out of time."""
        mover = self._decision.seat
        gone = [seat for seat in (mover, 1 - mover) if self._away_until.get(seat) == due]
        if gone:
            self._play(Concede(gone[0], "away too long"))
        elif self.match.state.incoming:
            self._play(automatic_defence(self.match.state))
        else:
            self._play(Concede(mover, "out of time"))


def _view(unit: Unit) -> protocol.UnitView:
    mental, physical, social = map(unit.left, (Stat.MENTAL, Stat.PHYSICAL, Stat.SOCIAL))
    return protocol.UnitView(
        unit.seat, unit.square, unit.pips, mental, physical, social, bool(unit.fate)
    )
