"""`dnd-arena watch`"""

import sys
from typing import Any

import click

from dnd_arena.cli.options import display_options, json_option
from dnd_arena.core.errors import InputError
from dnd_arena.modes.tactics.commands.online import Report, address_argument
from dnd_arena.modes.tactics.online.address import Address, clean_room
from dnd_arena.storage.store import store_that_warns
from dnd_arena.ui.settings import DisplayOptions


@click.command("watch")
@address_argument
@click.option("--room", metavar="R", help="Watch this room, not the public matches.")
@json_option
@display_options
def command(address: str, room: str | None, as_json: bool, **display: Any) -> None:
    """Watch an online match.

    It is the latest one in progress, or else the next to begin. On a terminal, each match is
    followed by the next. Into a pipe, this prints the log of one as it happens.
    """
    from dnd_arena.modes.tactics.online.client_session import ClientSession
    from dnd_arena.modes.tactics.online.headless import GIVE_UP_SECONDS

    server, room = Address.of(address), clean_room(room)
    if sys.stdout.isatty() and sys.stdin.isatty() and not as_json:
        from dnd_arena.app.launch import run
        from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
        from dnd_arena.modes.tactics.screens.online.between_matches import watch
        from dnd_arena.ui.screen import Exit

        if not (lobby := LobbyClient.probe(server)).answered:
            raise InputError(lobby.trouble)
        run(DisplayOptions(**display), lambda app: watch(app, server, room, lambda: Exit(app)))
        return
    with store_that_warns() as store:
        report = Report(store, as_json, DisplayOptions(**display).ascii_only)
        client_session = ClientSession.watch(store, server, room, GIVE_UP_SECONDS)
        where = f"a match in the room {room}" if room else "a public match; --room watches a room"
        report.follow(client_session, None, f"Waiting for {where}.")
        report.conclude(client_session)
