"""What is saved whatever the mode. Each mode has a `saved.py` of its own.

A released key or field keeps its stored name, and a new field needs a default.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from dnd_arena.core.text import SafeText
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store


class Settings(Struct, frozen=True):
    """What the player chose on the Settings screen."""

    theme: str = "dark"
    speed: float | Literal["instant"] = 1.0
    pause_between: Literal["rounds", "attacks"] = "rounds"
    capped_pay: bool = False
    automatic_defence: bool = False
    ascii_frames: bool = False
    mouse: bool = True


class Bookmark(Struct, frozen=True):
    """What was on the screen, so that the next start goes straight back to it."""

    # A mode's name, or another that its manifest lists.
    screen: str = field(name="front")
    match: int = 0
    frame: int = 0


class Players(Struct, frozen=True):
    """Each seat's computer player, or None for a person. A mode's context may add fields."""

    bots: tuple[str | None, str | None]


class ShownOdds(Struct, frozen=True):
    """The part of a match's context that has the odds which the player saw before it."""

    chance: Annotated[float, Meta(ge=0, le=1)]


SETTINGS = StorageKey("settings", Settings)
BOOKMARK = StorageKey("bookmark", Bookmark)


PROGRESS = StorageKey("progress", dict[str, SafeText])  # a few words for each mode


def in_progress(store: Store) -> dict[str, str]:
    """A few words by mode: about its latest unfinished match, or else from `note_progress`."""
    words = dict(store.notes.get(PROGRESS) or {})
    for listing in reversed(store.matches.unfinished()):
        words[listing.mode] = listing.progress or listing.title
    return words


def note_progress(store: Store, mode: str, words: str | None) -> None:
    """Save what goes on between a mode's matches, such as a campaign. None clears it."""

    def write() -> None:
        others = store.notes.get(PROGRESS) or {}
        others.pop(mode, None)
        store.notes.put(PROGRESS, others | {mode: words} if words else others)

    store.transaction(write)
