"""The battle screen of an online match, whose clock runs on behind every menu and question."""

import math
import time
from collections.abc import Callable, Iterable

from dnd_arena.core.match import AnyMatch
from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import clip, joined
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.client import Client, Phase, SavingClient
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.screens.battle import TacticsBattle
from dnd_arena.modes.tactics.screens.labels import player_name
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.session import MatchSession
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.menus import Entry, SimpleMenu
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Column, Widget

BOOKMARK = Bookmark("online")

# A near server answers within this, and then the screen never flickers through "waiting".
_ANSWER_SECONDS = 0.03

HOST_STOPPED = "The host has stopped the server."

_URGENT_SECONDS = 15
_NAME_WIDTH = 16


class OnlineSession(MatchSession):
    """Presents a match on a server to the battle screen, as if it were a local one."""

    polls = True

    def __init__(
        self, app: App, client: SavingClient, on_end: Callable[[], None] | None = None
    ) -> None:
        """`on_end` is called as soon as the match is verified, before its last moves are shown."""
        self._app, self.client = app, client
        assert self.client.match is not None
        self._match, self._on_end = self.client.match, on_end
        self.mode, self.setup = MODE, self._match.setup
        seat = self.client.seat
        self.seats = () if seat is None else (seat,)
        self.leaving = "Stop watching" if seat is None else "Leave; come back soon, or forfeit"
        # Whoever was there for the start sees it, however fast the first moves came.
        from_start = self.client.waited or (seat is not None and not client.returning)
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
        self.client.poll()
        if not self._caught_up:
            self.steps = list(self._match.steps)
        if self.client.record and self._on_end:
            on_end, self._on_end = self._on_end, None
            on_end()

    def close(self) -> None:
        self.client.close()
        if self.seats:
            self._app.set_bookmark(None)

    def fault(self) -> Text:
        return failure(self.client)

    def closing_lines(self) -> list[Text]:
        return [(Role.GOOD("Verified:"), " every roll came from the seed promised at the start.")]

    def _wait_for_answer(self) -> None:
        deadline = time.monotonic() + _ANSWER_SECONDS
        while not self.client.settled and (left := deadline - time.monotonic()) > 0:
            self.client.poll(left)
        self.advance()


def failure(client: SavingClient) -> Text:
    """Say why the client has given up, or return "" if it has not."""
    if client.phase is not Phase.FAILED:
        return ""
    if client.seat_is_gone:
        return f"The server at {client.address} no longer has this match."
    return sentence(client.trouble)


def clock_and_notice(client: Client, plain: bool) -> tuple[Text, Text]:
    """Return the time left, and any news of who is away. Only the nearer deadline is given."""
    if client.phase is Phase.RECONNECTING:
        stopped = f"{HOST_STOPPED} Play goes on if it starts again."
        lost = "Connection lost. Reconnecting."
        return "", Role.WARNING(stopped if client.host_stopped else lost)
    match, to_move = client.match, client.seconds_left()
    if match is None or match.decision is None or to_move is None:
        return "", ""
    clock = _clock(to_move, match.decision.seat == client.seat, plain)
    away = [(left, seat) for seat in (0, 1) if (left := client.seconds_to_return(seat)) is not None]
    if not away:
        return clock, ""
    to_return, seat = min(away)
    name = short_name(Role.WARNING(match.setup.players[seat]))
    if to_move < to_return:
        return clock, (name, Role.WARNING(" is away."))
    return "", (name, Role.WARNING(f" is away, and forfeits in {_time(to_return, plain)}."))


def short_name(name: Text) -> Text:
    return clip(name, _NAME_WIDTH)


def _clock(seconds: float, ours: bool, plain: bool) -> Text:
    if plain and seconds > 2 * _URGENT_SECONDS:
        return ""
    if ours and seconds <= _URGENT_SECONDS:
        return Role.BAD(f"{_time(seconds, plain)} left!")
    return Role.MUTED(f"{_time(seconds, plain)} left")


def _time(seconds: float, plain: bool) -> str:
    if plain:  # every change is a new line there
        step = 10 if seconds <= 10 else 30
        return f"under {max(math.ceil(seconds / step), 1) * step} seconds"
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


class OnlineBattle(TacticsBattle):
    session: OnlineSession

    def __init__(
        self,
        app: App,
        session: OnlineSession,
        back: ScreenFactory,
        show_result: Callable[["OnlineBattle"], Screen],
    ) -> None:
        super().__init__(app, session, back)
        self.client, self._show_result = session.client, show_result
        if self.client.start and any(wins := self.client.start.wins):
            self.title += f" ({wins[0]}-{wins[1]})"

    def body(self) -> Widget:
        """Return the battle. While the status line has a prompt, a notice covers the top row."""
        notice = self._notice() if self.ready else ""
        return _UnderBanner(super().body(), notice) if notice else super().body()

    def status(self) -> Text:
        if self.view.over:
            return ""
        if self.ready:
            return self._after_clock((Role.STRONG("You: "), self.dialog.prompt()))
        playback = "" if self.timeline.at_end else SessionScreen.status(self)
        return self._after_clock(self._notice() or self._activity(), playback)

    def status_under_menu(self) -> Text:
        _, notice = clock_and_notice(self.client, self.app.plain)
        return self._after_clock(notice or self._activity())

    def battle_menu(self) -> Screen:
        entries = [Entry("a", self.session.leaving, self._ask_to_leave)]
        if self._is_playing():
            entries.append(Entry("b", "Resign", self.ask_to_resign))
        return _BattleMenu(self, [*entries, *self.menu_entries()])

    def ask_to_resign(self) -> Screen:
        def resign() -> Screen:
            self.session.resign(self.session.seats[0])
            return self.on_poll() or self

        return _Question(self, "Resign", "You will lose the match. Resign?", resign)

    def result(self) -> Screen:
        return self._show_result(self)

    def _ask_to_leave(self) -> Screen:
        if not self._is_playing():
            return self.leave()
        question = "The clocks run on, and you forfeit unless you come back in time. Leave?"
        return _Question(self, "Leave the Match", question, self.leave)

    def _is_playing(self) -> bool:
        return bool(self.session.seats) and not self.client.done

    def _after_clock(self, *parts: Text) -> Text:
        clock, _ = clock_and_notice(self.client, self.app.plain)
        return joined(filter(None, (clock, *parts)), " · ")

    def _activity(self) -> Text:
        seat, defending = self.view.deciding_seat(), self.timeline.state.incoming
        if seat in self.session.seats:
            return Role.STRONG("Your defence." if defending else "Your move.")
        name = short_name(player_name(self.session.setup, seat))
        return name, " is defending." if defending else " is playing."

    def _notice(self) -> Text:
        _, notice = clock_and_notice(self.client, self.app.plain)
        is_recent = self.client.notice and self.timeline.state.round <= 1
        return notice or (Role.WARNING(self.client.notice) if is_recent else "")


class _UnderBanner(Column):
    def __init__(self, body: Widget, notice: Text) -> None:
        super().__init__(body)
        self._notice = notice

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        banner = canvas.part(0, 0, canvas.width, 1)
        banner.clear()
        banner.put(1, 0, clip(self._notice, canvas.width - 2))

    def blocks(self) -> Iterable[Block]:
        return [*super().blocks(), Block([self._notice])]


class _OverBattle(Screen):
    """A menu or question over the battle. The match goes on, and its clock stays in sight."""

    polls = True
    battle: OnlineBattle

    def status(self) -> Text:
        return self.battle.status_under_menu()

    def delay(self) -> float | None:
        # Plain mode asks its question only once nothing is timed.
        return None if self.app.plain else self.battle.delay()

    def on_tick(self) -> Next:
        return self.battle.on_tick()

    def on_poll(self) -> Next:
        return self.battle.on_poll()


class _BattleMenu(_OverBattle, SimpleMenu):
    def __init__(self, battle: OnlineBattle, entries: list[Entry]) -> None:
        super().__init__(battle.app, battle.title, entries, lambda: battle, help=battle.help)
        self.battle = battle


class _Question(_OverBattle, Confirm):
    def __init__(self, battle: OnlineBattle, title: str, text: str, yes: ScreenFactory) -> None:
        super().__init__(battle.app, title, text, yes, lambda: battle)
        self.battle = battle
