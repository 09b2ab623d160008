"""The first screen of `dnd-arena join`."""

from dnd_arena.core.errors import InputError
from dnd_arena.net.join_options import JoinOptions
from dnd_arena.net.lobby_client import LobbyClient
from dnd_arena.ui.app import App
from dnd_arena.ui.screen import Exit, Screen
from dnd_arena.ui.screens.tactics.online.lobby import OnlineLobby
from dnd_arena.ui.screens.tactics.online.server_target import ServerTarget, unfinished_seat


def join_screen(app: App, probed: LobbyClient, room: str | None, options: JoinOptions) -> Screen:
    """The lobby, or the match that was left there. Only that waits for a server that is away."""
    left = unfinished_seat(app, probed.address)
    if not probed.answered and left is None:
        raise InputError(probed.trouble)
    target = ServerTarget(probed.address, catalogue=probed.catalogue)
    if left and room in (None, left.room):
        return OnlineLobby(app, target, lambda: Exit(app), left.room, options).go_back()
    return OnlineLobby(app, target, lambda: Exit(app), room, options)
