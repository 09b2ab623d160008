"""The Gauntlet's Hall of Fame."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.modes.gauntlet.help import REVIEW
from dnd_arena.modes.gauntlet.report import accuracy_text
from dnd_arena.modes.gauntlet.saved import FinishedRun
from dnd_arena.modes.gauntlet.saved_runs import hall_of_fame
from dnd_arena.modes.gauntlet.screens.mode_screens import play
from dnd_arena.ui.app import App
from dnd_arena.ui.halls import HallOfFameMenu
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.unranked import UNRANKED_HELP
from dnd_arena.ui.widgets import Fixed, GridOrPlain

_TREND_RUNS = 8


class HallOfFame(HallOfFameMenu):
    mode = "gauntlet"
    title = "Hall of Fame: The Gauntlet"
    header = ("Name", "Rank", "School", "Tier", "End", "Score", "Accuracy")
    align = "<><><>>"
    when_empty = Role.MUTED("Every run that you finish will be listed here.")
    help = (
        "# The Hall of Fame",
        "Runs are ranked by score. Choose one to see its recap, review it or watch it again.",
        UNRANKED_HELP,
        "Of a daily run, only the first try is listed.",
        *REVIEW,
    )

    def __init__(self, app: App, back: ScreenFactory) -> None:
        self._runs = hall_of_fame(app.store)
        super().__init__(app, back, len(self._runs))

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        runs = self._runs[start : start + count]
        return [self._entry(run, place) for place, run in enumerate(runs, start + 1)]

    def status(self) -> Text:
        rated = sorted(
            (run for run in self._runs if run.accuracy is not None), key=lambda r: r.match
        )
        shares = " ".join(accuracy_text(run.accuracy) for run in rated[-_TREND_RUNS:])
        return (Role.MUTED("Accuracy, up to the latest run: "), shares) if len(rated) > 1 else ""

    def _entry(self, run: FinishedRun, place: int) -> Entry:
        end = Role.GOLD("Champion") if run.fate == "champion" else f"{run.fate}, bout {run.bout}"
        rank = str(place) if run.standing == "ranked" else Role.MUTED(run.standing)
        cells = (
            rank,
            run.school,
            str(run.tier),
            end,
            f"{run.score:,}",
            accuracy_text(run.accuracy),
        )
        fate = {"champion": f"Beat {run.foe} for the title", "dead": f"Slain by {run.foe}"}
        daily = f" The daily run of {run.day}." if run.day else ""
        about = f" {fate.get(run.fate, 'Retired')}, with {run.weapon}.{daily}"
        return Entry(
            "", clip(run.name, 16), partial(self._open, run), cells, GridOrPlain(Fixed(2, about))
        )

    def _open(self, run: FinishedRun) -> Screen:
        return play(
            self.app, LocalSession(self.app, self.app.store.matches.load(run.match)), lambda: self
        )
