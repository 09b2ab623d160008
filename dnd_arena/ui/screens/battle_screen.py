"""What the battle screens share: showing steps, waiting for the other side, leaving and the end."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.story import verdict
from dnd_arena.core.text import Text
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Hint, Next, Screen, Way, key_named
from dnd_arena.ui.screens.battle import Battle
from dnd_arena.ui.screens.dialogs import Notice, Question
from dnd_arena.ui.screens.menus import Chooser, Entry
from dnd_arena.ui.screens.playback import Result, StageScreen
from dnd_arena.ui.screens.reel import AnyStage, Reel


class BattleScreen(StageScreen):
    """A mode adds the `order_` methods, which are called only while it is `ready` for an order."""

    def __init__(
        self,
        game: Game,
        battle: Battle,
        back: Way,
        make_stage: Callable[[Game, Reel[Any, Any, Any]], AnyStage],
    ) -> None:
        reel = Reel(battle.mode, battle.setup, battle.steps, viewer=(*battle.seats, 0)[0])
        reel.seek(reel.last)
        super().__init__(make_stage(game, reel))
        self.battle, self.back = battle, back
        self.polls = battle.polls
        self._skipping = False

    @abstractmethod
    def order_hints(self) -> Sequence[Hint]: ...

    @abstractmethod
    def order_line_hints(self) -> Sequence[Hint]: ...

    @abstractmethod
    def order_key(self, key: str) -> Next:
        """With nothing to cancel, Esc should return `battle_menu()`."""

    @abstractmethod
    def order_line(self, text: str) -> Next: ...

    @abstractmethod
    def order_point(self, target: object, right: bool) -> Next: ...

    def moved_on(self) -> None:
        """The reel shows another frame: the time to reset a cursor or a half-given order."""

    def menu_entries(self) -> Sequence[Entry]:
        """What a mode adds to the battle menu, with keys from c on."""
        return ()

    @property
    def ready(self) -> bool:
        """Everything has been shown, and the decision is for someone at this keyboard."""
        return self.reel.at_end and self.battle.our_move

    def play(self, action: Any) -> None:
        self.battle.act(action)
        self._catch_up(skip=True)

    def undo(self) -> None:
        if not self.battle.can_undo():
            raise InputError("there is nothing to take back since the dice were rolled")
        self.battle.undo()
        self._catch_up(skip=True)

    def battle_menu(self) -> Screen:
        entries = [Entry("a", self.battle.leaving, self._leave)]
        if self.battle.seats and self.battle.outcome is None:
            entries.append(Entry("b", "Resign", self.ask_to_resign))
        entries += self.menu_entries()
        return Chooser(self.game, self.title, entries, lambda: self, help=self.help)

    def ask_to_resign(self) -> Screen:
        battle = self.battle
        seat = battle.decision.seat if battle.decision and battle.our_move else battle.seats[0]

        def resign() -> Screen:
            battle.resign(seat)
            self._catch_up(skip=True)
            return self

        question = f"{battle.mode.side_names(battle.setup)[seat]} will lose the battle. Resign?"
        return Question(self.game, "Resign", question, resign, lambda: self)

    def status(self) -> Text:
        return self.battle.status() or ("" if self.ready else super().status())

    def hints(self) -> Sequence[Hint]:
        if self.ready:
            return self.order_hints()
        if self.waiting():
            return [*self.stage.hints(), Hint("Esc", "menu")]
        return [*self.playback_hints(), Hint("Enter", "skip"), Hint("Esc", "menu")]

    def line_hints(self) -> Sequence[Hint]:
        return self.order_line_hints() if self.ready else super().line_hints()

    def waiting(self) -> bool:
        return self.polls and self.reel.at_end and not self.ready

    def delay(self) -> float | None:
        if self.reel.at_end and self.battle.outcome:
            return None if self.polls else 0
        if self.ready or self.waiting():
            return None
        return 0 if self._skipping else super().delay()

    def on_key(self, key: str) -> Next:
        if self.ready:
            return self.order_key(key)
        if key == "esc":
            return self.battle_menu()
        if key == "enter" and not self.waiting():
            self._skipping, self.paused = True, False
        else:
            self.playback_key(key)
        return None

    def on_line(self, text: str) -> Next:
        word = text.strip().lower()
        if word in ("q", "quit", "leave"):
            return self.battle_menu()
        if word == "resign" and self.battle.seats and not self.battle.outcome:
            return self.ask_to_resign()
        if self.ready and key_named(text) != "esc":
            return self.order_line(text)
        return super().on_line(text)

    def on_point(self, target: object, right: bool) -> Next:
        return self.order_point(target, right) if self.ready else super().on_point(target, right)

    def on_tick(self) -> Next:
        if self.reel.at_end and self.battle.outcome:
            return self._result()
        if self.reel.at_end:
            self.battle.advance()
            self.reel.load(self.battle.steps)
        self.reel.advance()
        self._moved_on()
        return None

    def on_poll(self) -> Next:
        self.battle.advance()
        if fault := self.battle.fault():
            return Notice(self.game, "The Match Has Stopped", fault, self._leave, guarded=True)
        if len(self.battle.steps) != self.reel.last + 1:
            self._catch_up(skip=False)
        return self._result() if self.reel.at_end and self.battle.outcome else None

    def _catch_up(self, skip: bool) -> None:
        was_at_end = self.reel.at_end
        self.reel.load(self.battle.steps)
        if skip:
            self.reel.seek(self.reel.last)
        elif was_at_end:
            self.reel.advance()
        self._moved_on()

    def _moved_on(self) -> None:
        if self.ready or self.waiting():
            self._skipping = self.paused = False
        self.moved_on()

    def _leave(self) -> Screen:
        self.battle.close()
        return self.back()

    def _result(self) -> Screen:
        battle, match = self.battle, self.battle.record()
        if match is not None:
            return Result(self.stage, match, self._leave, battle.closing_lines())
        title = verdict(battle.mode, battle.setup, battle.outcome)
        return Notice(self.game, title, battle.closing_lines(), self._leave, guarded=True)
