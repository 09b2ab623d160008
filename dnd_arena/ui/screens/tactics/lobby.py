"""The lobby: teams, the map, and Start Game."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.rulesets.tactics.content.maps import MAPS
from dnd_arena.rulesets.tactics.content.roster import ROSTER
from dnd_arena.rulesets.tactics.help import HELP
from dnd_arena.rulesets.tactics.setup import TEAM_SIZE
from dnd_arena.storage.saved.tactics import LobbyChoices, lobby_key
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry, MenuScreen, next_option
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.tactics.field import look
from dnd_arena.ui.screens.tactics.picker import TeamPicker
from dnd_arena.ui.widgets import (
    Art,
    Centre,
    Column,
    Fill,
    Fixed,
    GridOrPlain,
    Lines,
    Panel,
    Row,
    Widget,
)


def load_choices(app: App, lobby: str) -> LobbyChoices:
    """The stored plan, less whatever this version of the game does not have."""
    plan = app.store.notes.get(lobby_key(lobby)) or LobbyChoices()
    a, b = (tuple(dict.fromkeys(n for n in team if n in ROSTER))[:TEAM_SIZE] for team in plan.teams)
    level = plan.level if plan.level in BOT_LEVELS else LobbyChoices().level
    return replace(plan, teams=(a, b), map=plan.map if plan.map in MAPS else None, level=level)


def change_choices(app: App, lobby: str, **changes: Any) -> LobbyChoices:
    plan = replace(load_choices(app, lobby), **changes)
    app.store.notes.put(lobby_key(lobby), plan)
    return plan


def map_card(name: str | None) -> Widget:
    if name is None:
        return Centre(Lines(Role.TITLE("Any map"), "One is drawn as the game starts.", align="^"))
    layout = MAPS[name]
    # One cell a square, or two where that still fits.
    wide = 2 if layout.width <= 15 else 1
    cells = {
        terrain.symbol: look(terrain)[0](
            "·".ljust(wide) if terrain.symbol == "." else look(terrain)[1][1] * wide
        )
        for terrain in layout.legend
    }
    starts = {
        square: SIDE_ROLES[seat](f"{seat + 1:<{wide}}")
        for seat, squares in enumerate(layout.starts)
        for square in squares
    }
    rows = [
        [starts.get((x, y), cells[symbol]) for x, symbol in enumerate(row)]
        for y, row in enumerate(layout.rows)
    ]
    heading = Role.TITLE(name), Role.MUTED(f"  {layout.width} x {layout.height}")
    return Centre(Lines(heading, align="^"), Art(*rows))


def team_card(player: str, seat: int, team: Sequence[str], when_empty: str) -> Widget:
    def row(name: str) -> Text:
        character = ROSTER[name]
        weapon = Role.MUTED(character.weapon(character.in_hand).name)
        return SIDE_ROLES[seat](f"{name:<8}"), f"{character.role:<12}", weapon

    rows = [*map(row, team)] or [Role.MUTED(when_empty)]
    return Panel(Fixed(TEAM_SIZE, Lines(*rows)), title=SIDE_ROLES[seat](player))


class Lobby(MenuScreen):
    """A kind of game adds `options` and `start`. Its plan is stored under `kind`."""

    kind = ""
    help: Sequence[str] = HELP

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self.leave = back
        self.plan = load_choices(app, self.kind)

    @abstractmethod
    def start(self) -> Screen:
        """Begin the game. The first team has been picked."""

    def options(self) -> Sequence[Entry]:
        """The entries between Team Management and Start Game, with keys from b on."""
        return ()

    def players(self) -> Sequence[str]:
        """Those whose teams the lobby shows."""
        return ("You",)

    def picture(self) -> Widget:
        return map_card(self.plan.map)

    def manage(self) -> Screen:
        return self.pick(0, self.ready)

    def ready(self) -> Screen:
        """The lobby, with its cursor on Start Game."""
        self.cursor = len(self.entries()) - 1
        return self

    def entries(self) -> Sequence[Entry]:
        refusal = "" if self.plan.teams[0] else "pick a team first, under Team Management"
        return [
            Entry("a", "Team Management", self.manage),
            *self.options(),
            Entry("s", "Start Game", self.start, refusal=refusal),
        ]

    def body(self) -> Widget:
        teams = [
            team_card(player, seat, self.plan.teams[seat], self.no_team(seat))
            for seat, player in enumerate(self.players())
        ]
        left = Column(Panel(Fill("", self.menu())), *teams)
        return Row(left, GridOrPlain(self.picture()), widths=(None, 36))

    def change(self, **changes: Any) -> None:
        self.plan = change_choices(self.app, self.kind, **changes)

    def map_entry(self, key: str) -> Entry:
        following = next_option([*MAPS, None], self.plan.map)
        label = ("Map: ", Role.STRONG(self.plan.map or "any"))
        return Entry(key, label, lambda: self.change(map=following))

    def pick(self, seat: int, accept: ScreenFactory) -> Screen:
        def changed(team: tuple[str, ...]) -> None:
            teams = self.plan.teams
            self.change(teams=(teams[0], team) if seat else (team, teams[1]))

        player, team = self.players()[seat], self.plan.teams[seat]
        return TeamPicker(self.app, player, seat, team, changed, accept, lambda: self)

    def no_team(self, seat: int) -> str:
        return "Not picked yet"
