"""A mode's own menu."""

from abc import abstractmethod
from typing import Any, Generic, Self, TypeVar

from dnd_arena.core.text import Role, Text, plural, unstyled
from dnd_arena.ui.menus import MenuScreen
from dnd_arena.ui.screen import ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter
from dnd_arena.ui.widgets import Centre, Fill, GridOrPlain, Panel, Row, Widget

AdapterT = TypeVar("AdapterT", bound=SideAdapter[Any])


class ModeMenu(MenuScreen, Generic[AdapterT]):
    harmless = True
    motto = ""

    def __init__(self, adapter: AdapterT, back: ScreenFactory, cursor: int = 0) -> None:
        super().__init__(adapter.app, back)
        self.adapter, self._exit, self.cursor = adapter, back, cursor
        self.saved = adapter.saved_sides.all()
        self.title = adapter.mode.title.title()
        choices = (f"{unstyled(e.label)}: {e.about}" for e in self.entries() if e.about)
        self.help = ("# This menu", *choices, *adapter.mode.help)

    @abstractmethod
    def banner(self) -> Widget: ...

    def again(self, cursor: int | None = None) -> Self:
        """Rebuild this menu from the save file as it now stands."""
        return type(self)(self.adapter, self._exit, self.cursor if cursor is None else cursor)

    def body(self) -> Widget:
        entry = self.selected()
        about = Panel("", Fill(entry.about or "Everything is saved."), title=entry.label)
        choices = Row(Panel("", self.menu(), ""), GridOrPlain(about), widths=(34, None))
        return Centre(GridOrPlain(self.banner()), "", (" ", self.motto), "", choices, width=78)

    def status(self) -> Text:
        return Role.MUTED(f"{plural(len(self.saved), self.adapter.noun, self.adapter.nouns)} saved")
