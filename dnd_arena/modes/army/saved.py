"""What army battles save."""

from dnd_arena.modes.army.rules.army import Army
from dnd_arena.modes.army.rules.draft import Terms
from dnd_arena.storage.notes import StorageKey

ARMIES = StorageKey("army", Army)
TERMS = StorageKey("army terms", Terms)
