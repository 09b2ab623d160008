"""The Online menu, and going back to a match after a restart."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from dnd_arena.core.errors import InputError
from dnd_arena.net.address import DEFAULT_PORT, LOOPBACK, Address, clean_room
from dnd_arena.storage.saved.tactics import LAST_SERVER
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.tactics.online.hosting import HostMenu, ask_to_share
from dnd_arena.ui.screens.tactics.online.layout import ExplainedMenu
from dnd_arena.ui.screens.tactics.online.lobby import OnlineLobby
from dnd_arena.ui.screens.tactics.online.server_target import ServerTarget, unfinished_seat
from dnd_arena.ui.screens.tactics.online.watching import watch

_ADDRESS_LIMIT = 300


def online_menu(app: App, back: ScreenFactory) -> Screen:
    return OnlineMenu(app, back)


class OnlineMenu(ExplainedMenu):
    title = "Online"

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self._refreshed: ScreenFactory = lambda: OnlineMenu(app, back)
        self._left = unfinished_seat(app)

    def entries(self) -> Sequence[Entry]:
        entries = [
            Entry(
                "a",
                "Join a server",
                lambda: self._ask_address(
                    "Join a Server", lambda at: self._lobby(ServerTarget(at))
                ),
                about="Play a friend who is hosting, or whoever waits on a server.",
            ),
            Entry(
                "b",
                "Host a game",
                lambda: HostMenu(self.app, lambda: self, self._lobby),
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
                0, Entry("g", label, lambda: go_back(self.app, self._refreshed), about=about)
            )
        return entries

    def _lobby(self, target: ServerTarget) -> Screen:
        return OnlineLobby(self.app, target, self._refreshed)

    def _ask_address(self, title: str, then: Callable[[Address], Screen]) -> Screen:
        notes = self.app.store.notes

        def accept(text: str) -> Screen:
            address = Address.of(text)
            notes.put(LAST_SERVER, str(address))
            return then(address)

        about = "The host's lobby shows it: HOST:PORT, or a ws:// or wss:// address."
        last = notes.get(LAST_SERVER) or f"{LOOPBACK}:{DEFAULT_PORT}"
        return TextPrompt(
            self.app, title, "Address:", accept, lambda: self, about, last, _ADDRESS_LIMIT
        )

    def _ask_room(self, address: Address) -> Screen:
        def accept(text: str) -> Screen:
            return watch(self.app, address, clean_room(text), lambda: self)

        about = "The room that the players gave. Enter alone watches the public matches."
        return TextPrompt(self.app, "Watch a Match", "Room:", accept, lambda: self, about)


def go_back(app: App, back: ScreenFactory) -> Screen:
    """Go to the latest match that was left. If this game was its server, it hosts again."""
    if (ticket := unfinished_seat(app)) is None:
        return back()

    def enter(shared: bool) -> Screen:
        target = ServerTarget(ticket.address)
        if ticket.hosting:
            with suppress(InputError):  # the port is taken, perhaps by a server with the match
                target = ServerTarget.host(app, ticket.address.port, shared, ticket.content)
        return OnlineLobby(app, target, back, room=ticket.room).go_back()

    if ticket.shared:
        return ask_to_share(app, ticket.address.port, lambda: enter(shared=True), back)
    return enter(shared=False)
