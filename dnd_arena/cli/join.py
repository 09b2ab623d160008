"""`dnd-arena join`"""

from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from dnd_arena.cli.online import Report, address_argument
from dnd_arena.cli.options import display_options, json_option, one_of
from dnd_arena.core.errors import InputError
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.net.address import Address, clean_room
from dnd_arena.storage.store import Store
from dnd_arena.ui.settings import Display

if TYPE_CHECKING:
    from dnd_arena.net.wishes import Wishes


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
    from dnd_arena.net.wishes import Wishes

    server, room = Address.of(address), clean_room(room)
    members = None if team is None else [part for part in team.split("+") if part.strip()]
    wishes = Wishes.of(name, members, map_name)
    if bot is not None:
        with closing(Store()) as store:
            report = Report(store, as_json, Display(**display).ascii_only)
            _play_as_bot(report, server, room, wishes, bot)
        return
    if as_json:
        raise InputError("--json is for a seat that the computer plays; add --bot LEVEL")
    from dnd_arena.net.link import knock
    from dnd_arena.ui.launch import run
    from dnd_arena.ui.screens.online.front import join_screen

    absence = knock(server)
    run(Display(**display), lambda game: join_screen(game, server, room, wishes, absence))


def _play_as_bot(
    report: Report, server: Address, room: str | None, wishes: "Wishes", level: str
) -> None:
    from dnd_arena.net.headless import PATIENCE
    from dnd_arena.net.tickets import HeldTicket, Ticket
    from dnd_arena.net.visit import Visit
    from dnd_arena.net.wishes import Wishes

    def is_ours(ticket: Ticket) -> bool:
        return ticket.bot and (ticket.address, ticket.room) == (server, room)

    store = report.store
    waiting = f"Waiting for an opponent{f' in the room {room}' if room else ''}."
    while held := HeldTicket.claim(store.folder, is_ours):
        visit = Visit.resume(store, held, PATIENCE)
        report.follow(visit, level, waiting)
        if visit.client.was_live or not (visit.client.record or visit.seat_is_gone):
            break
        report.remark("The match that was left here is over. Joining a new one.")
    else:
        wishes = wishes.or_else(Wishes(f"Computer ({level})"))
        visit = Visit.join(store, Ticket(server, room, bot=True), wishes, PATIENCE)
        report.follow(visit, level, waiting)
    report.conclude(visit)
