"""What the main menu says is in progress. See `storage.progress`."""

from dnd_arena.core.text import SafeText
from dnd_arena.storage.notes import StorageKey

PROGRESS = StorageKey("progress", dict[str, SafeText])  # a few words for each mode
