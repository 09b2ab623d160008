"""The Hall of Fame."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.arena.saved import CareerFightResult, Careers
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.arena.screens.endings import epitaph, fate_of
from dnd_arena.modes.arena.screens.stats import StatsScreen
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.ui.app import App
from dnd_arena.ui.halls import HallOfFameMenu
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Fixed, GridOrPlain, Lines

_WATCH = Hint("w", "watch the last fight")


def _last_fight(app: App, career: Career, back: ScreenFactory) -> Screen:
    if not career.fights:
        raise InputError(f"{career.fighter.name} never fought")
    # Careers from one --seed share their fights' seeds, so the seed alone does not tell them apart.
    for saved in app.store.matches.with_seed("arena", career.fight_seed(career.fights).text):
        if _is_end_of(saved, career):
            return Viewer(app, saved.match, back)
    raise InputError(f"{career.fighter.name}'s last fight is no longer in the save file")


def _is_end_of(saved: SavedMatch, career: Career) -> bool:
    try:
        after = saved.context(CareerFightResult).career
    except InputError:  # the same fight, stored by something other than a career
        return False
    return _identity(after) == _identity(career)


def _identity(career: Career) -> object:
    """What neither shopping nor retiring changes."""
    return career.fighter.name, career.fighter.scores, career.experience, career.slain_by


class _Sheet(StatsScreen):
    """A sheet in the Hall of Fame, which also offers the last fight."""

    def hints(self) -> Sequence[Hint]:
        return [*([_WATCH] if self.career.fights else []), *super().hints()]

    def on_key(self, key: str) -> Next:
        if key == _WATCH.key:
            return _last_fight(self.app, self.career, lambda: self)
        return super().on_key(key)


class HallOfFame(HallOfFameMenu):
    mode = "arena"
    title = "Hall of Fame"
    header = ("Name", "Rank", "Fate", "Level", "Best win", "Fights")
    align = "<><>>>"
    when_empty = Role.MUTED("Nobody has died, retired or become Champion yet.")
    help = help_texts.HALL_OF_FAME

    def __init__(self, app: App, back: ScreenFactory) -> None:
        self._careers = Careers(app.store).hall_of_fame()
        super().__init__(app, back, len(self._careers))

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        careers = self._careers[start : start + count]
        return [self._entry(career, place) for place, career in enumerate(careers, start + 1)]

    def hints(self) -> Sequence[Hint]:
        return [*super().hints(), *([_WATCH] if self._chosen() else [])]

    def line_hints(self) -> Sequence[Hint]:
        """With no cursor to see, the last fight is offered on a sheet only."""
        return [hint for hint in super().line_hints() if hint != _WATCH]

    def on_key(self, key: str) -> Next:
        if key == _WATCH.key and (career := self._chosen()):
            return _last_fight(self.app, career, lambda: self)
        return super().on_key(key)

    def _chosen(self) -> Career | None:
        on_page = self._careers[self.page * self.page_size :][: self.page_size]
        return on_page[self.cursor] if self.cursor < len(on_page) else None

    def _entry(self, career: Career, place: int) -> Entry:
        fate: Text = Role.GOLD("Champion") if career.champion_after else career.fate
        counts = career.fighter.level, career.best_win, career.champion_after or career.fights
        saying = Role.TITLE(f" {epitaph(career)}") if career.fate == "dead" else ""
        return Entry(
            "",
            career.fighter.name,
            partial(_Sheet, self.app, career, lambda: self),
            (str(place) if career.ranked else Role.MUTED(career.unranked), fate, *map(str, counts)),
            GridOrPlain(Fixed(2, Lines(f" {fate_of(career)}", saying))),
        )
