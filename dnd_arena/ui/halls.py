"""The Hall of Fame. Each mode that has one describes its finished games as a `Hall`."""

from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any, NamedTuple

from dnd_arena.core.manifest import HallLink
from dnd_arena.core.text import Role, Text
from dnd_arena.modes import manifests
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.menus import Entry, PagedMenu
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.unranked import reason_word
from dnd_arena.ui.widgets import Fixed, GridOrPlain, Lines

_ROWS = 17  # for games, for the links to other halls, and about the chosen game


class HallRow(NamedTuple):
    """One finished game, as the Hall of Fame lists it."""

    name: Text
    unranked: str  # why it has no rank, or empty if it has one
    cells: Sequence[Text]  # the columns after its name and rank
    about: Sequence[Text]  # up to the hall's `about_rows`, shown while the cursor is on it
    open: Callable[[ScreenFactory], Screen]  # takes the way back to the hall
    watch: Callable[[ScreenFactory], Screen] | None = None  # replays its last fight
    code: str = ""  # what the copy key puts on the clipboard


class Hall(NamedTuple):
    """A list of finished games, with the best first and the unranked last."""

    mode: str  # this mode's link is left out; leave it empty for a mode's second list
    title: str
    header: Sequence[str]
    align: str
    when_empty: str
    help: Sequence[str]
    games: Sequence[Any]
    row: Callable[[Any], HallRow]  # called only for the games on the page that is shown
    status: Text = ""
    more_lists: Sequence[HallLink] = ()  # the mode's other lists, under the keys t, u or v
    about_rows: int = 2


class HallOfFame(PagedMenu):
    harmless = True
    copy_key = "s"  # for "share", since c chooses the third game

    def __init__(self, app: App, back: ScreenFactory, hall: Hall) -> None:
        others = (mode.hall_of_fame for name, mode in manifests().items() if name != hall.mode)
        self._hall, self._links = hall, [*hall.more_lists, *filter(None, others)]
        self._rows: list[HallRow] = []
        self.page_size = _ROWS - len(self._links) - hall.about_rows
        super().__init__(app, back, len(hall.games))
        self.title, self.help = hall.title, hall.help
        self.header, self.align = hall.header, hall.align
        self.when_empty = Role.MUTED(hall.when_empty)

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        self._rows = [self._hall.row(game) for game in self._hall.games[start : start + count]]
        return [self._entry(row, place) for place, row in enumerate(self._rows, start + 1)]

    def extra_entries(self) -> Sequence[Entry]:
        return [Entry(link.key, link.label, partial(self._follow, link)) for link in self._links]

    def status(self) -> Text:
        return self._hall.status

    def commands(self) -> Sequence[Command]:
        row = self._chosen()
        if not (row and row.watch):
            return super().commands()
        watch = partial(row.watch, lambda: self)
        return [*super().commands(), Command("w", "watch the last fight", watch, only="keys")]

    def copyable(self) -> str:
        return row.code if (row := self._chosen()) else ""

    def _chosen(self) -> HallRow | None:
        self.all_entries()  # loads the page's rows
        return self._rows[self.cursor] if self.cursor < len(self._rows) else None

    def _entry(self, row: HallRow, place: int) -> Entry:
        rank = Role.MUTED(reason_word(row.unranked)) if row.unranked else str(place)
        about = GridOrPlain(
            Fixed(self._hall.about_rows, Lines(*((" ", text) for text in row.about)))
        )
        return Entry("", row.name, partial(row.open, lambda: self), (rank, *row.cells), about)

    def _follow(self, link: HallLink) -> Screen:
        screen: Screen = resolve_name(link.opens)(self.app, self.back)
        return screen
