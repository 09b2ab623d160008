"""A player's or spectator's side of an online match. No call blocks unless it is asked to."""

import time
from contextlib import suppress
from enum import Enum, auto
from queue import Empty
from typing import Self

from msgspec.structs import asdict, replace

from dnd_arena.core.errors import IllegalActionError, MismatchError
from dnd_arena.core.ruleset import Decision
from dnd_arena.core.text import single_line
from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.connection import Connection, Disconnected
from dnd_arena.modes.tactics.online.games import JoinOptions
from dnd_arena.modes.tactics.online.protocol import Code, Greeting
from dnd_arena.modes.tactics.online.rolls import MirroredMatch, TacticsMatch
from dnd_arena.modes.tactics.online.tickets import HeldTicket, Ticket
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.storage.store import Store

_MESSAGES_A_POLL = 200


class Phase(Enum):
    CONNECTING = auto()
    WAITING = auto()  # for an opponent, or for a match to watch
    PLAYING = auto()
    RECONNECTING = auto()
    FINISHED = auto()  # and verified
    FAILED = auto()


class Client:
    """One match as a client sees it. Its attributes change only when `poll` is called."""

    def __init__(
        self, address: Address, greeting: Greeting, give_up_after: float | None = None
    ) -> None:
        self.address = address
        self.phase = Phase.CONNECTING
        self.trouble = ""  # why it is reconnecting, or has failed
        self.refusal: str | None = None  # the server's error code, if it gave one
        self.host_stopped = False  # the host stopped the server on purpose
        self.cheated = False  # the server sent what the rules or its seed do not give
        self.notice = ""  # why the match is not the one that was asked for
        self.start: protocol.Start | None = None
        self.waited = False  # this client connected before the match began
        self.was_live = False  # the match was seen in progress, not only after its end
        self.record: TacticsMatch | None = None  # the verified match, with its seed
        self._mirror: MirroredMatch | None = None
        self._open_step: int | None = None
        self._deadline: float | None = None
        self._away_until: list[float | None] = [None, None]
        self._unanswered: protocol.Request | None = None
        self._connection = Connection(address, greeting, give_up_after)

    @property
    def match(self) -> TacticsMatch | None:
        """The match so far, or None before it begins. Do not play on it: its seed is a dummy."""
        return self._mirror.match if self._mirror else None

    @property
    def seat(self) -> int | None:
        return self.start.seat if self.start else None

    @property
    def done(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.FAILED)

    @property
    def settled(self) -> bool:
        """Whether every request has been answered, and the server has said whose turn it is."""
        steps = len(self.match.steps) if self.match else 0
        return self.done or (self._unanswered is None and self._open_step == steps)

    @property
    def decision(self) -> Decision[Action] | None:
        """The choice that this seat must make now, or None if there is none or it is made."""
        if (match := self.match) is None or self.done or not self.settled:
            return None
        return match.decision if match.decision and match.decision.seat == self.seat else None

    @property
    def wins(self) -> tuple[int, int]:
        """Each seat's wins in this series of rematches. This match counts once it is verified."""
        a, b = self.start.wins if self.start else (0, 0)
        winner = self.record.outcome.winner if self.record and self.record.outcome else None
        return a + (winner == 0), b + (winner == 1)

    def seconds_left(self) -> float | None:
        """Return the time left to the seat whose move it is, or None if play is not under way."""
        return self._seconds_to(self._deadline)

    def seconds_to_return(self, seat: int) -> float | None:
        """Return the time until an absent seat forfeits, or None if it is connected."""
        return self._seconds_to(self._away_until[seat])

    def act(self, action: Action) -> None:
        """Send an action, and again if the connection breaks. Its result comes through `poll`."""
        decision = self.decision
        if decision is None or self._open_step is None or action not in decision.actions:
            raise IllegalActionError("that action is not open to this seat now")
        self._ask(protocol.Act(self._open_step, action))

    def resign(self) -> None:
        self._ask(protocol.Resign())

    def poll(self, timeout: float = 0) -> bool:
        """Handle new messages, waiting up to `timeout` for one. Return True if any came."""
        taken = 0
        with suppress(Empty):
            while not self.done and taken < _MESSAGES_A_POLL:
                message, arrived_at = self._connection.inbox.get(timeout=0 if taken else timeout)
                taken += 1
                try:
                    self._handle(message, arrived_at)
                except MismatchError as error:
                    self.phase, self.cheated = Phase.FAILED, True
                    self.trouble = f"the server at {self.address} did not play fair: {error}"
                    self.close()
        return taken > 0

    def close(self) -> None:
        """Leave without resigning."""
        self._connection.close()

    def _ask(self, request: protocol.Request) -> None:
        self._unanswered = request
        self._connection.send(request)

    def _handle(self, message: protocol.ServerMessage | Disconnected, arrived_at: float) -> None:
        match message:
            case Disconnected(cause, final, code, stopped):
                self.phase = Phase.FAILED if final else Phase.RECONNECTING
                self.trouble, self.refusal, self.host_stopped = cause, code, stopped
            case protocol.Waiting():
                self.phase, self.waited = Phase.WAITING, True
            case protocol.Notice(text):
                self.notice = single_line(text[:300])
            case protocol.Start():
                self._begin(message)
            case protocol.Played():
                self._follow(message)
            case protocol.Turn(step) if self.match and step < len(self.match.steps):
                self.phase = Phase.FAILED
                self.trouble = (
                    f"the server at {self.address} has lost its last steps, as when a backup is "
                    "restored; join it again to go on from where it is"
                )
                self.close()
            case protocol.Turn():
                self._open_step, self._deadline = message.step, arrived_at + message.seconds
                self.was_live = True
            case protocol.Presence(away):
                self._away_until = [None if left is None else arrived_at + left for left in away]
            case protocol.End() if self._mirror is not None:
                self.record = self._mirror.verify(message)
                self.phase = Phase.FINISHED
            case protocol.Error(Code.WRONG_STEP):
                pass  # an action that was sent again, or that the clock overtook
            case protocol.Error():
                raise MismatchError("it refused a legal action")
            case protocol.End():
                raise MismatchError("it ended a match that had not begun")

    def _begin(self, start: protocol.Start) -> None:
        if self.start not in (None, start):
            raise MismatchError("it has changed the match")
        self.start, self.phase = start, Phase.PLAYING
        if self._unanswered is not None:
            self._connection.send(self._unanswered)

    def _follow(self, played: protocol.Played) -> None:
        """Checks a step from the server by playing it on the local copy of the match."""
        if self.start is None:
            raise MismatchError("it sent a step before the start")
        if self._mirror is None:
            self._mirror = MirroredMatch(self.start, played)
        else:
            self._mirror.follow(played)
        if isinstance(self._unanswered, protocol.Act) and played.step >= self._unanswered.step:
            self._unanswered = None

    def _seconds_to(self, deadline: float | None) -> float | None:
        if deadline is None or self.phase is not Phase.PLAYING:
            return None
        return max(0.0, deadline - time.monotonic())


class SavingClient(Client):
    """A client that saves its seat's ticket during the match, and the replay after it."""

    def __init__(
        self,
        store: Store,
        address: Address,
        greeting: Greeting,
        held: HeldTicket | None = None,
        give_up_after: float | None = None,
    ) -> None:
        # The game runs the rules itself, so it has no use for the server's forecasts.
        greeting = replace(greeting, newest_rules=protocol.NEWEST_RULES, options=False)
        super().__init__(address, greeting, give_up_after)
        self._store, self.held = store, held
        self.token = held.ticket.token if held else None
        self.returning = isinstance(greeting, protocol.Resume)

    @classmethod
    def join(
        cls,
        store: Store,
        ticket: Ticket,
        options: JoinOptions,
        give_up_after: float | None = None,
        previous: str | None = None,
        rematch: bool = False,
    ) -> Self:
        """Ask for a match. With `rematch`, only the opponent of the `previous` token will do."""
        wishes = asdict(options)
        # The ticket is saved first: the match may begin before any answer gets through.
        held = HeldTicket.issue(store.folder, ticket)
        join = protocol.Join(
            ticket.token, room=ticket.room, previous=previous, rematch=rematch, **wishes
        )
        return cls(store, ticket.address, join, held, give_up_after)

    @classmethod
    def resume(cls, store: Store, held: HeldTicket, give_up_after: float | None = None) -> Self:
        """Go back to the seat that a saved ticket is for."""
        return cls(
            store, held.ticket.address, protocol.Resume(held.ticket.token), held, give_up_after
        )

    @property
    def seat_is_gone(self) -> bool:
        return self.refusal in (Code.UNKNOWN_TOKEN, Code.UNKNOWN_MATCH)

    def poll(self, timeout: float = 0) -> bool:
        changed = super().poll(timeout)
        if changed and self.done:
            if self.record is not None:
                self._store.matches.add(self.record)
            self.close()
        return changed

    def close(self) -> None:
        """Leave, keeping the ticket if there may be a match to come back to."""
        super().close()
        if self.held is not None:
            over = self.record is not None or self.cheated or self.seat_is_gone
            if over or not (self.start or self.returning):
                self.held.discard()
            self.held.release()
