"""What the Lab saves."""

from msgspec import Struct

from dnd_arena.storage.notes import StorageKey


class SavedMatchup(Struct, frozen=True):
    variant: str
    fields: tuple[dict[str, str], dict[str, str]]
    varied: tuple[str, str]


LAST_MODE = StorageKey("lab", str)


def matchup_key(mode: str) -> StorageKey[SavedMatchup]:
    return StorageKey(f"lab {mode}", SavedMatchup)
