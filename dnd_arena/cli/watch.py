"""`dnd-arena watch`"""

import sys
from contextlib import closing
from typing import Any

import click

from dnd_arena.cli.online import Report, address_argument
from dnd_arena.cli.options import display_options, json_option
from dnd_arena.core.errors import InputError
from dnd_arena.net.address import Address, clean_room
from dnd_arena.storage.store import Store
from dnd_arena.ui.settings import Display


@click.command("watch")
@address_argument
@click.option("--room", metavar="R", help="Watch this room, not the public matches.")
@json_option
@display_options
def command(address: str, room: str | None, as_json: bool, **display: Any) -> None:
    """Watch an online match.

    It is the latest one in progress, or else the next to begin. Into a pipe, this prints the log
    as it happens.
    """
    from dnd_arena.net.headless import PATIENCE
    from dnd_arena.net.visit import Visit

    server, room = Address.of(address), clean_room(room)
    if sys.stdout.isatty() and sys.stdin.isatty() and not as_json:
        from dnd_arena.net.link import knock
        from dnd_arena.ui.launch import run
        from dnd_arena.ui.screen import Exit
        from dnd_arena.ui.screens.online.menu import watch

        if absence := knock(server):
            raise InputError(absence)
        run(Display(**display), lambda game: watch(game, server, room, lambda: Exit(game)))
        return
    with closing(Store()) as store:
        report = Report(store, as_json, Display(**display).ascii_only)
        visit = Visit.watch(store, server, room, PATIENCE)
        where = f"a match in the room {room}" if room else "a public match; --room watches a room"
        report.follow(visit, None, f"Waiting for {where}.")
        report.conclude(visit)
