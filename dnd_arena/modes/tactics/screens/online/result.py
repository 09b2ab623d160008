"""A player's result, with the running score and the offer of a rematch."""

from collections.abc import Sequence

from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.online.protocol import Whereabouts
from dnd_arena.modes.tactics.screens.online.battle import OnlineBattle
from dnd_arena.modes.tactics.screens.online.status import HOST_STOPPED, short_name
from dnd_arena.ui.match.playback import ResultScreen
from dnd_arena.ui.screen import Hint, Next, ScreenFactory

# For the reasons that are the loser's own doing: what the opponent did, and what you did.
_FORFEITS = {
    "resigned": ("resigned", "resigned"),
    "out of time": ("ran out of time", "ran out of time"),
    "away too long": ("was away too long", "were away too long"),
}


def own_verdict(outcome: Outcome, seat: int, opponent: str) -> str:
    if outcome.winner is None:
        return f"Draw ({outcome.reason})"
    theirs, yours = _FORFEITS.get(outcome.reason, ("", ""))
    if outcome.winner == seat:
        return f"You win ({f'{opponent} {theirs}' if theirs else outcome.reason})"
    return f"You lose ({f'you {yours}' if yours else f'{opponent} wins: {outcome.reason}'})"


def score_text(yours: int, theirs: int, opponent: str) -> Text:
    if yours == theirs:
        return f"Level at {yours}-{theirs}"
    if yours > theirs:
        return Role.GOOD(f"You lead {yours}-{theirs}")
    return short_name(opponent), f" leads {theirs}-{yours}"


def opponent_news(lobby: LobbyClient, opponent: str) -> Text:
    """Say whether the last opponent has offered a rematch or left, or the host has stopped."""
    if lobby.host_stopped:
        return Role.WARNING(HOST_STOPPED)
    if lobby.opponent is Whereabouts.WAITING:
        return short_name(Role.KEY(opponent)), Role.KEY(" offers a rematch.")
    if lobby.opponent is Whereabouts.GONE and lobby.opponent_was_here:
        return short_name(opponent), " has left."
    return ""


class PlayerResult(ResultScreen):
    polls = True

    def __init__(self, battle: OnlineBattle, lobby: LobbyClient, play_again: ScreenFactory) -> None:
        record, (seat,) = battle.client.record, battle.session.seats
        assert record is not None and record.outcome is not None
        self._lobby, self._opponent = lobby, record.setup.players[1 - seat]
        wins = battle.client.wins
        self._is_rematch = bool(battle.client.start and any(battle.client.start.wins))
        self._score = score_text(wins[seat], wins[1 - seat], self._opponent)
        lines = battle.session.closing_lines()
        super().__init__(battle.view, record, battle.leave, lines, play_again)
        self.title = own_verdict(record.outcome, seat, self._opponent)

    def status(self) -> Text:
        # A bot that plays one match and leaves is never seen in the lobby, so there is no series.
        score = self._score if self._is_rematch or self._lobby.opponent_was_here else ""
        return joined(filter(None, (score, opponent_news(self._lobby, self._opponent))), " · ")

    def hints(self) -> Sequence[Hint]:
        labels = {Whereabouts.WAITING: "accept the rematch", Whereabouts.HERE: "offer a rematch"}
        again = labels.get(self._lobby.opponent or Whereabouts.GONE, "play again")
        return [Hint("Enter", "to the lobby"), Hint("f", again), Hint("↑↓", "scroll")]

    def on_poll(self) -> Next:
        self._lobby.poll()
        return None
