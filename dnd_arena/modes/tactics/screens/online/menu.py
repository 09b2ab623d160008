"""The ways into online play: the Online menu, hosting, `join`, and going back to a match."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import whole_number
from dnd_arena.core.text import Role, sentence
from dnd_arena.modes.tactics.help import ONLINE
from dnd_arena.modes.tactics.online.address import DEFAULT_PORT, LOOPBACK, Address, clean_room
from dnd_arena.modes.tactics.online.games import JoinOptions
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.saved import LAST_SERVER
from dnd_arena.modes.tactics.screens.online.between_matches import watch_room
from dnd_arena.modes.tactics.screens.online.lobby import OnlineLobby
from dnd_arena.modes.tactics.screens.online.server_target import ServerTarget, unfinished_seat
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm, TextPrompt
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Exit, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Fixed, GridOrPlain, Panel, Paragraphs, Widget

_ADDRESS_LIMIT = 300


class ExplainedMenu(MenuScreen):
    """A menu that explains the entry under the cursor."""

    help = ONLINE

    def body(self) -> Widget:
        about = GridOrPlain(Fixed(2, self.selected().about))
        return Centre(Panel("", self.menu(), "", about, padding=2), width=72)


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
                lambda: self._ask_address("Join a Server", self._join),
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
        if self._left is None:
            return entries
        about = f"You left a match at {self._left.address}."
        rejoin = partial(go_back, self.app, self._refreshed)
        return [Entry("g", "Go back to your match", rejoin, about=about), *entries]

    def _join(self, address: Address) -> Screen:
        return self._lobby(ServerTarget(address))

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
            return watch_room(self.app, address, clean_room(text), lambda: self)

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


def ask_to_share(app: App, port: int, yes: ScreenFactory, no: ScreenFactory) -> Screen:
    """Ask the player to confirm that other machines may connect to their server."""
    warning = Paragraphs(
        "Anyone who can reach this machine over the network will be able to connect to "
        f"{f'port {port}' if port else 'a port on it'} while you host, without encryption.",
        "",
        "Open the game to the network?",
    )
    return Confirm(app, "Open to the Network", warning, yes, no)


class HostMenu(ExplainedMenu):
    title = "Host a Game"

    def __init__(
        self, app: App, back: ScreenFactory, then: Callable[[ServerTarget], Screen]
    ) -> None:
        super().__init__(app, back)
        self._then = then
        self._port = DEFAULT_PORT
        self._has_content = self._with_content = app.mode("tactics").has_user_content

    def entries(self) -> Sequence[Entry]:
        content = Entry(
            "d",
            f"Your own content: {'on offer' if self._with_content else 'not used'}",
            self._toggle_content,
            about="Your characters and maps, for both players.",
        )
        return [
            Entry(
                "a",
                "This machine only",
                lambda: self._host(shared=False),
                about="For a second terminal here, or a friend who comes in through SSH.",
            ),
            Entry(
                "b",
                "Other machines too",
                lambda: ask_to_share(self.app, self._port, self._share, lambda: self),
                about="For a friend on your network. You are asked to confirm it.",
            ),
            Entry(
                "c",
                f"Port: {self._port or 'any free one'}",
                self._ask_port,
                about="Change it if another program has this one.",
            ),
            *([content] if self._has_content else []),
        ]

    def _toggle_content(self) -> None:
        self._with_content = not self._with_content

    def _share(self) -> Screen:
        try:
            return self._host(shared=True)
        except InputError as error:  # to be mended here, not on the question
            return self.saying(Role.WARNING(sentence(str(error))))

    def _host(self, shared: bool) -> Screen:
        return self._then(ServerTarget.host(self.app, self._port, shared, self._with_content))

    def _ask_port(self) -> Screen:
        def accept(text: str) -> Screen:
            self._port, self.cursor = whole_number("the port", text, 0, 65_535), 0
            return self

        about = "0 takes any free port."
        return TextPrompt(
            self.app, self.title, "Port:", accept, lambda: self, about, str(self._port)
        )


def join_screen(app: App, probed: LobbyClient, room: str | None, options: JoinOptions) -> Screen:
    """Return the first screen of `join`: the match that was left on that server, or its lobby.

    A server that does not answer is an error, unless there is a match to go back to.
    """
    left = unfinished_seat(app, probed.address)
    if not probed.answered and left is None:
        raise InputError(probed.trouble)
    target = ServerTarget(probed.address, catalogue=probed.catalogue)
    if left and room in (None, left.room):
        return OnlineLobby(app, target, lambda: Exit(app), left.room, options).go_back()
    return OnlineLobby(app, target, lambda: Exit(app), room, options)
