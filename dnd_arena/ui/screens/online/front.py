"""Online play, as the shared screens see it."""

from dnd_arena.core.errors import InputError
from dnd_arena.net.address import Address
from dnd_arena.net.wishes import Wishes
from dnd_arena.ui.game import Bookmark, Game
from dnd_arena.ui.screen import Exit, Screen, Way
from dnd_arena.ui.screens.fronts import Front
from dnd_arena.ui.screens.online.lobby import OnlineLobby
from dnd_arena.ui.screens.online.menu import go_back
from dnd_arena.ui.screens.online.venue import Venue, seat_left


def join_screen(
    game: Game, address: Address, room: str | None, wishes: Wishes, absence: str
) -> Screen:
    """Where `join` opens. `absence` says why the server did not answer, if it did not."""
    left = seat_left(game, address)
    if absence and left is None:
        raise InputError(absence)
    lobby = OnlineLobby(game, Venue(address), lambda: Exit(game), room, wishes)
    return lobby.go_back() if left and room in (None, left.room) else lobby


def _resume(game: Game, bookmark: Bookmark, back: Way) -> Screen:
    game.set_bookmark(None)  # the battle sets it again, if there still is one
    return go_back(game, back)


FRONT = Front(resume=_resume)
