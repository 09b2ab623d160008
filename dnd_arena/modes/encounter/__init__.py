"""Encounters: a game master's own stat blocks, fought by the 3.5 rules."""

from dnd_arena.core.manifest import Manifest

MANIFEST = Manifest()
