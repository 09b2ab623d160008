"""The online lobby: a team, a map, a name and a room, and then Start Game."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dnd_arena.core.text import Role, clean_name, plural
from dnd_arena.net.address import clean_room
from dnd_arena.net.visit import UNNAMED, Visit
from dnd_arena.net.wishes import Wishes
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.dialogs import Question, TextPrompt
from dnd_arena.ui.screens.menus import Entry
from dnd_arena.ui.screens.online.help import HELP
from dnd_arena.ui.screens.online.venue import Venue, claim_seat, seat_left
from dnd_arena.ui.screens.online.waiting import Waiting
from dnd_arena.ui.screens.tactics.lobby import Lobby, Plan, change_plan, team_card
from dnd_arena.ui.widgets import Column, Either, Fill, Panel, Row, Widget, Words


class OnlineLobby(Lobby):
    kind = "online"
    title = "Lobby: Online"
    help = HELP

    def __init__(
        self,
        game: Game,
        venue: Venue,
        back: Way,
        room: str | None = None,
        wishes: Wishes | None = None,
    ) -> None:
        """`wishes` come before what the lobby remembers."""
        super().__init__(game, self._ask_to_leave)
        self._venue, self._way_out, self._room = venue, back, room
        plan = self.plan
        name = UNNAMED if plan.players == Plan().players else plan.players[0]
        chosen = (wishes or Wishes()).or_else(Wishes(name, plan.teams[0], plan.map))
        players = (chosen.name or name, plan.players[1])
        self.plan = Plan((chosen.team or (), ()), chosen.map, players=players)
        self._afresh()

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
        venue = self._venue
        reach = "Open to the network at" if venue.shared else "Open to this machine only, at"
        addresses = [Role.STRONG(address) for address in venue.invitations()]
        server = (
            Panel(Words(reach, *addresses), title="You are hosting")
            if venue.server
            else Panel(Words(*addresses), title="Server")
        )
        team = team_card(self.plan.players[0], 0, self.plan.teams[0], self.no_team(0))
        left = Column(Panel(Fill("", self.menu())), team, server)
        return Row(left, Either(self.picture()), widths=(None, 36))

    def change(self, **changes: Any) -> None:
        # Two games on one machine share the stored plan, but must not see each other's changes.
        change_plan(self.game, self.kind, **changes)
        self.plan = replace(self.plan, **changes)

    def start(self) -> Screen:
        wishes = Wishes(self.plan.players[0], self.plan.teams[0], self.plan.map)
        visit = Visit.join(self.game.store, self._venue.ticket(self._room), wishes)
        awaited = f"an opponent in the room {self._room}" if self._room else "an opponent"
        who = "On this machine, a friend" if self._venue.is_local else "A friend"
        commands = map(Role.KEY, self._venue.commands(self._room))
        invitation = Words(f"{who} can join you with:", *commands, align="^")
        return Waiting(self.game, visit, self._afresh, awaited, invitation)

    def go_back(self) -> Screen:
        """To the match that was left on this server."""
        if (held := claim_seat(self.game, self._venue.address)) is None:
            return self._afresh()
        return Waiting(self.game, Visit.resume(self.game.store, held), self._afresh, "the match")

    def _afresh(self) -> Screen:
        self._left = seat_left(self.game, self._venue.address)
        likely = "g" if self._left else "s" if self.plan.teams[0] else "a"
        self.cursor = [entry.key for entry in self.entries()].index(likely)
        return self

    def _ask_name(self) -> Screen:
        def accept(text: str) -> Screen:
            self.change(players=(clean_name(text), self.plan.players[1]))
            return self

        about, name = "Your opponent and any spectators see it.", self.plan.players[0]
        return TextPrompt(self.game, "Your Name", "Name:", accept, lambda: self, about, name)

    def _ask_room(self) -> Screen:
        def accept(text: str) -> Screen:
            self._room = clean_room(text)
            return self

        about = "Any word that you and your friend both give. With none, you meet anyone."
        return TextPrompt(self.game, "Room", "Room:", accept, lambda: self, about)

    def _ask_to_leave(self) -> Screen:
        server = self._venue.server
        if server is None or not server.matches:
            return self._stop_and_leave()
        question = (
            f"Leaving stops your server, which has {plural(server.matches, 'match', 'matches')} in "
            "progress. Play goes on when you host on this port again. Leave?"
        )
        return Question(self.game, "Stop Hosting", question, self._stop_and_leave, lambda: self)

    def _stop_and_leave(self) -> Screen:
        if self._venue.server is not None:
            self._venue.server.stop()
        return self._way_out()
