"""The game's own characters."""

from dnd_arena.rulesets.tactics.content.catalogue import STANDARD

ROSTER = STANDARD.roster
SKETCHES = STANDARD.descriptions
