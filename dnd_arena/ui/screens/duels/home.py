"""A mode's own menu."""

from abc import abstractmethod
from typing import Any, Generic, Self, TypeVar

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.ui.screen import Way
from dnd_arena.ui.screens.duels.kit import Kit
from dnd_arena.ui.screens.menus import MenuScreen
from dnd_arena.ui.widgets import Centre, Either, Fill, Panel, Row, Widget

KitT = TypeVar("KitT", bound=Kit[Any])


class Home(MenuScreen, Generic[KitT]):
    motto = ""

    def __init__(self, kit: KitT, back: Way, cursor: int = 0) -> None:
        super().__init__(kit.game, back)
        self.kit, self._exit, self.cursor = kit, back, cursor
        self.saved = kit.shelf.all()
        self.title, self.help = kit.mode.title.title(), kit.mode.help

    @abstractmethod
    def banner(self) -> Widget: ...

    def again(self, cursor: int | None = None) -> Self:
        """This menu, as the save file now stands."""
        return type(self)(self.kit, self._exit, self.cursor if cursor is None else cursor)

    def body(self) -> Widget:
        entry = self.selected()
        about = Panel("", Fill(entry.about or "Everything is saved."), title=entry.label)
        choices = Row(Panel("", self.menu(), ""), Either(about), widths=(34, None))
        return Centre(Either(self.banner()), "", (" ", self.motto), "", choices, width=78)

    def status(self) -> Text:
        return Role.MUTED(f"{plural(len(self.saved), self.kit.noun, self.kit.nouns)} saved")
