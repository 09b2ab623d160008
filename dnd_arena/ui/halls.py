"""The base of each mode's Hall of Fame, which leads on to the others."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.ui.menus import Entry, PagedMenu
from dnd_arena.ui.modes import MODES

_KEYS = "xyz"


class HallOfFameMenu(PagedMenu):
    harmless = True
    page_size = 13
    mode: str

    def extra_entries(self) -> Sequence[Entry]:
        halls = {name: mode.hall_of_fame for name, mode in MODES.items() if mode.hall_of_fame}
        assert self.back is not None
        return [
            Entry(key, hall.label, partial(hall.open, self.app, self.back))
            for key, (name, hall) in zip(_KEYS, halls.items(), strict=True)
            if name != self.mode
        ]
