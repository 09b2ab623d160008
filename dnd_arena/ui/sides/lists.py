"""Lists of saved sides: to choose one for a fight, or to rename, edit or delete it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from dnd_arena.core.text import Role, Text, clean_name
from dnd_arena.core.typeset import clip
from dnd_arena.storage.sides import SideT, renamed
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.menus import Entry, MenuScreen, Picker
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter
from dnd_arena.ui.widgets import Centre, Panel, Widget

_SAVED_LIST_HELP = (
    "# Your saved list",
    "Everything that you have made in this mode is here, the latest first. Choose one to see its "
    "sheet, fight with it, rename it or delete it. y makes a new one.",
)
_CHOOSING_HELP = (
    "# Choosing who fights",
    "Choose one that you have saved, or press y to make a new one. Where z is offered, it lets "
    "the computer make one, which is not saved. Nothing starts until you have seen both sides.",
)
_DETAILS_HELP = (
    "# A sheet",
    "The top panel has the stats, and the menu what you can do. A new name that is taken gets a "
    "number, so nothing is overwritten. Deleting asks first, and leaves past replays as they are.",
)


class SideList(Picker, Generic[SideT]):
    """Chooses a saved side or a new one; with `computer`, also one that the computer makes."""

    def __init__(
        self,
        adapter: SideAdapter[SideT],
        title: str,
        chosen: Callable[[SideT], Screen],
        back: ScreenFactory,
        computer: ScreenFactory | None = None,
        lead: Text = "",
    ) -> None:
        self.header, self.align = adapter.header, adapter.align
        self.when_empty = Role.MUTED(f"The {adapter.nouns} that you make will be listed here.")
        options = [
            Entry("", clip(side.name, 24), partial(chosen, side), adapter.cells(side))
            for side in adapter.saved_sides.all()
        ]
        create = partial(adapter.editor, None, chosen, lambda: self)
        extras = [Entry("y", f"Make a new {adapter.noun}", create)]
        if computer:
            extras.append(Entry("z", "Let the computer make one", computer))
        paragraphs = (*_CHOOSING_HELP, *adapter.mode.help)
        super().__init__(adapter.app, title, options, back, paragraphs, "", extras, lead)


def saved_list(
    adapter: SideAdapter[SideT],
    contest: Callable[[SideT, ScreenFactory], Screen],
    back: ScreenFactory,
) -> Screen:
    """Open the list of saved sides. `contest` opens a fight for the one that is chosen."""
    again = partial(saved_list, adapter, contest, back)
    title = f"Saved {adapter.nouns.title()}"
    saved = SideList(adapter, title, lambda side: SideDetails(adapter, side, contest, again), back)
    return saved.with_help((*_SAVED_LIST_HELP, *adapter.mode.help))


class SideDetails(MenuScreen, Generic[SideT]):
    """One saved side's sheet, and what can be done with it."""

    harmless = True

    def __init__(
        self,
        adapter: SideAdapter[SideT],
        side: SideT,
        contest: Callable[[SideT, ScreenFactory], Screen],
        back: ScreenFactory,
    ) -> None:
        super().__init__(adapter.app, back)
        self._adapter, self._contest, self._list = adapter, contest, back
        self._side = adapter.saved_sides.latest(side)
        self._sheet = adapter.sheet(self._side)
        self.title, self.help = self._side.name, (*_DETAILS_HELP, *adapter.mode.help)

    def entries(self) -> Sequence[Entry]:
        adapter, side = self._adapter, self._side
        here = partial(self._showing, side)
        edit = Entry("e", "Edit", partial(adapter.editor, side, self._showing, here))
        return [
            Entry("a", adapter.contest, partial(self._contest, side, here)),
            *adapter.extra_actions(side, here),
            *([edit] if adapter.editable else []),
            Entry("n", "Rename", self._ask_name),
            Entry("x", "Delete", self._ask_to_delete),
        ]

    def body(self) -> Widget:
        return Centre(Panel(self._sheet), Panel(self.menu()), width=78)

    def _showing(self, side: SideT) -> Screen:
        return SideDetails(self._adapter, side, self._contest, self._list)

    def _ask_name(self) -> Screen:
        saved_sides, old = self._adapter.saved_sides, self._side.name

        def rename(text: str) -> Screen:
            side = renamed(saved_sides.latest(self._side), clean_name(text))
            return self._showing(saved_sides.save(side, replacing=old))

        return self._adapter.ask(self, "Name:", rename, f"What is {old} to be called?", old)

    def _ask_to_delete(self) -> Screen:
        name = self._side.name

        def delete() -> Screen:
            self._adapter.saved_sides.drop(name)
            return self._list().saying(f"Deleted {name}.")

        warning: Text = ("Delete ", Role.STRONG(name), " for good? Past replays stay.")
        return Confirm(self.app, "Delete", warning, delete, lambda: self).with_help(_DETAILS_HELP)
