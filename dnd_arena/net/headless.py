"""Following a match without a screen, as a computer player or a spectator."""

from collections.abc import Callable

from dnd_arena.core.dice import Seed
from dnd_arena.core.narration import log_entries
from dnd_arena.core.text import unstyled
from dnd_arena.net.client import Client, Phase
from dnd_arena.net.client_session import ClientSession
from dnd_arena.rulesets.tactics.bots import choose
from dnd_arena.rulesets.tactics.mode import MODE

# With nobody to decide when to stop, give up on a lost server after this many seconds.
GIVE_UP_SECONDS = 120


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
            elif client.phase is Phase.RECONNECTING:
                self._remark(f"Trying again: {client.trouble}.")
            elif client.phase is Phase.PLAYING and self._introduced:
                self._remark("Connected again.")
            self._phase = client.phase
        if (match := client.match) is None or not client.was_live:
            return
        names = MODE.side_names(match.setup)
        if not self._introduced:
            self._introduced = True
            seat = "" if client.seat is None else f" You are {names[client.seat]}."
            self._remark(f"{names[0]} vs. {names[1]}, on the map {match.setup.map.name}.{seat}")
        if self._say is not None and len(events := match.events) > self._events_printed:
            for entry in log_entries(MODE, match.setup, events)[self._events_printed :]:
                for text in entry.lines:
                    self._say(unstyled(text))
            self._events_printed = len(events)
        if client.phase is Phase.PLAYING:
            self._report_presence(client, names)

    def _report_presence(self, client: Client, names: tuple[str, str]) -> None:
        for seat, name in enumerate(names):
            left = client.seconds_to_return(seat)
            if left is not None and not self._away[seat]:
                self._remark(f"{name} is away, and has {left:.0f} seconds to come back.")
            elif left is None and self._away[seat]:
                self._remark(f"{name} is back.")
            self._away[seat] = left is not None


def follow_to_end(
    client_session: ClientSession, level: str | None, on_change: Callable[[Client], None]
) -> None:
    """Stay until the match is over or lost, with the computer playing at `level` if seated."""
    client, bot_seed = client_session.client, Seed.draw()
    try:
        while not client.done:
            if client_session.poll(timeout=0.5):
                on_change(client)
            if level and client.match and (decision := client.decision):
                dice = bot_seed.keyed("bot", len(client.match.steps))
                client.act(choose(level, client.match.state, decision, dice))
    finally:
        client_session.close()
