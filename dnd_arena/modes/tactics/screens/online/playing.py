"""A player's matches on one server: from the lobby through the wait, the battle and the rematch."""

from dnd_arena.core.text import Role
from dnd_arena.modes.tactics.online.client_session import ClientSession
from dnd_arena.modes.tactics.online.join_options import JoinOptions
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.online.protocol import Whereabouts
from dnd_arena.modes.tactics.online.tickets import HeldTicket
from dnd_arena.modes.tactics.screens.online.battle import OnlineBattle
from dnd_arena.modes.tactics.screens.online.result import PlayerResult
from dnd_arena.modes.tactics.screens.online.server_target import ServerTarget
from dnd_arena.modes.tactics.screens.online.session import OnlineSession
from dnd_arena.modes.tactics.screens.online.waiting import RematchWait, WaitingScreen
from dnd_arena.ui.app import App
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Paragraphs


class OnlinePlayer:
    """A player on one server. Between matches they stay in its lobby, for the sake of a rematch."""

    def __init__(
        self,
        app: App,
        target: ServerTarget,
        room: str | None,
        to_lobby: ScreenFactory,
        play_again: ScreenFactory,
    ) -> None:
        self._app, self._target, self.room = app, target, room
        self._to_lobby, self._play_again = to_lobby, play_again
        self._lobby: LobbyClient | None = None
        self._previous: str | None = None  # the token of the match just finished
        self.last_opponent = ""
        app.on_exit.callback(self.leave_lobby)

    def enter_lobby(self) -> LobbyClient:
        """Return the connection to the lobby, opening it if need be."""
        if self._lobby is None:
            self._lobby = LobbyClient(self._target.address, self.room, self._previous)
        return self._lobby

    def leave_lobby(self) -> None:
        if self._lobby is not None:
            self._lobby.close()
            self._lobby = None

    def change_room(self, room: str | None) -> None:
        if room != self.room:
            self.room = room
            self.leave_lobby()

    def join(self, options: JoinOptions, rematch: bool) -> Screen:
        """Ask for a match. A rematch waits only for the last opponent, if they are still there."""
        lobby, ticket = self.enter_lobby(), self._target.ticket(self.room)
        rematch = rematch and lobby.opponent in (Whereabouts.HERE, Whereabouts.WAITING)
        session = ClientSession.join(
            self._app.store, ticket, options, previous=self._previous, rematch=rematch
        )
        begin = self._beginning(session)
        if rematch:
            return RematchWait(self._app, session, begin, self._to_lobby, lobby, self.last_opponent)
        awaited = f"an opponent in the room {self.room}" if self.room else "an opponent"
        who = "On this machine, a friend" if self._target.is_local else "A friend"
        commands = self._target.commands(self.room)
        about = Paragraphs(f"{who} can join you with:", *map(Role.KEY, commands), align="^")
        return WaitingScreen(self._app, session, begin, self._to_lobby, awaited, about, commands[0])

    def resume(self, held: HeldTicket) -> Screen:
        session = ClientSession.resume(self._app.store, held)
        begin = self._beginning(session)
        return WaitingScreen(self._app, session, begin, self._to_lobby, "the match")

    def _beginning(self, session: ClientSession) -> ScreenFactory:
        def on_end() -> None:
            client = session.client
            assert client.record is not None and client.seat is not None
            self._previous = session.token
            self.last_opponent = client.record.setup.players[1 - client.seat]
            self.enter_lobby()

        def show_result(battle: OnlineBattle) -> Screen:
            return PlayerResult(battle, self.enter_lobby(), self._play_again)

        def begin() -> Screen:
            self.leave_lobby()
            self._previous = None
            online = OnlineSession(self._app, session, on_end)
            return OnlineBattle(self._app, online, self._to_lobby, show_result)

        return begin
