"""The main menu."""

from collections.abc import Iterator, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Protocol

from dnd_arena.core.manifest import Group, MenuItem
from dnd_arena.core.text import Role, Text
from dnd_arena.modes import manifests
from dnd_arena.storage.saved import in_progress
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    Command,
)
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Exit, Screen
from dnd_arena.ui.widgets import (
    Art,
    Choice,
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
_BY_PLACE = sorted(
    manifests().values(),
    key=lambda mode: [list(Group).index(item.group) for item in mode.menu_items],
)
_HELP = (
    "# Where to start",
    *(mode.where_to_start for mode in _BY_PLACE if mode.where_to_start),
    "The other games stand alone. Everything is saved as you play, and whatever you leave "
    "unfinished is listed here.",
)
_SHARED_ITEMS = (
    MenuItem(
        "f",
        "Replays",
        "Watch any past match again, step by step, or paste a friend's fight code.",
        "dnd_arena.app.replays:Replays",
        Group.OTHER,
    ),
    MenuItem(
        "n",
        "Lab",
        "Exact odds and heat maps for any two sides.",
        "dnd_arena.app.lab.menu:open_menu",
        Group.OTHER,
    ),
    MenuItem(
        "o",
        "Settings",
        "Theme, speed, the mouse, and each game's options.",
        "dnd_arena.app.settings:SettingsMenu",
        Group.OTHER,
    ),
)
MENU_ITEMS = sorted(
    [*(item for mode in manifests().values() for item in mode.menu_items), *_SHARED_ITEMS],
    key=lambda item: (list(Group).index(item.group), item.key),
)


class Card(Protocol):
    """The panel about the player's own character, which a mode gives as its `menu_card`."""

    help: tuple[str, ...]  # follows the menu's own

    def starting_key(self, wanted: str | None) -> str | None:
        """Return the key to start the cursor on: `wanted`, unless another entry is of more use."""

    def widget(self) -> Widget: ...
    def status(self) -> Text: ...
    def delay(self) -> float | None: ...
    def work(self) -> None: ...


class MainMenu(MenuScreen):
    harmless = True
    title = "Main Menu"

    def __init__(self, app: App, at: str | None = None) -> None:
        super().__init__(app, back=None)
        card = next(mode.menu_card for mode in manifests().values() if mode.menu_card)
        self._card: Card = resolve_name(card)(app)
        self._progress = in_progress(app.store)
        self.help = (*_HELP, *self._card.help)
        key = self._card.starting_key(at)
        self.cursor = [item.key for item in MENU_ITEMS].index(key) if key else 0

    def entries(self) -> Sequence[Entry]:
        entries = [
            Entry(item.key, item.label, partial(self._enter, item), about=item.about)
            for item in MENU_ITEMS
        ]
        return [*entries, Entry("Q", "Quit", lambda: Exit(self.app), about="Everything is saved.")]

    def body(self) -> Widget:
        entry = self.selected()
        about = GridOrPlain(Panel(Fill(entry.about), title=entry.label))
        news = Column(about, self._card.widget(), self._in_progress_panel())
        menu = Panel(Fill(*self._grouped_menus()), title=Group.START.value)
        return Row(menu, Column(Art(*map(Role.TITLE, _BANNER)), news), widths=(28, None))

    def _grouped_menus(self) -> Iterator[Content]:
        entries, first = self.all_entries(), 0
        for group in Group:
            count = sum(item.group is group for item in MENU_ITEMS) + (group is Group.OTHER)
            if first:
                rule = Role.FRAME(" " + "─" * (23 - len(group.value)))
                yield GridOrPlain(Lines((Role.TITLE(group.value), rule)), f"{group.value}:")
            choices = [Choice(entry.key, entry.label) for entry in entries[first : first + count]]
            yield Menu(choices, self.cursor - first if 0 <= self.cursor - first < count else None)
            first += count

    def _in_progress_panel(self) -> Widget | None:
        lines = [
            (Role.KEY(f"{item.key}."), f" {item.label}: ", Role.STRONG(self._progress[name]))
            for name, mode in reversed(manifests().items())
            for item in mode.menu_items[-1:]
            if name in self._progress
        ]
        shown = lines if self.app.plain else lines[:_MOST_IN_PROGRESS]
        more = f"and {len(lines) - len(shown)} more" if shown != lines else ""
        return Panel(Lines(*shown), title="In progress", note=more) if lines else None

    def status(self) -> Text:
        return self._card.status()

    def delay(self) -> float | None:
        return self._card.delay()

    def on_tick(self) -> None:
        self._card.work()

    def commands(self) -> Sequence[Command]:
        return [*super().commands(), Command("q", "quit")]

    def _enter(self, item: MenuItem) -> Screen:
        screen: Screen = resolve_name(item.opens)(self.app, lambda: MainMenu(self.app, at=item.key))
        return screen
