"""Going on after a restart from where the player was."""

from dnd_arena.core.errors import InputError
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.match.friendly_fight import show_friendly_fight
from dnd_arena.ui.match.mode_screens import screens_of
from dnd_arena.ui.match.opening import open_session
from dnd_arena.ui.screen import Screen, ScreenFactory


def resume(app: App, bookmark: Bookmark, home: ScreenFactory) -> Screen:
    """Go back to the match that was on the screen when the game last ended."""
    screens = screens_of(bookmark.screen)
    if bookmark.match:
        mode_name = app.store.matches.preview(bookmark.match).rules.name
        if screens_of(mode_name) is not screens:
            raise InputError(f"it is a match of another mode, {mode_name}")
    if screens.resume and (screen := screens.resume(app, bookmark, home)):
        return screen
    saved = app.store.matches.load(bookmark.match)
    if screens.play:
        return open_session(app, saved, home)
    return show_friendly_fight(app, saved, home).resumed_at(bookmark.frame)
