"""The list of a mode's unfinished matches."""

import time
from collections.abc import Sequence

from dnd_arena.modes import get_mode
from dnd_arena.ui.app import App
from dnd_arena.ui.match.opening import open_session
from dnd_arena.ui.menus import Entry, PagedMenu
from dnd_arena.ui.screen import ScreenFactory


def played_on(timestamp: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))


class UnfinishedMatches(PagedMenu):
    """A menu of a mode's unfinished matches."""

    title = "Continue a Battle"
    header = ("Battle", "Last played", "")

    def __init__(self, app: App, mode: str, back: ScreenFactory) -> None:
        self._listings = app.store.matches.unfinished(mode)
        self._after = back
        self.help = get_mode(mode).help
        super().__init__(app, back, len(self._listings))

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        def opener(match_id: int) -> ScreenFactory:
            return lambda: open_session(
                self.app, self.app.store.matches.load(match_id), self._after
            )

        return [
            Entry("", each.title, opener(each.id), [played_on(each.played_at), each.progress])
            for each in self._listings[start : start + count]
        ]
