"""The stage of a duel: a corner for each side, over the log."""

from abc import abstractmethod

from dnd_arena.core.ruleset import EventT, SetupT, StateT
from dnd_arena.ui.screens.reel import ROUND_SECONDS, Stage
from dnd_arena.ui.widgets import Column, Either, Panel, Row, Widget


class DuelStage(Stage[SetupT, StateT, EventT]):
    attacks: tuple[type, ...]  # the events to pause at, for a player who has asked for that

    @abstractmethod
    def corner(self, seat: int) -> Widget: ...

    @abstractmethod
    def variant(self) -> str: ...

    def scene(self) -> Widget:
        title = f"Round {self.reel.round}" if self.reel.round else ""
        log = Panel(self.reel.log(), title=title, note="" if self.game.plain else self.variant())
        return Column(Either(Row(self.corner(0), self.corner(1))), log)

    def pause(self) -> float:
        if self.game.settings.pause_between == "attacks" and self.reel.round:
            return ROUND_SECONDS if isinstance(self.reel.fresh[0], self.attacks) else 0
        return super().pause()
