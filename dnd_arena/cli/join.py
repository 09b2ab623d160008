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
from dnd_arena.ui.settings import DisplayOptions

if TYPE_CHECKING:
    from dnd_arena.net.join_options import JoinOptions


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
    from dnd_arena.net.join_options import JoinOptions

    server, room = Address.of(address), clean_room(room)
    members = None if team is None else [part for part in team.split("+") if part.strip()]
    join_options = JoinOptions.of(name, members, map_name)
    if bot is not None:
        with closing(Store()) as store:
            report = Report(store, as_json, DisplayOptions(**display).ascii_only)
            _play_as_bot(report, server, room, join_options, bot)
        return
    if as_json:
        raise InputError("--json is for a seat that the computer plays; add --bot LEVEL")
    from dnd_arena.net.connection import probe
    from dnd_arena.ui.launch import run
    from dnd_arena.ui.screens.tactics.online.entry import join_screen

    unreachable = probe(server)
    run(
        DisplayOptions(**display),
        lambda app: join_screen(app, server, room, join_options, unreachable),
    )


def _play_as_bot(
    report: Report, server: Address, room: str | None, join_options: "JoinOptions", level: str
) -> None:
    from dnd_arena.net.client_session import ClientSession
    from dnd_arena.net.headless import GIVE_UP_SECONDS
    from dnd_arena.net.join_options import JoinOptions
    from dnd_arena.net.tickets import HeldTicket, Ticket

    def is_ours(ticket: Ticket) -> bool:
        return ticket.bot and (ticket.address, ticket.room) == (server, room)

    store = report.store
    waiting = f"Waiting for an opponent{f' in the room {room}' if room else ''}."
    while held := HeldTicket.claim(store.folder, is_ours):
        client_session = ClientSession.resume(store, held, GIVE_UP_SECONDS)
        report.follow(client_session, level, waiting)
        if client_session.client.was_live or not (
            client_session.client.record or client_session.seat_is_gone
        ):
            break
        report.remark("The match that was left here is over. Joining a new one.")
    else:
        join_options = join_options.or_else(JoinOptions(f"Computer ({level})"))
        client_session = ClientSession.join(
            store, Ticket(server, room, bot=True), join_options, GIVE_UP_SECONDS
        )
        report.follow(client_session, level, waiting)
    report.conclude(client_session)
