"""The online lobby: a player's choices, who is waiting, what can be watched, and Start Game."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from dnd_arena.core.text import Role, Text, clean_name, plural, sentence
from dnd_arena.core.typeset import clip
from dnd_arena.modes.tactics.help import OBJECTIVES, ONLINE
from dnd_arena.modes.tactics.online.address import clean_room
from dnd_arena.modes.tactics.online.client import SavingClient
from dnd_arena.modes.tactics.online.games import JoinOptions
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.online.protocol import ListedMatch, Whereabouts
from dnd_arena.modes.tactics.rules.objectives import STANDARD_GAME
from dnd_arena.modes.tactics.saved import LobbyChoices
from dnd_arena.modes.tactics.screens.lobby import Lobby, saved_choices, usable_choices
from dnd_arena.modes.tactics.screens.online.battle import OnlineBattle, OnlineSession, short_name
from dnd_arena.modes.tactics.screens.online.between_matches import (
    PlayerResult,
    RematchWait,
    WaitingScreen,
    opponent_news,
    watch_room,
)
from dnd_arena.modes.tactics.screens.online.server_target import (
    ServerTarget,
    claim_seat,
    unfinished_seat,
)
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm, TextPrompt
from dnd_arena.ui.menus import Entry, Picker
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, GridOrPlain, Panel, Paragraphs, Row, Widget

_UNNAMED = "Player"
_LABEL_WIDTH = 26
_NO_ROOM = "none, so you meet anyone"


class OnlineLobby(Lobby):
    """A player's place on one server. It stays connected after a match, for a rematch's sake."""

    kind = "online"
    title = "Lobby: Online"
    help = ONLINE
    polls = True
    wraps_status = True

    def __init__(
        self,
        app: App,
        target: ServerTarget,
        back: ScreenFactory,
        room: str | None = None,
        options: JoinOptions | None = None,
    ) -> None:
        """`options` override the choices that the lobby remembers from last time."""
        super().__init__(app, self._ask_to_leave)
        self._target, self._exit_to, self._room = target, back, room
        self._connection: LobbyClient | None = None
        self._previous: str | None = None  # the token of the match just finished
        self._last_opponent = ""
        app.on_exit.callback(self._disconnect)
        saved = saved_choices(app, self.kind)
        given = options or JoinOptions()
        saved_name = None if saved.players == LobbyChoices().players else saved.players[0]
        self._has_name = bool(given.name or saved_name)
        # `choices` keeps only the parts of this that the server offers.
        self._wanted = LobbyChoices(
            teams=(given.team or saved.teams[0], ()),
            map=given.map or saved.map,
            players=(given.name or saved_name or _UNNAMED, saved.players[1]),
            variant=given.variant or saved.variant,
        )
        self.catalogue = target.catalogue
        self._refreshed()

    def players(self) -> Sequence[str]:
        return self.choices.players[:1]

    def options(self) -> Sequence[Entry]:
        """Returns the menu entries for the map, name, room and variant, and to rejoin or watch."""
        room = self._room
        return [
            self.map_entry("b"),
            Entry("c", ("Name: ", Role.STRONG(self.choices.players[0])), self._ask_name),
            Entry("d", ("Room: ", Role.STRONG(room) if room else _NO_ROOM), self._ask_room),
            self.variant_entry("e"),
            *([Entry("g", "Go back to your match", self.go_back)] if self._unfinished else []),
            Entry("w", self._watch_label(), self._watch),
        ]

    def body(self) -> Widget:
        target = self._target
        addresses = Paragraphs(*map(Role.STRONG, map(str, target.addresses())))
        reach = "the network" if target.shared else "this machine only"
        server = Panel(addresses, title=f"Hosting, for {reach}" if target.server else "Server")
        left = Column(Panel(Fill(self.menu())), self.team_card(0), server)
        return Row(left, GridOrPlain(self.picture()), widths=(None, 36))

    def status(self) -> Text:
        client = self._connected()
        if client.host_stopped or client.opponent is Whereabouts.WAITING:
            accept = "" if client.host_stopped else " Start Game accepts it."
            return opponent_news(client, self._last_opponent), accept
        if client.trouble:
            return Role.WARNING(sentence(client.trouble))
        if client.lobby is None:
            return super().status()
        if not client.lobby.waiting:
            return Role.MUTED("Nobody is waiting here yet.")
        player = client.lobby.waiting[0]
        game = _game_name(player.map or "any map", player.variant)
        return short_name(Role.KEY(player.name)), Role.KEY(" is waiting to play"), f": {game}."

    def on_poll(self) -> Next:
        client = self._connected()
        client.poll()
        if client.answered:
            self.catalogue = client.catalogue
            self.choices = usable_choices(self._wanted, self.catalogue)
        return None

    def change(self, **changes: Any) -> None:
        super().change(**changes)
        self._wanted = replace(self._wanted, **changes)

    def start(self) -> Screen:
        self._connected().check_version()
        # A script cannot see that a question comes only the first time, so it is not asked.
        scripted = self.app.plain and not sys.stdin.isatty()
        if self._has_name or scripted:
            return self._join(rematch=False)
        return self._ask_name(then=self.start)

    def go_back(self) -> Screen:
        """Go to the match that was left on this server."""
        held = claim_seat(self.app, self._target.address)
        if held is None:
            return self._refreshed()
        client = SavingClient.resume(self.app.store, held)
        begin = partial(self._open_battle_screen, client)
        return WaitingScreen(self.app, client, begin, self._refreshed, "the match")

    def _join(self, rematch: bool) -> Screen:
        """Ask for a match. A rematch waits only for the last opponent, if they are still there."""
        app, lobby, ticket = self.app, self._connected(), self._target.ticket(self._room)
        rematch = rematch and lobby.opponent in (Whereabouts.HERE, Whereabouts.WAITING)
        options, previous = self._options(), self._previous
        client = SavingClient.join(app.store, ticket, options, previous=previous, rematch=rematch)
        begin = partial(self._open_battle_screen, client)
        if rematch:
            awaited = f"{self._last_opponent} to accept a rematch"
            about = Paragraphs("You swap seats, and the score goes on.", align="^")
            wait = RematchWait(app, client, begin, self._refreshed, awaited, about)
            wait.lobby, wait.opponent = lobby, self._last_opponent
            return wait
        awaited = f"an opponent in the room {self._room}" if self._room else "an opponent"
        who = "On this machine, a friend" if self._target.is_local else "A friend"
        commands = self._target.commands(self._room)
        about = Paragraphs(f"{who} can join you with:", *map(Role.KEY, commands), align="^")
        return WaitingScreen(app, client, begin, self._refreshed, awaited, about, commands[0])

    def _open_battle_screen(self, client: SavingClient) -> Screen:
        def on_end() -> None:
            assert client.record is not None and client.seat is not None
            self._previous = client.token
            self._last_opponent = client.record.setup.players[1 - client.seat]
            self._connected()

        def show_result(battle: OnlineBattle) -> Screen:
            return PlayerResult(battle, self._connected(), lambda: self._join(rematch=True))

        self._disconnect()
        self._previous = None
        session = OnlineSession(self.app, client, on_end)
        return OnlineBattle(self.app, session, self._refreshed, show_result)

    def _connected(self) -> LobbyClient:
        """Return the connection to the server's lobby, opening it if need be."""
        if self._connection is None:
            self._connection = LobbyClient(self._target.address, self._room, self._previous)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _options(self) -> JoinOptions:
        """Return what to ask for. With no objective chosen, the opponent may choose one."""
        choices = self.choices
        variant = None if choices.variant == STANDARD_GAME else choices.variant
        return JoinOptions(choices.players[0], choices.teams[0] or None, choices.map, variant)

    def _refreshed(self) -> Screen:
        self.choices = usable_choices(self._wanted, self.catalogue)
        self._unfinished = unfinished_seat(self.app, self._target.address)
        likely = "g" if self._unfinished else "s" if self.choices.teams[0] else "a"
        self.cursor = [entry.key for entry in self.entries()].index(likely)
        return self

    def _listed_matches(self) -> Sequence[ListedMatch]:
        lobby = self._connected().lobby
        return lobby.matches if lobby else ()

    def _watch_label(self) -> Text:
        match self._listed_matches():
            case [only]:
                return "Watch: ", clip(Role.STRONG(" vs. ".join(only.players)), _LABEL_WIDTH)
            case [_, *_] as several:
                return "Watch: ", Role.STRONG(f"{len(several)} matches")
        return "Watch the next match"

    def _watch(self) -> Screen:
        """Watches the room's match, asking which if there are several."""
        follow = partial(watch_room, self.app, self._target.address, self._room, self._refreshed)
        if len(matches := self._listed_matches()) <= 1:
            return follow()
        entries = [
            Entry(
                "",
                clip(" vs. ".join(listed.players), _LABEL_WIDTH),
                partial(follow, listed.match),
                [Role.MUTED(_game_name(listed.map, listed.variant))],
            )
            for listed in matches
        ]
        return Picker(self.app, "Watch a Match", entries, lambda: self, ONLINE)

    def _ask_name(self, then: ScreenFactory | None = None) -> Screen:
        def accept(text: str) -> Screen:
            self.change(players=(clean_name(text), self.choices.players[1]))
            self._has_name = True
            return then() if then else self

        about, name = "Your opponent and any spectators see it.", self.choices.players[0]
        return TextPrompt(self.app, "Your Name", "Name:", accept, lambda: self, about, name)

    def _ask_room(self) -> Screen:
        def accept(text: str) -> Screen:
            if (room := clean_room(text)) != self._room:
                self._room = room
                self._disconnect()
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
        self._disconnect()
        if self._target.server is not None:
            self._target.server.stop()
        return self._exit_to()


def _game_name(map_name: str, variant: str | None) -> str:
    if variant is None or variant == STANDARD_GAME:
        return map_name
    return f"{map_name}, {OBJECTIVES[variant][0] if variant in OBJECTIVES else variant}"
