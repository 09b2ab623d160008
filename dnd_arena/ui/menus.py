"""Screens that are a list of choices."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name, quoted
from dnd_arena.core.text import Role, Text, unstyled
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import UP_DOWN, Command, key_named, paging
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Choice, Column, Content, Fill, Fixed, Menu, Panel, Widget

# j and k move the cursor, q quits and r returns.
LETTERS = "abcdefghilmnopstuvwxyz"
PICKER_ROWS = 18  # the options that fit the smallest screen

T = TypeVar("T")


def next_option(options: Sequence[T], current: T, step: int = 1) -> T:
    """Return the option `step` places after `current`, wrapping round.

    If `current` is not an option, a step forward gives the first, and a step back the last.
    """
    place = options.index(current) + step if current in options else min(step, 0)
    return options[place % len(options)]


class Entry(NamedTuple):
    key: str
    label: Text
    action: Callable[[], Next]
    cells: Sequence[Text] = ()  # further columns
    about: "Content | None" = None  # shown while the cursor is on it
    refusal: str = ""  # why it cannot be chosen now


def option(label: str, action: Callable[[], Next], note: str = "") -> Entry:
    """Make an entry for a `Picker`, which gives it a key. The note is shown beside the label."""
    return Entry("", label, action, [Role.MUTED(note)])


class MenuScreen(Screen):
    """A subclass gives `entries`, which is called for every frame. `back` adds a Return entry."""

    harmless_keys = ""  # of the entries that can be undone, if not all can

    def __init__(self, app: App, back: ScreenFactory | None) -> None:
        super().__init__(app)
        self.back = back
        self.cursor = 0

    @abstractmethod
    def entries(self) -> Sequence[Entry]: ...

    def all_entries(self) -> list[Entry]:
        leave = [Entry("R", "Return to previous menu", self.back)] if self.back else []
        entries = [*self.entries(), *leave]
        self.cursor = min(self.cursor, len(entries) - 1)
        return entries

    def selected(self) -> Entry:
        return self.all_entries()[self.cursor]

    def menu(self, header: Sequence[Text] = (), align: str = "") -> Menu:
        choices = [Choice(e.key, e.label, e.cells, bool(e.refusal)) for e in self.all_entries()]
        return Menu(choices, self.cursor, header, align)

    def body(self) -> Widget:
        return Centre(Panel("", self.menu(), "", padding=2))

    def commands(self) -> Sequence[Command]:
        """Return the keys that move and choose. The menu itself shows its entries' keys."""
        leave = [self.back_command()] if self.back else []
        return [self.move_command(), self.choose_command(), *leave]

    def move_command(self, label: str = "move") -> Command:
        return Command("↑↓", label, self._move, values={"up": -1, "down": 1})

    def choose_command(self, label: str = "choose") -> Command:
        return Command("Enter", label, lambda: self.choose(self.cursor), only="keys")

    def back_command(self, label: str = "back") -> Command:
        return Command("Esc", label, self.back, only="keys")

    def choose(self, place: int) -> Next:
        """Move the cursor to an entry, and run its action unless it is refused."""
        self.cursor = place
        entry = self.selected()
        if entry.refusal:
            raise InputError(entry.refusal)
        return entry.action()

    def _move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.all_entries())

    def is_final(self, key: str) -> bool:
        chosen = self.selected().key.lower() if key == "enter" else key
        return chosen not in ("j", "k", "r", *self.harmless_keys) and super().is_final(key)

    def on_other_key(self, key: str) -> Next:
        keys = [entry.key.lower() for entry in self.all_entries()]
        if key in keys:
            return self.choose(keys.index(key))
        if key in ("home", "end"):
            self.cursor = 0 if key == "home" else len(keys) - 1
        self._move(UP_DOWN.get(key, 0))
        return None

    def on_other_line(self, text: str) -> Next:
        """Choose an entry by its key or its whole label."""
        if not text.strip():
            return None
        entries = self.all_entries()
        for entry in entries:
            if fold_name(text) in (fold_name(entry.key), fold_name(unstyled(entry.label))):
                return self.on_key(entry.key.lower())
        key = key_named(text)
        if key is None or key not in ["esc", *(key_named(h.key) for h in self.hints())]:
            keys = ", ".join(entry.key for entry in entries)
            raise InputError(f"{quoted(text)} is not a choice here; choose from {keys}")
        return self.on_key(key)

    def on_wheel(self, steps: int) -> Next:
        self.cursor = max(self.cursor + steps, 0)
        return None


class SimpleMenu(MenuScreen):
    """A menu that needs no class of its own."""

    def __init__(
        self,
        app: App,
        title: str,
        entries: Sequence[Entry],
        back: ScreenFactory | None,
        about: "Content | None" = None,
        help: Sequence[str] = (),
    ) -> None:
        super().__init__(app, back)
        self.title, self._entries, self._about, self.help = title, entries, about, help

    def entries(self) -> Sequence[Entry]:
        return self._entries

    def body(self) -> Widget:
        about = () if self._about is None else (self._about, "")
        return Centre(Panel("", *about, self.menu(), "", padding=2), width=72)


class PagedMenu(MenuScreen):
    """This menu shows a list of any length a page at a time, and gives each entry its letter."""

    page_size = 14
    header: Sequence[Text] = ()
    align = ""
    when_empty: Text = "Nothing here yet."

    def __init__(self, app: App, back: ScreenFactory, count: int) -> None:
        super().__init__(app, back)
        self.count = count
        self.page = 0
        self._pages = max(-(-count // self.page_size), 1)
        self._loaded: dict[int, Sequence[Entry]] = {}

    @abstractmethod
    def page_entries(self, start: int, count: int) -> Sequence[Entry]: ...

    def on_page(self, items: Sequence[T]) -> Sequence[T]:
        """Return the part of the whole list that the current page shows."""
        return items[self.page * self.page_size :][: self.page_size]

    def page_note(self) -> str:
        return f"Page {self.page + 1:,} of {self._pages:,}" if self._pages > 1 else ""

    def reload_page(self) -> None:
        """Call `page_entries` again at the next frame, because the entries have changed."""
        self._loaded = {}

    def extra_entries(self) -> Sequence[Entry]:
        """Return the entries that end every page. Their keys come from the end of the alphabet."""
        return ()

    def entries(self) -> Sequence[Entry]:
        if self.page not in self._loaded:
            entries = self.page_entries(self.page * self.page_size, self.page_size)
            lettered = zip(LETTERS, entries, strict=False)
            self._loaded = {self.page: [entry._replace(key=key) for key, entry in lettered]}
        return [*self._loaded[self.page], *self.extra_entries()]

    def body(self) -> Widget:
        listing = self.menu(self.header if self.count else (), self.align)
        empty = None if self.count else Column("", ("  ", self.when_empty), "")
        return Column(Panel(empty, Fill(listing), note=self.page_note()), self.selected().about)

    def commands(self) -> Sequence[Command]:
        turning = paging("page", self.turn_page) if self._pages > 1 else []
        return [*turning, *super().commands()]

    def turn_page(self, step: int) -> None:
        self.page = (self.page + step) % self._pages


class Picker(PagedMenu):
    """This menu chooses from a list that is in memory. The cursor starts on the label `current`."""

    def __init__(
        self,
        app: App,
        title: str,
        options: Sequence[Entry],
        back: ScreenFactory,
        help: Sequence[str] = (),
        current: Text = "",
        extras: Sequence[Entry] = (),
        lead: Text = "",
    ) -> None:
        self.page_size = PICKER_ROWS - len(extras) - bool(self.header) - bool(lead)
        super().__init__(app, back, len(options))
        self.title, self.help = title, help
        self._options, self._extras, self._lead = options, extras, lead
        labels = [option.label for option in options]
        if current in labels:
            self.page, self.cursor = divmod(labels.index(current), self.page_size)

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        return self._options[start : start + count]

    def extra_entries(self) -> Sequence[Entry]:
        return self._extras

    def body(self) -> Widget:
        rows = len(self.all_entries()) + 2 + (bool(self.header) if self.count else 3)
        return Centre(
            self._lead or None, Fixed(rows, super().body()), width=80 if self.header else 64
        )
