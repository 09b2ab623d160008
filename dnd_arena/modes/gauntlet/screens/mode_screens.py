"""Gives the shared screens what they need to show the Gauntlet."""

from collections.abc import Callable

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.saved_runs import settle_run
from dnd_arena.modes.gauntlet.screens.aftermath import AftermathScreen
from dnd_arena.modes.gauntlet.screens.ending import EndingScreen
from dnd_arena.modes.gauntlet.screens.enlisting import SchoolScreen
from dnd_arena.modes.gauntlet.screens.gate import GateScreen
from dnd_arena.modes.gauntlet.screens.race_ending import RaceEnding
from dnd_arena.modes.gauntlet.screens.review_screen import bout_screen
from dnd_arena.modes.gauntlet.screens.rewards import TalentScreen, TrophyScreen
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.view import GauntletView
from dnd_arena.ui.app import App
from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.match.session import LocalSession, MatchSession
from dnd_arena.ui.screen import Screen, ScreenFactory

_PHASES: dict[str, Callable[[Run], Screen]] = {
    "enlisting": SchoolScreen,
    "talent": TalentScreen,
    "trophy": TrophyScreen,
    "gate": GateScreen,
    "bout": bout_screen,
    "aftermath": AftermathScreen,
}


def _screen_for(run: Run) -> Screen:
    if not run.match.outcome:
        return _PHASES[run.state.phase](run)
    return RaceEnding(run, run.rival) if run.rival else EndingScreen(run)


def play(app: App, session: MatchSession, back: ScreenFactory) -> Screen:
    assert isinstance(session, LocalSession)
    if not isinstance(session.saved.match.state, State):
        raise InputError("this saved match is not a run of the Gauntlet")
    return Run(app, session.saved.match, session, _screen_for, back).screen()


SCREENS = ModeScreens(
    view=GauntletView, play=play, settle=lambda app, saved: settle_run(app.store, saved)
)
