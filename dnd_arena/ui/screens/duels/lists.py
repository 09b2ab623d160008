"""Lists of saved sides: one to choose from, and one to look after."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from dnd_arena.core.text import Role, Text, clean_name
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.dialogs import Question
from dnd_arena.ui.screens.duels.kit import Kit
from dnd_arena.ui.screens.duels.shelf import SideT, renamed
from dnd_arena.ui.screens.menus import Entry, MenuScreen, PagedMenu
from dnd_arena.ui.typeset import clip
from dnd_arena.ui.widgets import Centre, Fixed, Panel, Widget


class Picker(PagedMenu, Generic[SideT]):
    """A saved side or a new one; with `computer`, also one that the computer makes."""

    def __init__(
        self,
        kit: Kit[SideT],
        title: str,
        chosen: Callable[[SideT], Screen],
        back: Way,
        computer: Way | None = None,
        lead: Text = "",
    ) -> None:
        self._sides = kit.shelf.all()
        super().__init__(kit.game, back, len(self._sides))
        self._kit, self._chosen, self._computer = kit, chosen, computer
        self.title, self.help, self._lead = title, kit.mode.help, lead
        self.header, self.align = kit.header, kit.align
        self.when_empty = Role.MUTED(f"The {kit.nouns} that you make will be listed here.")

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        return [
            Entry("", clip(side.name, 24), partial(self._chosen, side), self._kit.cells(side))
            for side in self._sides[start : start + count]
        ]

    def body(self) -> Widget:
        rows = len(self.all_entries()) + (3 if self.count else 5)
        return Centre(self._lead, Fixed(rows, super().body()), width=80)

    def extra_entries(self) -> Sequence[Entry]:
        create = partial(self._kit.editor, None, self._chosen, lambda: self)
        entries = [Entry("y", f"Make a new {self._kit.noun}", create)]
        if self._computer:
            entries.append(Entry("z", "Let the computer make one", self._computer))
        return entries


def saved_list(kit: Kit[SideT], contest: Callable[[SideT, Way], Screen], back: Way) -> Screen:
    """`contest` leads from a side to a fight."""
    again = partial(saved_list, kit, contest, back)
    title = f"Saved {kit.nouns.title()}"
    return Picker(kit, title, lambda side: Dossier(kit, side, contest, again), back)


class Dossier(MenuScreen, Generic[SideT]):
    """One saved side's sheet, and what can be done with it."""

    def __init__(
        self, kit: Kit[SideT], side: SideT, contest: Callable[[SideT, Way], Screen], back: Way
    ) -> None:
        super().__init__(kit.game, back)
        self._kit, self._contest, self._list = kit, contest, back
        self._side = kit.shelf.latest(side)
        self._sheet = kit.sheet(self._side)
        self.title, self.help = self._side.name, kit.mode.help

    def entries(self) -> Sequence[Entry]:
        kit, side = self._kit, self._side
        here = partial(self._showing, side)
        edit = Entry("e", "Edit", partial(kit.editor, side, self._showing, here))
        return [
            Entry("a", kit.contest, partial(self._contest, side, here)),
            *kit.pursuits(side, here),
            *([edit] if kit.editable else []),
            Entry("n", "Rename", self._ask_name),
            Entry("x", "Delete", self._ask_to_delete),
        ]

    def body(self) -> Widget:
        return Centre(Panel(self._sheet), Panel(self.menu()), width=78)

    def _showing(self, side: SideT) -> Screen:
        return Dossier(self._kit, side, self._contest, self._list)

    def _ask_name(self) -> Screen:
        shelf, old = self._kit.shelf, self._side.name

        def rename(text: str) -> Screen:
            side = renamed(shelf.latest(self._side), clean_name(text))
            return self._showing(shelf.save(side, replacing=old))

        return self._kit.ask(self, "Name:", rename, f"What is {old} to be called?", old)

    def _ask_to_delete(self) -> Screen:
        name = self._side.name

        def delete() -> Screen:
            self._kit.shelf.drop(name)
            return self._list().saying(f"Deleted {name}.")

        warning: Text = ("Delete ", Role.STRONG(name), " for good? Past replays stay.")
        return Question(self.game, "Delete", warning, delete, lambda: self)
