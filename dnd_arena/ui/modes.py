"""The table of modes for the screens. It is the only shared code that names a mode's screens.

Each import stands inside a function, so that the first frame loads no mode that it does not show.
"""

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.core.match import AnyMatch
from dnd_arena.ui.app import App
from dnd_arena.ui.screen import Screen, ScreenFactory

if TYPE_CHECKING:
    from dnd_arena.ui.match.mode_screens import ModeScreens


class Group(Enum):
    """The parts of the main menu, from the top."""

    CAREER = "Classic career"
    NEXT = "Then try"
    MORE_GAMES = "More games"
    OTHER = "Records and tools"


class MenuItem(NamedTuple):
    """An entry of the main menu."""

    key: str
    label: str
    about: str
    open: Callable[[App, ScreenFactory], Screen]  # the ScreenFactory leads back
    group: Group = Group.MORE_GAMES


class HallLink(NamedTuple):
    """How the other Halls of Fame lead to a mode's own."""

    label: str
    open: Callable[[App, ScreenFactory], Screen]


class ModeEntry(NamedTuple):
    screens: Callable[[], "ModeScreens"]
    menu_items: tuple[MenuItem, ...]
    other_bookmarks: tuple[str, ...] = ()  # names besides its own that its bookmarks carry
    hall_of_fame: HallLink | None = None


def _arena() -> "ModeScreens":
    from dnd_arena.modes.arena.screens.mode_screens import SCREENS

    return SCREENS


def _create_character(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.arena.screens.create import start_creating

    return start_creating(app, back)


def _arena_shop(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.arena.screens.shop import enter_shop

    return enter_shop(app, back)


def _arena_stats(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.arena.screens.stats import view_stats

    return view_stats(app, back)


def _arena_ladder(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.arena.screens.ladder import enter_ladder

    return enter_ladder(app, back)


def _arena_hall(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.arena.screens.hall_of_fame import HallOfFame

    return HallOfFame(app, back)


def _heroes() -> "ModeScreens":
    from dnd_arena.modes.heroes.screens.mode_screens import SCREENS

    return SCREENS


def _heroes_menu(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.heroes.screens.menu import open_menu

    return open_menu(app, back)


def _terrain() -> "ModeScreens":
    from dnd_arena.modes.terrain.screens.mode_screens import SCREENS

    return SCREENS


def _terrain_menu(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.terrain.screens.menu import open_menu

    return open_menu(app, back)


def _army() -> "ModeScreens":
    from dnd_arena.modes.army.screens.mode_screens import SCREENS

    return SCREENS


def _army_menu(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.army.screens.menu import open_menu

    return open_menu(app, back)


def _skirmish() -> "ModeScreens":
    from dnd_arena.modes.skirmish.screens.mode_screens import SCREENS

    return SCREENS


def _skirmish_menu(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.skirmish.screens.menu import SkirmishMenu

    return SkirmishMenu(app, back)


def _tactics() -> "ModeScreens":
    from dnd_arena.modes.tactics.screens.mode_screens import SCREENS

    return SCREENS


def _tactics_menu(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.tactics.screens.menu import TacticsMenu

    return TacticsMenu(app, back)


def _gauntlet() -> "ModeScreens":
    from dnd_arena.modes.gauntlet.screens.mode_screens import SCREENS

    return SCREENS


def _gauntlet_menu(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.gauntlet.screens.menu import GauntletMenu

    return GauntletMenu(app, back)


def _skirmish_hall(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.skirmish.screens.hall_of_fame import HallOfFame

    return HallOfFame(app, back)


def _gauntlet_hall(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.modes.gauntlet.screens.hall_of_fame import HallOfFame

    return HallOfFame(app, back)


MODES = {
    "arena": ModeEntry(
        _arena,
        (
            MenuItem(
                "a",
                "Create Character",
                "Name a gladiator, and roll Strength, Dexterity and Constitution.",
                _create_character,
                Group.CAREER,
            ),
            MenuItem(
                "b",
                "Purchase Equipment",
                "Spend your winnings. Every item shows what it does to your odds.",
                _arena_shop,
                Group.CAREER,
            ),
            MenuItem(
                "c",
                "View Stats",
                "Your gladiator's scores, gear and progress.",
                _arena_stats,
                Group.CAREER,
            ),
            MenuItem(
                "d",
                "Fight!",
                "Climb twenty levels of opponents. Higher levels pay more, and death is for good.",
                _arena_ladder,
                Group.CAREER,
            ),
            MenuItem(
                "e",
                "Hall of Fame",
                "The best careers, runs and campaigns, and the dead.",
                _arena_hall,
                Group.OTHER,
            ),
        ),
        hall_of_fame=HallLink("See the classic careers", _arena_hall),
    ),
    "heroes": ModeEntry(
        _heroes,
        (
            MenuItem(
                "g",
                "Heroes",
                "Make a hero from a class and a race, pass five trials, and duel.",
                _heroes_menu,
            ),
        ),
    ),
    "terrain": ModeEntry(
        _terrain,
        (
            MenuItem(
                "h",
                "Terrain Duels",
                "Two characters, six attributes, and ground that favours some of them.",
                _terrain_menu,
            ),
        ),
    ),
    "army": ModeEntry(
        _army,
        (
            MenuItem(
                "i",
                "Army Battles",
                "Build an army to a budget, put it in order, and watch it fight.",
                _army_menu,
            ),
        ),
    ),
    "skirmish": ModeEntry(
        _skirmish,
        (
            MenuItem(
                "l",
                "Skirmish",
                "Lead a small party through a campaign of eight missions on a grid.",
                _skirmish_menu,
            ),
        ),
        hall_of_fame=HallLink("See the skirmish campaigns", _skirmish_hall),
    ),
    "tactics": ModeEntry(
        _tactics,
        (
            MenuItem(
                "m",
                "Tactics",
                "Three against three with cover and parries: against the computer, "
                "hot-seat or online.",
                _tactics_menu,
            ),
        ),
        other_bookmarks=("online",),
    ),
    "gauntlet": ModeEntry(
        _gauntlet,
        (
            MenuItem(
                "p",
                "The Gauntlet",
                "Fifteen bouts and one life. See the dice, then choose: a decision in every round.",
                _gauntlet_menu,
                Group.NEXT,
            ),
        ),
        hall_of_fame=HallLink("See the Gauntlet's runs", _gauntlet_hall),
    ),
}


def open_viewer(app: App, match: AnyMatch, back: ScreenFactory) -> Screen:
    """The viewer of a match of any mode. Like a mode's screens, it is loaded when first needed."""
    from dnd_arena.ui.match.viewer import Viewer

    return Viewer(app, match, back)


def screens_of(name: str) -> "ModeScreens":
    """The screens of the mode that has this name, or whose bookmarks carry it."""
    for mode, entry in MODES.items():
        if name in (mode, *entry.other_bookmarks):
            return entry.screens()
    raise InputError(f"this version of the game has no mode {quoted(name)}")
