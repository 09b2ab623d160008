"""What terrain duels save."""

from dnd_arena.modes.terrain.rules.character import Character
from dnd_arena.storage.notes import StorageKey

CHARACTERS = StorageKey("terrain", Character)
