"""The lobby: teams, the map, and Start Game."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.text import SIDE_ROLES, Name, Role, Text
from dnd_arena.rulesets.tactics.content.maps import MAPS
from dnd_arena.rulesets.tactics.content.roster import ROSTER
from dnd_arena.rulesets.tactics.help import HELP
from dnd_arena.rulesets.tactics.setup import TEAM_SIZE
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.menus import Entry, MenuScreen
from dnd_arena.ui.screens.tactics.field import look
from dnd_arena.ui.screens.tactics.picker import TeamPicker
from dnd_arena.ui.widgets import (
    Art,
    Centre,
    Column,
    Either,
    Fill,
    Fixed,
    Lines,
    Panel,
    Row,
    Widget,
)


class Plan(Struct, frozen=True):
    """What a lobby remembers from one game to the next."""

    teams: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    map: str | None = next(iter(MAPS))  # None draws one
    level: str = "normal"
    players: tuple[Name, Name] = ("Player 1", "Player 2")


def load_plan(game: Game, lobby: str) -> Plan:
    """The stored plan, less whatever this version of the game does not have."""
    plan = game.store.notes.get(f"tactics lobby {lobby}", Plan) or Plan()
    a, b = (tuple(dict.fromkeys(n for n in team if n in ROSTER))[:TEAM_SIZE] for team in plan.teams)
    level = plan.level if plan.level in BOT_LEVELS else Plan().level
    return replace(plan, teams=(a, b), map=plan.map if plan.map in MAPS else None, level=level)


def change_plan(game: Game, lobby: str, **changes: Any) -> Plan:
    plan = replace(load_plan(game, lobby), **changes)
    game.store.notes.put(f"tactics lobby {lobby}", plan)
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

    def __init__(self, game: Game, back: Way) -> None:
        super().__init__(game, back)
        self.leave = back
        self.plan = load_plan(game, self.kind)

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
        return Row(left, Either(self.picture()), widths=(None, 36))

    def change(self, **changes: Any) -> None:
        self.plan = change_plan(self.game, self.kind, **changes)

    def map_entry(self, key: str) -> Entry:
        names = [*MAPS, None]
        following = names[(names.index(self.plan.map) + 1) % len(names)]
        label = ("Map: ", Role.STRONG(self.plan.map or "any"))
        return Entry(key, label, lambda: self.change(map=following))

    def pick(self, seat: int, accept: Way) -> Screen:
        def changed(team: tuple[str, ...]) -> None:
            teams = self.plan.teams
            self.change(teams=(teams[0], team) if seat else (team, teams[1]))

        player, team = self.players()[seat], self.plan.teams[seat]
        return TeamPicker(self.game, player, seat, team, changed, accept, lambda: self)

    def no_team(self, seat: int) -> str:
        return "Not picked yet"
