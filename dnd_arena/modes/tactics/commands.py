"""The commands of online play. Each imports the network's libraries only when it is run."""

import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.options import FILE_PATH, F, content_option, display_options, json_option
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name
from dnd_arena.core.files import shown_path
from dnd_arena.core.matchup import UserBot
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.text import plural
from dnd_arena.modes.tactics.online.address import DEFAULT_PORT, LOOPBACK, Address, clean_room
from dnd_arena.modes.tactics.online.limits import Limits
from dnd_arena.storage.store import store_that_warns
from dnd_arena.ui.settings import DisplayOptions

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")

MOST_GAMES = 1000


def _seconds_option(name: str, default: float, text: str) -> Callable[[F], F]:
    kind = click.IntRange(1, 86_400)
    return click.option(name, metavar="SECONDS", type=kind, default=default, help=text)


@click.command("serve", context_settings={"show_default": True})
@click.option("--host", metavar="H", default=LOOPBACK, help="0.0.0.0 lets other machines in.")
@click.option(
    "--port",
    metavar="P",
    type=click.IntRange(0, 65_535),
    default=DEFAULT_PORT,
    help="0 takes any free port.",
)
@click.option(
    "--file",
    metavar="FILE",
    type=FILE_PATH,
    help="Where to save matches, if not in the data folder.",
)
@_seconds_option("--turn-time", Limits.turn_seconds, "For each order; then a player forfeits.")
@_seconds_option("--defence-time", Limits.defence_seconds, "Then the best defence is played.")
@_seconds_option("--away-time", Limits.away_seconds, "To reconnect; then a player forfeits.")
@click.option(
    "--keep-days",
    metavar="DAYS",
    type=click.IntRange(0, 36_500),
    default=Limits.keep_days,
    help="Delete finished matches after this many days. 0 keeps them all.",
)
@click.option(
    "--allow-origin", metavar="URL", multiple=True, help="Let this site's web pages connect."
)
@content_option
def serve(
    host: str,
    port: int,
    file: Path | None,
    turn_time: int,
    defence_time: int,
    away_time: int,
    keep_days: int,
    allow_origin: tuple[str, ...],
    content: tuple[Path, ...],
) -> None:
    """Run a server for online tactics.

    Ctrl-C stops it. Its matches go on when it is started again on the same port.
    """
    import logging

    from dnd_arena.modes.tactics.online.listener import clean_origin
    from dnd_arena.modes.tactics.online.server import Server
    from dnd_arena.storage.content import check_content, read_content

    origins = frozenset(map(clean_origin, allow_origin))
    limits = Limits(turn_time, defence_time, away_time, keep_days=keep_days, origins=origins)
    check_content(files := read_content(content))
    server = Server(host, port, file, limits, content=files)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    for number in signal.Signals:
        # Under nohup, SIGHUP is ignored and must stay so.
        if number.name in _STOP_SIGNALS and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda *_: server.stop())

    def announce() -> None:
        print(f"Listening on {server.address}", flush=True)
        notes = [f"Matches are saved in {shown_path(server.archive.path)}"]
        if server.games.has_content:
            notes.append("Your content is on offer.")
        elif files:
            notes.append("The content has nothing for tactics, so it is not used.")
        if keep_days:
            notes.append(f"Finished matches are deleted after {plural(keep_days, 'day')}.")
        if server.matches:
            notes.append(f"Resumed {plural(server.matches, 'match', 'matches')}.")
        if (most := server.limits.connections) < limits.connections:
            notes.append(f"The system's limit on open files leaves room for {most:,} connections.")
        if server.address.host == LOOPBACK:
            notes.append("Only this machine can connect; --host 0.0.0.0 lets others in.")
        print(*notes, "Ctrl-C stops the server.", sep="\n", file=sys.stderr)

    server.run(announce)


@click.command("join")
@click.argument("address", metavar="HOST:PORT")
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
def join(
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
    from dnd_arena.modes.tactics.online.headless import Headless
    from dnd_arena.modes.tactics.online.lobby_client import LobbyClient

    server, room = Address.of(address), clean_room(room)
    if bot is None and (as_json or games):
        flag = "--json" if as_json else "--games"
        raise InputError(f"{flag} is for a seat that the computer plays; add --bot LEVEL")
    player = None if bot is None else _find_bot(bot)
    members = None if team is None else tuple(part for part in team.split("+") if part.strip())
    lobby = LobbyClient.probe(server)
    options = lobby.checked(JoinOptions(name, members, map_name, variant))
    if player is None:
        from dnd_arena.app.launch import run
        from dnd_arena.modes.tactics.screens.online.menu import join_screen

        run(DisplayOptions(**display), lambda app: join_screen(app, lobby, room, options))
        return
    with store_that_warns() as store:
        headless = Headless(store, server, room, as_json, DisplayOptions(**display).ascii_only)
        if games is None:
            headless.play(player, options)
        else:
            headless.play_series(player, options, games)


def _find_bot(text: str) -> str | UserBot:
    from dnd_arena.scripting.bots import FileBot

    return FileBot.load(text) if ".py" in text.lower() else choose_name("bot", text, BOT_LEVELS)


@click.command("watch")
@click.argument("address", metavar="HOST:PORT")
@click.option("--room", metavar="R", help="Watch this room, not the public matches.")
@json_option
@display_options
def watch(address: str, room: str | None, as_json: bool, **display: Any) -> None:
    """Watch an online match.

    It is the latest one in progress, or else the next to begin. On a terminal, each match is
    followed by the next. Into a pipe, this prints the log of one as it happens.
    """
    from dnd_arena.modes.tactics.online.headless import Headless

    server, room = Address.of(address), clean_room(room)
    if sys.stdout.isatty() and sys.stdin.isatty() and not as_json:
        from dnd_arena.app.launch import run
        from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
        from dnd_arena.modes.tactics.screens.online.between_matches import watch_room
        from dnd_arena.ui.screen import Exit

        if not (lobby := LobbyClient.probe(server)).answered:
            raise InputError(lobby.trouble)
        run(DisplayOptions(**display), lambda app: watch_room(app, server, room, lambda: Exit(app)))
        return
    with store_that_warns() as store:
        Headless(store, server, room, as_json, DisplayOptions(**display).ascii_only).watch()
