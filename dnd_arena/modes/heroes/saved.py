"""What the heroes mode saves."""

from typing import Annotated

from msgspec import Meta, Struct

from dnd_arena.core.text import Name
from dnd_arena.modes.heroes.rules.hero import Hero
from dnd_arena.modes.heroes.rules.trials import TRIALS
from dnd_arena.storage.notes import StorageKey


class HeroDraft(Struct, frozen=True):
    name: Name | None = None
    class_name: str = ""


class TrialResult(Struct, frozen=True):
    """Records what a trial did to a hero. It is stored beside the match."""

    trial: Annotated[int, Meta(ge=0, lt=len(TRIALS))]  # its place in TRIALS
    before: Hero
    after: Hero


HEROES = StorageKey("heroes", Hero)
