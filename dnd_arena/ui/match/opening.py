"""Opening a match on its mode's screens: to look at, or to play."""

from functools import partial

from dnd_arena.core.match import AnyMatch
from dnd_arena.modes import get_mode
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark, Players
from dnd_arena.ui.app import App
from dnd_arena.ui.match.mode_screens import screens_of
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.match.timeline import AnyMatchView, Timeline
from dnd_arena.ui.screen import Screen, ScreenFactory


def view_for(app: App, match: AnyMatch, viewer: int = 0) -> AnyMatchView:
    """Return the mode's view of the match, at its first frame."""
    mode = get_mode(match.rules.name)
    app.match_seed = None if mode.secret_seed else match.seed
    timeline = Timeline(mode, match.setup, match.steps, viewer)
    return screens_of(match.rules.name).view(app, timeline)


def open_session(app: App, saved: SavedMatch, back: ScreenFactory) -> Screen:
    """Open a saved match for play, and bookmark it so that the next start returns to it."""
    name = saved.match.rules.name
    screens = screens_of(name)
    assert screens.play is not None
    session = LocalSession(app, saved, partial(screens.settle, app) if screens.settle else None)
    app.set_bookmark(Bookmark(name, saved.id))
    return screens.play(app, session, back)


def start_session(
    app: App, match: AnyMatch, bots: tuple[str | None, str | None], back: ScreenFactory
) -> Screen:
    return open_session(app, app.store.matches.add(match, Players(bots)), back)
