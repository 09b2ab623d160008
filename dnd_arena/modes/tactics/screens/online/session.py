"""A match on a server, as the tactics battle screen sees it."""

import time
from collections.abc import Callable

from dnd_arena.core.match import AnyMatch
from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.client_session import ClientSession
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.match.session import MatchSession

BOOKMARK = Bookmark("online")

# A near server answers within this, and then the screen never flickers through "waiting".
_ANSWER_SECONDS = 0.03


class OnlineSession(MatchSession):
    polls = True

    def __init__(
        self, app: App, client_session: ClientSession, on_end: Callable[[], None] | None = None
    ) -> None:
        """`on_end` is called as soon as the match is verified, before its last moves are shown."""
        self._app, self._client_session, self.client = app, client_session, client_session.client
        assert self.client.match is not None
        self._match, self._on_end = self.client.match, on_end
        self.mode, self.setup = MODE, self._match.setup
        seat = self.client.seat
        self.seats = () if seat is None else (seat,)
        self.leaving = "Stop watching" if seat is None else "Leave; come back soon, or forfeit"
        # Whoever was there for the start sees it, however fast the first moves came.
        from_start = self.client.waited or (seat is not None and not client_session.returning)
        self.steps = self._match.steps[: 1 if from_start else None]
        if self.seats:
            app.set_bookmark(BOOKMARK)

    @property
    def outcome(self) -> Outcome | None:
        """The outcome, or None until the match has been verified."""
        return super().outcome if self.client.record else None

    @property
    def our_move(self) -> bool:
        return super().our_move and self._caught_up and self.client.decision is not None

    @property
    def _caught_up(self) -> bool:
        return len(self.steps) == len(self._match.steps)

    def record(self) -> AnyMatch | None:
        return self.client.record

    def act(self, action: Action) -> None:
        self.client.act(action)
        self._wait_for_answer()

    def resign(self, seat: int) -> None:
        self.client.resign()
        self._wait_for_answer()

    def advance(self) -> None:
        self._client_session.poll()
        if not self._caught_up:
            self.steps = list(self._match.steps)
        if self.client.record and self._on_end:
            on_end, self._on_end = self._on_end, None
            on_end()

    def close(self) -> None:
        self._client_session.close()
        if self.seats:
            self._app.set_bookmark(None)

    def fault(self) -> Text:
        return failure(self._client_session)

    def closing_lines(self) -> list[Text]:
        return [(Role.GOOD("Verified:"), " every roll came from the seed promised at the start.")]

    def _wait_for_answer(self) -> None:
        deadline = time.monotonic() + _ANSWER_SECONDS
        while not self.client.settled and (left := deadline - time.monotonic()) > 0:
            self._client_session.poll(left)
        self.advance()


def failure(client_session: ClientSession) -> Text:
    """Say why the client has given up, or return "" if it has not."""
    if client_session.client.phase is not Phase.FAILED:
        return ""
    if client_session.seat_is_gone:
        return f"The server at {client_session.client.address} no longer has this match."
    return sentence(client_session.client.trouble)
