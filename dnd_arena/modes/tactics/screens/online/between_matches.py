"""The screens between online matches: the wait for the next, and the result of the last."""

import time
from collections.abc import Sequence

from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import joined
from dnd_arena.modes.tactics.help import ONLINE
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.client import Phase, SavingClient
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.online.protocol import Watch, Whereabouts
from dnd_arena.modes.tactics.screens.online.battle import (
    HOST_STOPPED,
    OnlineBattle,
    OnlineSession,
    failure,
    short_name,
)
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.dialogs import Confirm, Notice
from dnd_arena.ui.match.playback import ResultScreen
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Content, GridOrPlain, Lines, Panel, Paragraphs, Widget

# For the reasons that are the loser's own doing: what the opponent did, and what you did.
_FORFEITS = {
    "resigned": ("resigned", "resigned"),
    "out of time": ("ran out of time", "ran out of time"),
    "away too long": ("was away too long", "were away too long"),
}

_DOTS = 5

_RESULT_SECONDS = 6  # the least time for which a result stays on the screen


def own_verdict(outcome: Outcome, seat: int, opponent: str) -> str:
    """Word an outcome for one of its players, such as "You win (Ada resigned)"."""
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
        self._play_again, wins = play_again, battle.client.wins
        self._is_rematch = bool(battle.client.start and any(battle.client.start.wins))
        self._score = score_text(wins[seat], wins[1 - seat], self._opponent)
        lines = battle.session.closing_lines()
        super().__init__(battle.view, record, battle.leave, lines)
        self.title = own_verdict(record.outcome, seat, self._opponent)

    def status(self) -> Text:
        # A bot that plays one match and leaves is never seen in the lobby, so there is no series.
        score = self._score if self._is_rematch or self._lobby.opponent_was_here else ""
        return joined(filter(None, (score, opponent_news(self._lobby, self._opponent))), " · ")

    def commands(self) -> Sequence[Command]:
        labels = {Whereabouts.WAITING: "accept the rematch", Whereabouts.HERE: "offer a rematch"}
        label = labels.get(self._lobby.opponent or Whereabouts.GONE, "play again")
        again = Command("f", label, lambda: self.leave_for(self._play_again))
        return [Command("Enter", "to the lobby"), again, self.scroll_command()]

    def on_poll(self) -> Next:
        self._lobby.poll()
        return None


class WaitingScreen(Screen):
    """Shows what is awaited, and goes on to the screen `begin` when the match has begun."""

    title = "Online"
    help = ONLINE
    polls = True

    def __init__(
        self,
        app: App,
        client: SavingClient,
        begin: ScreenFactory,
        back: ScreenFactory,
        awaited: str,
        about: "Content | None" = None,
        invitation: str = "",
    ) -> None:
        super().__init__(app)
        self.client = client
        self._begin, self._back = begin, back
        self._awaited, self._about, self._invitation = awaited, about, invitation
        self._began = time.monotonic()
        app.on_exit.callback(client.close)

    def has_begun(self) -> bool:
        return bool((self.client.was_live and self.client.match) or self.client.record)

    def trouble(self) -> Text:
        """Say why there is no connection, or return "" if there is one."""
        if self.client.phase is not Phase.RECONNECTING:
            return ""
        stopped = self.client.host_stopped
        return Role.WARNING(HOST_STOPPED if stopped else sentence(self.client.trouble))

    def body(self) -> Widget:
        details = self._about
        if self.client.phase is Phase.WAITING:
            headline = f"Waiting for {self._awaited}"
        elif trouble := self.trouble():
            headline = "Waiting for the host" if self.client.host_stopped else "Reconnecting"
            details = Paragraphs(trouble, align="^")
        else:
            headline = f"Connecting to {self.client.address}"
        lit = int(3 * (time.monotonic() - self._began)) % _DOTS
        dots = [Role.KEY(" • ") if dot == lit else Role.MUTED(" · ") for dot in range(_DOTS)]
        heading = Paragraphs(Role.STRONG(headline), align="^"), GridOrPlain(Lines(dots, align="^"))
        rest = () if details is None else (details, "")
        return Centre(Panel("", *heading, "", *rest, padding=3), width=72)

    def status(self) -> Text:
        held = self.client.held
        unsaved = "Your seat cannot be saved, so you could not come back after quitting."
        return Role.WARNING(unsaved) if held and not held.saved else ""

    def commands(self) -> Sequence[Command]:
        give_up = Command("g", "give up this match", self._ask_to_give_up)
        cancel = Command("Esc", "cancel", self._cancel)
        return [cancel, give_up] if self.client.returning else [cancel]

    def copyable(self) -> str:
        return self._invitation

    def waiting(self) -> bool:
        return True

    def on_poll(self) -> Next:
        self.client.poll()
        if cause := failure(self.client):
            return Notice(self.app, "No Match", cause, self.leave, guarded=True)
        return self._begin() if self.has_begun() else None

    def leave(self) -> Screen:
        self.client.close()
        return self._back()

    def _cancel(self) -> Screen:
        # A match that began a moment ago has a clock running, so it is shown rather than left.
        self.client.poll()
        just_begun = self.client.seat is not None and self.has_begun()
        return self._begin() if just_begun else self.leave()

    def _ask_to_give_up(self) -> Screen:
        question = "You will not be able to go back to this match. Give it up?"
        return Confirm(self.app, "Give Up", question, self._give_up, lambda: self)

    def _give_up(self) -> Screen:
        assert self.client.held is not None
        self.client.held.discard()
        return self.leave()


class RematchWait(WaitingScreen):
    """The wait for the last opponent alone, which says so if they leave."""

    lobby: LobbyClient
    opponent: str

    def status(self) -> Text:
        return opponent_news(self.lobby, self.opponent) or super().status()

    def on_poll(self) -> Next:
        self.lobby.poll()
        return super().on_poll()


def watch_room(
    app: App, address: Address, room: str | None, back: ScreenFactory, match: str | None = None
) -> WaitingScreen:
    """Start watching `match`, or else the room's latest match, or else its next."""

    def show_result(battle: OnlineBattle) -> Screen:
        return SpectatorResult(battle, watch_room(app, address, room, back))

    def begin() -> Screen:
        return OnlineBattle(app, OnlineSession(app, client), back, show_result)

    client = SavingClient(app.store, address, Watch(room, match))
    awaited = f"a match in the room {room}" if room else "a public match"
    about = None if room else "A match in a room is shown only to those who name the room."
    return WaitingScreen(app, client, begin, back, awaited, about)


class SpectatorResult(ResultScreen):
    """A result that gives way to the next match, once there has been time to read it."""

    polls = True

    def __init__(self, battle: OnlineBattle, following: WaitingScreen) -> None:
        assert battle.client.record is not None
        lines = battle.session.closing_lines()
        super().__init__(battle.view, battle.client.record, lambda: following, lines)
        self._following = following
        self._has_been_read = self.app.plain  # where it stays in sight anyway

    def status(self) -> Text:
        if trouble := self._following.trouble():
            return trouble
        begun = self._following.has_begun()
        return "The next match has begun." if begun else "Waiting for the next match."

    def commands(self) -> Sequence[Command]:
        stop = Command("Esc", "stop watching", self._following.leave, also="q")
        return [Command("Enter", "next match"), stop, self.scroll_command()]

    def delay(self) -> float | None:
        return None if self._has_been_read else _RESULT_SECONDS

    def on_tick(self) -> Next:
        self._has_been_read = True
        return None

    def on_poll(self) -> Next:
        if self._has_been_read:
            return self._following.on_poll()
        self._following.client.poll()
        return None
