"""What the shared screens need of the tactics mode."""

from dnd_arena.storage.saved.app import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.tactics.battle import TacticsBattle
from dnd_arena.ui.screens.tactics.view import TacticsView


def _resume(app: App, bookmark: Bookmark, back: ScreenFactory) -> Screen | None:
    if bookmark.screen != "online":
        return None
    from dnd_arena.ui.screens.tactics.online.menu import go_back

    app.set_bookmark(None)  # the battle sets it again, if there still is one
    return go_back(app, back)


SCREENS = ModeScreens(view=TacticsView, play=TacticsBattle, resume=_resume)
