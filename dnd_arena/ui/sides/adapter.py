"""What the shared screens need to know about one mode's sides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.text import NAME_LIMIT, Text
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.sides import SavedSides, SideT
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Content, Widget

CARD_ROWS = 8


class SideAdapter(ABC, Generic[SideT]):
    mode: AnyMode
    noun: str
    nouns: str
    contest = "Duel"
    remark = ""  # what to bear in mind when choosing a variant
    header: Sequence[str]  # of a list of sides: the name, then `cells`
    align = ""
    editable = True
    hides_odds = False  # until they are asked for

    def __init__(self, app: App, key: StorageKey[SideT]) -> None:
        self.app = app
        self.saved_sides = SavedSides(app.store, key)

    @abstractmethod
    def variants(self) -> Mapping[str, str]:
        """Return the variants of the rules that a fight can use, each with a line about it."""

    @abstractmethod
    def cells(self, side: SideT) -> Sequence[Text]: ...

    @abstractmethod
    def card(self, side: SideT, variant: str) -> Widget:
        """Return a summary of the side that fits 36 columns and CARD_ROWS rows."""

    @abstractmethod
    def sheet(self, side: SideT) -> Widget:
        """Return the side's full details, in at most 74 columns and 11 rows."""

    @abstractmethod
    def drawn(self, dice: Dice, rival: SideT | None) -> SideT:
        """Make a random side for the computer, to face `rival` if there is one yet."""

    @abstractmethod
    def editor(
        self, original: SideT | None, done: Callable[[SideT], Screen], back: ScreenFactory
    ) -> Screen:
        """Open an editor for a new side or for `original`. It saves the side, then calls `done`."""

    def seed_for(self, seat: int) -> Seed:
        """Return the seed from which the computer makes its next side for that seat."""
        return self.app.seed_for(f"{self.mode.name} side {seat}")

    def objection(self, side: SideT) -> str:
        """Return why the side may not fight now, or an empty string if it may."""
        return ""

    def extra_actions(self, side: SideT, back: ScreenFactory) -> Sequence[Entry]:
        """Return the mode's own menu entries for a saved side."""
        return ()

    def ask(
        self,
        here: Screen,
        label: str,
        accept: Callable[[str], Screen],
        about: Content,
        default: str = "",
        limit: int = NAME_LIMIT,
    ) -> TextPrompt:
        """Open a text prompt that has the title and help of `here`, and goes back to it."""
        return TextPrompt(
            self.app, here.title, label, accept, lambda: here, about, default, limit
        ).with_help(here.help)
