"""What army battles save."""

from dnd_arena.rulesets.army.army import Army
from dnd_arena.rulesets.army.draft import Terms
from dnd_arena.storage.notes import StorageKey

ARMIES = StorageKey("army", Army)
TERMS = StorageKey("army terms", Terms)
