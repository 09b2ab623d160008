"""`dnd-arena join`"""

from contextlib import closing
from typing import Any

import click

from dnd_arena.cli.online import Report, address_argument
from dnd_arena.cli.options import display_options, json_option, one_of
from dnd_arena.core.errors import InputError
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.net.address import Address, clean_room
from dnd_arena.storage.store import Store
from dnd_arena.ui.settings import Display


@click.command("join")
@address_argument
@click.option("--room", metavar="R", help="Meet the friend who gives the same room.")
@click.option("--name", metavar="NAME", help="What your opponent sees.")
@click.option("--team", metavar="A+B+C", help="Up to three characters from the roster.")
@click.option("--map", "map_name", metavar="M", help="The map that you would like.")
@click.option("--bot", **one_of("bot", BOT_LEVELS), help="Let the computer play the seat.")
@json_option
@display_options
def command(
    address: str,
    room: str | None,
    name: str | None,
    team: str | None,
    map_name: str | None,
    bot: str | None,
    as_json: bool,
    **display: Any,
) -> None:
    """Play tactics online.

    The server is HOST:PORT, or a ws:// or wss:// address. If you left a match there, this takes
    you back to it.
    """
    from dnd_arena.net.hall import checked
    from dnd_arena.net.headless import PATIENCE
    from dnd_arena.net.protocol import Join
    from dnd_arena.net.tickets import HeldTicket, Ticket
    from dnd_arena.net.visit import Visit

    ticket = Ticket(Address.of(address), clean_room(room), bot=bot is not None)
    members = None if team is None else tuple(part for part in team.split("+") if part.strip())
    name = f"Computer ({bot})" if name is None else name
    join = checked(Join(ticket.token, name, members, ticket.room, map_name))
    if bot is None:
        raise InputError("join needs --bot LEVEL")
    with closing(Store()) as store:
        report = Report(store, as_json, Display(**display).ascii_only)
        waiting = f"Waiting for an opponent{f' in the room {ticket.room}' if ticket.room else ''}."
        place = (ticket.address, ticket.room, True)
        while held := HeldTicket.claim(store.folder, lambda t: (t.address, t.room, t.bot) == place):
            visit = Visit.resume(store, held, PATIENCE)
            report.follow(visit, bot, waiting)
            if visit.client.was_live or not (visit.client.record or visit.seat_is_gone):
                break
            report.remark("The match that was left here is over. Joining a new one.")
        else:
            visit = Visit.join(store, ticket, join, PATIENCE)
            report.follow(visit, bot, waiting)
        report.conclude(visit)
