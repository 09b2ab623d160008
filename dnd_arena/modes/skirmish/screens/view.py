"""How a battle looks: the map on the left, and on the right the goal, the units and the log."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import SIDE_ROLES, Role
from dnd_arena.modes.skirmish.rules.actions import Event, Hit, Missed
from dnd_arena.modes.skirmish.rules.board import destinations
from dnd_arena.modes.skirmish.rules.danger import Danger, danger_at
from dnd_arena.modes.skirmish.rules.ground import GROUND_NAMES, OPEN
from dnd_arena.modes.skirmish.rules.state import Setup, State
from dnd_arena.modes.skirmish.screens import cards, help, squares
from dnd_arena.modes.skirmish.screens.aims import Selection
from dnd_arena.modes.skirmish.screens.field import Field
from dnd_arena.ui.app import App
from dnd_arena.ui.match.timeline import MatchView, Timeline
from dnd_arena.ui.screen import Hint
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.widgets import Column, Content, Fill, GridOrPlain, Panel, Row, Widget

_MOVE_SECONDS, _ATTACK_SECONDS = 0.5, 0.9
_NARROWEST_SIDE, _WIDEST_SIDE = 29, 60
_SHORTEST_LOG = 6


@lru_cache(maxsize=16)
def _dangers(state: State, seat: int, mover: int | None) -> dict[Square, Danger]:
    """For each of the seat's units where it stands, and for `mover` wherever it could go."""
    places = [(unit, state.pieces[unit].square) for unit in state.standing(seat)]
    if mover is not None:
        places += [(mover, square) for square in destinations(state, mover)]
    return {square: danger_at(state, unit, square) for unit, square in places}


class _BattleLayout(Fill):
    """The map takes what it can use. `extras` go above the log, each if there is room for it."""

    def __init__(
        self, field: Field, main: Sequence[Widget], extras: Sequence[Widget], log: Widget
    ) -> None:
        super().__init__()
        self._field, self._main, self._extras, self._log = field, main, extras, log

    def draw(self, canvas: Canvas) -> None:
        least_side = max(_NARROWEST_SIDE, canvas.width // 4)
        left = self._field.width_within(canvas.width - least_side, canvas.height)
        right = min(canvas.width - left, _WIDEST_SIDE)
        side = list(self._main)
        for extra in self._extras:
            if Column(*side, extra).height(right) + _SHORTEST_LOG <= canvas.height:
                side.append(extra)
        centred = canvas.part((canvas.width - left - right) // 2, 0, left + right, canvas.height)
        Row(self._field, Column(*side, self._log), widths=(left, right)).draw(centred)


class SkirmishView(MatchView[Setup, State, Event]):
    fills_window = True
    help = help.WATCHING

    def __init__(self, app: App, timeline: Timeline[Setup, State, Event]) -> None:
        super().__init__(app, timeline)
        self.shows_danger = False
        self.inspected: int | None = None

    def scene(self, selection: Selection | None = None) -> Widget:
        """With a `selection`, the scene of an order being given."""
        state = self.timeline.state
        field = Field(state.setup.ground, self._styles(selection))
        if self.app.plain:
            sides = (cards.roster_line(state, seat) for seat in (0, 1))
            lines = (cards.goal_line(state), *sides, *self._plain_lines(selection))
            return GridOrPlain(plain=Column(self.timeline.log(), field, *lines))
        turn = max(self.timeline.round, 1)
        seat = (turn - 1) % 2  # unlike `state.seat`, right after the last turn too
        mover = SIDE_ROLES[seat](state.setup.names[seat])
        log = Panel(self.timeline.log(), title=(Role.TITLE(f"Turn {turn}: "), mover), padding=0)
        extras = [Row("", cards.goal_line(state), widths=(1,)), cards.roster(state)]
        return _BattleLayout(field, self._cards(selection), extras, log)

    def pause(self) -> float:
        attacked = any(isinstance(event, Hit | Missed) for event in self.timeline.fresh)
        return _ATTACK_SECONDS if attacked else _MOVE_SECONDS

    def hints(self) -> Sequence[Hint]:
        return [Hint("d", "danger"), Hint("Tab", "inspect")]

    def look(self, key: str) -> bool:
        if key == "d":
            self.shows_danger = not self.shows_danger
        elif key == "tab":
            after = -1 if self.inspected is None else self.inspected
            later = [unit for unit in self.timeline.state.occupants().values() if unit > after]
            self.inspected = min(later, default=None)
        return key in ("d", "tab")

    def point(self, target: object) -> None:
        units = self.timeline.state.occupants().items()
        clicked = next((unit for square, unit in units if square == target), None)
        self.inspected = None if clicked == self.inspected else clicked

    def _dangers(self, selection: Selection | None) -> dict[Square, Danger]:
        state = self.timeline.state
        if selection is None:
            return _dangers(state, self.timeline.viewer, None)
        return _dangers(state, state.seat, selection.chosen.unit)

    def _styles(self, selection: Selection | None) -> squares.Styles:
        state, events = self.timeline.state, self.timeline.fresh
        styles = squares.ground_and_units(state)
        squares.add_events(styles, state, events, self.timeline.viewer)
        if selection is None:
            squares.add_actor(styles, state, events)
        else:
            squares.add_options(styles, selection)
        if self.shows_danger:
            squares.add_danger(styles, self._dangers(selection))
        if selection is not None:
            squares.add_cursor(styles, selection.cursor)
        return styles

    def _cards(self, selection: Selection | None) -> Sequence[Widget]:
        state = self.timeline.state
        if selection is None:
            return [] if self.inspected is None else [cards.unit_card(state, self.inspected)]
        unit, aim = selection.under_cursor, selection.aim
        card = cards.unit_card(state, selection.chosen.unit if unit is None else unit)
        return [card, cards.forecast_card(state, aim)] if aim else [card]

    def _plain_lines(self, selection: Selection | None) -> Iterable[Content]:
        marks = set(self.timeline.state.setup.ground.marks.values()) - {OPEN}
        if marks:
            yield ", ".join(
                f"{mark} {name}" for mark, name in GROUND_NAMES.items() if mark in marks
            )
        if self.shows_danger:
            yield "-12 is the damage to expect on a square, and ! marks where the unit could die."
            deadly = sorted(it for it in self._dangers(selection).items() if it[1].death)
            risks = (f"{square_name(at)} {squares.death_text(it.death)}" for at, it in deadly)
            yield f"Chance of dying: {', '.join(risks) or 'none anywhere'}"
        if selection is None:
            return
        for options in selection.allies.values():
            for aims in options.aims.values():
                yield from (cards.forecast_line(selection.state, aim) for aim in aims)
        chosen = selection.chosen
        if reach := " ".join(map(square_name, sorted(chosen.reach))):
            yield f"{chosen.name} can move to {reach} (marked o, or * if an attack follows)"
