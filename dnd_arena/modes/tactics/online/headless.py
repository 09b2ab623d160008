"""Plays or watches online without a screen, for `join --bot` and for `watch` into a pipe."""

import sys
from typing import TypeAlias

import click
from msgspec import Raw
from msgspec.structs import replace

from dnd_arena.cli.output import print_json, print_record
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.glyphs import encodable
from dnd_arena.core.matchup import UserBot, bot_dice
from dnd_arena.core.narration import log_entries, verdict
from dnd_arena.core.record import write_record
from dnd_arena.core.text import NAME_LIMIT, plural, printable, unstyled
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.client import Client, Phase, SavingClient
from dnd_arena.modes.tactics.online.games import JoinOptions
from dnd_arena.modes.tactics.online.protocol import Watch
from dnd_arena.modes.tactics.online.rolls import TacticsMatch
from dnd_arena.modes.tactics.online.tickets import HeldTicket, Ticket
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.objectives import objective_of, variant_of
from dnd_arena.storage.store import Store

# With nobody to decide when to stop, give up on a lost server after this many seconds.
GIVE_UP_SECONDS = 120

Bot: TypeAlias = str | UserBot  # one of the computer's levels, or the user's own function


class Headless:
    """Follows matches. Their logs or records go to standard output, and news to standard error."""

    def __init__(
        self, store: Store, server: Address, room: str | None, as_json: bool, ascii_only: bool
    ) -> None:
        self._store, self._server, self._room, self._as_json = store, server, room, as_json
        self._encoding = "ascii" if ascii_only else sys.stdout.encoding
        self._previous: str | None = None  # the token of the last match

    def watch(self) -> None:
        """Print the room's latest match, or else its next, as it happens."""
        room = self._room
        client = SavingClient(self._store, self._server, Watch(room), None, GIVE_UP_SECONDS)
        awaited = f"a match in the room {room}" if room else "a public match; --room watches a room"
        self._print_result(self._follow(client, None, awaited, with_log=True))

    def play(self, bot: Bot, options: JoinOptions) -> None:
        """Have the bot play one match, and print it."""
        self._print_result(self._play_match(bot, options, with_log=True))

    def play_series(self, bot: Bot, options: JoinOptions, games: int) -> None:
        """Have the bot play several matches, and print each one's result and then the totals."""
        played: list[dict[str, object]] = []
        try:
            for number in range(1, games + 1):
                match = _verified(client := self._play_match(bot, options, with_log=False))
                assert match.outcome is not None
                result = {None: "draw", client.seat: "win"}.get(match.outcome.winner, "loss")
                record = Raw(write_record(match).strip()) if self._as_json else None
                played.append({"seat": client.seat, "result": result, "record": record})
                ending = verdict(MODE, match.setup, match.outcome)
                self._say(f"Match {number} of {games}: {result}. {ending}")
        finally:  # what was finished counts, whatever has ended the series
            if played:
                self._print_totals(played)

    def _play_match(self, bot: Bot, options: JoinOptions, with_log: bool) -> Client:
        """Go on with a match that a bot left here, or else join a new one."""
        store, ticket = self._store, Ticket(self._server, self._room, bot=True)
        awaited = f"an opponent in the room {self._room}" if self._room else "an opponent"
        while held := HeldTicket.claim(store.folder, self._is_ours):
            client = SavingClient.resume(store, held, GIVE_UP_SECONDS)
            self._follow(client, bot, awaited, with_log)
            if client.was_live or not (client.record or client.seat_is_gone):
                return client
            self._remark("The match that was left here is over. Joining a new one.")
        options = replace(options, name=options.name or _default_name(bot))
        client = SavingClient.join(store, ticket, options, GIVE_UP_SECONDS, self._previous)
        return self._follow(client, bot, awaited, with_log)

    def _is_ours(self, ticket: Ticket) -> bool:
        return ticket.bot and (ticket.address, ticket.room) == (self._server, self._room)

    def _follow(
        self, client: SavingClient, bot: Bot | None, awaited: str, with_log: bool
    ) -> Client:
        """Play with `bot`, or watch if it is None, until the match ends or the client gives up."""
        self._previous = client.token
        phase, printed, away = Phase.CONNECTING, 0, [False, False]
        try:
            while not client.done:
                if not client.poll(timeout=0.5):
                    continue
                if client.phase is not phase:
                    phase = client.phase
                    self._remark(_connection_news(client, awaited, introduced=printed > 0))
                if (match := client.match) is None or not client.was_live:
                    continue
                if not printed:
                    self._remark(_introduction(client, match), client.notice)
                if with_log and not self._as_json:
                    for entry in log_entries(MODE, match.setup, match.events)[printed:]:
                        self._say(*map(unstyled, entry.lines))
                printed = len(match.events)
                if phase is Phase.PLAYING:
                    self._report_presence(client, match.setup.players, away)
                if bot is not None and client.decision:
                    client.act(_bot_action(bot, match))
        finally:
            client.close()
        return client

    def _report_presence(self, client: Client, names: tuple[str, str], away: list[bool]) -> None:
        for seat, name in enumerate(names):
            left = client.seconds_to_return(seat)
            if left is not None and not away[seat]:
                self._remark(f"{name} is away, and has {left:.0f} seconds to come back.")
            elif left is None and away[seat]:
                self._remark(f"{name} is back.")
            away[seat] = left is not None

    def _print_result(self, client: Client) -> None:
        match = _verified(client)
        self._say(verdict(MODE, match.setup, match.outcome), f"Seed: {match.seed.text}")
        if self._as_json:
            print_record(match)
        self._remark_verified()

    def _print_totals(self, played: list[dict[str, object]]) -> None:
        """Prints the wins, losses and draws, as JSON too if that was asked for."""
        wins, losses, draws = map([m["result"] for m in played].count, ("win", "loss", "draw"))
        counted = plural(wins, "win"), plural(losses, "loss", "losses"), plural(draws, "draw")
        self._say(f"{plural(len(played), 'match', 'matches')}: {', '.join(counted)}")
        if self._as_json:
            counts = {"games": len(played), "wins": wins, "losses": losses, "draws": draws}
            print_json({**counts, "matches": played})
        self._remark_verified()

    def _remark_verified(self) -> None:
        saved = " Watch it again under Replays in the game." if self._store.saving else ""
        self._remark(f"Verified: every roll came from the seed promised at the start.{saved}")

    def _say(self, *lines: str) -> None:
        """Print lines to standard output, unless that is kept for JSON."""
        for text in () if self._as_json else lines:
            print(encodable(printable(text), self._encoding), flush=True)

    def _remark(self, *lines: str) -> None:
        """Print the lines that are not empty to standard error."""
        for text in filter(None, lines):
            print(encodable(printable(text), self._encoding), file=sys.stderr)


def _connection_news(client: Client, awaited: str, introduced: bool) -> str:
    if client.phase is Phase.WAITING:
        return f"Waiting for {awaited}."
    if client.phase is Phase.RECONNECTING and client.host_stopped:
        return "The host has stopped the server. Waiting for it to start again."
    if client.phase is Phase.RECONNECTING:
        return f"Trying again: {client.trouble}."
    return "Connected again." if client.phase is Phase.PLAYING and introduced else ""


def _introduction(client: Client, match: TacticsMatch) -> str:
    setup, names = match.setup, match.setup.players
    variant = f", variant {variant_of(setup)}" if objective_of(setup) else ""
    seat = "" if client.seat is None else f" You are {names[client.seat]}."
    return f"{names[0]} vs. {names[1]}, on the map {setup.map.name}{variant}.{seat}"


def _verified(client: Client) -> TacticsMatch:
    """Return the verified match, or fail: with status 1 if a match had begun, and else 2."""
    if client.record is None:
        raise (click.ClickException if client.start else InputError)(client.trouble)
    return client.record


def _bot_action(bot: Bot, match: TacticsMatch) -> Action:
    assert match.decision is not None
    if isinstance(bot, UserBot):
        action: Action = bot.choose(MODE, match, Seed.draw())
        return action
    return choose(bot, match.state, match.decision, bot_dice(Seed.draw(), len(match.steps)))


def _default_name(bot: Bot) -> str:
    """Name a bot by its level or its function, so that its file's path stays private."""
    name = f"Bot ({bot.rpartition(':')[2]})" if isinstance(bot, UserBot) else f"Computer ({bot})"
    return name[:NAME_LIMIT]
