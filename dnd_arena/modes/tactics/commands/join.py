"""`dnd-arena join`"""

from typing import TYPE_CHECKING, Any

import click

from dnd_arena.cli.options import display_options, json_option
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.modes.tactics.commands.online import Report, address_argument
from dnd_arena.modes.tactics.online.address import Address, clean_room
from dnd_arena.storage.store import store_that_warns
from dnd_arena.ui.settings import DisplayOptions

if TYPE_CHECKING:
    from dnd_arena.modes.tactics.online.headless import Bot

MOST_GAMES = 1000


@click.command("join")
@address_argument
@click.option("--room", metavar="R", help="Meet the friend who gives the same room.")
@click.option("--name", metavar="NAME", help="What your opponent sees.")
@click.option("--team", metavar="A+B+C", help="Up to three characters from the roster.")
@click.option("--map", "map_name", metavar="M", help="The map that you would like, or random.")
@click.option("--variant", metavar="V", help="The objective that you would like: hold or leader.")
@click.option(
    "--bot",
    metavar="BOT",
    help=f"Let the computer play: {', '.join(BOT_LEVELS)}, or your own FILE.py:FUNCTION.",
)
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1, MOST_GAMES),
    help="Let the bot play N matches, and sum them up.",
)
@json_option
@display_options
def command(
    address: str,
    room: str | None,
    name: str | None,
    team: str | None,
    map_name: str | None,
    variant: str | None,
    bot: str | None,
    games: int | None,
    as_json: bool,
    **display: Any,
) -> None:
    """Play tactics online.

    The server is HOST:PORT, or a ws:// or wss:// address. If you left a match there, this takes
    you back to it.
    """
    from dnd_arena.modes.tactics.online.games import JoinOptions
    from dnd_arena.modes.tactics.online.lobby_client import LobbyClient

    server, room = Address.of(address), clean_room(room)
    if bot is None and (as_json or games):
        flag = "--json" if as_json else "--games"
        raise InputError(f"{flag} is for a seat that the computer plays; add --bot LEVEL")
    player = None if bot is None else _find_bot(bot)
    members = None if team is None else tuple(part for part in team.split("+") if part.strip())
    lobby = LobbyClient.probe(server)
    options = lobby.checked(JoinOptions(name, members, map_name, variant))
    if player is not None:
        from dnd_arena.modes.tactics.commands.online_bot import BotSeat

        with store_that_warns() as store:
            report = Report(store, as_json, DisplayOptions(**display).ascii_only)
            BotSeat(report, server, room, options, player).play(games)
        return
    from dnd_arena.app.launch import run
    from dnd_arena.modes.tactics.screens.online.menu import join_screen

    run(DisplayOptions(**display), lambda app: join_screen(app, lobby, room, options))


def _find_bot(text: str) -> "Bot":
    if ".py" not in text.lower():
        return choose_name("bot", text, BOT_LEVELS)
    from dnd_arena.scripting.bots import FileBot

    return FileBot.load(text)
