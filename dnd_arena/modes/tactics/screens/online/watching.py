"""Watching a room's matches, one after another."""

from collections.abc import Sequence

from dnd_arena.core.text import Text
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.client_session import ClientSession
from dnd_arena.modes.tactics.screens.online.battle import OnlineBattle
from dnd_arena.modes.tactics.screens.online.session import OnlineSession
from dnd_arena.modes.tactics.screens.online.waiting import WaitingScreen
from dnd_arena.ui.app import App
from dnd_arena.ui.match.playback import ResultScreen
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory

_RESULT_SECONDS = 6  # the least time for which a result stays on the screen


def watch(
    app: App, address: Address, room: str | None, back: ScreenFactory, match: str | None = None
) -> WaitingScreen:
    """Start watching `match`, or else the room's latest match, or else its next."""

    def show_result(battle: OnlineBattle) -> Screen:
        return SpectatorResult(battle, watch(app, address, room, back))

    def begin() -> Screen:
        return OnlineBattle(app, OnlineSession(app, session), back, show_result)

    session = ClientSession.watch(app.store, address, room, match=match)
    awaited = f"a match in the room {room}" if room else "a public match"
    about = None if room else "A match in a room is shown only to those who name the room."
    return WaitingScreen(app, session, begin, back, awaited, about)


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

    def hints(self) -> Sequence[Hint]:
        return [Hint("Enter", "next match"), Hint("Esc", "stop watching"), Hint("↑↓", "scroll")]

    def delay(self) -> float | None:
        return None if self._has_been_read else _RESULT_SECONDS

    def on_tick(self) -> Next:
        self._has_been_read = True
        return None

    def on_poll(self) -> Next:
        if self._has_been_read:
            return self._following.on_poll()
        self._following.client_session.poll()
        return None

    def on_key(self, key: str) -> Next:
        return self._following.leave() if key in ("esc", "q") else super().on_key(key)
