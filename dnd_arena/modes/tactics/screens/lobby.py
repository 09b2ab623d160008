"""The lobbies, where players choose the teams, the map and the objective."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.text import SIDE_ROLES, Role, Text, clean_name
from dnd_arena.modes.tactics.content.catalogue import RANDOM_MAP, Catalogue
from dnd_arena.modes.tactics.help import LOBBY, OBJECTIVES
from dnd_arena.modes.tactics.rules.objectives import HOLD, LEADER, STANDARD_GAME, VARIANTS
from dnd_arena.modes.tactics.rules.setup import TEAM_SIZE
from dnd_arena.modes.tactics.saved import LobbyChoices, lobby_key
from dnd_arena.modes.tactics.screens.field import ZONE_GLYPH, ZONE_ROLE, miniature
from dnd_arena.modes.tactics.screens.picker import TeamPicker
from dnd_arena.modes.tactics.sides import build_setup, drawn_teams
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.menus import Entry, MenuScreen, next_option
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import (
    Art,
    Centre,
    Column,
    Fill,
    Fixed,
    GridOrPlain,
    Lines,
    Panel,
    Paragraphs,
    Row,
    Widget,
)


def saved_choices(app: App, lobby: str) -> LobbyChoices:
    return app.store.notes.get(lobby_key(lobby)) or LobbyChoices()


def usable_choices(saved: LobbyChoices, catalogue: Catalogue) -> LobbyChoices:
    """Return saved choices without the characters, maps or levels that no longer exist."""
    default = LobbyChoices()
    a, b = (
        tuple(dict.fromkeys(name for name in team if name in catalogue.roster))[:TEAM_SIZE]
        for team in saved.teams
    )
    return replace(
        saved,
        teams=(a, b),
        map=saved.map if saved.map in catalogue.map_choices else None,
        level=saved.level if saved.level in BOT_LEVELS else default.level,
        variant=saved.variant if saved.variant in VARIANTS else default.variant,
    )


def map_card(name: str | None, catalogue: Catalogue, variant: str) -> Widget:
    """Return the lobby's picture of a map, with its starting squares and zone."""
    if name is None:
        return Centre(Lines(Role.TITLE("Any map"), "One is drawn as the game starts.", align="^"))
    if name == RANDOM_MAP:
        about = "A new map is made as the game starts. It is the same for both teams."
        return Centre(Paragraphs(Role.TITLE("Random map"), about, align="^"), width=30)
    layout = catalogue.maps[name]
    # One cell a square, or two where that still fits.
    wide = 2 if layout.width <= 15 else 1
    cells = {terrain.symbol: miniature(terrain, wide) for terrain in layout.legend}
    zone = catalogue.zone_of(layout) if variant == HOLD else ()
    marked = dict.fromkeys(zone, ZONE_ROLE(ZONE_GLYPH * wide)) | {
        square: SIDE_ROLES[seat](f"{seat + 1:<{wide}}")
        for seat, squares in enumerate(layout.starts)
        for square in squares
    }
    rows = [
        [marked.get((x, y), cells[symbol]) for x, symbol in enumerate(row)]
        for y, row in enumerate(layout.rows)
    ]
    heading = Role.TITLE(name), Role.MUTED(f"  {layout.width} x {layout.height}")
    return Centre(Lines(heading, align="^"), Art(*rows))


class Lobby(MenuScreen):
    """The base of lobbies. Each adds `options` and `start`, and saves its choices under `kind`."""

    kind = ""
    help: Sequence[str] = LOBBY

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self.leave = back
        self.catalogue: Catalogue = app.mode("tactics").content
        self.choices = usable_choices(saved_choices(app, self.kind), self.catalogue)

    @abstractmethod
    def start(self) -> Screen:
        """Begin the game. The first team has been picked."""

    @abstractmethod
    def options(self) -> Sequence[Entry]:
        """Return the entries between Team Management and Start Game, with keys from b on."""

    @abstractmethod
    def players(self) -> Sequence[str]:
        """Return the names of the players whose teams the lobby shows."""

    def picture(self) -> Widget:
        return map_card(self.choices.map, self.catalogue, self.choices.variant)

    def manage(self) -> Screen:
        """Open the screen on which teams are picked."""
        return self.pick(0, self.ready)

    def ready(self) -> Screen:
        """Return the lobby, with its cursor on Start Game."""
        self.cursor = len(self.entries()) - 1
        return self

    def is_final(self, key: str) -> bool:
        return (self.selected().key if key == "enter" else key) == "s"

    def entries(self) -> Sequence[Entry]:
        refusal = "" if self.choices.teams[0] else "pick a team first, under Team Management"
        return [
            Entry("a", "Team Management", self.manage),
            *self.options(),
            Entry("s", "Start Game", self.start, refusal=refusal),
        ]

    def body(self) -> Widget:
        teams = [self.team_card(seat) for seat in range(len(self.players()))]
        left = Column(Panel(Fill("", self.menu())), *teams)
        return Row(left, GridOrPlain(self.picture()), widths=(None, 36))

    def status(self) -> Text:
        return "" if self.choices.variant == STANDARD_GAME else OBJECTIVES[self.choices.variant][1]

    def team_card(self, seat: int) -> Widget:
        team, role = self.choices.teams[seat], SIDE_ROLES[seat]

        def row(name: str) -> Text:
            character = self.catalogue.roster[name]
            weapon = Role.MUTED(character.weapon(character.in_hand).name)
            leads = self.choices.variant == LEADER and name == team[0]
            return (
                role(f"{name:<7} "),
                f"{character.role:<10} ",
                weapon,
                Role.GOLD(" leader" * leads),
            )

        rows = [*map(row, team)] or [Role.MUTED(self.no_team(seat))]
        return Panel(Fixed(TEAM_SIZE, Lines(*rows)), title=role(self.players()[seat]))

    def change(self, **changes: Any) -> None:
        # Two games on one machine share the saved choices, but must not see each other's changes.
        saved = replace(saved_choices(self.app, self.kind), **changes)
        self.app.store.notes.put(lobby_key(self.kind), saved)
        self.choices = replace(self.choices, **changes)

    def variant_entry(self, key: str) -> Entry:
        following = next_option(VARIANTS, self.choices.variant)
        label = ("Objective: ", Role.STRONG(OBJECTIVES[self.choices.variant][0]))
        return Entry(key, label, lambda: self.change(variant=following))

    def map_entry(self, key: str) -> Entry:
        following = next_option([*self.catalogue.maps, None, RANDOM_MAP], self.choices.map)
        label = ("Map: ", Role.STRONG(self.choices.map or "any"))
        return Entry(key, label, lambda: self.change(map=following))

    def pick(self, seat: int, accept: ScreenFactory) -> Screen:
        """Returns the screen on which a seat's team is picked."""

        def changed(team: tuple[str, ...]) -> None:
            teams = self.choices.teams
            self.change(teams=(teams[0], team) if seat else (team, teams[1]))

        player, teams = self.players()[seat], self.choices.teams
        return TeamPicker(
            self.app, self.catalogue, player, seat, teams, changed, accept, lambda: self
        )

    def no_team(self, seat: int) -> str:
        """Return the text to show in place of a team that has not been picked."""
        return "Not picked yet"


def begin(app: App, choices: LobbyChoices, against_computer: bool, back: ScreenFactory) -> Screen:
    """Start a game. A team or map that was left open is drawn from the seed."""
    mode = app.mode("tactics")
    while True:
        seed = app.seed_for(mode.name)
        first, second = teams = drawn_teams(choices.teams, seed, mode.content)
        # A seed that was not given is drawn again, so that nobody is drawn to face themselves.
        if seed == app.seed or all(choices.teams) or set(first).isdisjoint(second):
            break
    setup = build_setup(
        teams,
        _against(choices.level) if against_computer else choices.players,
        choices.map,
        round_limit=None,
        variant=choices.variant,
        seed=seed,
        catalogue=mode.content,
    )
    bots = (None, choices.level if against_computer else None)
    return start_session(app, mode.new_match(setup, seed), bots, back)


def _against(level: str) -> tuple[str, str]:
    return "Player", f"Computer ({level})"


class ComputerLobby(Lobby):
    kind = "computer"
    title = "Lobby: Against the Computer"

    def players(self) -> Sequence[str]:
        return _against(self.choices.level)

    def options(self) -> Sequence[Entry]:
        """Returns the menu entries for the map, the computer's level and team, and the variant."""
        level = self.choices.level
        following = next_option(BOT_LEVELS, level)
        label = ("Computer's level: ", Role.STRONG(level))
        if self.choices.teams[1]:
            drawn = partial(self.change, teams=(self.choices.teams[0], ()))
            opponents = Entry("d", "Draw the computer's team at random", drawn)
        else:
            opponents = Entry("d", "Pick the computer's team", lambda: self.pick(1, self.ready))
        return [
            self.map_entry("b"),
            Entry("c", label, lambda: self.change(level=following)),
            opponents,
            self.variant_entry("e"),
        ]

    def no_team(self, seat: int) -> str:
        return "Drawn as the game starts" if seat else super().no_team(seat)

    def start(self) -> Screen:
        return begin(self.app, self.choices, True, self.leave)


class HotSeatLobby(Lobby):
    kind = "hot-seat"
    title = "Lobby: Hot-seat"

    def players(self) -> Sequence[str]:
        return self.choices.players

    def options(self) -> Sequence[Entry]:
        """Returns the menu entries for the map, the two players' names and the variant."""
        names = [
            Entry(key, f"Rename {self.choices.players[seat]}", partial(self._ask_name, seat))
            for seat, key in enumerate("cd")
        ]
        return [self.map_entry("b"), *names, self.variant_entry("e")]

    def manage(self) -> Screen:
        return self.pick(0, lambda: self.pick(1, self.start))

    def start(self) -> Screen:
        if not self.choices.teams[1]:
            return self.pick(1, self.start)
        return begin(self.app, self.choices, False, self.leave)

    def _ask_name(self, seat: int) -> Screen:
        def rename(text: str) -> Screen:
            players = list(self.choices.players)
            players[seat] = clean_name(text)
            self.change(players=tuple(players))
            return self

        current = self.choices.players[seat]
        return TextPrompt(self.app, "Rename", "Name:", rename, lambda: self, default=current)
