"""How a battle looks: the map on the left, and on the right who is who and the log."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import SIDE_ROLES, Role
from dnd_arena.rulesets.skirmish.board import threats
from dnd_arena.rulesets.skirmish.rules import Event, Hit, Missed
from dnd_arena.rulesets.skirmish.state import WIDTH, Setup, State
from dnd_arena.ui.app import App
from dnd_arena.ui.match.timeline import MatchView, Timeline
from dnd_arena.ui.screen import Hint
from dnd_arena.ui.screens.skirmish import cards, squares
from dnd_arena.ui.screens.skirmish.aims import Selection
from dnd_arena.ui.screens.skirmish.field import Field
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Column, Content, Fill, GridOrPlain, Panel, Row, Widget

_MOVE_SECONDS, _ATTACK_SECONDS = 0.5, 0.9


@lru_cache(maxsize=16)
def danger(state: State, seat: int, mover: int | None = None) -> dict[Square, list[int]]:
    """Who threatens each square. For an empty one, that is once `mover` has left its own."""
    now = threats(state, seat)
    if mover is None:
        return now
    occupied = state.occupants()
    later = threats(state, seat, [mover])
    return now | {square: foes for square, foes in later.items() if square not in occupied}


class _Split(Fill):
    """The map takes wider squares in a wider window."""

    def draw(self, canvas: Canvas) -> None:
        square = 10 if canvas.width >= 92 else 8
        Row(*self.children, widths=(2 + WIDTH * square, None)).draw(canvas)


class SkirmishView(MatchView[Setup, State, Event]):
    def __init__(self, app: App, timeline: Timeline[Setup, State, Event]) -> None:
        super().__init__(app, timeline)
        self.shows_danger = False
        self.inspected: int | None = None

    def scene(self, focus: Selection | None = None) -> Widget:
        """With a `focus`, the scene of an order being given."""
        state, field = self.timeline.state, Field(self._looks(focus))
        if self.app.plain:
            sides = (cards.roster_line(state, seat) for seat in (0, 1))
            return GridOrPlain(plain=Column(self.timeline.log(), field, *sides, *self._told(focus)))
        turn = max(self.timeline.round, 1)
        seat = (turn - 1) % 2  # unlike `state.seat`, right after a draw too
        mover = SIDE_ROLES[seat](state.setup.names[seat])
        log = Panel(self.timeline.log(), title=(Role.TITLE(f"Turn {turn}: "), mover), padding=0)
        return _Split(field, Column(*self._cards(focus), log))

    def pause(self) -> float:
        struck = any(isinstance(event, Hit | Missed) for event in self.timeline.fresh)
        return _ATTACK_SECONDS if struck else _MOVE_SECONDS

    def hints(self) -> Sequence[Hint]:
        return [Hint("d", "danger"), Hint("Tab", "inspect")]

    def look(self, key: str) -> bool:
        if key == "d":
            self.shows_danger = not self.shows_danger
        elif key == "tab":
            order = [None, *range(len(self.timeline.state.pieces)), None]
            self.inspected = order[order.index(self.inspected) + 1]
        return key in ("d", "tab")

    def point(self, target: object) -> None:
        units = self.timeline.state.occupants().items()
        clicked = next((unit for square, unit in units if square == target), None)
        self.inspected = None if clicked == self.inspected else clicked

    def _looks(self, focus: Selection | None) -> squares.Looks:
        state, events = self.timeline.state, self.timeline.fresh
        found = squares.with_units(state)
        squares.add_events(found, state, events, self.timeline.viewer)
        if focus is None:
            squares.add_actor(found, state, events)
        else:
            squares.add_options(found, focus)
        if self.shows_danger:
            mover = focus.chosen.unit if focus and focus.chosen.reach else None
            seat = state.seat if focus else self.timeline.viewer
            squares.add_threats(found, state, danger(state, seat, mover))
        if focus is not None:
            squares.add_cursor(found, focus.cursor)
        return found

    def _cards(self, focus: Selection | None) -> Sequence[Widget]:
        state = self.timeline.state
        if focus is None:
            unit = self.inspected
            return [cards.roster(state) if unit is None else cards.unit_card(state, unit)]
        unit = focus.under_cursor
        card = cards.unit_card(state, focus.chosen.unit if unit is None else unit)
        return [card, cards.forecast_card(state, focus.aim)] if focus.aim else [card]

    def _told(self, focus: Selection | None) -> Iterable[Content]:
        if self.shows_danger:
            yield "!2 marks a square that 2 enemies can attack in their next turn."
        if focus is None:
            return
        for options in focus.squad.values():
            for aims in options.aims.values():
                yield from (cards.forecast_line(focus.state, aim) for aim in aims)
        if reach := " ".join(map(square_name, sorted(focus.chosen.reach))):
            yield f"{focus.chosen.name} can move to {reach} (marked o, or * if an attack follows)"
