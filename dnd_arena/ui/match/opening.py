"""Opening a match on its mode's screens: to look at, to play, or to go on with after a restart."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.text import SIDE_ROLES, Role, Text, plural
from dnd_arena.modes import get_mode
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark, Players
from dnd_arena.ui.app import App
from dnd_arena.ui.match.playback import FightScreen, ResultScreen
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.match.timeline import AnyMatchView, Timeline
from dnd_arena.ui.modes import open_viewer, screens_of
from dnd_arena.ui.screen import Screen, ScreenFactory


def view_for(app: App, match: AnyMatch, viewer: int = 0) -> AnyMatchView:
    """The view of the match's mode, at its first frame."""
    mode = get_mode(match.rules.name)
    app.match_seed = None if mode.secret_seed else match.seed
    timeline = Timeline(mode, match.setup, match.steps, viewer)
    return screens_of(match.rules.name).view(app, timeline)


def open_session(app: App, saved: SavedMatch, back: ScreenFactory) -> Screen:
    """The screen of a saved match with decisions. The next start returns to it until it is left."""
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


def start_friendly_fight(
    app: App,
    mode: AnyMode,
    setup: Any,
    then: ScreenFactory,
    again: ScreenFactory | None = None,
    earlier_winners: Sequence[int | None] = (),
) -> Screen:
    """A fight with nothing at stake. Playing again repeats the setup, unless `again` is given."""
    saved = app.store.matches.add(mode.new_match(setup, app.seed_for(mode.name)))
    return _friendly_fight(app, saved, then, again, earlier_winners)


def _friendly_fight(
    app: App,
    saved: SavedMatch,
    then: ScreenFactory,
    again: ScreenFactory | None = None,
    earlier_winners: Sequence[int | None] = (),
) -> FightScreen:
    match, view = saved.match, view_for(app, saved.match)
    assert match.outcome is not None
    mode, winners = view.timeline.mode, [*earlier_winners, match.outcome.winner]
    again = again or partial(start_friendly_fight, app, mode, match.setup, then, None, winners)
    lines = [_score(mode.side_names(match.setup), winners)] if earlier_winners else []
    return FightScreen(
        view, saved, lambda: ResultScreen(view, match, then, lines, again, viewer=open_viewer)
    )


def _score(names: tuple[str, str], winners: Sequence[int | None]) -> Text:
    a, b = (SIDE_ROLES[seat](f"{names[seat]} {winners.count(seat)}") for seat in (0, 1))
    draws = f", {plural(winners.count(None), 'draw')}" if None in winners else ""
    return Role.STRONG(f"After {len(winners)} fights: "), a, ", ", b, draws, "."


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
    return _friendly_fight(app, saved, home).resumed_at(bookmark.frame)
