"""`join --bot`: one match or a series, played without a screen."""

from collections import Counter

from msgspec import Raw

from dnd_arena.cli.output import print_json
from dnd_arena.core.matchup import UserBot
from dnd_arena.core.narration import verdict
from dnd_arena.core.record import write_record
from dnd_arena.core.text import NAME_LIMIT, plural
from dnd_arena.modes.tactics.commands.online import Report
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.client import Client
from dnd_arena.modes.tactics.online.client_session import ClientSession
from dnd_arena.modes.tactics.online.games import JoinOptions
from dnd_arena.modes.tactics.online.headless import GIVE_UP_SECONDS, Bot
from dnd_arena.modes.tactics.online.tickets import HeldTicket, Ticket


class BotSeat:
    def __init__(
        self, report: Report, server: Address, room: str | None, options: JoinOptions, bot: Bot
    ) -> None:
        self._report, self._server, self._room, self._bot = report, server, room, bot
        self._options = options.or_else(JoinOptions(_default_name(bot)))
        self._previous: str | None = None  # the token of the last match

    def play(self, games: int | None) -> None:
        if games is None:
            self._report.conclude(self._play_match(with_log=True))
            return
        series = _Series(self._report, games)
        try:
            for _ in range(games):
                series.add(self._play_match(with_log=False).client)
        finally:  # what was finished counts, whatever has ended the series
            series.sum_up()

    def _play_match(self, with_log: bool) -> ClientSession:
        """Go on with a match that a bot left here, or else join a new one."""
        store = self._report.store
        while held := HeldTicket.claim(store.folder, self._is_ours):
            session = self._follow(ClientSession.resume(store, held, GIVE_UP_SECONDS), with_log)
            if session.client.was_live or not (session.client.record or session.seat_is_gone):
                return session
            self._report.remark("The match that was left here is over. Joining a new one.")
        ticket = Ticket(self._server, self._room, bot=True)
        session = ClientSession.join(store, ticket, self._options, GIVE_UP_SECONDS, self._previous)
        return self._follow(session, with_log)

    def _follow(self, session: ClientSession, with_log: bool) -> ClientSession:
        waiting = f"Waiting for an opponent{f' in the room {self._room}' if self._room else ''}."
        self._report.follow(session, self._bot, waiting, with_log)
        self._previous = session.token
        return session

    def _is_ours(self, ticket: Ticket) -> bool:
        return ticket.bot and (ticket.address, ticket.room) == (self._server, self._room)


class _Series:
    """Prints a line for each match and then the sum, or with --json one object at the end."""

    def __init__(self, report: Report, games: int) -> None:
        self._report, self._games = report, games
        self._results: Counter[str] = Counter()
        self._matches: list[dict[str, object]] = []

    def add(self, client: Client) -> None:
        match = self._report.verified(client)
        assert match.outcome is not None
        winner = match.outcome.winner
        result = "draw" if winner is None else "win" if winner == client.seat else "loss"
        self._results[result] += 1
        if self._report.as_json:
            record = Raw(write_record(match).strip())
            self._matches.append({"seat": client.seat, "result": result, "record": record})
        else:
            ending = verdict(MODE, match.setup, match.outcome)
            self._report.say(f"Match {self._results.total()} of {self._games}: {result}. {ending}")

    def sum_up(self) -> None:
        played = self._results.total()
        wins, losses, draws = (self._results[result] for result in ("win", "loss", "draw"))
        if not played:
            return
        if self._report.as_json:
            counts = {"games": played, "wins": wins, "losses": losses, "draws": draws}
            print_json({**counts, "matches": self._matches})
        else:
            counted = plural(wins, "win"), plural(losses, "loss", "losses"), plural(draws, "draw")
            self._report.say(f"{plural(played, 'match', 'matches')}: {', '.join(counted)}")
        self._report.remark_verified()


def _default_name(bot: Bot) -> str:
    """Name a bot by its level or its function, so that its file's path stays private."""
    name = f"Bot ({bot.rpartition(':')[2]})" if isinstance(bot, UserBot) else f"Computer ({bot})"
    return name[:NAME_LIMIT]
