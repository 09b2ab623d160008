"""The main menu."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.rulesets.arena.mode import HELP
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.modes import MODES, MenuItem
from dnd_arena.ui.screen import Exit, Hint, Screen, ScreenFactory
from dnd_arena.ui.screens.arena.status import CareerCard, career_status
from dnd_arena.ui.widgets import Art, Column, Fill, GridOrPlain, Panel, Row, Widget

_BANNER = r"""
 ___    __    ___        _    ___  ___  _  _    _
|   \  / _|_ |   \      /_\  | _ \| __|| \| |  /_\
| |) | > _|_|| |) |    / _ \ |   /| _| | .` | / _ \
|___/  \___| |___/    /_/ \_\|_|_\|___||_|\_|/_/ \_\
""".strip("\n").splitlines()


def _replays(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.ui.screens.replays import Replays

    return Replays(app, back)


def _lab(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.ui.screens.lab.menu import open_menu

    return open_menu(app, back)


def _settings(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.ui.screens.settings import SettingsMenu

    return SettingsMenu(app, back)


_SHARED_ITEMS = (
    MenuItem(
        "f",
        "Replays",
        "Watch any past match again, step by step, or paste a friend's fight code.",
        _replays,
    ),
    MenuItem("n", "Lab", "Exact odds and heat maps for any two sides.", _lab),
    MenuItem(
        "o",
        "Settings",
        "Theme, speed, the arena's two optional rules, and automatic defences in Tactics.",
        _settings,
    ),
)
MENU_ITEMS = sorted(
    [*(item for mode in MODES.values() for item in mode.menu_items), *_SHARED_ITEMS],
    key=lambda item: item.key,
)


class MainMenu(MenuScreen):
    title = "Main Menu"
    help = HELP

    def __init__(self, app: App, at: str = "a") -> None:
        super().__init__(app, back=None)
        saved = app.store.careers.living()
        self._career = saved.career if saved else None
        self._card = CareerCard(app, self._career)
        # With a character, a hasty Enter should lead to the ladder, not to replacing it.
        self.cursor = [item.key for item in MENU_ITEMS].index("d" if saved and at == "a" else at)

    def entries(self) -> Sequence[Entry]:
        entries = [
            Entry(item.key, item.label, partial(self._enter, item), about=item.about)
            for item in MENU_ITEMS
        ]
        return [*entries, Entry("Q", "Quit", lambda: Exit(self.app), about="Everything is saved.")]

    def body(self) -> Widget:
        entry = self.selected()
        about = Panel(Fill(entry.about), title=entry.label)
        return Column(
            Art(*map(Role.TITLE, _BANNER)),
            GridOrPlain(""),
            Row(
                Panel(Fill(self.menu())),
                Column(self._card.widget(), GridOrPlain(about)),
                widths=(30, None),
            ),
        )

    def status(self) -> Text:
        return career_status(self._career)

    def delay(self) -> float | None:
        return self._card.delay()

    def on_tick(self) -> None:
        self._card.work()

    def hints(self) -> Sequence[Hint]:
        return [*super().hints(), Hint("q", "quit")]

    def _enter(self, item: MenuItem) -> Screen:
        return item.open(self.app, lambda: MainMenu(self.app, at=item.key))
