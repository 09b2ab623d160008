"""The wait for a server, an opponent or a match to watch."""

import time
from collections.abc import Sequence

from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.client_session import ClientSession
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.screens.online.help import HELP
from dnd_arena.modes.tactics.screens.online.result import opponent_news
from dnd_arena.modes.tactics.screens.online.session import failure
from dnd_arena.modes.tactics.screens.online.status import HOST_STOPPED
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm, Notice
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Content, GridOrPlain, Lines, Panel, Paragraphs, Widget

_DOTS = 5


class WaitingScreen(Screen):
    """Shows what is awaited, and goes on to the screen `begin` when the match has begun."""

    title = "Online"
    help = HELP
    polls = True

    def __init__(
        self,
        app: App,
        client_session: ClientSession,
        begin: ScreenFactory,
        back: ScreenFactory,
        awaited: str,
        about: "Content | None" = None,
        invitation: str = "",
    ) -> None:
        super().__init__(app)
        self.client_session, self._client = client_session, client_session.client
        self._begin, self._back = begin, back
        self._awaited, self._about, self._invitation = awaited, about, invitation
        self._began = time.monotonic()
        app.on_exit.callback(client_session.close)

    def has_begun(self) -> bool:
        return bool((self._client.was_live and self._client.match) or self._client.record)

    def trouble(self) -> Text:
        """Say why there is no connection, or return "" if there is one."""
        if self._client.phase is not Phase.RECONNECTING:
            return ""
        stopped = self._client.host_stopped
        return Role.WARNING(HOST_STOPPED if stopped else sentence(self._client.trouble))

    def body(self) -> Widget:
        details = self._about
        if self._client.phase is Phase.WAITING:
            headline = f"Waiting for {self._awaited}"
        elif trouble := self.trouble():
            headline = "Waiting for the host" if self._client.host_stopped else "Reconnecting"
            details = Paragraphs(trouble, align="^")
        else:
            headline = f"Connecting to {self._client.address}"
        lit = int(3 * (time.monotonic() - self._began)) % _DOTS
        dots = [Role.KEY(" • ") if dot == lit else Role.MUTED(" · ") for dot in range(_DOTS)]
        heading = Paragraphs(Role.STRONG(headline), align="^"), GridOrPlain(Lines(dots, align="^"))
        rest = () if details is None else (details, "")
        return Centre(Panel("", *heading, "", *rest, padding=3), width=72)

    def status(self) -> Text:
        held = self.client_session.held
        unsaved = "Your seat cannot be saved, so you could not come back after quitting."
        return Role.WARNING(unsaved) if held and not held.saved else ""

    def hints(self) -> Sequence[Hint]:
        give_up = [Hint("g", "give up this match")] if self.client_session.returning else []
        return [Hint("Esc", "cancel"), *give_up]

    def copyable(self) -> str:
        return self._invitation

    def waiting(self) -> bool:
        return True

    def on_key(self, key: str) -> Next:
        if key == "esc":
            # A match that began a moment ago has a clock running, so it is shown rather than left.
            self.client_session.poll()
            just_begun = self._client.seat is not None and self.has_begun()
            return self._begin() if just_begun else self.leave()
        if key == "g" and self.client_session.returning:
            question = "You will not be able to go back to this match. Give it up?"
            return Confirm(self.app, "Give Up", question, self._give_up, lambda: self)
        return None

    def on_poll(self) -> Next:
        self.client_session.poll()
        if cause := failure(self.client_session):
            return Notice(self.app, "No Match", cause, self.leave, guarded=True)
        return self._begin() if self.has_begun() else None

    def leave(self) -> Screen:
        self.client_session.close()
        return self._back()

    def _give_up(self) -> Screen:
        assert self.client_session.held is not None
        self.client_session.held.discard()
        return self.leave()


class RematchWait(WaitingScreen):
    """The wait for the last opponent alone, which says so if they leave."""

    def __init__(
        self,
        app: App,
        client_session: ClientSession,
        begin: ScreenFactory,
        back: ScreenFactory,
        lobby: LobbyClient,
        opponent: str,
    ) -> None:
        about = Paragraphs("You swap seats, and the score goes on.", align="^")
        super().__init__(app, client_session, begin, back, f"{opponent} to accept a rematch", about)
        self._lobby, self._opponent = lobby, opponent

    def status(self) -> Text:
        return opponent_news(self._lobby, self._opponent) or super().status()

    def on_poll(self) -> Next:
        self._lobby.poll()
        return super().on_poll()
