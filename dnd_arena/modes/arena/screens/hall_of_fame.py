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
from dnd_arena.ui.commands import Command
from dnd_arena.ui.halls import Hall, HallOfFame, HallRow
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.screen import Screen, ScreenFactory


def _watch_last_fight(app: App, career: Career, back: ScreenFactory) -> Screen:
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

    def commands(self) -> Sequence[Command]:
        watch = partial(_watch_last_fight, self.app, self.career, lambda: self)
        label = "watch the last fight" if self.career.fights else ""
        return [Command("w", label, watch), *super().commands()]


def open_hall(app: App, back: ScreenFactory) -> Screen:
    hall = Hall(
        mode="arena",
        title="Hall of Fame",
        header=("Name", "Rank", "Fate", "Level", "Best win", "Fights"),
        align="<><>>>",
        when_empty="Nobody has died, retired or become Champion yet.",
        help=help_texts.HALL_OF_FAME,
        games=Careers(app.store).hall_of_fame(),
        row=partial(_hall_row, app),
    )
    return HallOfFame(app, back, hall)


def _hall_row(app: App, career: Career) -> HallRow:
    fate: Text = Role.GOLD("Champion") if career.champion_after else career.fate
    counts = career.fighter.level, career.best_win, career.champion_after or career.fights
    return HallRow(
        career.fighter.name,
        career.unranked,
        cells=(fate, *map(str, counts)),
        about=[fate_of(career), Role.TITLE(epitaph(career)) if career.fate == "dead" else ""],
        open=partial(_Sheet, app, career),
        watch=partial(_watch_last_fight, app, career),
    )
