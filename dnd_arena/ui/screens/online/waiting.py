"""The wait for a server, an opponent or a match to watch."""

import time
from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.net.client import Phase
from dnd_arena.net.visit import Visit
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Hint, Next, Screen, Way
from dnd_arena.ui.screens.dialogs import Notice, Question
from dnd_arena.ui.screens.fronts import front_of
from dnd_arena.ui.screens.online.battle import OnlineBattle, failure
from dnd_arena.ui.screens.online.help import HELP
from dnd_arena.ui.widgets import Centre, Content, Either, Lines, Panel, Widget, Words

_DOTS = 5


class Waiting(Screen):
    title = "Online"
    help = HELP
    polls = True

    def __init__(
        self, game: Game, visit: Visit, back: Way, awaited: str, about: "Content | None" = None
    ) -> None:
        super().__init__(game)
        self._visit, self._client, self._back = visit, visit.client, back
        self._awaited, self._about = awaited, about
        self._began = time.monotonic()
        game.on_exit.callback(visit.close)

    def body(self) -> Widget:
        client = self._client
        details = self._about
        if client.phase is Phase.WAITING:
            headline = f"Waiting for {self._awaited}"
        elif client.phase is Phase.RECONNECTING:
            headline, details = "Reconnecting", Words(Role.WARNING(f"So far, {client.trouble}."))
        else:
            headline = f"Connecting to {client.address}"
        lit = int(3 * (time.monotonic() - self._began)) % _DOTS
        dots = [Role.KEY(" • ") if dot == lit else Role.MUTED(" · ") for dot in range(_DOTS)]
        heading = Words(Role.STRONG(headline), align="^"), Either(Lines(dots, align="^"))
        rest = () if details is None else (details, "")
        return Centre(Panel("", *heading, "", *rest, padding=3), width=72)

    def status(self) -> Text:
        held = self._visit.held
        unsaved = "Your seat cannot be saved, so you could not come back after quitting."
        return Role.WARNING(unsaved) if held and not held.saved else ""

    def hints(self) -> Sequence[Hint]:
        give_up = [Hint("g", "give up this match")] if self._visit.returning else []
        return [Hint("Esc", "cancel"), *give_up]

    def waiting(self) -> bool:
        return True

    def on_key(self, key: str) -> Next:
        if key == "esc":
            return self._leave()
        if key == "g" and self._visit.returning:
            question = "You will not be able to go back to this match. Give it up?"
            return Question(self.game, "Give Up", question, self._give_up, lambda: self)
        return None

    def on_poll(self) -> Next:
        self._visit.poll()
        if cause := failure(self._visit):
            return Notice(self.game, "No Match", cause, self._leave, guarded=True)
        if not (self._client.was_live and self._client.match) and not self._client.record:
            return None
        make_screen = front_of("tactics").battle
        assert make_screen is not None
        return make_screen(self.game, OnlineBattle(self.game, self._visit), self._back)

    def _leave(self) -> Screen:
        self._visit.close()
        return self._back()

    def _give_up(self) -> Screen:
        assert self._visit.held is not None
        self._visit.held.discard()
        return self._leave()
