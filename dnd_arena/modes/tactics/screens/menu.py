"""The Tactics menu."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role
from dnd_arena.modes.tactics.content.catalogue import RANDOM_MAP
from dnd_arena.modes.tactics.help import MENU, OBJECTIVES
from dnd_arena.modes.tactics.rules.objectives import HOLD, LEADER
from dnd_arena.modes.tactics.saved import LobbyChoices
from dnd_arena.modes.tactics.screens.defending import defence_entry
from dnd_arena.modes.tactics.screens.lobby import ComputerLobby, HotSeatLobby, begin
from dnd_arena.ui.app import App
from dnd_arena.ui.match.unfinished import UnfinishedMatches
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Art, Centre, Fixed, GridOrPlain, Panel, Widget

_BANNER = r"""
 _____   _    ___  _____  ___  ___  ___
|_   _| /_\  / __||_   _||_ _|/ __|/ __|
  | |  / _ \| (__   | |   | || (__ \__ \
  |_| /_/ \_\\___|  |_|  |___|\___||___/
""".strip("\n").splitlines()


class TacticsMenu(MenuScreen):
    harmless_keys = "bcdef"
    title = "Tactics"
    help = MENU

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self._again: ScreenFactory = lambda: TacticsMenu(app, back)
        self._saved = len(app.store.matches.unfinished("tactics"))
        self._level = ComputerLobby(app, back).choices.level

    def entries(self) -> Sequence[Entry]:
        app, again = self.app, self._again
        unfinished = Entry(
            "e",
            f"Continue a game ({self._saved:,})",
            lambda: UnfinishedMatches(app, "tactics", again),
            about="A game is saved after every action.",
        )
        return [
            Entry(
                "a",
                "Quick start",
                lambda: begin(app, LobbyChoices(level=self._level), True, again),
                about=f"Drawn teams, against the computer ({self._level}).",
            ),
            Entry(
                "b",
                "Against the computer",
                lambda: ComputerLobby(app, again),
                about="Pick your team, the map, the objective and the computer's level.",
            ),
            Entry(
                "c",
                "Hot-seat",
                lambda: HotSeatLobby(app, again),
                about="Two players take turns at this keyboard.",
            ),
            Entry("d", "Online", self._online, about="Join, host or watch a game on a server."),
            *([unfinished] if self._saved else []),
            defence_entry(app, "f"),
            self._quick_objective("g", HOLD),
            self._quick_objective("h", LEADER),
        ]

    def body(self) -> Widget:
        about = GridOrPlain(Fixed(2, self.selected().about))
        panel = Panel("", self.menu(), "", about, padding=2)
        return Centre(Art(*map(Role.TITLE, _BANNER)), GridOrPlain(""), panel, width=60)

    def _quick_objective(self, key: str, variant: str) -> Entry:
        title, goal = OBJECTIVES[variant]
        choices = LobbyChoices(map=RANDOM_MAP, level=self._level, variant=variant)
        start = partial(begin, self.app, choices, True, self._again)
        return Entry(key, f"Quick start: {title.lower()}", start, about=f"{goal} On a new map.")

    def _online(self) -> Screen:
        # The network's libraries are slow to import, and the online screens build on these.
        from dnd_arena.modes.tactics.screens.online.menu import OnlineMenu

        return OnlineMenu(self.app, self._again)
