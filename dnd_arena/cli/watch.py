"""`dnd-arena watch`"""

from contextlib import closing
from typing import Any

import click

from dnd_arena.cli.online import Report, address_argument
from dnd_arena.cli.options import display_options, json_option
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
    with closing(Store()) as store:
        report = Report(store, as_json, Display(**display).ascii_only)
        visit = Visit.watch(store, server, room, PATIENCE)
        where = f"a match in the room {room}" if room else "a public match; --room watches a room"
        report.follow(visit, None, f"Waiting for {where}.")
        report.conclude(visit)
