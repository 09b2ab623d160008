"""The wait for a server, an opponent or a match to watch."""

import time
from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.net.client import Phase
from dnd_arena.net.client_session import ClientSession
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm, Notice
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.screens.tactics.battle import TacticsBattle
from dnd_arena.ui.screens.tactics.online.help import HELP
from dnd_arena.ui.screens.tactics.online.session import OnlineSession, failure
from dnd_arena.ui.widgets import Centre, Content, GridOrPlain, Lines, Panel, Paragraphs, Widget

_DOTS = 5


class WaitingScreen(Screen):
    title = "Online"
    help = HELP
    polls = True

    def __init__(
        self,
        app: App,
        client_session: ClientSession,
        back: ScreenFactory,
        awaited: str,
        about: "Content | None" = None,
    ) -> None:
        super().__init__(app)
        self._client_session, self._client, self._back = client_session, client_session.client, back
        self._awaited, self._about = awaited, about
        self._began = time.monotonic()
        app.on_exit.callback(client_session.close)

    def body(self) -> Widget:
        client = self._client
        details = self._about
        if client.phase is Phase.WAITING:
            headline = f"Waiting for {self._awaited}"
        elif client.phase is Phase.RECONNECTING:
            headline, details = (
                "Reconnecting",
                Paragraphs(Role.WARNING(f"So far, {client.trouble}.")),
            )
        else:
            headline = f"Connecting to {client.address}"
        lit = int(3 * (time.monotonic() - self._began)) % _DOTS
        dots = [Role.KEY(" • ") if dot == lit else Role.MUTED(" · ") for dot in range(_DOTS)]
        heading = Paragraphs(Role.STRONG(headline), align="^"), GridOrPlain(Lines(dots, align="^"))
        rest = () if details is None else (details, "")
        return Centre(Panel("", *heading, "", *rest, padding=3), width=72)

    def status(self) -> Text:
        held = self._client_session.held
        unsaved = "Your seat cannot be saved, so you could not come back after quitting."
        return Role.WARNING(unsaved) if held and not held.saved else ""

    def hints(self) -> Sequence[Hint]:
        give_up = [Hint("g", "give up this match")] if self._client_session.returning else []
        return [Hint("Esc", "cancel"), *give_up]

    def waiting(self) -> bool:
        return True

    def on_key(self, key: str) -> Next:
        if key == "esc":
            return self._leave()
        if key == "g" and self._client_session.returning:
            question = "You will not be able to go back to this match. Give it up?"
            return Confirm(self.app, "Give Up", question, self._give_up, lambda: self)
        return None

    def on_poll(self) -> Next:
        self._client_session.poll()
        if cause := failure(self._client_session):
            return Notice(self.app, "No Match", cause, self._leave, guarded=True)
        if not (self._client.was_live and self._client.match) and not self._client.record:
            return None
        return TacticsBattle(self.app, OnlineSession(self.app, self._client_session), self._back)

    def _leave(self) -> Screen:
        self._client_session.close()
        return self._back()

    def _give_up(self) -> Screen:
        assert self._client_session.held is not None
        self._client_session.held.discard()
        return self._leave()
