"""The base of each mode's Hall of Fame, which leads on to the others."""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name

from dnd_arena.core.manifest import HallLink
from dnd_arena.modes import manifests
from dnd_arena.ui.menus import Entry, PagedMenu
from dnd_arena.ui.screen import Screen


class HallOfFameMenu(PagedMenu):
    harmless = True
    page_size = 13
    mode: str

    def extra_entries(self) -> Sequence[Entry]:
        return [
            Entry(hall.key, hall.label, partial(self._open_hall, hall))
            for name, manifest in manifests().items()
            if (hall := manifest.hall_of_fame) and name != self.mode
        ]

    def _open_hall(self, hall: HallLink) -> Screen:
        screen: Screen = resolve_name(hall.opens)(self.app, self.back)
        return screen
