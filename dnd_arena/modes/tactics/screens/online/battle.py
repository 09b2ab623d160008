"""The battle screen of an online match, whose clock runs on behind every menu and question."""

from collections.abc import Callable, Iterable

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import clip, joined
from dnd_arena.modes.tactics.screens.battle import TacticsBattle
from dnd_arena.modes.tactics.screens.labels import player_name
from dnd_arena.modes.tactics.screens.online.session import OnlineSession
from dnd_arena.modes.tactics.screens.online.status import short_name, status_of
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.menus import Entry, SimpleMenu
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Block, Column, Widget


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
        return self._after_clock(status_of(self.client, self.app.plain).notice or self._activity())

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
        return joined(filter(None, (status_of(self.client, self.app.plain).clock, *parts)), " · ")

    def _activity(self) -> Text:
        seat, defending = self.view.deciding_seat(), self.timeline.state.incoming
        if seat in self.session.seats:
            return Role.STRONG("Your defence." if defending else "Your move.")
        name = short_name(player_name(self.session.setup, seat))
        return name, " is defending." if defending else " is playing."

    def _notice(self) -> Text:
        if notice := status_of(self.client, self.app.plain).notice:
            return notice
        is_recent = self.client.notice and self.timeline.state.round <= 1
        return Role.WARNING(self.client.notice) if is_recent else ""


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
