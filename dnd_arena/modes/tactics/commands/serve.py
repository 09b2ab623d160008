"""`dnd-arena serve`"""

import signal
import sys
from collections.abc import Callable
from pathlib import Path

import click

from dnd_arena.cli.options import FILE_PATH, F, content_option
from dnd_arena.core.files import shown_path
from dnd_arena.core.text import plural
from dnd_arena.modes.tactics.online.address import DEFAULT_PORT, LOOPBACK
from dnd_arena.modes.tactics.online.limits import Limits

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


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
def command(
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
