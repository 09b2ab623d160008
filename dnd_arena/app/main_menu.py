"""The main menu."""

from collections.abc import Iterator, Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.arena.card.status import CareerCard, career_status
from dnd_arena.modes.arena.help import HELP
from dnd_arena.storage.progress import in_progress
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.modes import MODES, Group, MenuItem
from dnd_arena.ui.screen import Exit, Hint, Screen, ScreenFactory
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Art,
    Choice,
    Clickable,
    Column,
    Content,
    Fill,
    GridOrPlain,
    Lines,
    Menu,
    Panel,
    Row,
    Widget,
)

_BANNER = r"""
 ___    __    ___        _    ___  ___  _  _    _
|   \  / _|_ |   \      /_\  | _ \| __|| \| |  /_\
| |) | > _|_|| |) |    / _ \ |   /| _| | .` | / _ \
|___/  \___| |___/    /_/ \_\|_|_\|___||_|\_|/_/ \_\
""".strip("\n").splitlines()
_MOST_IN_PROGRESS = 3
_HELP = (
    "# Where to start",
    "The classic career, a to d, takes a minute to learn: make a gladiator, and choose fights by "
    "their exact odds. The Gauntlet, p, is the same arena with a decision in every round.",
    "The other games stand alone. Everything is saved as you play, and whatever you leave "
    "unfinished is listed here.",
    *HELP,
)


def _replays(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.app.replays import Replays

    return Replays(app, back)


def _lab(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.app.lab.menu import open_menu

    return open_menu(app, back)


def _settings(app: App, back: ScreenFactory) -> Screen:
    from dnd_arena.app.settings import SettingsMenu

    return SettingsMenu(app, back)


_SHARED_ITEMS = (
    MenuItem(
        "f",
        "Replays",
        "Watch any past match again, step by step, or paste a friend's fight code.",
        _replays,
        Group.OTHER,
    ),
    MenuItem("n", "Lab", "Exact odds and heat maps for any two sides.", _lab, Group.OTHER),
    MenuItem(
        "o",
        "Settings",
        "Theme, speed, the mouse, and each game's options.",
        _settings,
        Group.OTHER,
    ),
)
MENU_ITEMS = sorted(
    [*(item for mode in MODES.values() for item in mode.menu_items), *_SHARED_ITEMS],
    key=lambda item: (list(Group).index(item.group), item.key),
)


class MainMenu(MenuScreen):
    harmless = True
    title = "Main Menu"
    help = _HELP

    def __init__(self, app: App, at: str = "a") -> None:
        super().__init__(app, back=None)
        saved = app.store.careers.living()
        self._career = saved.career if saved else None
        self._progress = in_progress(app.store)
        self._card = CareerCard(app, self._career)
        # With a character, a hasty Enter should lead to the ladder, not to replacing it.
        # Without one, the career's other entries lead nowhere.
        if at in ("a" if saved else "bcd"):
            at = "d" if saved else "a"
        self.cursor = [item.key for item in MENU_ITEMS].index(at)

    def entries(self) -> Sequence[Entry]:
        entries = [
            Entry(item.key, item.label, partial(self._enter, item), about=item.about)
            for item in MENU_ITEMS
        ]
        return [*entries, Entry("Q", "Quit", lambda: Exit(self.app), about="Everything is saved.")]

    def body(self) -> Widget:
        entry = self.selected()
        about = GridOrPlain(Panel(Fill(entry.about), title=entry.label))
        news = Column(self._card.widget(), about, self._in_progress() or self._suggestion())
        menu = Panel(Fill(*self._groups()), title=Group.CAREER.value)
        return Row(menu, Column(Art(*map(Role.TITLE, _BANNER)), news), widths=(28, None))

    def _groups(self) -> Iterator[Content]:
        entries, first = self.all_entries(), 0
        for group in Group:
            count = sum(item.group is group for item in MENU_ITEMS) + (group is Group.OTHER)
            if first:
                rule = Role.FRAME(" " + "─" * (23 - len(group.value)))
                yield GridOrPlain(Lines((Role.TITLE(group.value), rule)), f"{group.value}:")
            choices = [Choice(entry.key, entry.label) for entry in entries[first : first + count]]
            yield Menu(choices, self.cursor - first if 0 <= self.cursor - first < count else None)
            first += count

    def _in_progress(self) -> Widget | None:
        lines = [
            (Role.KEY(f"{item.key}."), f" {item.label}: ", Role.STRONG(self._progress[name]))
            for name, mode in reversed(MODES.items())
            for item in mode.menu_items[-1:]
            if name in self._progress
        ]
        shown = lines if self.app.plain else lines[:_MOST_IN_PROGRESS]
        more = f"and {len(lines) - len(shown)} more" if shown != lines else ""
        return Panel(Lines(*shown), title="In progress", note=more) if lines else None

    def _suggestion(self) -> Widget:
        item = next(item for item in MENU_ITEMS if item.group is Group.NEXT)
        words = ("For a choice in every round, press ", Role.KEY(item.key), ".")
        return GridOrPlain(Clickable(Key(item.key), Panel(words, title=item.label, role=Role.GOLD)))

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
