"""What the classic arena saves besides its careers."""

from msgspec import Struct

from dnd_arena.modes.arena.rules.career import Career, CareerSeed, Reward
from dnd_arena.storage.notes import StorageKey


class CharacterDraft(Struct, frozen=True):
    """A character in the making. It is saved until a roll is accepted."""

    origin: CareerSeed
    name: str | None = None
    roll: int = 1


class CareerFightResult(Struct, frozen=True):
    """What a fight did to a career. It is stored beside the match."""

    chance: float
    reward: Reward
    career: Career  # after the fight
    opened_level: bool


CHARACTER_DRAFT = StorageKey("draft", CharacterDraft)
SEEDED_DRAFT = StorageKey("seeded draft", CharacterDraft)  # so that --seed costs no other draft
