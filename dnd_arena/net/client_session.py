"""A client, with what it saves in the data folder: a ticket, and then a replay."""

from typing import Self

from dnd_arena.net.address import Address, clean_room
from dnd_arena.net.client import Client
from dnd_arena.net.join_options import JoinOptions
from dnd_arena.net.protocol import Code, Greeting, Join, Resume, Watch
from dnd_arena.net.tickets import HeldTicket, Ticket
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
        self.client = Client(address, greeting, give_up_after)
        self.held = held
        self.returning = isinstance(greeting, Resume)
        self._store = store

    @classmethod
    def join(
        cls,
        store: Store,
        ticket: Ticket,
        join_options: JoinOptions,
        give_up_after: float | None = None,
    ) -> Self:
        join = Join(
            ticket.token,
            join_options.name or UNNAMED,
            join_options.team,
            ticket.room,
            join_options.map,
        )
        # The ticket is saved first: the match may begin before any answer gets through.
        return cls(
            store, ticket.address, join, HeldTicket.issue(store.folder, ticket), give_up_after
        )

    @classmethod
    def resume(cls, store: Store, held: HeldTicket, give_up_after: float | None = None) -> Self:
        return cls(store, held.ticket.address, Resume(held.ticket.token), held, give_up_after)

    @classmethod
    def watch(
        cls, store: Store, address: Address, room: str | None, give_up_after: float | None = None
    ) -> Self:
        return cls(store, address, Watch(clean_room(room)), None, give_up_after)

    @property
    def seat_is_gone(self) -> bool:
        return self.client.refusal in (Code.UNKNOWN_TOKEN, Code.UNKNOWN_MATCH)

    def poll(self, timeout: float = 0) -> bool:
        """As `Client.poll`. The replay is saved as soon as it is verified."""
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
