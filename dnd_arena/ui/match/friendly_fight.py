"""Fights with no decisions and nothing at stake, and the score of a series of them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dnd_arena.core.mode import AnyMode
from dnd_arena.core.text import SIDE_ROLES, Role, Text, plural
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.ui.app import App
from dnd_arena.ui.match.opening import view_for
from dnd_arena.ui.match.playback import FightScreen, ResultScreen
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.screen import Screen, ScreenFactory


def start_friendly_fight(
    app: App,
    mode: AnyMode,
    setup: Any,
    then: ScreenFactory,
    again: ScreenFactory | None = None,
    earlier_winners: Sequence[int | None] = (),
) -> Screen:
    """Save and show a new fight. Playing again repeats the setup, unless `again` is given."""
    saved = app.store.matches.add(mode.new_match(setup, app.seed_for(mode.name)))
    return show_friendly_fight(app, saved, then, again, earlier_winners)


def show_friendly_fight(
    app: App,
    saved: SavedMatch,
    then: ScreenFactory,
    again: ScreenFactory | None = None,
    earlier_winners: Sequence[int | None] = (),
) -> FightScreen:
    """Returns the screen that plays back a saved fight, and then its result and a rematch."""
    match, view = saved.match, view_for(app, saved.match)
    assert match.outcome is not None
    mode, winners = view.timeline.mode, [*earlier_winners, match.outcome.winner]
    again = again or partial(start_friendly_fight, app, mode, match.setup, then, None, winners)
    lines = [_score(mode.side_names(match.setup), winners)] if earlier_winners else []
    return FightScreen(
        view, saved, lambda: ResultScreen(view, match, then, lines, again, viewer=Viewer)
    )


def _score(names: tuple[str, str], winners: Sequence[int | None]) -> Text:
    a, b = (SIDE_ROLES[seat](f"{names[seat]} {winners.count(seat)}") for seat in (0, 1))
    draws = f", {plural(winners.count(None), 'draw')}" if None in winners else ""
    return Role.STRONG(f"After {len(winners)} fights: "), a, ", ", b, draws, "."
