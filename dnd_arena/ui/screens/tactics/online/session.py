"""A match on a server, as the tactics battle screen sees it."""

import math
import time

from dnd_arena.core.match import AnyMatch
from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import clip, joined
from dnd_arena.net.client import Phase
from dnd_arena.net.client_session import ClientSession
from dnd_arena.rulesets.tactics.actions import Action
from dnd_arena.rulesets.tactics.mode import MODE
from dnd_arena.storage.saved.app import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.match.session import MatchSession

BOOKMARK = Bookmark("online")

# A near server answers within this, and then the screen never flickers through "waiting".
_ANSWER_SECONDS = 0.03
_URGENT_SECONDS = 15
_NAME_WIDTH = 12


class OnlineSession(MatchSession):
    polls = True

    def __init__(self, app: App, client_session: ClientSession) -> None:
        self._app, self._client_session, self._client = app, client_session, client_session.client
        assert client_session.client.match is not None
        self._match = client_session.client.match
        self.mode, self.setup = MODE, self._match.setup
        seat = self._client.seat
        self.seats = () if seat is None else (seat,)
        self.leaving = "Stop watching" if seat is None else "Leave; come back soon, or forfeit"
        # Whoever was there for the start sees it, however fast the first moves came.
        from_start = self._client.waited or (seat is not None and not client_session.returning)
        self.steps = self._match.steps[: 1 if from_start else None]
        if self.seats:
            app.set_bookmark(BOOKMARK)

    @property
    def outcome(self) -> Outcome | None:
        """Only once it is verified."""
        return super().outcome if self._client.record else None

    @property
    def our_move(self) -> bool:
        return super().our_move and self._caught_up and self._client.decision is not None

    @property
    def _caught_up(self) -> bool:
        return len(self.steps) == len(self._match.steps)

    def record(self) -> AnyMatch | None:
        return self._client.record

    def act(self, action: Action) -> None:
        self._client.act(action)
        self._take_answer()

    def resign(self, seat: int) -> None:
        self._client.resign()
        self._take_answer()

    def advance(self) -> None:
        self._client_session.poll()
        if not self._caught_up:
            self.steps = list(self._match.steps)

    def close(self) -> None:
        self._client_session.close()
        if self.seats:
            self._app.set_bookmark(None)

    def fault(self) -> Text:
        return failure(self._client_session)

    def closing_lines(self) -> list[Text]:
        return [(Role.GOOD("Verified:"), " every roll came from the seed promised at the start.")]

    def status(self) -> Text:
        client = self._client
        if client.phase is Phase.RECONNECTING:
            return Role.WARNING("Connection lost. Reconnecting.")
        if client.done or self._match.decision is None:
            return ""
        news = [self._time_left(self._match.decision.seat), self._absence(0), self._absence(1)]
        return joined(filter(None, news), " · ")

    def _time_left(self, seat: int) -> Text:
        left = self._client.seconds_left()
        if left is None or (self._app.plain and left > 2 * _URGENT_SECONDS):
            return ""
        if left <= _URGENT_SECONDS and seat in self.seats:
            return Role.BAD(f"{self._clock(left)} left!")
        return Role.MUTED(f"{self._clock(left)} left")

    def _absence(self, seat: int) -> Text:
        if (left := self._client.seconds_to_return(seat)) is None:
            return ""
        name = clip(Role.WARNING(MODE.side_names(self.setup)[seat]), _NAME_WIDTH)
        return name, Role.WARNING(f" is away, and forfeits in {self._clock(left)}")

    def _clock(self, seconds: float) -> str:
        if self._app.plain:  # every change is a new line there
            step = 10 if seconds <= 10 else 30
            return f"under {max(math.ceil(seconds / step), 1) * step} seconds"
        minutes, rest = divmod(math.ceil(seconds), 60)
        return f"{minutes}:{rest:02}"

    def _take_answer(self) -> None:
        deadline = time.monotonic() + _ANSWER_SECONDS
        while not self._client.settled and (left := deadline - time.monotonic()) > 0:
            self._client_session.poll(left)
        self.advance()


def failure(client_session: ClientSession) -> Text:
    """Why the visit has failed, if it has."""
    if client_session.client.phase is not Phase.FAILED:
        return ""
    if client_session.seat_is_gone:
        return f"The server at {client_session.client.address} no longer has this match."
    return sentence(client_session.client.trouble)
