"""The Hall of Fame."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.rulesets.arena.career import Career
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry, PagedMenu
from dnd_arena.ui.screen import ScreenFactory
from dnd_arena.ui.screens.arena.endings import epitaph, fate_of
from dnd_arena.ui.screens.arena.stats import StatsScreen
from dnd_arena.ui.widgets import Fixed, GridOrPlain, Lines


class HallOfFame(PagedMenu):
    title = "Hall of Fame"
    header = ("Name", "Rank", "Fate", "Level", "Best win", "Fights")
    align = "<><>>>"
    when_empty = Role.MUTED("Nobody has died, retired or become Champion yet.")
    help = (
        "# The Hall of Fame",
        "Champions come first, by the fewest fights that it took. The others follow by the highest "
        "level that they beat, and then by experience.",
        "A career from --seed is marked `seeded`, since its fights could be rehearsed, and one "
        "that could not always be saved is marked `unsaved`. Neither is ranked.",
    )

    def __init__(self, app: App, back: ScreenFactory) -> None:
        self._careers = app.store.careers.hall_of_fame()
        super().__init__(app, back, len(self._careers))

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        careers = self._careers[start : start + count]
        return [self._entry(career, place) for place, career in enumerate(careers, start + 1)]

    def _entry(self, career: Career, place: int) -> Entry:
        unranked = Role.MUTED("seeded" if career.origin.chosen else "unsaved")
        fate: Text = Role.GOLD("Champion") if career.champion_after else career.fate
        figures = career.fighter.level, career.best_win, career.champion_after or career.fights
        saying = Role.TITLE(f" {epitaph(career)}") if career.fate == "dead" else ""
        return Entry(
            "",
            career.fighter.name,
            partial(StatsScreen, self.app, career, lambda: self),
            (str(place) if career.ranked else unranked, fate, *map(str, figures)),
            GridOrPlain(Fixed(2, Lines(f" {fate_of(career)}", saying))),
        )
