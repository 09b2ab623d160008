"""The base of screens on which a match with decisions is played, from first step to result."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.narration import verdict
from dnd_arena.core.text import Text
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    Command,
    key_named,
)
from dnd_arena.ui.dialogs import Confirm, Notice
from dnd_arena.ui.match.playback import PlaybackScreen, ResultScreen, ViewerFactory
from dnd_arena.ui.match.session import MatchSession
from dnd_arena.ui.match.timeline import AnyMatchView, Timeline
from dnd_arena.ui.menus import Entry, SimpleMenu
from dnd_arena.ui.screen import Next, Screen, ScreenFactory


class SessionScreen(PlaybackScreen):
    """This screen plays a match with decisions. A mode's `order_` methods take its orders."""

    def __init__(
        self,
        app: App,
        session: MatchSession,
        back: ScreenFactory,
        make_view: Callable[[App, Timeline[Any, Any, Any]], AnyMatchView],
    ) -> None:
        timeline = Timeline(
            session.mode, session.setup, session.steps, viewer=(*session.seats, 0)[0]
        )
        timeline.seek(timeline.last)
        super().__init__(make_view(app, timeline))
        self.session, self.back = session, back
        self.polls = session.polls
        self.viewer: ViewerFactory | None = None  # for the result screen to offer
        self._skipping = False

    @abstractmethod
    def order_commands(self) -> Sequence[Command]:
        """Return the commands for giving an order. Esc, if unused, opens the battle menu."""

    def order_key(self, key: str) -> Next:
        """Handle a key that none of `order_commands` takes."""
        return self.battle_menu() if key == "esc" else None

    @abstractmethod
    def order_line(self, text: str) -> Next:
        """Handle a line of plain mode that none of `order_commands` takes."""

    @abstractmethod
    def order_point(self, target: object, right: bool) -> Next: ...

    def moved_on(self) -> None:
        """Reset a cursor or a half-given order. This is called whenever another frame is shown."""

    def menu_entries(self) -> Sequence[Entry]:
        """Return the entries that a mode adds to the battle menu, with keys from c on."""
        return ()

    def play_again(self) -> ScreenFactory | None:
        """Return a function that starts a match like this one, if the result should offer it."""
        return None

    @property
    def ready(self) -> bool:
        """Return whether every step has been shown, and someone at this keyboard is to move."""
        return self.timeline.at_end and self.session.our_move

    def play(self, action: Any) -> None:
        self.session.act(action)
        self._catch_up(skip=True)

    def undo(self) -> None:
        if not self.session.can_undo():
            raise InputError("there is nothing to take back since the dice were rolled")
        self.session.undo()
        self._catch_up(skip=True)

    def battle_menu(self) -> Screen:
        entries = [Entry("a", self.session.leaving, self.leave)]
        if self.session.seats and self.session.outcome is None:
            entries.append(Entry("b", "Resign", self.ask_to_resign))
        entries += self.menu_entries()
        return SimpleMenu(self.app, self.title, entries, lambda: self, help=self.help)

    def ask_to_resign(self) -> Screen:
        session = self.session
        seat = session.decision.seat if session.decision and session.our_move else session.seats[0]

        def resign() -> Screen:
            session.resign(seat)
            self._catch_up(skip=True)
            return self

        question = f"{session.mode.side_names(session.setup)[seat]} will lose the battle. Resign?"
        return Confirm(self.app, "Resign", question, resign, lambda: self)

    def status(self) -> Text:
        return "" if self.ready else super().status()

    def commands(self) -> Sequence[Command]:
        if self.ready:
            return self.order_commands()
        menu = Command("Esc", "menu", self.battle_menu)
        if self.waiting():
            return [*self.view.commands(), menu]
        return [*self.playback_commands(), Command("Enter", "skip", self._skip), menu]

    def _skip(self) -> None:
        self._skipping, self.paused = True, False

    def waiting(self) -> bool:
        return self.polls and self.timeline.at_end and not self.ready

    def delay(self) -> float | None:
        if self.timeline.at_end and self.session.outcome:
            return None if self.polls else 0
        if self.ready or self.waiting():
            return None
        return 0 if self._skipping else super().delay()

    def on_other_key(self, key: str) -> Next:
        return self.order_key(key) if self.ready else super().on_other_key(key)

    def on_line(self, text: str) -> Next:
        word = text.strip().lower()
        if word in ("q", "quit", "leave"):
            return self.battle_menu()
        if word == "resign" and self.session.seats and not self.session.outcome:
            return self.ask_to_resign()
        return self.on_key("esc") if key_named(text) == "esc" else super().on_line(text)

    def on_other_line(self, text: str) -> Next:
        return self.order_line(text) if self.ready else super().on_other_line(text)

    def on_point(self, target: object, right: bool) -> Next:
        return self.order_point(target, right) if self.ready else super().on_point(target, right)

    def on_tick(self) -> Next:
        if self.timeline.at_end and self.session.outcome:
            return self.result()
        if self.timeline.at_end:
            self.session.advance()
            self.timeline.load(self.session.steps)
        self.timeline.advance()
        self._moved_on()
        return None

    def on_poll(self) -> Next:
        self.session.advance()
        if fault := self.session.fault():
            return Notice(self.app, "The Match Has Stopped", fault, self.leave, guarded=True)
        if len(self.session.steps) != self.timeline.last + 1:
            self._catch_up(skip=False)
        return self.result() if self.timeline.at_end and self.session.outcome else None

    def _catch_up(self, skip: bool) -> None:
        """Loads the session's new steps, and shows the next one, or the last if skip is set."""
        was_at_end = self.timeline.at_end
        self.timeline.load(self.session.steps)
        if skip:
            self.timeline.seek(self.timeline.last)
        elif was_at_end:
            self.timeline.advance()
        self._moved_on()

    def _moved_on(self) -> None:
        if self.ready or self.waiting():
            self._skipping = self.paused = False
        self.moved_on()

    def leave(self) -> Screen:
        self.session.close()
        return self.back()

    def _rematch(self) -> ScreenFactory | None:
        """Returns a function that closes this session and starts another, if that is possible."""
        if (start := self.play_again()) is None:
            return None

        def close_and_start() -> Screen:
            self.session.close()
            return start()

        return close_and_start

    def result(self) -> Screen:
        """Returns the screen that shows how the match ended."""
        session, match = self.session, self.session.record()
        if match is not None:
            return ResultScreen(
                self.view,
                match,
                self.leave,
                session.closing_lines(),
                self._rematch(),
                viewer=self.viewer,
            )
        title = verdict(session.mode, session.setup, session.outcome)
        return Notice(self.app, title, session.closing_lines(), self.leave, guarded=True)
