"""What the skirmish saves besides its battles."""

from msgspec import Struct

from dnd_arena.rulesets.skirmish.sides import DEFAULT_LEVEL
from dnd_arena.rulesets.skirmish.state import Level
from dnd_arena.storage.notes import StorageKey


class SavedParty(Struct, frozen=True):
    """By name, so that a party follows any change to the figures or the prices."""

    level: Level = DEFAULT_LEVEL
    gear: dict[str, list[str]] = {}


PARTY = StorageKey("skirmish", SavedParty)
