"""The Online entry of the tactics menu, and the ways in from the command line and a restart."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from dnd_arena.core.errors import InputError
from dnd_arena.net.address import DEFAULT_PORT, LOOPBACK, Address, clean_room
from dnd_arena.net.visit import Visit
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.dialogs import TextPrompt
from dnd_arena.ui.screens.menus import Entry
from dnd_arena.ui.screens.online.hosting import HostMenu, ask_to_share
from dnd_arena.ui.screens.online.layout import ExplainedMenu
from dnd_arena.ui.screens.online.lobby import OnlineLobby
from dnd_arena.ui.screens.online.venue import Venue, seat_left
from dnd_arena.ui.screens.online.waiting import Waiting

_LAST_SERVER = "online server"
_ADDRESS_LIMIT = 300


def online_menu(game: Game, back: Way) -> Screen:
    return OnlineMenu(game, back)


class OnlineMenu(ExplainedMenu):
    title = "Online"

    def __init__(self, game: Game, back: Way) -> None:
        super().__init__(game, back)
        self._afresh: Way = lambda: OnlineMenu(game, back)
        self._left = seat_left(game)

    def entries(self) -> Sequence[Entry]:
        entries = [
            Entry(
                "a",
                "Join a server",
                lambda: self._ask_address("Join a Server", lambda at: self._lobby(Venue(at))),
                about="Play a friend who is hosting, or whoever waits on a server.",
            ),
            Entry(
                "b",
                "Host a game",
                lambda: HostMenu(self.game, lambda: self, self._lobby),
                about="Start a server inside this game, for a friend to join.",
            ),
            Entry(
                "c",
                "Watch a match",
                lambda: self._ask_address("Watch a Match", self._ask_room),
                about="Follow two other players as they fight.",
            ),
        ]
        if self._left is not None:
            about = f"You left a match at {self._left.address}."
            label = "Go back to your match"
            entries.insert(
                0, Entry("g", label, lambda: go_back(self.game, self._afresh), about=about)
            )
        return entries

    def _lobby(self, venue: Venue) -> Screen:
        return OnlineLobby(self.game, venue, self._afresh)

    def _ask_address(self, title: str, then: Callable[[Address], Screen]) -> Screen:
        notes = self.game.store.notes

        def accept(text: str) -> Screen:
            address = Address.of(text)
            notes.put(_LAST_SERVER, str(address))
            return then(address)

        about = "The host's lobby shows it: HOST:PORT, or a ws:// or wss:// address."
        last = notes.get(_LAST_SERVER, str) or f"{LOOPBACK}:{DEFAULT_PORT}"
        return TextPrompt(
            self.game, title, "Address:", accept, lambda: self, about, last, _ADDRESS_LIMIT
        )

    def _ask_room(self, address: Address) -> Screen:
        def accept(text: str) -> Screen:
            return watch(self.game, address, clean_room(text), lambda: self)

        about = "The room that the players gave. Enter alone watches the public matches."
        return TextPrompt(self.game, "Watch a Match", "Room:", accept, lambda: self, about)


def watch(game: Game, address: Address, room: str | None, back: Way) -> Screen:
    awaited = f"a match in the room {room}" if room else "a public match"
    about = None if room else "A match in a room is shown only to those who name the room."
    return Waiting(game, Visit.watch(game.store, address, room), back, awaited, about)


def go_back(game: Game, back: Way) -> Screen:
    """To the latest match that was left. If this game was its server, it hosts again."""
    if (ticket := seat_left(game)) is None:
        return back()

    def enter(shared: bool) -> Screen:
        venue = Venue(ticket.address)
        if ticket.hosting:
            with suppress(InputError):  # the port is taken, perhaps by a server with the match
                venue = Venue.host(game, ticket.address.port, shared)
        return OnlineLobby(game, venue, back, room=ticket.room).go_back()

    if ticket.shared:
        return ask_to_share(game, ticket.address.port, lambda: enter(shared=True), back)
    return enter(shared=False)
