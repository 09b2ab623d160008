"""What the shared screens need of the tactics mode."""

from dnd_arena.modes.tactics.screens.battle import TacticsBattle
from dnd_arena.modes.tactics.screens.view import TacticsView
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.screen import Screen, ScreenFactory


def _resume(app: App, bookmark: Bookmark, back: ScreenFactory) -> Screen | None:
    if bookmark.screen != "online":
        return None
    from dnd_arena.modes.tactics.screens.online.menu import go_back

    app.set_bookmark(None)  # the battle sets it again, if there still is one
    return go_back(app, back)


SCREENS = ModeScreens(view=TacticsView, play=TacticsBattle, resume=_resume)
