"""The view of a duel: a corner for each side, over the log. A large window gets more of each."""

from abc import abstractmethod
from collections.abc import Sequence

from dnd_arena.core.ruleset import EventT, SetupT, StateT
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.reports.tables import bar
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Column, GridOrPlain, Panel, Row, Table, Widget

_LARGE = (130, 33)  # the least columns and rows for the large layout
_HISTORY_WIDTH = 58
_BAR_WIDTH = 16


class DuelView(MatchView[SetupT, StateT, EventT]):
    fills_window = True
    attacks: tuple[type, ...]  # the events to pause at, for a player who has asked for that

    @abstractmethod
    def corner(self, seat: int, large: bool) -> Widget: ...

    @abstractmethod
    def variant(self) -> str: ...

    @abstractmethod
    def hit_points_by_round(self) -> Sequence[tuple[int, int]] | None:
        """Both sides' at the start and after each round so far. None in a duel without blows."""

    def scene(self) -> Widget:
        return _SmallOrLarge(self)

    def pause(self) -> float:
        if self.app.settings.pause_between == "attacks" and self.timeline.round:
            return ROUND_SECONDS if isinstance(self.timeline.fresh[0], self.attacks) else 0
        return super().pause()

    def result_mark(self, seat: int) -> Text:
        """What a side's corner says once the duel is over."""
        outcome = self.timeline.step.outcome
        if outcome is None or not self.timeline.at_end:
            return ""
        if outcome.winner is None:
            return "draw"
        return Role.GOLD("WINNER") if outcome.winner == seat else ""

    def layout(self, large: bool) -> Widget:
        title = f"Round {self.timeline.round}" if self.timeline.round else ""
        note = "" if self.app.plain else self.variant()
        below: Widget = Panel(self.timeline.log(), title=title, note=note)
        if large and (history := self.hit_points_by_round()) is not None:
            chart = Panel(self._chart(history), title="Hit points")
            below = Row(below, chart, widths=(None, _HISTORY_WIDTH))
        return Column(GridOrPlain(Row(self.corner(0, large), self.corner(1, large))), below)

    def _chart(self, history: Sequence[tuple[int, int]]) -> Widget:
        def cells(seat: int, left: int) -> list[Text]:
            return [bar(left, max(history[0]), _BAR_WIDTH, SIDE_ROLES[seat]), str(left)]

        a, b = (clip(n, _BAR_WIDTH) for n in self.timeline.mode.side_names(self.timeline.setup))
        rows = [
            [str(number or "Start"), *cells(0, left[0]), *cells(1, left[1])]
            for number, left in enumerate(history)
        ]
        return _LatestRows(rows, ("Round", a, "", b, ""), "><><>")


class _SmallOrLarge(Column):
    """The view's layout for the space that it is drawn in."""

    def __init__(self, view: DuelView[SetupT, StateT, EventT]) -> None:
        super().__init__(view.layout(large=False))
        self._layout = view.layout

    def draw(self, canvas: Canvas) -> None:
        if canvas.width >= _LARGE[0] and canvas.height >= _LARGE[1]:
            self._layout(large=True).draw(canvas)
        else:
            super().draw(canvas)


class _LatestRows(Table):
    """A table that drops its first rows when there is no room for all."""

    flexible = True

    def height(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas) -> None:
        Table(self.rows[1 - canvas.height :], self.header, self.align).draw(canvas)
