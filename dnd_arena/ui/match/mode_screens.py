"""What the shared screens need of a mode's own screens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.match.session import MatchSession
from dnd_arena.ui.match.timeline import AnyMatchView, Timeline
from dnd_arena.ui.screen import Screen, ScreenFactory


@dataclass(frozen=True, kw_only=True)
class ModeScreens:
    """Each mode has one, as `mode_screens.SCREENS`. A ScreenFactory here leads back."""

    view: Callable[[App, Timeline[Any, Any, Any]], AnyMatchView]
    # The screen on which a mode with decisions is played.
    play: Callable[[App, MatchSession, ScreenFactory], Screen] | None = None
    # What the end of such a match changes in the save file: see `storage.matches.Settle`.
    settle: Callable[[App, SavedMatch], object] | None = None
    # Goes back to one of the mode's bookmarks, or returns None to leave that to the shared code.
    resume: Callable[[App, Bookmark, ScreenFactory], Screen | None] | None = None
