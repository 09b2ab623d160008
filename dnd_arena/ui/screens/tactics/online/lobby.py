"""The online lobby: a team, a map, a name and a room, and then Start Game."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dnd_arena.core.text import Role, clean_name, plural
from dnd_arena.net.address import clean_room
from dnd_arena.net.client_session import UNNAMED, ClientSession
from dnd_arena.net.join_options import JoinOptions
from dnd_arena.storage.saved.tactics import LobbyChoices
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm, TextPrompt
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.tactics.lobby import Lobby, change_choices, team_card
from dnd_arena.ui.screens.tactics.online.help import HELP
from dnd_arena.ui.screens.tactics.online.server_target import (
    ServerTarget,
    claim_seat,
    unfinished_seat,
)
from dnd_arena.ui.screens.tactics.online.waiting import WaitingScreen
from dnd_arena.ui.widgets import Column, Fill, GridOrPlain, Panel, Paragraphs, Row, Widget


class OnlineLobby(Lobby):
    kind = "online"
    title = "Lobby: Online"
    help = HELP

    def __init__(
        self,
        app: App,
        target: ServerTarget,
        back: ScreenFactory,
        room: str | None = None,
        join_options: JoinOptions | None = None,
    ) -> None:
        """`join_options` come before what the lobby remembers."""
        super().__init__(app, self._ask_to_leave)
        self._target, self._exit_to, self._room = target, back, room
        plan = self.plan
        name = UNNAMED if plan.players == LobbyChoices().players else plan.players[0]
        chosen = (join_options or JoinOptions()).or_else(JoinOptions(name, plan.teams[0], plan.map))
        players = (chosen.name or name, plan.players[1])
        self.plan = LobbyChoices((chosen.team or (), ()), chosen.map, players=players)
        self._refreshed()

    def players(self) -> Sequence[str]:
        return self.plan.players[:1]

    def options(self) -> Sequence[Entry]:
        room = Role.STRONG(self._room) if self._room else "none, so you meet anyone"
        return [
            self.map_entry("b"),
            Entry("c", ("Name: ", Role.STRONG(self.plan.players[0])), self._ask_name),
            Entry("d", ("Room: ", room), self._ask_room),
            *([Entry("g", "Go back to your match", self.go_back)] if self._left else []),
        ]

    def body(self) -> Widget:
        target = self._target
        reach = "Open to the network at" if target.shared else "Open to this machine only, at"
        addresses = [Role.STRONG(address) for address in target.invitations()]
        server = (
            Panel(Paragraphs(reach, *addresses), title="You are hosting")
            if target.server
            else Panel(Paragraphs(*addresses), title="Server")
        )
        team = team_card(self.plan.players[0], 0, self.plan.teams[0], self.no_team(0))
        left = Column(Panel(Fill("", self.menu())), team, server)
        return Row(left, GridOrPlain(self.picture()), widths=(None, 36))

    def change(self, **changes: Any) -> None:
        # Two games on one machine share the stored plan, but must not see each other's changes.
        change_choices(self.app, self.kind, **changes)
        self.plan = replace(self.plan, **changes)

    def start(self) -> Screen:
        join_options = JoinOptions(self.plan.players[0], self.plan.teams[0], self.plan.map)
        client_session = ClientSession.join(
            self.app.store, self._target.ticket(self._room), join_options
        )
        awaited = f"an opponent in the room {self._room}" if self._room else "an opponent"
        who = "On this machine, a friend" if self._target.is_local else "A friend"
        commands = map(Role.KEY, self._target.commands(self._room))
        invitation = Paragraphs(f"{who} can join you with:", *commands, align="^")
        return WaitingScreen(self.app, client_session, self._refreshed, awaited, invitation)

    def go_back(self) -> Screen:
        """To the match that was left on this server."""
        if (held := claim_seat(self.app, self._target.address)) is None:
            return self._refreshed()
        return WaitingScreen(
            self.app, ClientSession.resume(self.app.store, held), self._refreshed, "the match"
        )

    def _refreshed(self) -> Screen:
        self._left = unfinished_seat(self.app, self._target.address)
        likely = "g" if self._left else "s" if self.plan.teams[0] else "a"
        self.cursor = [entry.key for entry in self.entries()].index(likely)
        return self

    def _ask_name(self) -> Screen:
        def accept(text: str) -> Screen:
            self.change(players=(clean_name(text), self.plan.players[1]))
            return self

        about, name = "Your opponent and any spectators see it.", self.plan.players[0]
        return TextPrompt(self.app, "Your Name", "Name:", accept, lambda: self, about, name)

    def _ask_room(self) -> Screen:
        def accept(text: str) -> Screen:
            self._room = clean_room(text)
            return self

        about = "Any word that you and your friend both give. With none, you meet anyone."
        return TextPrompt(self.app, "Room", "Room:", accept, lambda: self, about)

    def _ask_to_leave(self) -> Screen:
        server = self._target.server
        if server is None or not server.matches:
            return self._stop_and_leave()
        question = (
            f"Leaving stops your server, which has {plural(server.matches, 'match', 'matches')} in "
            "progress. Play goes on when you host on this port again. Leave?"
        )
        return Confirm(self.app, "Stop Hosting", question, self._stop_and_leave, lambda: self)

    def _stop_and_leave(self) -> Screen:
        if self._target.server is not None:
            self._target.server.stop()
        return self._exit_to()
