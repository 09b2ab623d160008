"""The game's own maps."""

from dnd_arena.rulesets.tactics.content.catalogue import STANDARD

MAPS = STANDARD.maps
