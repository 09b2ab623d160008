"""The main menu."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NamedTuple

from dnd_arena.core.text import Role, Text
from dnd_arena.rulesets.arena.mode import HELP
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Exit, Hint, Screen
from dnd_arena.ui.screens.arena.status import career_card, career_status
from dnd_arena.ui.screens.menus import Entry, MenuScreen
from dnd_arena.ui.widgets import Art, Column, Either, Fill, Panel, Row, Widget

_BANNER = r"""
 ___    __    ___        _    ___  ___  _  _    _
|   \  / _|_ |   \      /_\  | _ \| __|| \| |  /_\
| |) | > _|_|| |) |    / _ \ |   /| _| | .` | / _ \
|___/  \___| |___/    /_/ \_\|_|_\|___||_|\_|/_/ \_\
""".strip("\n").splitlines()


class _Door(NamedTuple):
    key: str
    label: str
    opener: str  # imported on use: it takes the game and the way back, and returns a screen
    about: str


# fmt: off
_DOORS = (
    _Door("a", "Create Character", "arena.create:start_creating",
          "Name a gladiator, and roll Strength, Dexterity and Constitution."),
    _Door("b", "Purchase Equipment", "arena.shop:enter_shop",
          "Spend your winnings. Every item shows what it does to your odds."),
    _Door("c", "View Stats", "arena.stats:view_stats",
          "Your gladiator's scores, gear and progress."),
    _Door("d", "Fight!", "arena.ladder:enter_ladder",
          "Climb twenty levels of opponents. Higher levels pay more, and death is for good."),
    _Door("e", "Hall of Fame", "arena.hall:HallOfFame",
          "The Champions, the retired and the dead."),
    _Door("f", "Replays", "replays:Replays",
          "Watch any past match again, step by step, or paste a friend's fight code."),
    _Door("g", "Heroes", "heroes.front:open_menu",
          "Make a hero from a class and a race, pass five trials, and duel."),
    _Door("h", "Terrain Duels", "terrain.front:open_menu",
          "Two characters, six attributes, and ground that favours some of them."),
    _Door("i", "Army Battles", "army.front:open_menu",
          "Build an army to a budget, put it in order, and watch it fight."),
    _Door("l", "Skirmish", "skirmish.front:open_menu",
          "Recruit and arm a party of three, then beat wolves and bandits on a grid."),
    _Door("m", "Tactics", "tactics.front:open_menu",
          "Three against three with cover and parries: against the computer, hot-seat or online."),
    _Door("n", "Lab", "lab.front:open_menu",
          "Exact odds and heat maps for any two sides."),
    _Door("o", "Settings", "settings:SettingsMenu",
          "Theme, speed, the arena's two optional rules, and automatic defences in Tactics."),
)
# fmt: on


class MainMenu(MenuScreen):
    title = "Main Menu"
    help = HELP

    def __init__(self, game: Game, at: str = "a") -> None:
        super().__init__(game, back=None)
        saved = game.store.careers.living()
        self._career = saved.career if saved else None
        # With a character, a hasty Enter should lead to the ladder, not to replacing it.
        self.cursor = [door.key for door in _DOORS].index("d" if saved and at == "a" else at)

    def entries(self) -> Sequence[Entry]:
        entries = [
            Entry(door.key, door.label, partial(self._enter, door), about=door.about)
            for door in _DOORS
        ]
        return [*entries, Entry("Q", "Quit", lambda: Exit(self.game), about="Everything is saved.")]

    def body(self) -> Widget:
        entry = self.selected()
        about = Panel(Fill(entry.about), title=entry.label)
        return Column(
            Art(*map(Role.TITLE, _BANNER)),
            Either(""),
            Row(
                Panel(Fill(self.menu())),
                Column(career_card(self._career), Either(about)),
                widths=(30, None),
            ),
        )

    def status(self) -> Text:
        return career_status(self._career)

    def hints(self) -> Sequence[Hint]:
        return [*super().hints(), Hint("q", "quit")]

    def _enter(self, door: _Door) -> Screen:
        module, _, name = door.opener.partition(":")
        opener = getattr(import_module(f"{__package__}.{module}"), name)
        screen: Screen = opener(self.game, lambda: MainMenu(self.game, at=door.key))
        return screen
