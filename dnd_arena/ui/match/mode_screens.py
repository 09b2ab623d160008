"""What the shared screens need of a mode's own screens."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.modes import manifests
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.match.session import MatchSession
from dnd_arena.ui.match.timeline import AnyMatchView, Timeline
from dnd_arena.ui.screen import Screen, ScreenFactory


@dataclass(frozen=True, kw_only=True)
class ModeScreens:
    """Each mode defines one as `screens.mode_screens.SCREENS`. A ScreenFactory here leads back."""

    view: Callable[[App, Timeline[Any, Any, Any]], AnyMatchView]
    # The screen on which a mode with decisions is played.
    play: Callable[[App, MatchSession, ScreenFactory], Screen] | None = None
    # What the end of such a match changes in the save file: see `storage.matches.Settle`.
    settle: Callable[[App, SavedMatch], object] | None = None
    # Goes back to one of the mode's bookmarks, or returns None to leave that to the shared code.
    resume: Callable[[App, Bookmark, ScreenFactory], Screen | None] | None = None


def screens_of(name: str) -> ModeScreens:
    """Return the screens of the mode that has this name, or whose bookmarks carry it."""
    for mode, manifest in manifests().items():
        if name in (mode, *manifest.other_bookmarks):
            found: ModeScreens = resolve_name(
                f"dnd_arena.modes.{mode}.screens.mode_screens:SCREENS"
            )
            return found
    raise InputError(f"this version of the game has no mode {quoted(name)}")
