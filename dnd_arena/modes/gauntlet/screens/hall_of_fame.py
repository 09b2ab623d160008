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
from dnd_arena.ui.halls import Hall, HallOfFame, HallRow
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.unranked import UNRANKED_HELP

_TREND_RUNS = 8
_HELP = (
    "# The Hall of Fame",
    "Runs are ranked by score. Choose one to see its recap, review it or watch it again.",
    UNRANKED_HELP,
    "Of a daily run, only the first try is listed.",
    *REVIEW,
)


def open_hall(app: App, back: ScreenFactory) -> Screen:
    runs = hall_of_fame(app.store)
    hall = Hall(
        mode="gauntlet",
        title="Hall of Fame: The Gauntlet",
        header=("Name", "Rank", "School", "Tier", "End", "Score", "Accuracy"),
        align="<><><>>",
        when_empty="Every run that you finish will be listed here.",
        help=_HELP,
        games=runs,
        row=partial(_row, app),
        status=_accuracy_trend(runs),
    )
    return HallOfFame(app, back, hall)


def _accuracy_trend(runs: Sequence[FinishedRun]) -> Text:
    rated = sorted((run for run in runs if run.accuracy is not None), key=lambda run: run.match)
    shares = " ".join(accuracy_text(run.accuracy) for run in rated[-_TREND_RUNS:])
    return (Role.MUTED("Accuracy, up to the latest run: "), shares) if len(rated) > 1 else ""


def _row(app: App, run: FinishedRun) -> HallRow:
    end = Role.GOLD("Champion") if run.fate == "champion" else f"{run.fate}, bout {run.bout}"
    fate = {"champion": f"Beat {run.foe} for the title", "dead": f"Slain by {run.foe}"}
    daily = f"The daily run of {run.day}." if run.day else ""
    return HallRow(
        clip(run.name, 16),
        unranked="" if run.standing == "ranked" else run.standing,
        cells=(run.school, str(run.tier), end, f"{run.score:,}", accuracy_text(run.accuracy)),
        about=[f"{fate.get(run.fate, 'Retired')}, with {run.weapon}.", daily],
        open=lambda back: play(app, LocalSession(app, app.store.matches.load(run.match)), back),
    )
