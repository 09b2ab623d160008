"""What tactics saves besides its battles."""

from msgspec import Struct

from dnd_arena.core.text import Name
from dnd_arena.storage.notes import StorageKey


class LobbyChoices(Struct, frozen=True):
    """What a lobby remembers from one game to the next."""

    teams: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    map: str | None = "Courtyard"  # None draws one
    level: str = "normal"
    players: tuple[Name, Name] = ("Player 1", "Player 2")
    variant: str = "standard"


HINTS_SEEN = StorageKey("tactics hints", list[str])
LAST_SERVER = StorageKey("online server", str)


def lobby_key(lobby: str) -> StorageKey[LobbyChoices]:
    return StorageKey(f"tactics lobby {lobby}", LobbyChoices)
