"""What is in progress in each mode, for the main menu. Reading it imports no mode."""

from dnd_arena.core.text import SafeText
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store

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
