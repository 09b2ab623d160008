"""How a tactics game looks, to its players, to a spectator and in the replay viewer."""

from collections.abc import Sequence
from dataclasses import replace

from dnd_arena.core.grid import Square, distance
from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.rulesets.tactics import events
from dnd_arena.rulesets.tactics.events import Event
from dnd_arena.rulesets.tactics.setup import Setup
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.ui.app import App
from dnd_arena.ui.match.timeline import MatchView, Timeline
from dnd_arena.ui.screen import Hint
from dnd_arena.ui.screens.tactics import panels, team_view
from dnd_arena.ui.screens.tactics.action_bar import ActionBar
from dnd_arena.ui.screens.tactics.field import (
    BOTH,
    RANGE,
    REACH,
    SMALL,
    Field,
    Marks,
    squares_in_range,
    traces,
)
from dnd_arena.ui.screens.tactics.labels import UnitTarget, player_name, span, tagged
from dnd_arena.ui.screens.tactics.layout import BattleLayout, Box
from dnd_arena.ui.screens.tactics.plain_text import map_key, situation
from dnd_arena.ui.screens.tactics.team_view import TeamView
from dnd_arena.ui.widgets import Column, Widget
from dnd_arena.ui.widgets.board import DIRECTIONS, Board, Camera

_PANS = {"w": "up", "a": "left", "s": "down", "d": "right"} | {key: key for key in DIRECTIONS}
_TURNS = {"q": -1, "e": 1}
_MARGIN = 4


class TacticsView(MatchView[Setup, State, Event]):
    fills_window = True

    def __init__(self, app: App, timeline: Timeline[Setup, State, Event]) -> None:
        super().__init__(app, timeline)
        self.camera = Camera(timeline.setup.map.width, timeline.setup.map.height)
        self.team_view = TeamView(timeline.setup)
        self.seat: int | None = None  # whose team the team view opens on, if not the active one
        self.cursor: Square | None = None
        self._shown: object = None
        self._tile = SMALL
        self._dragged = (0, 0)

    @property
    def over(self) -> bool:
        return self.timeline.step.outcome is not None

    def scene(self) -> Widget:
        keys = "  ".join(map(" ".join, team_view.HINTS))
        return self.team_view.over(self.layout(self.marks()), self.timeline.state, keys)

    def pause(self) -> float:
        rolled = any(isinstance(e, events.Attacked | events.Defended) for e in self.timeline.fresh)
        return 1.2 if rolled else 0.7

    def hints(self) -> Sequence[Hint]:
        if self.team_view.is_open:
            return team_view.HINTS
        camera = () if self.app.plain else (Hint("wasd/qe", "camera"),)
        return [Hint("c", "team"), *camera]

    def look(self, key: str) -> bool:
        state = self.timeline.state
        if self.team_view.is_open:
            return self.team_view.press(key)
        if key == "c":
            ours = self.seat is None or state.actor.seat == self.seat
            first = [unit.seat for unit in state.units].index(self.seat or 0)
            self.team_view.number = state.active if ours else first
        elif key in _PANS:
            dx, dy = DIRECTIONS[_PANS[key]]
            self.camera.pan(2 * dx, 2 * dy)
        elif key in _TURNS:
            self.camera.turn(_TURNS[key])
            self.camera.follow(self.cursor or state.actor.square, _MARGIN)
        else:
            return False
        return True

    def point(self, target: object) -> None:
        if self.team_view.is_open:
            self.team_view.point(target)
        elif (square := self.square_of(target)) is not None:
            self.put_cursor(square, steady=not isinstance(target, UnitTarget))

    def drag(self, dx: int, dy: int) -> None:
        # The map follows the pointer, and a part of a square is kept for the next report.
        x, y = self._dragged[0] + dx, self._dragged[1] + dy
        columns, rows = int(x / self._tile[0]), int(y / self._tile[1])
        self._dragged = (x - columns * self._tile[0], y - rows * self._tile[1])
        self.camera.pan(-columns, -rows)

    def square_of(self, target: object) -> Square | None:
        """The square that a click means, on the map or on a name."""
        if isinstance(target, UnitTarget):
            return self.timeline.state.units[target.number].square
        return next(
            (square for square in self.timeline.state.ground.terrain if square == target), None
        )

    def put_cursor(self, square: Square, steady: bool = False) -> None:
        """A `steady` camera stays put, so that a second click means the same square."""
        self.catch_up()
        self.cursor = square
        self.camera.follow(square, 0 if steady else _MARGIN)

    def catch_up(self) -> None:
        """On a new frame, turn the camera to what happened."""
        if self._shown is not self.timeline.step:
            self._shown, self.cursor = self.timeline.step, None
            state = self.timeline.state
            movers = (
                event.unit for event in self.timeline.fresh if isinstance(event, events.Moved)
            )
            subject = next(movers, state.active) if (struck := self.struck()) is None else struck
            self.camera.follow(state.units[subject].square, _MARGIN)

    def marks(self) -> Marks:
        """The active character's reach and range, over the traces of the latest step."""
        self.catch_up()
        state = self.timeline.state
        marks = replace(traces(state, self.timeline.fresh), cursor=self.cursor)
        if self.over or state.incoming:
            return marks
        in_range = squares_in_range(state, panels.weapon_reach(state.actor))
        return replace(marks, reach=frozenset(state.destinations(state.active)), in_range=in_range)

    def layout(self, marks: Marks) -> BattleLayout:
        state = self.timeline.state

        def board(tile: tuple[int, int]) -> Widget:
            self._tile = tile
            return Board(self.camera, Field(state, marks, tile).tile, tile)

        log = self.timeline.log()
        layout = BattleLayout(
            turn_order=panels.turn_order(state),
            map_size=self.camera.size,
            board=board,
            compass=Role.MUTED(f"{state.map.name}, north {'↑→↓←'[self.camera.turns]}"),
            details=self._details(),
            log=log,
            plain=log,
        )
        if not self.over:
            others = [number for number in range(len(state.units)) if number != state.active]
            layout.boxes = [
                Box("Weakest pool, pips", panels.health_list(state, others)),
                Box("Ground", panels.ground_key(state.map)),
            ]
            title = (tagged(state.actor), "  ", panels.vitals(state.actor))
            layout.bar = Box(title, ActionBar(state, live=False))
            layout.legend, layout.role = self._legend(), SIDE_ROLES[self.deciding_seat()]
        if self.over:
            layout.plain = Column(
                log, panels.final_summary(self.timeline.setup, state, self.timeline.past)
            )
        elif self.app.plain:
            positions = situation(self.timeline.setup, state)
            layout.plain = Column(log, map_key(state), board(SMALL), positions)
        return layout

    def deciding_seat(self) -> int:
        state = self.timeline.state
        return state.units[state.incoming.target if state.incoming else state.active].seat

    def _details(self) -> Widget:
        state, outcome = self.timeline.state, self.timeline.step.status
        if isinstance(outcome, Outcome):
            winner = outcome.winner
            verdict = (
                "A draw" if winner is None else (player_name(self.timeline.setup, winner), " wins")
            )
            return Column(
                "",
                verdict,
                "",
                panels.final_summary(self.timeline.setup, state, self.timeline.past),
            )
        if self.cursor is not None and state.occupant(self.cursor) is None:
            return panels.square_details(state, self.cursor)
        return panels.character_details(state, self._target())

    def _legend(self) -> Text:
        actor = self.timeline.state.actor
        reach = f" range {span(*panels.weapon_reach(actor))}  "
        shots = Role.MUTED(panels.ammunition(actor).replace(",", " "))
        return REACH, f" move {actor.movement}  ", RANGE, reach, BOTH, " both", shots

    def struck(self) -> int | None:
        """Whom the latest step was aimed at."""
        for event in self.timeline.fresh:
            if isinstance(event, events.Attacked | events.Healed | events.Boosted):
                return event.target
            if isinstance(event, events.Defended | events.Declined):
                return event.unit
        return None

    def _target(self) -> int:
        """The character under the cursor, or the one just struck, or the nearest enemy."""
        state = self.timeline.state
        pointed = None if self.cursor is None else state.occupant(self.cursor)
        for number in (pointed, self.struck()):
            if number is not None and number != state.active:
                return number
        return min(
            state.standing(1 - state.actor.seat),
            key=lambda number: distance(state.actor.square, state.units[number].square),
            default=state.active,
        )
