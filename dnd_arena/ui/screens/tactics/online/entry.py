"""The first screen of `dnd-arena join`."""

from dnd_arena.core.errors import InputError
from dnd_arena.net.address import Address
from dnd_arena.net.join_options import JoinOptions
from dnd_arena.ui.app import App
from dnd_arena.ui.screen import Exit, Screen
from dnd_arena.ui.screens.tactics.online.lobby import OnlineLobby
from dnd_arena.ui.screens.tactics.online.server_target import ServerTarget, unfinished_seat


def join_screen(
    app: App, address: Address, room: str | None, join_options: JoinOptions, unreachable: str
) -> Screen:
    """Where `join` opens. `unreachable` says why the server did not answer, if it did not."""
    left = unfinished_seat(app, address)
    if unreachable and left is None:
        raise InputError(unreachable)
    lobby = OnlineLobby(app, ServerTarget(address), lambda: Exit(app), room, join_options)
    return lobby.go_back() if left and room in (None, left.room) else lobby
