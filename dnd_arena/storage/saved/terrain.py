"""What terrain duels save."""

from dnd_arena.rulesets.terrain.character import Character
from dnd_arena.storage.notes import StorageKey

CHARACTERS = StorageKey("terrain", Character)
