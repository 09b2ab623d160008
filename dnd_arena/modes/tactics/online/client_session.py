"""A client that saves its seat's ticket during a match, and the replay after it."""

from typing import Self

from msgspec.structs import replace

from dnd_arena.modes.tactics.online.address import Address, clean_room
from dnd_arena.modes.tactics.online.client import Client
from dnd_arena.modes.tactics.online.games import JoinOptions
from dnd_arena.modes.tactics.online.protocol import (
    NEWEST_RULES,
    Code,
    Greeting,
    Join,
    Resume,
    Watch,
)
from dnd_arena.modes.tactics.online.tickets import HeldTicket, Ticket
from dnd_arena.storage.store import Store

UNNAMED = "Player"


class ClientSession:
    def __init__(
        self,
        store: Store,
        address: Address,
        greeting: Greeting,
        held: HeldTicket | None,
        give_up_after: float | None,
    ) -> None:
        # The game runs the rules itself, so it has no use for the server's forecasts.
        greeting = replace(greeting, newest_rules=NEWEST_RULES, options=False)
        self.client = Client(address, greeting, give_up_after)
        self.held = held
        self.returning = isinstance(greeting, Resume)
        self._store = store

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
        """Ask for a match.

        `previous` is the last match's token. With `rematch`, only that match's opponent will do.
        """
        join = Join(
            token=ticket.token,
            name=options.name or UNNAMED,
            team=options.team,
            room=ticket.room,
            map=options.map,
            variant=options.variant,
            previous=previous,
            rematch=rematch,
        )
        # The ticket is saved first: the match may begin before any answer gets through.
        held = HeldTicket.issue(store.folder, ticket)
        return cls(store, ticket.address, join, held, give_up_after)

    @classmethod
    def resume(cls, store: Store, held: HeldTicket, give_up_after: float | None = None) -> Self:
        return cls(store, held.ticket.address, Resume(held.ticket.token), held, give_up_after)

    @classmethod
    def watch(
        cls,
        store: Store,
        address: Address,
        room: str | None,
        give_up_after: float | None = None,
        match: str | None = None,
    ) -> Self:
        return cls(store, address, Watch(clean_room(room), match), None, give_up_after)

    @property
    def token(self) -> str | None:
        return self.held.ticket.token if self.held else None

    @property
    def seat_is_gone(self) -> bool:
        return self.client.refusal in (Code.UNKNOWN_TOKEN, Code.UNKNOWN_MATCH)

    def poll(self, timeout: float = 0) -> bool:
        """Poll the client, and save the replay as soon as the match is verified."""
        changed = self.client.poll(timeout)
        if changed and self.client.done:
            if self.client.record is not None:
                self._store.matches.add(self.client.record)
            self.close()
        return changed

    def close(self) -> None:
        """Leave, keeping the ticket if there may be a match to come back to."""
        client = self.client
        client.close()
        if self.held is None:
            return
        over = client.record is not None or client.cheated or self.seat_is_gone
        if over or not (client.start or self.returning):
            self.held.discard()
        self.held.release()
