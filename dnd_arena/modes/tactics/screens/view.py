"""Draws a tactics game, for its players, for a spectator and in the replay viewer."""

from collections.abc import Sequence
from dataclasses import replace

from dnd_arena.core.grid import Square, distance
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.modes.tactics.help import MAP
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens import field, panels, summaries
from dnd_arena.modes.tactics.screens.field import SMALL, Marks, TileSize
from dnd_arena.modes.tactics.screens.labels import BRACKETS, UnitTarget, badged_name, initial
from dnd_arena.modes.tactics.screens.layout import BattleLayout, Box
from dnd_arena.modes.tactics.screens.order_panels import ActionBar
from dnd_arena.modes.tactics.screens.team_view import TeamView
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import ARROWS, Command
from dnd_arena.ui.match.timeline import MatchView, Timeline
from dnd_arena.ui.terminal.themes import has_colour
from dnd_arena.ui.widgets import Column, Log, Panel, Paragraphs, Scroll, Widget
from dnd_arena.ui.widgets.board import Board, Camera, Pointer

RECAP_KEY = "i"
_PANS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0), **ARROWS}
_MARGIN = 4
_RECAP_WIDTH = 78


class TacticsView(MatchView[Setup, State, Event]):
    fills_window = True

    def __init__(self, app: App, timeline: Timeline[Setup, State, Event]) -> None:
        super().__init__(app, timeline)
        self.camera = Camera(timeline.setup.map.width, timeline.setup.map.height)
        self.help = (*(() if app.plain else MAP), "# The rules")
        self.team_view = TeamView(timeline.setup)
        self.seat: int | None = None  # that of the player at this keyboard, if there is just one
        self.cursor: Square | None = None
        self.shows_danger = self.shows_recap = False
        self.shows_result = False  # over the last frame; the viewer leaves that frame in view
        self._shown: object = None
        self._tile = SMALL
        self._dragged = (0, 0)

    @property
    def over(self) -> bool:
        return self.timeline.step.outcome is not None

    @property
    def colour(self) -> bool:
        return has_colour(self.app.theme, self.app.colours)

    @property
    def own_seat(self) -> int:
        """The seat whose enemies the danger marks and edge pointers show."""
        return self.deciding_seat() if self.seat is None else self.seat

    def scene(self) -> Widget:
        return self.team_view.over(self.layout(self.marks()), self.timeline.state, with_keys=True)

    def pause(self) -> float:
        rolled = any(isinstance(e, events.Attacked | events.Defended) for e in self.timeline.fresh)
        return 1.2 if rolled else 0.7

    def commands(self) -> Sequence[Command]:
        if self.team_view.is_open:
            return self.team_view.commands()
        return [
            Command("c", "team", self._open_team_view),
            Command("v", "danger", self.toggle_danger),
            Command(RECAP_KEY, "recap", self.toggle_recap, also="esc" if self.shows_recap else ""),
            Command("", "", self._turn_camera, values={"q": -1, "e": 1}),
            Command("wasd/qe", "" if self.app.plain else "camera", self._pan, values=_PANS),
        ]

    def toggle_danger(self) -> None:
        self.shows_danger = not self.shows_danger

    def toggle_recap(self) -> None:
        self.shows_recap = not self.shows_recap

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
        """Return the square that was clicked, or that of the character whose name was."""
        if isinstance(target, UnitTarget):
            return self.timeline.state.units[target.number].square
        return next((at for at in self.timeline.state.ground.terrain if at == target), None)

    def put_cursor(self, square: Square, steady: bool = False) -> None:
        """Move the cursor, and follow it with the camera unless that is to be `steady`."""
        self.catch_up()
        stepping = self.cursor is not None and distance(self.cursor, square) == 1
        self.cursor = square
        self.camera.follow(square, 0 if steady else _MARGIN, lazily=stepping and not steady)

    def catch_up(self) -> None:
        """Point the camera at what has just happened, if a new step is being shown."""
        if self._shown is not self.timeline.step:
            self._shown, self.cursor = self.timeline.step, None
            state = self.timeline.state
            movers = (
                event.unit for event in self.timeline.fresh if isinstance(event, events.Moved)
            )
            subject = (
                next(movers, state.active) if (struck := self.last_target()) is None else struck
            )
            self.camera.follow(state.units[subject].square, _MARGIN)

    def marks(self) -> Marks:
        """Return the active character's reach and range, and the traces of the latest step."""
        self.catch_up()
        state = self.timeline.state
        marks = replace(field.traces(state, self.timeline.fresh), cursor=self.cursor)
        if self.over or state.incoming:
            return marks
        areas = field.turn_areas(state, panels.weapon_reach(state.actor))
        if self.shows_danger:
            ours = state.actor.seat == self.own_seat
            areas = areas._replace(
                reach=areas.reach if ours else frozenset(), danger_to=self.own_seat
            )
        return replace(marks, areas=areas)

    def layout(self, marks: Marks) -> BattleLayout:
        state, setup = self.timeline.state, self.timeline.setup

        def board(tile: TileSize) -> Widget:
            self._tile = tile
            tiles = field.Field(state, marks, tile, self.colour).tile
            return Board(self.camera, tiles, tile, self._pointers(), self._can_hide)

        log = self.timeline.log()
        layout = BattleLayout(
            turn_order=panels.turn_order(state),
            map_size=self.camera.size,
            board=board,
            map_note=panels.map_note(state, self.camera.turns),
            details=self._details(),
            log=log,
            last_round=lambda: Log(self.recap(whole_round=True), Scroll()),
            plain=log,
        )
        if outcome := self.timeline.step.outcome:
            panel = summaries.result_panel(setup, state, outcome, self.timeline.past, self.seat)
            layout.plain = Column(log, panel)
            layout.over_map = (panel, summaries.RESULT_WIDTH) if self.shows_result else None
            return layout
        layout.boxes = [
            Box("Health and pips", panels.health_list(state)),
            Box("Ground", panels.ground_key(state.map)),
        ]
        title = (badged_name(state.actor), "  ", panels.vitals(state.actor))
        layout.bar = Box(title, ActionBar(state, live=False))
        layout.role = SIDE_ROLES[self.deciding_seat()]
        if marks.areas.danger_to is not None:
            layout.legend = panels.danger_legend(self.colour)
        elif not state.incoming:
            layout.legend = panels.turn_legend(state, self.colour)
        if self.shows_recap:
            layout.over_map = self._recap_panel(), _RECAP_WIDTH
        if self.app.plain:
            key = panels.map_key(state, self.shows_danger)
            recapped = self._recap_panel() if self.shows_recap else None
            layout.plain = Column(log, key, board(SMALL), panels.situation(setup, state), recapped)
        return layout

    def recap(self, whole_round: bool) -> list[Text]:
        timeline = self.timeline
        return summaries.recap(timeline.setup, timeline.past, timeline.viewer, whole_round)

    def deciding_seat(self) -> int:
        state = self.timeline.state
        return state.units[state.incoming.target if state.incoming else state.active].seat

    def last_target(self) -> int | None:
        """Return the character that the latest step attacked or helped, if any."""
        for event in self.timeline.fresh:
            if isinstance(event, events.Attacked | events.Healed | events.Boosted):
                return event.target
            if isinstance(event, events.Defended | events.Declined):
                return event.unit
        return None

    def _open_team_view(self) -> None:
        state = self.timeline.state
        ours = self.seat in (None, state.actor.seat)
        first = [unit.seat for unit in state.units].index(self.seat or 0)
        self.team_view.number = state.active if ours else first

    def _pan(self, direction: tuple[int, int]) -> None:
        self.camera.pan(2 * direction[0], 2 * direction[1])

    def _turn_camera(self, quarters: int) -> None:
        self.camera.turn(quarters)
        self.camera.follow(self.cursor or self.timeline.state.actor.square, _MARGIN)

    def _recap_panel(self) -> Widget:
        lines = self.recap(whole_round=True) or [Role.MUTED("Nobody has had a turn yet.")]
        note = "" if self.app.plain else f"{RECAP_KEY} closes"
        return Panel(Paragraphs(*lines), title="The last round", note=note)

    def _pointers(self) -> list[Pointer]:
        """Return an arrow for each enemy, which the board shows while it is out of view."""
        state, seat = self.timeline.state, 1 - self.own_seat
        return [
            Pointer(
                state.units[number].square,
                SIDE_ROLES[seat](BRACKETS[seat][0] + initial(state.units[number].character.name)),
                UnitTarget(number),
            )
            for number in state.standing(seat)
        ]

    def _can_hide(self, square: Square) -> bool:
        return square != self.cursor and field.is_bare(self.timeline.state, square)

    def _details(self) -> Widget:
        """Returns the side panel: the result, the square under the cursor, or a character."""
        state, setup = self.timeline.state, self.timeline.setup
        if outcome := self.timeline.step.outcome:
            said = (
                summaries.headline(setup, outcome, self.seat),
                summaries.how_it_ended(setup, state, outcome),
            )
            return Column("", *said, "", panels.health_list(state, everyone=True))
        if self.cursor is not None and state.occupant(self.cursor) is None:
            return panels.square_details(state, self.cursor)
        return panels.character_details(state, self._target())

    def _target(self) -> int:
        """Return the character to describe: under the cursor, just struck, or the nearest enemy."""
        state = self.timeline.state
        pointed = None if self.cursor is None else state.occupant(self.cursor)
        for number in (pointed, self.last_target()):
            if number is not None and number != state.active:
                return number
        return min(
            state.standing(1 - state.actor.seat),
            key=lambda number: distance(state.actor.square, state.units[number].square),
            default=state.active,
        )
