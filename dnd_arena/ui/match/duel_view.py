"""The view of a duel: a corner for each side, over the log. A large window gets more of each."""

from abc import abstractmethod
from collections.abc import Sequence

from dnd_arena.core.ruleset import EventT, SetupT, StateT
from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView
from dnd_arena.ui.widgets import BySize, Column, GridOrPlain, Panel, Row, Table, Widget

_LARGE_WIDTH, _LARGE_HEIGHT = 130, 33  # the least room for the large layout
_CHART_WIDTH = 58
_BAR_WIDTH = 16


class DuelView(MatchView[SetupT, StateT, EventT]):
    fills_window = True
    help = (
        "# What is shown",
        "Each side has a panel with its hit points and what happened to it this round, over the "
        "log. A large window adds each side's stats, and a chart of hit points round by round.",
    )
    attacks: tuple[type, ...]  # the events to pause at, for a player who has asked for that

    @abstractmethod
    def corner(self, seat: int, large: bool) -> Widget: ...

    @abstractmethod
    def variant(self) -> str: ...

    @abstractmethod
    def hit_points_by_round(self) -> Sequence[tuple[int, int]] | None:
        """Return both sides' hit points at the start and after each round, or None for no chart."""

    def scene(self) -> Widget:
        return BySize(self._layout)

    def pause(self) -> float:
        if self.app.settings.pause_between == "attacks" and self.timeline.round:
            return ROUND_SECONDS if isinstance(self.timeline.fresh[0], self.attacks) else 0
        return super().pause()

    def result_mark(self, seat: int) -> Text:
        """Return "WINNER", "draw" or nothing, for a side's panel once the duel is over."""
        outcome = self.timeline.step.outcome
        if outcome is None or not self.timeline.at_end:
            return ""
        if outcome.winner is None:
            return "draw"
        return Role.GOLD("WINNER") if outcome.winner == seat else ""

    def _layout(self, width: int, height: int) -> Widget:
        large = width >= _LARGE_WIDTH and height >= _LARGE_HEIGHT
        title = f"Round {self.timeline.round}" if self.timeline.round else ""
        note = "" if self.app.plain else self.variant()
        below: Widget = Panel(self.timeline.log(), title=title, note=note)
        if large and (history := self.hit_points_by_round()) is not None:
            chart = Panel(BySize(lambda _, rows: self._chart(history, rows)), title="Hit points")
            below = Row(below, chart, widths=(None, _CHART_WIDTH))
        return Column(GridOrPlain(Row(self.corner(0, large), self.corner(1, large))), below)

    def _chart(self, history: Sequence[tuple[int, int]], height: int) -> Widget:
        """Return a chart of hit points for as many of the latest rounds as fit."""

        def cells(seat: int, left: int) -> list[Text]:
            return [bar(left, max(history[0]), _BAR_WIDTH, SIDE_ROLES[seat]), str(left)]

        names = self.timeline.mode.side_names(self.timeline.setup)
        a, b = (clip(name, _BAR_WIDTH) for name in names)
        rows = [
            [str(number or "Start"), *cells(0, left[0]), *cells(1, left[1])]
            for number, left in list(enumerate(history))[1 - height :]
        ]
        return Table(rows, ("Round", a, "", b, ""), "><><>")
