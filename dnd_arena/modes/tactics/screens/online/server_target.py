"""Where a player is playing: on someone's server, or on one inside this game."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

import ifaddr

from dnd_arena.core.shell import shell_command
from dnd_arena.modes.tactics.content.catalogue import STANDARD, Catalogue
from dnd_arena.modes.tactics.online.address import LOOPBACK, Address
from dnd_arena.modes.tactics.online.tickets import HeldTicket, Ticket
from dnd_arena.ui.app import App

if TYPE_CHECKING:
    from dnd_arena.modes.tactics.online.server import Server

EVERY_INTERFACE = "0.0.0.0"


@dataclass(frozen=True)
class ServerTarget:
    """The server that a player is using: someone else's, or one that this game hosts."""

    address: Address
    server: "Server | None" = None
    shared: bool = False  # this game's server is open to other machines
    catalogue: Catalogue = STANDARD  # what it offers, as far as is known

    @classmethod
    def host(cls, app: App, port: int, shared: bool, with_content: bool = False) -> "ServerTarget":
        """Start a server inside this game. A `shared` one is open to other machines."""
        from dnd_arena.modes.tactics.online.server import Server

        content = app.content if with_content else ()
        server = Server(EVERY_INTERFACE if shared else LOOPBACK, port, content=content).start()
        app.on_exit.callback(server.stop)
        return cls(Address(LOOPBACK, server.address.port), server, shared, server.games.catalogue)

    @property
    def is_local(self) -> bool:
        """Whether the server's address works only on this machine."""
        return not self.shared and self.address.host in (LOOPBACK, "::1", "localhost")

    def ticket(self, room: str | None) -> Ticket:
        if self.server is None:
            return Ticket(self.address, room)
        content = self.server.games.has_content
        return Ticket(self.address, room, hosting=True, shared=self.shared, content=content)

    def addresses(self) -> list[Address]:
        """Return the addresses at which a friend can join."""
        hosts = own_addresses()[:3] if self.shared else []
        return [Address(host, self.address.port) for host in hosts] or [self.address]

    def commands(self, room: str | None) -> list[str]:
        """Return the `dnd-arena join` commands with which a friend can join."""
        option = ["--room", room] if room else []
        return [shell_command(["dnd-arena", "join", str(at), *option]) for at in self.addresses()]


def claim_seat(app: App, address: Address | None = None) -> HeldTicket | None:
    """Hold the ticket of the latest match that a person left at `address`, or on any server."""
    return HeldTicket.claim(
        app.store.folder, lambda ticket: not ticket.bot and address in (None, ticket.address)
    )


def unfinished_seat(app: App, address: Address | None = None) -> Ticket | None:
    """Return the ticket of the latest match that a person left, without holding it."""
    if held := claim_seat(app, address):
        held.release()
    return held.ticket if held else None


@cache
def own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses that another could use, or else its name."""
    found = []
    with suppress(OSError):
        adapters = ifaddr.get_adapters()
        found = [IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return usable or [socket.gethostname()]
