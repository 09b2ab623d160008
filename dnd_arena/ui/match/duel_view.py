"""The view of a duel: a corner for each side, over the log."""

from abc import abstractmethod

from dnd_arena.core.ruleset import EventT, SetupT, StateT
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView
from dnd_arena.ui.widgets import Column, GridOrPlain, Panel, Row, Widget


class DuelView(MatchView[SetupT, StateT, EventT]):
    attacks: tuple[type, ...]  # the events to pause at, for a player who has asked for that

    @abstractmethod
    def corner(self, seat: int) -> Widget: ...

    @abstractmethod
    def variant(self) -> str: ...

    def scene(self) -> Widget:
        title = f"Round {self.timeline.round}" if self.timeline.round else ""
        log = Panel(self.timeline.log(), title=title, note="" if self.app.plain else self.variant())
        return Column(GridOrPlain(Row(self.corner(0), self.corner(1))), log)

    def pause(self) -> float:
        if self.app.settings.pause_between == "attacks" and self.timeline.round:
            return ROUND_SECONDS if isinstance(self.timeline.fresh[0], self.attacks) else 0
        return super().pause()
