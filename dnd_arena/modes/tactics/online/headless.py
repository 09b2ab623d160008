"""Following a match without a screen, as a computer player or a spectator."""

from collections.abc import Callable
from typing import TypeAlias

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import UserBot, bot_dice
from dnd_arena.core.narration import log_entries
from dnd_arena.core.text import unstyled
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.client import Client, Phase
from dnd_arena.modes.tactics.online.client_session import ClientSession
from dnd_arena.modes.tactics.online.rolls import TacticsMatch
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.objectives import objective_of, variant_of

# With nobody to decide when to stop, give up on a lost server after this many seconds.
GIVE_UP_SECONDS = 120

Bot: TypeAlias = str | UserBot  # one of the computer's levels, or the user's own function


class LiveLog:
    """Prints each thing once: the match's log with `say`, and connection changes with `remark`."""

    def __init__(self, say: Callable[[str], None] | None, remark: Callable[[str], None]) -> None:
        self._say = say
        self._remark = remark
        self._phase = Phase.CONNECTING
        self._away = [False, False]
        self._events_printed = 0
        self._introduced = False

    def update(self, client: Client, waiting: str) -> None:
        if client.phase is not self._phase:
            if client.phase is Phase.WAITING:
                self._remark(waiting)
            elif client.phase is Phase.RECONNECTING and client.host_stopped:
                self._remark("The host has stopped the server. Waiting for it to start again.")
            elif client.phase is Phase.RECONNECTING:
                self._remark(f"Trying again: {client.trouble}.")
            elif client.phase is Phase.PLAYING and self._introduced:
                self._remark("Connected again.")
            self._phase = client.phase
        if (match := client.match) is None or not client.was_live:
            return
        if not self._introduced:
            self._introduce(client, match)
        if self._say is not None and len(events := match.events) > self._events_printed:
            for entry in log_entries(MODE, match.setup, events)[self._events_printed :]:
                for text in entry.lines:
                    self._say(unstyled(text))
            self._events_printed = len(events)
        if client.phase is Phase.PLAYING:
            self._report_presence(client, match.setup.players)

    def _introduce(self, client: Client, match: TacticsMatch) -> None:
        self._introduced = True
        setup, names = match.setup, match.setup.players
        variant = f", variant {variant_of(setup)}" if objective_of(setup) else ""
        seat = "" if client.seat is None else f" You are {names[client.seat]}."
        self._remark(f"{names[0]} vs. {names[1]}, on the map {setup.map.name}{variant}.{seat}")
        if client.notice:
            self._remark(client.notice)

    def _report_presence(self, client: Client, names: tuple[str, str]) -> None:
        for seat, name in enumerate(names):
            left = client.seconds_to_return(seat)
            if left is not None and not self._away[seat]:
                self._remark(f"{name} is away, and has {left:.0f} seconds to come back.")
            elif left is None and self._away[seat]:
                self._remark(f"{name} is back.")
            self._away[seat] = left is not None


def follow_to_end(
    client_session: ClientSession, bot: Bot | None, on_change: Callable[[Client], None]
) -> None:
    """Play with `bot`, or watch if it is None, until the match ends or the client gives up."""
    client = client_session.client
    try:
        while not client.done:
            if client_session.poll(timeout=0.5):
                on_change(client)
            if bot is not None and client.match and client.decision:
                client.act(_bot_action(bot, client.match))
    finally:
        client_session.close()


def _bot_action(bot: Bot, match: TacticsMatch) -> Action:
    assert match.decision is not None
    if isinstance(bot, UserBot):
        action: Action = bot.choose(MODE, match, Seed.draw())
        return action
    return choose(bot, match.state, match.decision, bot_dice(Seed.draw(), len(match.steps)))
